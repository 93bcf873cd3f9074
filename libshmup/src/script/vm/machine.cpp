#include "script/vm/machine.hpp"

#include <algorithm>
#include <functional>

#include "script/vm/interpreter.hpp"

namespace shmup::detail {
namespace {

constexpr std::size_t fewest_runs_to_hunt = 64;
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
auto* place_of_value(Values& values, Name name) {
    return std::partition_point(values.begin(), values.end(),
                                [&](const Commons::Value& held) { return held.name < name; });
}

}  // namespace

double Commons::value(Name name) const {
    const Value* place = place_of_value(values, name);
    return place != values.end() && place->name == name ? place->value : 0;
}

bool Commons::set_value(Name name, double value) {
    Value* place = place_of_value(values, name);
    if (place == values.end() || place->name != name) {
        return value == 0 || values.insert(place, {name, value}) != nullptr;
    }
    place->value = value;
    if (value == 0) values.erase(place);
    return true;
}

Machine::Machine(const ScriptOptions& options)
    : options_(within_limits(options)),
      commons_{finite_or_zero(options.rank), Random(options.seed), options_.pinned_random},
      runs_(capacity() + capacity() / 2 + 16),
      tasks_(capacity()),
      holdings_(runs_.capacity()),
      actor_runs_(runs_.capacity()),
      awake_(words_for_bits(runs_.capacity())),
      next_sleepers_(runs_.capacity()) {
    wheel_.fill(no_index);
    plan_orphan_hunt();
}

ScriptId Machine::start(const Script& script, const ScriptStart& start) {
    if (!script || live_runs_ == capacity()) return {};
    if (runs_.full()) pack_runs();
    const std::shared_ptr<const Program>& program = ScriptAccess::program(script);
    Run run{.key = start.owner.key,
            .projectile = start.owner.projectile,
            .born = tick_,
            .routine = ScriptAccess::routine(script),
            .id = ScriptId(started_ + 1),
            .program = program.get()};
    const Routine& routine = program->routines[run.routine];
    const std::int32_t task = tasks_.add(run, routine);
    if (task == no_index) return {};
    pass_arguments(routine, start.arguments, tasks_.stack_of(tasks_[task]) + frame_header_size);
    run[Channel::direction] = within_reach(start.direction);
    run[Channel::speed] = within_reach(start.speed);
    run.facing_stale = true;
    run.velocity = velocity_of(run, {0, 0});

    Holding* holding = holding_place(run.program);
    if (holding == holdings_.end() || holding->program != program)
        holding = holdings_.insert(holding, {program});
    ++holding->runs;
    if (!run.projectile) {
        const OwnedRun entry{run.key, run.id};
        actor_runs_.insert(std::upper_bound(actor_runs_.begin(), actor_runs_.end(), entry), entry);
    }
    awake_.resize(words_for_bits(runs_.size() + 1));
    awake_.back() |= bit_of(runs_.size());
    runs_.resize(runs_.size() + 1);
    runs_.back() = run;
    next_sleepers_.push_back(no_index);
    ++live_runs_;
    ++started_;
    return run.id;
}

Machine::Holding* Machine::holding_place(const Program* program) {
    return std::partition_point(holdings_.begin(), holdings_.end(), [&](const Holding& holding) {
        return std::less<>()(holding.program.get(), program);
    });
}

std::size_t Machine::index_of(ScriptId id) const {
    const Run* found =
        std::partition_point(runs_.begin(), runs_.end(), [&](const Run& run) { return run.id < id; });
    return found != runs_.end() && found->id == id ? found - runs_.begin() : runs_.size();
}

void Machine::end(Run& run) {
    while (run.first_task != no_index) tasks_.remove(run, no_index, run.first_task);
    run.live = false;
    run.cruise_ticks = 0;
    --live_runs_;
}

bool Machine::stop(ScriptId id) {
    const std::size_t index = index_of(id);
    if (index == runs_.size() || !runs_[index].live) return false;
    end(runs_[index]);
    return true;
}

void Machine::stop(ScriptOwner owner) {
    if (owner.projectile) {
        for (Run& run : runs_) {
            if (run.live && run.owner() == owner) end(run);
        }
        return;
    }
    const OwnedRun* entry = std::lower_bound(actor_runs_.begin(), actor_runs_.end(), OwnedRun{owner.key, {}});
    for (; entry != actor_runs_.end() && entry->first == owner.key; ++entry) stop(entry->second);
}

void Machine::stop_orphans(const ScriptHost& host) {
    for (Run& run : runs_) {
        if (run.live && host.find && !host.find(run.owner())) end(run);
    }
    plan_orphan_hunt();
}

void Machine::plan_orphan_hunt() {
    const std::size_t doubled = std::max(2 * live_runs_, fewest_runs_to_hunt);
    next_orphan_hunt_ = std::min(doubled, (live_runs_ + capacity() + 1) / 2);
}

// One fault stands for all of a script's dropped commands, which come one after another.
void Machine::report_fault(const ScriptSource& command, FaultCause cause) {
    for (auto fault = log_.faults.rbegin(); fault != log_.faults.rend() && fault->source.id == command.id;
         ++fault) {
        if (fault->cause == cause) return;
    }
    const std::size_t index = index_of(command.id);
    log_.faults.push_back({command, cause, index < runs_.size() ? runs_[index].script() : Script()});
    events_.view.faults = log_.faults;
}

void Machine::refuse(const ScriptSource& command, FaultCause cause) {
    // One fault stands for all of a script's refused commands, which come one after another.
    const bool just_reported = !log_.faults.empty() && log_.faults.back().source.id == command.id;
    if (stop(command.id) || !just_reported) report_fault(command, cause);
}

bool Machine::finished(ScriptId id) const {
    const std::size_t index = index_of(id);
    return index == runs_.size() || runs_[index].first_task == no_index;
}

void Machine::pack_runs() {
    actor_runs_.erase_if([&](const OwnedRun& entry) { return !runs_[index_of(entry.second)].live; });
    for (const Run& run : runs_) {
        if (!run.live) --holding_place(run.program)->runs;
    }
    runs_.erase_if([](const Run& run) { return !run.live; });
    holdings_.erase_if([](const Holding& holding) { return holding.runs == 0; });

    wheel_.fill(no_index);
    next_sleepers_.resize(runs_.size());
    awake_.clear();
    awake_.resize(words_for_bits(runs_.size()));
    for (std::size_t index = 0; index < runs_.size(); ++index) awake_[index / 64] |= bit_of(index);
}

}  // namespace shmup::detail
