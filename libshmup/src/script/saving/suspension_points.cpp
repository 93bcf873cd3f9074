#include "script/saving/suspension_points.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

void sort_by_place(std::vector<SuspensionPoint>& points) {
    std::stable_sort(points.begin(), points.end(),
                     [](const auto& left, const auto& right) { return left.place < right.place; });
}

const SuspensionPoint* point_at(const std::vector<SuspensionPoint>& points, std::uint64_t place) {
    const auto found = std::partition_point(
        points.begin(), points.end(), [&](const SuspensionPoint& point) { return point.place < place; });
    return found != points.end() && found->place == place ? &*found : nullptr;
}

bool may_jump(Op op) {
    return op == Op::jump || op == Op::jump_unless || op == Op::short_circuit || op == Op::count_down;
}

bool may_go_on(Op op) {
    return op != Op::jump && op != Op::tail_call && op != Op::return_from_call && op != Op::return_value &&
           op != Op::end_task && op != Op::stop;
}

}  // namespace

SuspensionPoints::Reach SuspensionPoints::walk(std::int32_t address, std::int32_t routine, Until until) {
    Reach reach;
    ++walks_;
    std::vector<std::pair<std::int32_t, std::int32_t>> pending{{address, routine}};
    while (!pending.empty()) {
        std::tie(address, routine) = pending.back();
        pending.pop_back();
        if (std::exchange(visits_[address], walks_) == walks_) continue;
        const Instruction& instruction = program_.code[address];
        if (const std::int32_t place = program_.place_indices[address]; place >= 0) {
            reach.points.push_back({program_.places[place].hash, address, routine});
            if (until == Until::first_point || (until == Until::join && instruction.op == Op::join)) continue;
        }
        if (instruction.op == Op::fork) reach.forks.push_back(address);
        if (instruction.op == Op::tail_call)
            pending.emplace_back(program_.routines[instruction.operand].entry, instruction.operand);
        if (may_jump(instruction.op)) pending.emplace_back(instruction.operand, routine);
        if (may_go_on(instruction.op)) pending.emplace_back(address + 1, routine);
    }
    sort_by_place(reach.points);
    return reach;
}

const SuspensionPoints::Reach& SuspensionPoints::reach_of(std::int32_t routine) {
    const auto [entry, is_new] = of_routines_.try_emplace(routine);
    if (is_new) entry->second = walk(program_.routines[routine].entry, routine, Until::end);
    return entry->second;
}

// A `task` lives until its parent's next join at most. The parent of any other waits for it straight away.
bool SuspensionPoints::is_alive_at(std::int32_t fork, const SuspensionPoint& parent) {
    const auto [entry, is_new] = after_forks_.try_emplace(fork);
    const Until until = program_.code[fork].mode == droppable_fork ? Until::join : Until::first_point;
    if (is_new) entry->second = walk(fork + 1, parent.routine, until).points;
    return point_at(entry->second, parent.place) != nullptr;
}

const SuspensionPoint* SuspensionPoints::find_in(std::int32_t routine, std::uint64_t place) {
    return point_at(reach_of(routine).points, place);
}

const SuspensionPoint* SuspensionPoints::find_called_by(const SuspensionPoint& caller, std::uint64_t place) {
    const Instruction& call = program_.code[caller.address];
    if (call.op == Op::call) return find_in(call.operand, place);
    if (call.op != Op::call_value) return nullptr;
    if (of_pattern_values_.empty()) {
        for (const PatternConstant& pattern : program_.patterns) {
            const Points& points = reach_of(pattern.routine).points;
            of_pattern_values_.insert(of_pattern_values_.end(), points.begin(), points.end());
        }
        sort_by_place(of_pattern_values_);
    }
    return point_at(of_pattern_values_, place);
}

const SuspensionPoint* SuspensionPoints::find_forked_by(const SuspensionPoint& parent, std::uint64_t place) {
    const auto [entry, is_new] = of_children_.try_emplace(parent.routine);
    if (is_new) {
        for (const std::int32_t fork : reach_of(parent.routine).forks) {
            for (SuspensionPoint point : reach_of(program_.code[fork].operand).points) {
                point.fork = fork;
                entry->second.push_back(point);
            }
        }
        sort_by_place(entry->second);
    }
    const SuspensionPoint* point = point_at(entry->second, place);
    return point != nullptr && is_alive_at(point->fork, parent) ? point : nullptr;
}

bool SuspensionPoints::can_have_forks(const SuspensionPoint& parent) {
    const std::vector<std::int32_t>& forks = reach_of(parent.routine).forks;
    return std::any_of(forks.begin(), forks.end(),
                       [&](std::int32_t fork) { return is_alive_at(fork, parent); });
}

}  // namespace shmup::detail
