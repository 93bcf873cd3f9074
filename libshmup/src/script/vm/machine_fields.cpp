#include <span>

#include "script/vm/machine.hpp"

// Lists the machine's state for its hash. Scripts and tasks are listed in their order, and times as ages, so
// that where they are stored does not matter.

namespace shmup::detail {
namespace {

struct ListedTween {
    const Tween& tween;
    std::int64_t age;

    void fields(Fields& field) const {
        field("from", tween.from)("to", tween.to)("elapsed", tween.elapsed(age))("ticks", tween.ticks);
    }
};

struct ListedTask {
    const TaskPool& pool;
    const Task& task;
    std::int64_t age;  ///< The run's, in its last tick.
    std::uint8_t active_tweens;

    void fields(Fields& field) const {
        constexpr std::array<std::string_view, channel_count> channels = {"turn", "speed", "drift_x",
                                                                          "drift_y"};
        field("serial", task.serial)("parent", task.parent == no_index ? 0 : pool[task.parent].serial);
        field("parent_frame", task.parent_frame)("state", task.state)("clock", task.clock);
        field("address", task.address)("progress", task.progress)("frame", task.frame);
        field("variables", std::span(pool.stack_of(task), static_cast<std::size_t>(task.top)));
        field("last_direction", task.last_direction)("last_speed", task.last_speed)("changing",
                                                                                    active_tweens);
        for (std::size_t channel = 0; channel < channel_count; ++channel) {
            if ((active_tweens >> channel & 1) == 0) continue;
            field(channels[channel], ListedTween{task.tweens[channel], age})("easing", task.easings[channel]);
        }
    }
};

struct ListedTasks {
    const TaskPool& pool;
    const Instance& instance;
    std::int64_t age;

    void fields(Fields& field) const {
        std::size_t count = 0;
        for (std::int32_t index = instance.first_task; index != no_index; index = pool[index].next) {
            const std::uint8_t active_tweens =
                instance.tween_end == TweenEnd::reached ? std::uint8_t{0} : pool[index].active_tweens;
            field.element(count++, ListedTask{pool, pool[index], age, active_tweens});
        }
        field("size", count);
    }
};

struct ListedInstance {
    const TaskPool& pool;
    const Instance& instance;
    std::int64_t age;

    void fields(Fields& field) const {
        field("id", instance.id)("owner", instance.owner())("code", instance.program->hash)(
            "pattern", instance.routine)("age", age);
        field("direction", instance[Channel::direction])("speed", instance[Channel::speed]);
        field("drift_x", instance[Channel::drift_x])("drift_y", instance[Channel::drift_y]);
        field("velocity", instance.velocity)("on_path", instance.on_path)(
            "tasks", ListedTasks{pool, instance, age - 1});
    }
};

struct ListedInstances {
    const TaskPool& pool;
    const BoundedVector<Instance>& instances;
    std::int64_t tick;

    void fields(Fields& field) const {
        std::size_t count = 0;
        for (const Instance& instance : instances) {
            if (instance.live) field.element(count++, ListedInstance{pool, instance, tick - instance.born});
        }
    }
};

}  // namespace

void Machine::fields(Fields& field) const {
    field("rank", globals_.rank)("random", globals_.random)("pinned_random", globals_.pinned_random);
    field("values", globals_.values)("started", started_)("next_orphan_hunt", next_orphan_check_);
    field("size", live_count_)("running", ListedInstances{tasks_, instances_, tick_});
}

}  // namespace shmup::detail
