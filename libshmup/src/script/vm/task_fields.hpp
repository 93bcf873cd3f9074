#pragma once

#include <array>
#include <span>

#include "script/vm/list_pool.hpp"
#include "script/vm/packed_words.hpp"
#include "script/vm/task_pool.hpp"

// Lists tasks by their meaning. Each call frame is a place in the source with the variables that are in scope
// there, so bytecode does not matter, and neither do temporaries or slots that are no longer in use. A field
// that is added must be listed only when it differs from its default, or every hash changes.

namespace shmup::detail {

/// Visits each slot of each variable that is part of a frame's state, innermost first.
void for_each_variable(TaskPool& pool, const Program& program, const Task& task, std::int32_t frame,
                       const Place& place, auto visit) {
    for (std::int32_t index = place.variables; index != no_variable; index = program.variables[index].outer) {
        const SourceVariable& variable = program.variables[index];
        const int forks = place.task_depth - variable.task_depth;
        if (variable.visibility == Visibility::frame && forks > 0) continue;
        const bool in_ancestor = variable.visibility == Visibility::shared && forks > 0;
        double* slots = in_ancestor ? pool.outer_frame(task, forks) : pool.stack_of(task) + frame;
        for (double& value : std::span(slots + variable.slot, static_cast<std::size_t>(variable.slot_count)))
            visit(variable, value);
    }
}

/// The address of the instruction at which a task that has begun stands.
inline std::int32_t standing_address(const Task& task) {
    const bool repeats_instruction = task.state == TaskState::joining || task.progress > 0;
    return repeats_instruction ? task.address : task.address - 1;
}

/// Lists the tasks of one running script.
class TaskLister {
public:
    TaskLister(TaskPool& pool, const ListPool& lists, Instance& instance, std::int64_t age)
        : pool_(pool), lists_(lists), instance_(instance), program_(*instance.program), age_(age) {}

    void list(auto& field) {
        std::size_t count = 0;
        for (std::int32_t index = instance_.first_task; index != no_index; index = pool_[index].next) ++count;
        list_group(field, "tasks", [&](auto& tasks) {
            tasks("size", count);
            std::size_t number = 0;
            for (std::int32_t index = instance_.first_task; index != no_index; index = pool_[index].next)
                list_element(tasks, number++, [&](auto& task) { this->list_task(task, pool_[index]); });
        });
    }

private:
    void list_task(auto& field, Task& task) {
        task.fields(field);
        list_derived(field, "parent", task.parent == no_index ? 0 : pool_[task.parent].serial);
        list_derived(field, "clock",
                     task.state == TaskState::running ? std::optional(task.clock) : std::nullopt);
        list_tweens(field, task);
        bool ended = task.state == TaskState::finishing_tweens;
        field("ended", ended);
        if (!ended) list_group(field, "frames", [&](auto& frames) { this->list_frames(frames, task); });
    }

    void list_tweens(auto& field, Task& task) {
        constexpr std::array<std::string_view, channel_count> names = {"turn", "speed", "drift_x", "drift_y"};
        unsigned active = instance_.tweens_ended ? 0 : task.active_tweens;
        field("active_tweens", active);
        for (std::size_t channel = 0; channel < channel_count; ++channel) {
            if ((active >> channel & 1) == 0) continue;
            list_group(field, names[channel], [&](auto& tween) {
                task.tweens[channel].fields(tween);
                list_derived(tween, "elapsed", task.tweens[channel].elapsed(age_ - 1));
                tween("easing", task.easings[channel]);
            });
        }
    }

    /// The innermost frame comes first.
    void list_frames(auto& field, const Task& task) {
        std::int32_t address = standing_address(task);
        std::int32_t frame = task.frame;
        for (std::size_t index = 0; index <= task.calls; ++index) {
            const bool started = task.last_run_age >= 0;
            const Place& place = program_.places[started ? program_.place_indices[address]
                                                         : program_.routines[instance_.routine].start_place];
            const bool in_move = index == 0 && task.progress > 0;
            list_element(field, index, [&](auto& one) {
                list_derived(one, "place", place.hash);
                list_group(one, "variables", [&](auto& variables) {
                    this->list_variables(variables, task, frame, place, in_move);
                });
            });
            address = static_cast<std::int32_t>(pool_.header(task, frame, FrameHeader::return_address)) - 1;
            frame = static_cast<std::int32_t>(pool_.header(task, frame, FrameHeader::caller_frame));
        }
    }

    void list_variables(auto& field, const Task& task, std::int32_t frame, const Place& place, bool in_move) {
        for_each_variable(pool_, program_, task, frame, place,
                          [&](const SourceVariable& variable, double& value) {
                              if (variable.visibility == Visibility::in_move && !in_move) return;
                              field(variable.name, value);
                              if (value >= first_text_value) this->list_meaning(field, value);
                          });
    }

    // A text or a pattern may have come from anywhere, and can be used only if the script's own files have
    // it. A list's value is already the hash of its items, so only the named fields spell them out.
    void list_meaning(PackedWords& field, double value) const {
        list_derived(field, "is known", is_known(value));
    }
    void list_meaning(StateFields& field, double value, std::size_t max_weight = max_list_weight) const {
        list_derived(field, "is known", is_known(value));
        const std::optional<ListView> list = lists_.find(value, program_);
        if (!list || list->weight > max_weight) return;
        list_group(field, "items", [&](StateFields& items) {
            list_derived(items, "size", list->items.size());
            for (std::size_t index = 0; index < list->items.size(); ++index) {
                list_element(items, index, [&](StateFields& item) {
                    list_derived(item, "value", list->items[index]);
                    if (in_range_of(first_list_value, list->items[index]))
                        list_meaning(item, list->items[index], list->weight - 1);
                });
            }
        });
    }
    bool is_known(double value) const {
        return program_.find_text(value) != nullptr || program_.find_pattern(value) != nullptr ||
               lists_.find(value, program_);
    }

    TaskPool& pool_;
    const ListPool& lists_;
    Instance& instance_;
    const Program& program_;
    std::int64_t age_;  ///< Its age in the next step.
};

}  // namespace shmup::detail
