#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/scratch.hpp>

#include "script/vm/instance.hpp"

namespace shmup::detail {

/// An object pool for the tasks of all scripts, and for their stacks of variables. Whether it is full depends
/// only on what is alive, and not on gaps or spare room in the storage. Beyond its limits it keeps a reserve
/// that projectiles' scripts cannot use, so that a crowd of bullets never leaves a boss unable to start its
/// next phase.
class TaskPool {
public:
    static constexpr std::int32_t max_stack = 8192;  ///< The most variables that one task may have.

    explicit TaskPool(std::size_t script_capacity);

    Task& operator[](std::int32_t index) { return tasks_[index]; }
    const Task& operator[](std::int32_t index) const { return tasks_[index]; }

    /// These pointers and references last until a task is added or grown.
    double* stack_of(const Task& task) { return variables_.data() + task.stack; }
    const double* stack_of(const Task& task) const { return variables_.data() + task.stack; }
    /// The slots of the frame that forked the task, or of the one that many forks further out.
    double* outer_frame(const Task& task, int forks) {
        const Task* child = &task;
        for (int hop = 1; hop < forks; ++hop) child = &tasks_[child->parent];
        return stack_of(tasks_[child->parent]) + child->parent_frame;
    }
    double& header(const Task& task, std::int32_t frame, FrameHeader option) {
        return stack_of(task)[frame - static_cast<std::int32_t>(option)];
    }

    /// Appends a task to a script, at the start of a routine and with its slots at 0. Returns `no_index` when
    /// the pool is full.
    std::int32_t add(Instance& instance, const Routine& routine);
    /// Takes a task out of its script. `previous` is the task before it, or `no_index`.
    void remove(Instance& instance, std::int32_t previous, std::int32_t index);
    /// Sets the size of a task's stack. Returns false when the pool is full.
    bool resize(const Instance& instance, Task& task, std::int32_t top) {
        if (top > task.top && !has_variables(instance, top - task.top)) return false;
        if (top > task.room) move_to_larger_block(task, top);
        live_variables_ += top - task.top;
        task.top = top;
        return true;
    }
    void shrink(Task& task, std::int32_t top) { live_variables_ -= std::exchange(task.top, top) - top; }

    void for_each_stack(auto visit) const {
        for (const Task& task : tasks_) {
            if (task.room > 0) visit(std::span(stack_of(task), static_cast<std::size_t>(task.top)));
        }
    }

    std::size_t task_limit() const { return tasks_.capacity() - reserved_tasks; }

    /// Closes the gaps once there are many, so that the cost of a copy follows what is alive. Task indices
    /// change.
    void compact(BoundedVector<Instance>& instances);

private:
    static constexpr std::size_t reserved_tasks = 128;
    static constexpr std::int64_t reserved_variables = 4096;

    bool has_variables(const Instance& instance, std::int32_t more) const {
        return live_variables_ + more <= variable_limit_ + (instance.projectile ? 0 : reserved_variables);
    }
    void move_to_larger_block(Task& task, std::int32_t size);
    /// Reserves `size` variables, and returns the index of the first.
    std::int32_t take_variables(std::int32_t size);
    /// With `trim`, it also takes back the room that stacks are not using.
    void compact_variables(bool trim);
    void compact_tasks(BoundedVector<Instance>& instances);

    BoundedVector<Task> tasks_;
    std::int32_t first_free_ = no_index;
    std::size_t live_tasks_ = 0;
    std::int64_t variable_limit_;
    std::int64_t live_variables_ = 0;  ///< The sum of the tasks' `top`.
    std::int64_t total_room_ = 0;      ///< The sum of the tasks' `room`.
    BoundedVector<double> variables_;
    Scratch<std::int32_t> order_;
};

}  // namespace shmup::detail
