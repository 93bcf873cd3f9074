#pragma once

#include <cstddef>
#include <cstdint>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/scratch.hpp>

#include "script/vm/instance.hpp"

namespace shmup::detail {

/// An object pool for the tasks of all scripts, and for their stacks of variables. Whether it is full depends
/// only on what is alive, and not on gaps in the storage.
class TaskPool {
public:
    static constexpr std::int32_t max_stack = 8192;  ///< The most variables that one task may have.

    explicit TaskPool(std::size_t script_capacity);

    Task& operator[](std::int32_t index) { return tasks_[index]; }
    const Task& operator[](std::int32_t index) const { return tasks_[index]; }

    /// These pointers and references last until a task is added or grown.
    double* stack_of(const Task& task) { return variables_.data() + task.stack; }
    const double* stack_of(const Task& task) const { return variables_.data() + task.stack; }
    double& header(const Task& task, std::int32_t frame, FrameHeader option) {
        return stack_of(task)[frame - static_cast<std::int32_t>(option)];
    }

    /// Appends a task to a script, at the start of a routine and with its slots at 0. Returns `no_index` when
    /// the pool is full.
    std::int32_t add(Instance& instance, const Routine& routine);
    /// Takes a task out of its script. `previous` is the task before it, or `no_index`.
    void remove(Instance& instance, std::int32_t previous, std::int32_t index);
    /// Makes room for a stack of that size. Returns false when the pool is full.
    bool grow(Task& task, std::int32_t size);

    /// Closes the gaps once there are many, so that the cost of a copy follows what is alive. Task indices
    /// change.
    void compact(BoundedVector<Instance>& instances);

private:
    /// Reserves `size` variables, and returns the index of the first.
    std::int32_t take_variables(std::int32_t size);
    void compact_variables();
    void compact_tasks(BoundedVector<Instance>& instances);

    BoundedVector<Task> tasks_;
    std::int32_t first_free_ = no_index;
    std::size_t live_tasks_ = 0;
    std::size_t variable_limit_;
    std::size_t live_variables_ = 0;
    BoundedVector<double> variables_;
    Scratch<std::int32_t> order_;
};

}  // namespace shmup::detail
