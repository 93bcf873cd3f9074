#include "script/compiler/constant_values.hpp"

#include <algorithm>

namespace shmup::detail {

double ConstantValues::add_pattern(Name name, std::int32_t routine) {
    const double value = value_from_hash(first_pattern_value, name.bits());
    set_routine(value, routine);
    return value;
}

std::optional<double> ConstantValues::add_list(std::vector<double> items) {
    std::size_t weight = items.size();
    for (const double item : items) {
        if (!in_range_of(first_list_value, item)) continue;
        const ListConstant* inner = find_list(item);
        if (inner == nullptr) return std::nullopt;
        weight += inner->weight;
    }
    if (weight > max_list_weight) return std::nullopt;
    const double value = list_value(items);
    if (list_indices_.try_emplace(value, lists_.size()).second)
        lists_.push_back({value, std::move(items), weight});
    return value;
}

const ListConstant* ConstantValues::find_list(double value) const {
    const auto found = list_indices_.find(value);
    return found == list_indices_.end() ? nullptr : &lists_[found->second];
}

std::int32_t ConstantValues::routine_of(double value) const {
    const auto found = routines_.find(value);
    return found == routines_.end() ? no_routine : found->second;
}

void ConstantValues::finish(Program& program) {
    const auto value_of = [&](std::int32_t routine) {
        return value_from_hash(first_pattern_value, program.routines[routine].identity);
    };
    std::map<double, double> final_values;
    const auto replace = [&](double& value) {
        if (const auto found = final_values.find(value); found != final_values.end()) value = found->second;
    };
    for (const auto& [value, routine] : routines_) {
        if (in_range_of(first_pattern_value, value)) final_values[value] = value_of(routine);
    }
    for (ListConstant& list : lists_) {
        std::for_each(list.items.begin(), list.items.end(), replace);
        const double value = list_value(list.items);
        final_values[list.value] = value;
        list.value = value;
    }
    std::for_each(program.constants.begin(), program.constants.end(), replace);
    for (std::int32_t routine = 0; routine < std::ssize(program.routines); ++routine) {
        for (Parameter& parameter : program.routines[routine].parameters) replace(parameter.default_value);
        if (program.routines[routine].name) program.patterns.push_back({value_of(routine), routine});
    }

    const auto by_value = [](const auto& left, const auto& right) { return left.value < right.value; };
    program.lists = std::move(lists_);
    std::stable_sort(program.lists.begin(), program.lists.end(), by_value);
    std::stable_sort(program.patterns.begin(), program.patterns.end(), by_value);
}

}  // namespace shmup::detail
