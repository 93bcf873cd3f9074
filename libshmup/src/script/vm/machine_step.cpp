#include <algorithm>
#include <bit>
#include <utility>

#include <hwy/cache_control.h>

#include "script/vm/interpreter.hpp"
#include "script/vm/lane_transfers.hpp"

// One step of the machine. It interprets the scripts that are awake, and then advances those that are in the
// lanes. Both sleepers and scripts in the lanes wait in the timer wheel, so neither is visited in between.

namespace shmup::detail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t scripts_in_a_batch = 16;

void prefetch_bytes(const void* start, std::size_t size) {
    for (std::size_t offset = 0; offset < size; offset += cache_line) {
        hwy::Prefetch(static_cast<const char*>(start) + offset);
    }
}

}  // namespace

void Machine::freeze(const ScriptHost& host, bool projectiles_too) {
    any_frozen_ = false;
    const bool visits_all = std::exchange(any_projectile_frozen_, false) || projectiles_too;
    const auto visit = [&](std::size_t index) {
        Instance& instance = instances_[index];
        instance.frozen = instance.live && host.frozen && host.frozen(instance.owner());
        if (!instance.frozen) return;
        ++instance.born;
        if (instance.in_lanes) lanes_.hold(index);
        any_frozen_ = true;
        any_projectile_frozen_ = any_projectile_frozen_ || instance.projectile;
    };
    if (visits_all) {
        for (std::size_t index = 0; index < instances_.size(); ++index) visit(index);
    } else {
        for (const std::int32_t index : actor_indices_) visit(static_cast<std::size_t>(index));
    }
}

void Machine::list_awake_scripts() {
    std::int32_t& first = timer_wheel_[static_cast<std::size_t>(tick_) % timer_wheel_.size()];
    for (std::int32_t index = std::exchange(first, no_index); index != no_index;
         index = next_sleepers_[index]) {
        awake_[index / 64] |= bit_of(index);
    }
    indices_.clear();
    for (std::size_t word = 0; word < awake_.size(); ++word) {
        for (std::uint64_t bits = awake_[word]; bits != 0; bits &= bits - 1) {
            indices_.push_back(static_cast<std::int32_t>(64 * word) + std::countr_zero(bits));
        }
    }
}

// A script that sleeps for longer than the timer wheel spans is woken early, and put to sleep again.
HWY_INLINE void Machine::schedule(const Instance& instance, std::size_t index, std::int64_t next_tick) {
    const std::int64_t age = next_tick - instance.born;
    std::int64_t delay = 0;
    if (instance.in_lanes) {
        delay = instance.leaves_lanes_at - static_cast<std::uint32_t>(age);
    } else if (!instance.busy) {
        const auto latest = static_cast<double>(age + std::ssize(timer_wheel_) - 1);
        delay = static_cast<std::int64_t>(std::min(instance.wake, latest)) - age;
    }
    if (delay <= 0) return;
    std::int32_t& first = timer_wheel_[static_cast<std::size_t>(next_tick + delay) % timer_wheel_.size()];
    next_sleepers_[index] = std::exchange(first, static_cast<std::int32_t>(index));
    awake_[index / 64] &= ~bit_of(index);
}

void Machine::compact_instances() {
    actor_scripts_.erase_if(
        [&](const OwnedScript& entry) { return !instances_[index_of(entry.second)].live; });
    actor_indices_.clear();
    timer_wheel_.fill(no_index);
    next_sleepers_.resize(live_count_);
    awake_.resize((live_count_ + 63) / 64);
    std::fill(awake_.begin(), awake_.end(), ~std::uint64_t{0});
    if (live_count_ % 64 != 0) awake_.back() = bit_of(live_count_) - 1;

    indices_.resize(live_count_);
    ProgramUse* use = programs_.begin();
    std::size_t kept = 0;
    for (const Instance& instance : instances_) {
        if (!instance.live) {
            if (use->program.get() != instance.program) use = find_program(instance.program);
            --use->instances;
            continue;
        }
        if (!instance.projectile) actor_indices_.push_back(static_cast<std::int32_t>(kept));
        schedule(instance, kept, tick_);
        indices_[kept] = static_cast<std::int32_t>(&instance - instances_.data());
        instances_[kept++] = instance;
    }
    instances_.resize(kept);
    programs_.erase_if([](const ProgramUse& one) { return one.instances == 0; });
    events_.list_steers(lanes_);
    lanes_.compact(indices_);
}

HWY_INLINE void Machine::step_instance(std::size_t index, Interpreter& interpreter,
                                       const ProjectileReading* reading) {
    Instance& instance = instances_[index];
    if (instance.frozen) return;
    const std::int64_t age = tick_ - instance.born;
    if (instance.in_lanes && instance.leaves_lanes_at == static_cast<std::uint32_t>(age)) {
        lanes_.read(instance, index, tick_);
        lanes_.leave(instance, index);
    }
    if (instance.live && !instance.in_lanes &&
        (instance.busy || instance.wake < static_cast<double>(age + 1))) {
        if (!interpreter.tick(instance, index, age, reading)) {
            end(instance);
        } else if (instance.projectile && instance.busy) {
            lanes_.join(instance, index, tasks_, tick_);
        }
    }
    if (instance.live) {
        schedule(instance, index, tick_ + 1);
    } else {
        awake_[index / 64] &= ~bit_of(index);
    }
}

HWY_INLINE void Machine::prefetch_variables(const Instance& instance) const {
    if (instance.first_task == no_index) return;
    const Task& task = tasks_[instance.first_task];
    if (task.top > task.frame) hwy::Prefetch(tasks_.stack_of(task) + task.frame);
}

// A script that has slept has left the cache, and so has its projectile. So scripts are taken in batches,
// whose reads from memory overlap: first the instances, then tasks, lanes and projectiles, and then
// variables.
void Machine::step_awake_scripts(const ScriptHost& host, const ProjectileHost& projectiles) {
    Interpreter interpreter(options_, globals_, tasks_, lanes_, host, log_, live_count_);
    const bool reads = static_cast<bool>(projectiles.read);
    std::array<ProjectileReading, scripts_in_a_batch> readings;
    for (std::span<const std::int32_t> left = indices_; !left.empty();) {
        const std::span<const std::int32_t> batch = left.first(std::min(left.size(), scripts_in_a_batch));
        left = left.subspan(batch.size());
        std::size_t count = 0;
        std::int32_t fetched_lane = no_index;
        for (const std::int32_t index : batch) {
            const Instance& instance = instances_[index];
            if (instance.first_task != no_index)
                prefetch_bytes(&tasks_[instance.first_task], sizeof(Task) - 2 * sizeof(Tween));
            if (!instance.projectile) continue;
            readings[count++].key = instance.key;
            // Eight lanes share their cache lines.
            if (std::exchange(fetched_lane, index | 7) != (index | 7)) lanes_.prefetch(index);
        }
        if (reads && count > 0) projectiles.read({readings.data(), count});

        const ProjectileReading* reading = readings.data();
        for (std::size_t next = 0; next < batch.size(); ++next) {
            if (next < left.size()) prefetch_bytes(&instances_[left[next]], sizeof(Instance));
            if (next + 1 < batch.size()) prefetch_variables(instances_[batch[next + 1]]);
            const auto index = static_cast<std::size_t>(batch[next]);
            step_instance(index, interpreter, reads && instances_[index].projectile ? reading++ : nullptr);
        }
    }
}

const ScriptEvents& Machine::step(const ScriptHost& host, const ProjectileHost& projectiles) {
    log_.clear();
    events_.start_step();
    if (live_count_ >= next_orphan_check_ || live_count_ == capacity()) stop_orphans(host);
    if (instances_.size() > live_count_ + live_count_ / 2 + 8) compact_instances();
    tasks_.compact(instances_);
    if (globals_.lists.wants_collection()) globals_.lists.collect(tasks_);
    if (host.frozen || any_frozen_) freeze(host, host.frozen && projectiles.may_be_frozen);
    list_awake_scripts();
    step_awake_scripts(host, projectiles);
    lanes_.advance(tick_, projectiles.steer);
    ++tick_;
    events_.end_step(log_, lanes_);
    return events_.without_steers();
}

}  // namespace shmup::detail
