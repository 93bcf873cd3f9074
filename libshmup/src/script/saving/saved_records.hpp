#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "script/vm/instance.hpp"

// The parts of a running script that are saved and loaded by one list. Each checks what it loads as far as
// it can by itself, and leaves out of a save what is at its default or follows from the rest.

namespace shmup::detail {

/// All of an instance but its script and its tasks. `age` is that of its next step.
void list_saved_instance(StateFields& field, Instance& instance, std::int64_t& age);

/// All of a task but its frames. `parent` is 1 more than the parent's place among the script's tasks, or 0.
void list_saved_task(StateFields& field, Task& task, std::int64_t age, std::uint32_t& parent);

/// Saves a place of the program, or loads its hash.
void save_place(StateFields& field, const Program& program, const Place& place);
std::uint64_t load_place(StateFields& field);

/// A load must have the field, and it must be finite.
void list_saved_variable(StateFields& field, std::string_view name, double& value);

/// A list that a script made as it ran.
struct SavedList {
    std::vector<double> items{};
    std::size_t weight = 0;
    void fields(StateFields& field) { field("items", items)("weight", weight); }
};

/// The texts, constant lists and patterns that the runs of one script hold, and that its files have. They
/// may have come from outside the source that its identity covers.
struct SavedConstants {
    Script script{};
    std::vector<double> values{};
    void fields(StateFields& field);
};

bool has_constant(const Program& program, double value);

}  // namespace shmup::detail
