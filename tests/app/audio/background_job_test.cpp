#include "app/audio/background_job.hpp"

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <gtest/gtest.h>

namespace shmup::test {
namespace {

void exit_during_a_step() {
    static std::atomic<bool> stepping;
    // This runs after the job's own handler, as a library's shutdown does.
    std::atexit([] {
        const bool was_stepping = stepping;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        std::_Exit(was_stepping || stepping ? 1 : 0);
    });
    const auto job = detail::BackgroundJob::start([] {
        stepping = true;
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        stepping = false;
        return 0.01;
    });
    while (!stepping) std::this_thread::yield();
    std::exit(2);
}

TEST(BackgroundJob, ExitWaitsForAStepAndLetsNoOtherBegin) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exit_during_a_step(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace shmup::test
