#pragma once

#include <cstddef>
#include <cstdint>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/scratch.hpp>

#include "script/vm/instance.hpp"

namespace shmup::detail {

/// The tasks of all runs, and their stacks of variables. Whether it is full depends on what is alive alone.
class TaskPool {
public:
    static constexpr std::int32_t max_stack = 8192;  ///< Variables of one task.

    explicit TaskPool(std::size_t script_capacity);

    Task& operator[](std::int32_t index) { return tasks_[index]; }
    const Task& operator[](std::int32_t index) const { return tasks_[index]; }

    /// These last until a task is added or grown.
    double* stack_of(const Task& task) { return variables_.data() + task.stack; }
    const double* stack_of(const Task& task) const { return variables_.data() + task.stack; }
    double& header(const Task& task, std::int32_t frame, FrameHeader part) {
        return stack_of(task)[frame - static_cast<std::int32_t>(part)];
    }

    /// Adds a task to the end of a run, at the start of a routine, with its slots at 0. `no_index` when full.
    std::int32_t add(Run& run, const Routine& routine);
    /// Takes a task out of its run. `previous` is the one before it, or `no_index`.
    void remove(Run& run, std::int32_t previous, std::int32_t index);
    /// Makes room for a stack of that size. False when full.
    bool grow(Task& task, std::int32_t size);

    /// Closes the gaps, once there are many, so that a copy costs by what is alive. Indices change.
    void tidy(BoundedVector<Run>& runs);

private:
    /// Where `size` fresh variables start.
    std::int32_t take_variables(std::int32_t size);
    void pack_variables();
    void pack_tasks(BoundedVector<Run>& runs);

    BoundedVector<Task> tasks_;
    std::int32_t first_free_ = no_index;
    std::size_t live_tasks_ = 0;
    std::size_t variable_limit_;
    std::size_t live_variables_ = 0;
    BoundedVector<double> variables_;
    Scratch<std::int32_t> order_;
};

}  // namespace shmup::detail
