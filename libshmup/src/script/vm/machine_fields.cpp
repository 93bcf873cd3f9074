#include <span>

#include "script/vm/machine.hpp"

// A machine lists its live runs and tasks by their order and age, never by where they are stored.

namespace shmup::detail {
namespace {

struct ListedChange {
    const Change& change;
    std::int64_t age;

    void fields(Fields& field) const {
        field("from", change.from)("to", change.to)("elapsed", change.elapsed(age))("ticks", change.ticks);
    }
};

struct ListedTask {
    const TaskPool& pool;
    const Task& task;
    std::int64_t age;  ///< The run's, in its last tick.
    std::uint8_t changing;

    void fields(Fields& field) const {
        constexpr std::array<std::string_view, channel_count> channels = {"turn", "speed", "drift_x",
                                                                          "drift_y"};
        field("serial", task.serial)("parent", task.parent == no_index ? 0 : pool[task.parent].serial);
        field("parent_frame", task.parent_frame)("state", task.state)("clock", task.clock);
        field("address", task.address)("progress", task.progress)("frame", task.frame);
        field("variables", std::span(pool.stack_of(task), static_cast<std::size_t>(task.top)));
        field("last_direction", task.last_direction)("last_speed", task.last_speed)("changing", changing);
        for (std::size_t channel = 0; channel < channel_count; ++channel) {
            if ((changing >> channel & 1) == 0) continue;
            field(channels[channel], ListedChange{task.changes[channel], age})("easing",
                                                                               task.easings[channel]);
        }
    }
};

struct ListedTasks {
    const TaskPool& pool;
    const Run& run;
    std::int64_t age;

    void fields(Fields& field) const {
        std::size_t count = 0;
        for (std::int32_t index = run.first_task; index != no_index; index = pool[index].next) {
            const std::uint8_t changing =
                run.arrival == Arrival::made ? std::uint8_t{0} : pool[index].changing;
            field.element(count++, ListedTask{pool, pool[index], age, changing});
        }
        field("size", count);
    }
};

struct ListedRun {
    const TaskPool& pool;
    const Run& run;
    std::int64_t age;

    void fields(Fields& field) const {
        field("id", run.id)("owner", run.owner())("code", run.program->hash)("pattern", run.routine)("age",
                                                                                                     age);
        field("direction", run[Channel::direction])("speed", run[Channel::speed]);
        field("drift_x", run[Channel::drift_x])("drift_y", run[Channel::drift_y]);
        field("velocity", run.velocity)("on_path", run.on_path)("tasks", ListedTasks{pool, run, age - 1});
    }
};

struct ListedRuns {
    const TaskPool& pool;
    const BoundedVector<Run>& runs;
    std::int64_t tick;

    void fields(Fields& field) const {
        std::size_t count = 0;
        for (const Run& run : runs) {
            if (run.live) field.element(count++, ListedRun{pool, run, tick - run.born});
        }
    }
};

}  // namespace

void Machine::fields(Fields& field) const {
    field("rank", commons_.rank)("random", commons_.random)("pinned_random", commons_.pinned_random);
    field("values", commons_.values)("started", started_)("next_orphan_hunt", next_orphan_hunt_);
    field("size", live_runs_)("running", ListedRuns{tasks_, runs_, tick_});
}

}  // namespace shmup::detail
