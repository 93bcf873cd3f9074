#include "app/desktop/sleep.hpp"

#ifdef _WIN32

#include <cmath>

#include <windows.h>
// After windows.h, whose types it uses.
#include <mmsystem.h>

namespace shmup::detail {
namespace {

/// A waitable timer that does not depend on the scheduler's tick. Windows has them from 10, version 1803.
class HighResolutionTimer {
public:
    HighResolutionTimer() = default;
    HighResolutionTimer(const HighResolutionTimer&) = delete;
    HighResolutionTimer& operator=(const HighResolutionTimer&) = delete;
    ~HighResolutionTimer() {
        if (handle_ != nullptr) CloseHandle(handle_);
    }

    /// False if this Windows has no such timer.
    bool wait(double seconds) const {
        LARGE_INTEGER due{};
        due.QuadPart = -std::llround(seconds * 1e7);  // In units of 100 ns; a negative time counts from now.
        return handle_ != nullptr && SetWaitableTimer(handle_, &due, 0, nullptr, nullptr, FALSE) != FALSE &&
               WaitForSingleObject(handle_, INFINITE) == WAIT_OBJECT_0;
    }

private:
    static constexpr DWORD high_resolution =
        2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which old SDKs lack.
    HANDLE handle_ =
        CreateWaitableTimerExW(nullptr, nullptr, high_resolution, SYNCHRONIZE | TIMER_MODIFY_STATE);
};

}  // namespace

void sleep_precisely(double seconds) {
    if (!(seconds > 0) || HighResolutionTimer().wait(seconds)) return;
    // A faster tick costs the whole machine power, so it is kept only for the sleep.
    const bool faster = timeBeginPeriod(1) == TIMERR_NOERROR;
    Sleep(static_cast<DWORD>(std::ceil(seconds * 1000)));
    if (faster) timeEndPeriod(1);
}

}  // namespace shmup::detail

#else

#include <chrono>
#include <thread>

void shmup::detail::sleep_precisely(double seconds) {
    if (seconds > 0) std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

#endif
