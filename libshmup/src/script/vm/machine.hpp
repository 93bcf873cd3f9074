#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/math/random.hpp>
#include <shmup/script/scripts.hpp>

#include "script/internal.hpp"
#include "script/vm/event_log.hpp"
#include "script/vm/instance.hpp"
#include "script/vm/list_pool.hpp"
#include "script/vm/step_events.hpp"
#include "script/vm/task_pool.hpp"
#include "script/vm/tween_lanes.hpp"

// The virtual machine behind `Scripts`. It keeps every running script in one array, in the order in which
// they started, and a step visits them in that order. A game may have tens of thousands of scripted bullets,
// most of which do little on most ticks, so each script takes the cheapest of three paths:
//
// - A script that only waits sleeps in a timer wheel, and is not visited until its tick.
// - A projectile that only goes on with its tweens sleeps too, while SIMD advances copies of them in columns
//   (tween_lanes.hpp).
// - Any other is run by the Interpreter.
//
// All three give the same bits, so the choice never shows in a result. All state is in arrays that refer to
// each other by index, which makes a copy of the machine a save state.

namespace shmup::detail {

class Interpreter;

/// The state that all scripts of one machine share.
struct ScriptGlobals {
    double rank = 0;
    Random random{};
    std::optional<double> pinned_random{};

    struct Value {
        Name name{};
        double value = 0;
        void fields(StateFields& field) { field("name", name)("value", value); }
    };
    BoundedVector<Value> values{256};  ///< Sorted by name. A value of 0 is not stored.
    ListPool lists{};                  ///< A list is listed with the variables that hold it.

    double value(Name name) const;
    bool set_value(Name name, double value);
    double draw() { return pinned_random ? *pinned_random : random.fraction(); }
    void fields(StateFields& field) {
        field("rank", rank)("random", random)("pinned_random", pinned_random)("values", values);
        not_listed(field, lists);
    }
};

/// Holds the running scripts, and chooses which of them each step has to run.
class Machine {
public:
    explicit Machine(const ScriptOptions& options);

    ScriptId start(const Script& script, const ScriptStart& start);
    bool stop(ScriptId id);
    void stop(ScriptOwner owner);
    void stop_orphans(const ScriptHost& host);
    void stop_gone_actors(FunctionRef<bool(std::uint64_t key)> is_gone);
    void report_fault(const ScriptSource& command, FaultCause cause);
    void refuse(const ScriptSource& command, FaultCause cause);
    bool finished(ScriptId id) const;
    std::size_t size() const { return live_count_; }
    ScriptGlobals& globals() { return globals_; }

    /// The result may lack its steers.
    const ScriptEvents& step(const ScriptHost& host, const ProjectileHost& projectiles);
    const ScriptEvents& events() const { return events_.with_steers(lanes_); }
    void fields(StateFields& field);

private:
    struct ProgramUse {
        std::shared_ptr<const Program> program{};
        std::size_t instances = 0;
    };
    using OwnedScript = std::pair<std::uint64_t, ScriptId>;

    static std::uint64_t bit_of(std::size_t index) { return std::uint64_t{1} << (index % 64); }
    std::size_t capacity() const { return static_cast<std::size_t>(options_.max_scripts); }
    /// Enters a new script, which is awake, in all the other tables.
    void admit_last_instance(const std::shared_ptr<const Program>& program);
    void plan_orphan_check();
    /// Also finds a stopped script until it is compacted away. Returns `instances_.size()` if there is none.
    std::size_t index_of(ScriptId id) const;
    ProgramUse* find_program(const Program* program);
    void end(Instance& instance);
    void compact_instances();
    void freeze(const ScriptHost& host, bool projectiles_too);
    void list_awake_scripts();
    void step_awake_scripts(const ScriptHost& host, const ProjectileHost& projectiles);
    void prefetch_variables(const Instance& instance) const;
    void step_instance(std::size_t index, Interpreter& interpreter, const ProjectileReading* reading);
    /// Puts a script that is awake to sleep, unless it needs a visit in `next_tick`.
    void schedule(const Instance& instance, std::size_t index, std::int64_t next_tick);

    // saving/machine_saver.cpp and saving/machine_loader.cpp
    void save(StateFields& field, Archive& archive);
    void load(StateFields& field, Archive& archive);

    ScriptOptions options_;
    ScriptGlobals globals_;
    std::uint64_t started_ = 0;
    std::size_t next_orphan_check_ = 0;  ///< A step stops orphans once there are this many scripts.

    /// Sorted by id. A stopped script stays here, not `live`, until there are enough to compact.
    BoundedVector<Instance> instances_;
    std::size_t live_count_ = 0;
    TaskPool tasks_;
    TweenLanes lanes_;
    /// Keeps the code of running scripts alive. It is sorted by address, which no result depends on.
    BoundedVector<ProgramUse> programs_;
    /// The owner's key and the id of each script of an actor, sorted.
    BoundedVector<OwnedScript> actor_scripts_;
    BoundedVector<std::int32_t> actor_indices_;  ///< Where those scripts are in `instances_`, in order.

    // A script either has its bit set in `awake_`, or is in the timer wheel's list for the tick when it
    // wakes. Waking one early changes no result.
    std::int64_t tick_ = 0;  ///< The number of the next step.
    BoundedVector<std::uint64_t> awake_;
    std::array<std::int32_t, 256> timer_wheel_{};
    /// Links the timer wheel's lists. It is indexed like `instances_`.
    BoundedVector<std::int32_t> next_sleepers_;
    bool any_frozen_ = false;
    bool any_projectile_frozen_ = false;
    Scratch<std::int32_t> indices_;  ///< The scripts that a step visits, or that compaction keeps.

    ScriptLog log_;
    StepEvents events_;
};

}  // namespace shmup::detail
