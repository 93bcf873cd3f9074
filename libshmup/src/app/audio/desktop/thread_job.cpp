#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <shared_mutex>
#include <system_error>
#include <thread>

#include "app/audio/background_job.hpp"

namespace shmup::detail {
namespace {

/// A program may call `exit` while jobs live. OpenAL is then shut down, so no step may run from then on.
struct ExitGuard {
    std::shared_mutex steps;  ///< Held by each step that is running.
    bool exiting = false;
};

ExitGuard& exit_guard() {
    // It is never destroyed, since the threads outlive every static object.
    static ExitGuard* const guard = [] {
        std::atexit([] {
            const std::lock_guard lock(exit_guard().steps);
            exit_guard().exiting = true;
        });
        return new ExitGuard;
    }();
    return *guard;
}

class ThreadJob final : public BackgroundJob {
public:
    explicit ThreadJob(Step step) : step_(std::move(step)), thread_([this] { run(); }) {}
    ThreadJob(const ThreadJob&) = delete;
    ThreadJob& operator=(const ThreadJob&) = delete;
    ~ThreadJob() override {
        signal(closing_);
        thread_.join();
    }

    void wake() override { signal(woken_); }

private:
    void signal(bool& flag) {
        const std::lock_guard lock(mutex_);
        flag = true;
        changed_.notify_one();
    }

    std::optional<double> step_unless_exiting() {
        const std::shared_lock lock(guard_.steps);
        return guard_.exiting ? std::nullopt : step_();
    }

    void run() {
        const auto signalled = [this] { return woken_ || closing_; };
        for (;;) {
            const std::optional<double> wait = step_unless_exiting();
            std::unique_lock lock(mutex_);
            if (wait) changed_.wait_for(lock, std::chrono::duration<double>(*wait), signalled);
            if (!wait) changed_.wait(lock, signalled);
            if (closing_) return;
            woken_ = false;
        }
    }

    ExitGuard& guard_ = exit_guard();
    Step step_;
    std::mutex mutex_;
    std::condition_variable changed_;
    bool woken_ = false;
    bool closing_ = false;
    std::thread thread_;  ///< Last, since it uses the rest at once.
};

}  // namespace

std::unique_ptr<BackgroundJob> BackgroundJob::start(Step step) {
    try {
        return std::make_unique<ThreadJob>(std::move(step));
    } catch (const std::system_error&) {
        return nullptr;
    }
}

}  // namespace shmup::detail
