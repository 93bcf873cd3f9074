#include <algorithm>
#include <bit>
#include <utility>

#include <hwy/cache_control.h>

#include "script/vm/interpreter.hpp"
#include "script/vm/linear_fast_path.hpp"

// One step of the machine: it chooses which scripts sleep, take the linear fast path, or are interpreted.
//
// In a profile of 10,000 BulletML bullets that turn and change speed, sleeping scripts cost nothing. Nearly
// half of the time interprets the 333 scripts that wake in a tick, and over a third steers the bullets on the
// fast path, one at a time.

namespace shmup::detail {
namespace {

constexpr std::size_t cache_line = 64;

void prefetch_bytes(const void* start, std::size_t size) {
    for (std::size_t offset = 0; offset < size; offset += cache_line) {
        hwy::Prefetch(static_cast<const char*>(start) + offset);
    }
}

/// Steps consecutive scripts on the linear fast path, up to the first that is off it or on its last tick of
/// it. Returns that script, or `end`.
HWY_NOINLINE Instance* step_linear_range(Instance* instance, const Instance* end,
                                         const Instance* last_instance, ScriptLog& log) {
    constexpr std::ptrdiff_t ahead = 8;
    ScriptSteer* event = log.steers.data() + log.steer_count;
    for (; instance != end && instance->linear_ticks > 1; ++instance) {
        if (last_instance - instance >= ahead) prefetch_bytes(instance + ahead, 2 * cache_line);
        step_linear(*instance, *event++);
    }
    log.steer_count = event - log.steers.data();
    return instance;
}

}  // namespace

void Machine::freeze(const ScriptHost& host) {
    any_frozen_ = false;
    for (Instance& instance : instances_) {
        instance.frozen = instance.live && host.frozen && host.frozen(instance.owner());
        if (!instance.frozen) continue;
        ++instance.born;
        instance.linear_ticks = 0;
        any_frozen_ = true;
    }
}

// A task that has not had a turn for some ticks has left the cache.
void Machine::prefetch_task_of(const Instance& instance) const {
    if (instance.first_task != no_index)
        prefetch_bytes(&tasks_[instance.first_task], sizeof(Task) - 2 * sizeof(Tween));
}

// Each interpreted script prefetches one that wakes in the next step, so that its work hides the latency.
void Machine::prefetch_a_sleeper() {
    if (last_prefetched_ != no_index) prefetch_task_of(instances_[last_prefetched_]);
    last_prefetched_ = next_to_prefetch_;
    if (next_to_prefetch_ == no_index) return;
    prefetch_bytes(&instances_[next_to_prefetch_], sizeof(Instance));
    next_to_prefetch_ = next_sleepers_[next_to_prefetch_];
}

void Machine::wake_sleepers() {
    std::int32_t& first = timer_wheel_[static_cast<std::size_t>(tick_) % timer_wheel_.size()];
    for (std::int32_t index = first; index != no_index; index = next_sleepers_[index]) {
        awake_[index / 64] |= bit_of(index);
    }
    first = no_index;
    next_to_prefetch_ = timer_wheel_[static_cast<std::size_t>(tick_ + 1) % timer_wheel_.size()];
    last_prefetched_ = no_index;
}

// A script that sleeps for longer than the timer wheel spans is woken early, and put to sleep again.
void Machine::put_to_sleep(Instance& instance, std::size_t index) {
    const auto latest =
        static_cast<double>(tick_ - instance.born + static_cast<std::int64_t>(timer_wheel_.size()));
    const std::int64_t due = instance.born + static_cast<std::int64_t>(std::min(instance.wake, latest));
    std::int32_t& first = timer_wheel_[static_cast<std::size_t>(due) % timer_wheel_.size()];
    next_sleepers_[index] = std::exchange(first, static_cast<std::int32_t>(index));
    awake_[index / 64] &= ~bit_of(index);
}

HWY_INLINE void Machine::step_instance(Instance& instance, Interpreter& interpreter) {
    if (instance.frozen) return;
    const auto age = static_cast<double>(tick_ - instance.born);
    if (instance.linear_ticks > 0 && instance.tween_end == TweenEnd::planned) {
        finish_linear_tweens(instance, log_.add_steer());
    } else if (instance.linear_ticks > 0) {
        step_linear(instance, log_.add_steer());
        prefetch_task_of(instance);
    } else if (instance.live && (instance.busy || instance.wake < age + 1)) {
        prefetch_a_sleeper();
        if (!interpreter.tick(instance, tick_ - instance.born)) end(instance);
    }
    const auto index = static_cast<std::size_t>(&instance - instances_.data());
    if (!instance.live) {
        awake_[index / 64] &= ~bit_of(index);
    } else if (!instance.busy && instance.wake >= age + 2) {
        put_to_sleep(instance, index);
    }
}

const ScriptEvents& Machine::step(const ScriptHost& host) {
    log_.clear();
    if (live_count_ >= next_orphan_check_ || live_count_ == capacity()) stop_orphans(host);
    if (instances_.size() > live_count_ + live_count_ / 4 + 8) compact_instances();
    tasks_.compact(instances_);
    if (globals_.lists.wants_collection()) globals_.lists.collect(tasks_);
    if (host.frozen || any_frozen_) freeze(host);
    wake_sleepers();

    Interpreter interpreter(options_, globals_, tasks_, host, log_, live_count_);
    for (std::size_t word = 0; word < awake_.size(); ++word) {
        if (awake_[word] == 0) continue;
        log_.make_room_for_steers(64);
        for (std::uint64_t bits = awake_[word]; bits != 0;) {
            const int first = std::countr_zero(bits);
            Instance* instance = &instances_[64 * word + first];
            const Instance* const end = instance + std::countr_one(bits >> first);
            for (; instance != end; ++instance) {
                if (instance->linear_ticks > 1)
                    instance = step_linear_range(instance, end, &instances_.back(), log_);
                if (instance == end) break;
                step_instance(*instance, interpreter);
            }
            bits &= bits + (bits & (0 - bits));  // Clears the lowest run of consecutive set bits.
        }
    }
    ++tick_;
    events_.view = log_.view();
    return events_.view;
}

}  // namespace shmup::detail
