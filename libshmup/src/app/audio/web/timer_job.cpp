#include <emscripten.h>

#include "app/audio/background_job.hpp"

// Emscripten's own timers would keep the program from ending.
// clang-format off
EM_JS(int, shmup_job_set_timer, (void* job, double seconds), {
    return setTimeout(function() { if (!ABORT) _shmup_job_run(job); }, 1000 * seconds);
})
EM_JS(void, shmup_job_clear_timer, (int timer), { clearTimeout(timer); })
// clang-format on

namespace shmup::detail {
namespace {

class TimerJob final : public BackgroundJob {
public:
    explicit TimerJob(Step step) : step_(std::move(step)) { wake(); }
    ~TimerJob() override { shmup_job_clear_timer(timer_); }

    void wake() override {
        shmup_job_clear_timer(timer_);
        timer_ = shmup_job_set_timer(this, 0);
    }

    /// On a busy page a timer fires only once a frame, so steps that are due at once are taken together.
    void run() {
        constexpr double longest_turn = 4;  // Milliseconds.
        const double start = emscripten_get_now();
        std::optional<double> wait = step_();
        while (wait && *wait < 0.001 && emscripten_get_now() - start < longest_turn) wait = step_();
        if (wait) timer_ = shmup_job_set_timer(this, *wait);
    }

private:
    Step step_;
    int timer_ = 0;
};

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void shmup_job_run(void* job) {
    static_cast<TimerJob*>(job)->run();
}

std::unique_ptr<BackgroundJob> BackgroundJob::start(Step step) {
    return std::make_unique<TimerJob>(std::move(step));
}

}  // namespace shmup::detail
