#include "script/vm/machine.hpp"

#include <algorithm>
#include <functional>

#include "script/vm/interpreter.hpp"
#include "script/vm/lane_transfers.hpp"

namespace shmup::detail {
namespace {

constexpr std::size_t fewest_scripts_to_check = 16;
constexpr int most_scripts = 1 << 24;

std::size_t words_for_bits(std::size_t bits) {
    return (bits + 63) / 64;
}

ScriptOptions within_limits(ScriptOptions options) {
    options.max_scripts = std::clamp(options.max_scripts, 0, most_scripts);
    if (options.pinned_random) options.pinned_random = finite_or_zero(*options.pinned_random);
    return options;
}

template <class Values>
auto* find_value(Values& values, Name name) {
    return std::partition_point(values.begin(), values.end(),
                                [&](const ScriptGlobals::Value& held) { return held.name < name; });
}

}  // namespace

double ScriptGlobals::value(Name name) const {
    const Value* place = find_value(values, name);
    return place != values.end() && place->name == name ? place->value : 0;
}

bool ScriptGlobals::set_value(Name name, double value) {
    Value* place = find_value(values, name);
    if (place == values.end() || place->name != name) {
        return value == 0 || values.insert(place, {name, value}) != nullptr;
    }
    place->value = value;
    if (value == 0) values.erase(place);
    return true;
}

Machine::Machine(const ScriptOptions& options)
    : options_(within_limits(options)),
      globals_{finite_or_zero(options.rank), Random(options.seed), options_.pinned_random},
      instances_(capacity() + capacity() / 2 + 16),
      tasks_(capacity()),
      lanes_(instances_.capacity()),
      programs_(instances_.capacity()),
      actor_scripts_(instances_.capacity()),
      actor_indices_(instances_.capacity()),
      awake_(words_for_bits(instances_.capacity())),
      next_sleepers_(instances_.capacity()),
      indices_(instances_.capacity()),
      events_(instances_.capacity()) {
    globals_.lists = ListPool(capacity());
    timer_wheel_.fill(no_index);
    plan_orphan_check();
}

ScriptId Machine::start(const Script& script, const ScriptStart& start) {
    if (!script || live_count_ == capacity()) return {};
    if (instances_.full()) compact_instances();
    const std::shared_ptr<const Program>& program = ScriptAccess::program(script);
    const std::size_t index = instances_.size();
    instances_.resize(index + 1);
    Instance& instance = instances_.back();
    instance.key = start.owner.key;
    instance.projectile = start.owner.projectile;
    instance.born = tick_;
    instance.routine = ScriptAccess::routine(script);
    instance.id = ScriptId(started_ + 1);
    instance.program = program.get();
    const Routine& routine = program->routines[instance.routine];
    const std::int32_t task = tasks_.add(instance, routine);
    if (task == no_index) {
        instances_.pop_back();
        return {};
    }
    pass_arguments(routine, start.arguments, tasks_.stack_of(tasks_[task]) + frame_header_size);
    instance[Channel::direction] = bounded(start.direction);
    instance[Channel::speed] = bounded(start.speed);
    instance.facing_stale = true;
    instance.velocity = velocity_of(instance, {0, 0});
    admit_last_instance(program);
    ++started_;
    return instance.id;
}

void Machine::admit_last_instance(const std::shared_ptr<const Program>& program) {
    const std::size_t index = instances_.size() - 1;
    const Instance& instance = instances_.back();
    ProgramUse* use = find_program(instance.program);
    if (use == programs_.end() || use->program != program) use = programs_.insert(use, {program});
    ++use->instances;
    if (!instance.projectile) {
        const OwnedScript entry{instance.key, instance.id};
        actor_scripts_.insert(std::upper_bound(actor_scripts_.begin(), actor_scripts_.end(), entry), entry);
        actor_indices_.push_back(static_cast<std::int32_t>(index));
    }
    if (index % 64 == 0) awake_.push_back(0);
    awake_.back() |= bit_of(index);
    next_sleepers_.push_back(no_index);
    ++live_count_;
}

Machine::ProgramUse* Machine::find_program(const Program* program) {
    return std::partition_point(programs_.begin(), programs_.end(), [&](const ProgramUse& use) {
        return std::less<>()(use.program.get(), program);
    });
}

std::size_t Machine::index_of(ScriptId id) const {
    const Instance* found = std::partition_point(instances_.begin(), instances_.end(),
                                                 [&](const Instance& instance) { return instance.id < id; });
    return found != instances_.end() && found->id == id ? found - instances_.begin() : instances_.size();
}

void Machine::end(Instance& instance) {
    while (instance.first_task != no_index) tasks_.remove(instance, no_index, instance.first_task);
    instance.live = false;
    if (instance.in_lanes) lanes_.leave(instance, static_cast<std::size_t>(&instance - instances_.data()));
    --live_count_;
}

bool Machine::stop(ScriptId id) {
    const std::size_t index = index_of(id);
    if (index == instances_.size() || !instances_[index].live) return false;
    end(instances_[index]);
    return true;
}

void Machine::stop(ScriptOwner owner) {
    if (owner.projectile) {
        for (Instance& instance : instances_) {
            if (instance.live && instance.owner() == owner) end(instance);
        }
        return;
    }
    const OwnedScript* entry =
        std::lower_bound(actor_scripts_.begin(), actor_scripts_.end(), OwnedScript{owner.key, {}});
    for (; entry != actor_scripts_.end() && entry->first == owner.key; ++entry) stop(entry->second);
}

void Machine::stop_orphans(const ScriptHost& host) {
    for (Instance& instance : instances_) {
        if (instance.live && host.find && !host.find(instance.owner())) end(instance);
    }
    plan_orphan_check();
}

void Machine::stop_gone_actors(FunctionRef<bool(std::uint64_t key)> is_gone) {
    for (const auto& [key, id] : actor_scripts_) {
        if (is_gone(key)) stop(id);
    }
}

// The schedule does not depend on the capacity, because it shows in the hash. It is frequent, so that orphans
// seldom fill a pool that has room for the living.
void Machine::plan_orphan_check() {
    next_orphan_check_ = std::max(live_count_ + live_count_ / 4 + 1, fewest_scripts_to_check);
}

void Machine::report_fault(const ScriptSource& command, FaultCause cause) {
    if (log_.just_reported(command.id, cause)) return;
    const std::size_t index = index_of(command.id);
    log_.faults.push_back(
        {command, cause, index < instances_.size() ? instances_[index].script() : Script()});
    events_.without_steers().faults = log_.faults;
}

void Machine::refuse(const ScriptSource& command, FaultCause cause) {
    // One fault stands for all of a script's refused commands, which come one after another.
    const bool just_reported = !log_.faults.empty() && log_.faults.back().source.id == command.id;
    if (stop(command.id) || !just_reported) report_fault(command, cause);
}

bool Machine::finished(ScriptId id) const {
    const std::size_t index = index_of(id);
    return index == instances_.size() || instances_[index].first_task == no_index;
}

}  // namespace shmup::detail
