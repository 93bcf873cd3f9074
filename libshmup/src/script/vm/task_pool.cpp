#include "script/vm/task_pool.hpp"

#include <algorithm>
#include <utility>

namespace shmup::detail {

// The minimum sizes let even a pool for one script run a boss with many tasks. The array of variables has
// spare room, so that compacting it is rare.
TaskPool::TaskPool(std::size_t script_capacity)
    : tasks_(std::max<std::size_t>(2 * script_capacity, 256) + reserved_tasks),
      variable_limit_(std::max(16 * static_cast<std::int64_t>(script_capacity), 2 * std::int64_t{max_stack})),
      variables_(static_cast<std::size_t>(variable_limit_ + variable_limit_ / 2 + reserved_variables)),
      order_(tasks_.capacity()) {}

std::int32_t TaskPool::add(Instance& instance, const Routine& routine) {
    const std::int32_t size = frame_header_size + routine.slots;
    const std::size_t limit = instance.projectile ? task_limit() : tasks_.capacity();
    if (live_tasks_ >= limit || !has_variables(instance, size)) return no_index;
    std::int32_t index = first_free_;
    const bool inherits = index != no_index && tasks_[index].spare_room >= size;
    const std::int32_t stack = inherits ? tasks_[index].stack : take_variables(size);
    if (inherits) std::fill_n(variables_.data() + stack, size, 0.0);
    live_variables_ += size;
    total_room_ += size;

    if (index == no_index) {
        index = static_cast<std::int32_t>(tasks_.size());
        tasks_.resize(tasks_.size() + 1);
    } else {
        first_free_ = tasks_[index].next;
    }
    ++live_tasks_;
    // Copying a constant is quicker than building so large a struct in place, which the compiler zeroes
    // first.
    static constexpr Task fresh{.frame = frame_header_size};
    Task& task = tasks_[index] = fresh;
    task.address = routine.entry;
    task.stack = stack;
    task.room = task.top = size;
    task.serial = ++instance.tasks_made;
    (instance.last_task == no_index ? instance.first_task : tasks_[instance.last_task].next) = index;
    instance.last_task = index;
    return index;
}

void TaskPool::remove(Instance& instance, std::int32_t previous, std::int32_t index) {
    Task& task = tasks_[index];
    (previous == no_index ? instance.first_task : tasks_[previous].next) = task.next;
    if (instance.last_task == index) instance.last_task = previous;
    --live_tasks_;
    live_variables_ -= task.top;
    total_room_ -= task.room;
    task.spare_room = std::exchange(task.room, 0);
    task.next = first_free_;
    first_free_ = index;
}

void TaskPool::move_to_larger_block(Task& task, std::int32_t size) {
    const std::int32_t room = std::min(std::max(size, task.room + task.room / 2), max_stack);
    const std::int32_t stack = take_variables(room);
    std::copy_n(stack_of(task), task.top, variables_.data() + stack);
    total_room_ += room - task.room;
    task.stack = stack;
    task.room = room;
}

std::int32_t TaskPool::take_variables(std::int32_t size) {
    if (variables_.size() + size > variables_.capacity()) compact_variables(true);
    const std::size_t start = variables_.size();
    variables_.resize(start + size);
    return static_cast<std::int32_t>(start);
}

void TaskPool::compact_variables(bool trim) {
    order_.clear();
    for (std::size_t index = 0; index < tasks_.size(); ++index) {
        tasks_[index].spare_room = 0;
        if (tasks_[index].room > 0) order_.push_back(static_cast<std::int32_t>(index));
    }
    std::sort(order_.begin(), order_.end(),
              [&](std::int32_t a, std::int32_t b) { return tasks_[a].stack < tasks_[b].stack; });
    std::int32_t end = 0;
    for (const std::int32_t index : order_) {
        Task& task = tasks_[index];
        if (task.stack != end) std::copy(stack_of(task), stack_of(task) + task.top, variables_.data() + end);
        task.stack = end;
        if (trim) task.room = task.top;
        end += task.room;
    }
    total_room_ = end;
    variables_.resize(end);
}

// Tasks past the new end move into gaps. Each leaves its new index in the old copy's `next`, where its
// children, which come later in the list, look it up.
void TaskPool::compact_tasks(BoundedVector<Instance>& instances) {
    const auto end = static_cast<std::int32_t>(live_tasks_);
    std::int32_t gap = 0;
    for (Instance& instance : instances) {
        for (std::int32_t* link = &instance.first_task; *link != no_index; link = &tasks_[*link].next) {
            if (*link >= end) {
                while (tasks_[gap].room > 0) ++gap;
                tasks_[gap] = tasks_[*link];
                tasks_[*link].next = gap;
                *link = gap;
            }
            Task& task = tasks_[*link];
            if (task.parent >= end) task.parent = tasks_[task.parent].next;
            instance.last_task = *link;
        }
    }
    tasks_.resize(live_tasks_);
    first_free_ = no_index;
}

void TaskPool::compact(BoundedVector<Instance>& instances) {
    if (tasks_.size() > 2 * live_tasks_ + 32) compact_tasks(instances);
    if (std::ssize(variables_) > 2 * total_room_ + 512) compact_variables(false);
}

}  // namespace shmup::detail
