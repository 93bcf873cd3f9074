#include <algorithm>
#include <bit>
#include <utility>

#include <hwy/cache_control.h>

#include "script/vm/interpreter.hpp"
#include "script/vm/linear_fast_path.hpp"

// One step: which runs sleep, which cruise and which are interpreted.

namespace shmup::detail {
namespace {

constexpr std::size_t cache_line = 64;

void prefetch_bytes(const void* start, std::size_t size) {
    for (std::size_t offset = 0; offset < size; offset += cache_line) {
        hwy::Prefetch(static_cast<const char*>(start) + offset);
    }
}

/// Steps neighbours, as far as the first that is not in mid-cruise. Returns that one, or `end`.
HWY_NOINLINE Run* cruise_along(Run* run, const Run* end, const Run* last_of_all, ScriptLog& log) {
    constexpr std::ptrdiff_t ahead = 8;
    ScriptSteer* event = log.steers.data() + log.steer_count;
    for (; run != end && run->cruise_ticks > 1; ++run) {
        if (last_of_all - run >= ahead) prefetch_bytes(run + ahead, 2 * cache_line);
        cruise(*run, *event++);
    }
    log.steer_count = event - log.steers.data();
    return run;
}

}  // namespace

void Machine::freeze(const ScriptHost& host) {
    any_frozen_ = false;
    for (Run& run : runs_) {
        run.frozen = run.live && host.frozen && host.frozen(run.owner());
        if (!run.frozen) continue;
        ++run.born;
        run.cruise_ticks = 0;
        any_frozen_ = true;
    }
}

// A task that has not had a turn for some ticks has left the cache.
void Machine::prefetch_task_of(const Run& run) const {
    if (run.first_task != no_index)
        prefetch_bytes(&tasks_[run.first_task], sizeof(Task) - 2 * sizeof(Change));
}

// One for each run that is interpreted, so that the fetching hides behind that work.
void Machine::prefetch_a_sleeper() {
    if (run_prefetched_ != no_index) prefetch_task_of(runs_[run_prefetched_]);
    run_prefetched_ = run_to_prefetch_;
    if (run_to_prefetch_ == no_index) return;
    prefetch_bytes(&runs_[run_to_prefetch_], sizeof(Run));
    run_to_prefetch_ = next_sleepers_[run_to_prefetch_];
}

void Machine::wake_sleepers() {
    std::int32_t& first = wheel_[static_cast<std::size_t>(tick_) % wheel_.size()];
    for (std::int32_t index = first; index != no_index; index = next_sleepers_[index]) {
        awake_[index / 64] |= bit_of(index);
    }
    first = no_index;
    run_to_prefetch_ = wheel_[static_cast<std::size_t>(tick_ + 1) % wheel_.size()];
    run_prefetched_ = no_index;
}

// A longer sleep than the wheel's turn is made of several.
void Machine::put_to_sleep(Run& run, std::size_t index) {
    const auto latest = static_cast<double>(tick_ - run.born + static_cast<std::int64_t>(wheel_.size()));
    const std::int64_t due = run.born + static_cast<std::int64_t>(std::min(run.wake, latest));
    std::int32_t& first = wheel_[static_cast<std::size_t>(due) % wheel_.size()];
    next_sleepers_[index] = std::exchange(first, static_cast<std::int32_t>(index));
    awake_[index / 64] &= ~bit_of(index);
}

HWY_INLINE void Machine::attend_to(Run& run, Interpreter& interpreter) {
    if (run.frozen) return;
    const auto age = static_cast<double>(tick_ - run.born);
    if (run.cruise_ticks > 0 && run.arrival == Arrival::planned) {
        arrive(run, log_.add_steer());
    } else if (run.cruise_ticks > 0) {
        cruise(run, log_.add_steer());
        prefetch_task_of(run);
    } else if (run.live && (run.busy || run.wake < age + 1)) {
        prefetch_a_sleeper();
        if (!interpreter.tick(run, tick_ - run.born)) end(run);
    }
    const auto index = static_cast<std::size_t>(&run - runs_.data());
    if (!run.live) {
        awake_[index / 64] &= ~bit_of(index);
    } else if (!run.busy && run.wake >= age + 2) {
        put_to_sleep(run, index);
    }
}

const ScriptEvents& Machine::step(const ScriptHost& host) {
    log_.clear();
    if (live_runs_ >= next_orphan_hunt_) stop_orphans(host);
    if (runs_.size() > live_runs_ + live_runs_ / 4 + 8) pack_runs();
    tasks_.tidy(runs_);
    if (host.frozen || any_frozen_) freeze(host);
    wake_sleepers();

    Interpreter interpreter(options_, commons_, tasks_, host, log_);
    for (std::size_t word = 0; word < awake_.size(); ++word) {
        if (awake_[word] == 0) continue;
        log_.make_room_for_steers(64);
        for (std::uint64_t bits = awake_[word]; bits != 0;) {
            const int first = std::countr_zero(bits);
            Run* run = &runs_[64 * word + first];
            const Run* const end = run + std::countr_one(bits >> first);
            for (; run != end; ++run) {
                if (run->cruise_ticks > 1) run = cruise_along(run, end, &runs_.back(), log_);
                if (run == end) break;
                attend_to(*run, interpreter);
            }
            bits &= bits + (bits & (0 - bits));  // Clears the lowest stretch of ones.
        }
    }
    ++tick_;
    events_.view = log_.view();
    return events_.view;
}

}  // namespace shmup::detail
