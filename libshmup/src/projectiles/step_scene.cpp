#include "projectiles/step_scene.hpp"

#include <algorithm>
#include <numeric>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

Rect culling_bounds(const std::optional<Rect>& wanted) {
    const Vektor2D far(largest_coordinate, largest_coordinate);
    if (!wanted || glm::any(glm::isnan(wanted->min + wanted->max))) return {-far, far};
    return {glm::clamp(wanted->min, -far, far), glm::clamp(wanted->max, -far, far)};
}

}  // namespace

StepScene::StepScene(const Surroundings& surroundings, BaseOfTarget base_of_target, GrazeGate gate,
                     Scratch<std::uint32_t>& by_key, const TargetColumns* columns)
    : targets(surroundings.targets, columns),
      terrain(surroundings.terrain && !surroundings.terrain->empty() ? surroundings.terrain : nullptr),
      bounds(culling_bounds(surroundings.bounds)),
      playfield(surroundings.playfield ? culling_bounds(surroundings.playfield) : bounds),
      previous_playfield(surroundings.previous_playfield ? culling_bounds(surroundings.previous_playfield)
                                                         : playfield),
      rule(surroundings.rule),
      base_of(base_of_target),
      allows_graze(gate),
      by_key_(by_key) {
    by_key_.clear();
}

std::span<const std::uint32_t> StepScene::indices_from(std::uint64_t key) const {
    if (by_key_.size() != targets.size()) {
        by_key_.resize(targets.size());
        std::iota(by_key_.begin(), by_key_.end(), 0U);
        const auto in_order = [this](std::uint32_t a, std::uint32_t b) {
            return std::pair(targets[a].key, a) < std::pair(targets[b].key, b);
        };
        if (!std::is_sorted(by_key_.begin(), by_key_.end(), in_order))
            std::sort(by_key_.begin(), by_key_.end(), in_order);
    }
    const auto first = std::partition_point(by_key_.begin(), by_key_.end(),
                                            [&](std::uint32_t index) { return targets[index].key < key; });
    return std::span<const std::uint32_t>(by_key_).subspan(first - by_key_.begin());
}

template <class Wanted>
const Target* StepScene::find(std::uint64_t key, Wanted wanted) const {
    if (const TargetColumns* columns = targets.columns()) {
        const auto found = std::lower_bound(columns->keys.begin(), columns->keys.end(), key);
        if (found == columns->keys.end() || *found != key) return nullptr;
        const Target& target = targets[found - columns->keys.begin()];
        return wanted(target) ? &target : nullptr;
    }
    for (const std::uint32_t index : indices_from(key)) {
        const Target& target = targets[index];
        if (target.key != key) break;
        if (wanted(target)) return &target;
    }
    return nullptr;
}

const Target* StepScene::living_target(std::uint64_t key) const {
    return find(key, [](const Target& target) {
        return target.power > 0 && is_valid(target.position) && is_valid(target.move);
    });
}

std::uint64_t StepScene::whole_of(std::uint64_t key) const {
    const Target* target = find(key, [](const Target& /*any*/) { return true; });
    return target ? target->whole : 0;
}

bool append_path(std::span<const TimedPose> path, std::vector<TimedPose>& poses) {
    const auto valid = [](const TimedPose& pose) {
        return is_valid(pose.time) && is_valid(pose.position) && is_valid(pose.angle);
    };
    if (!std::all_of(path.begin(), path.end(), valid)) return false;
    constexpr float instant = 0x1p-20F;
    poses.push_back({0, path.front().position, path.front().angle});
    for (std::size_t index = path.front().time > 0 ? 0 : 1; index < path.size(); ++index) {
        const TimedPose &pose = path[index], last = poses.back();
        const float turn = index == 0 ? 0 : pose.angle - path[index - 1].angle;
        // Until a turn has been limited, the angles are the caller's own, to the bit.
        const bool exact = turn == limited_turn(turn) && (index == 0 || last.angle == path[index - 1].angle);
        poses.push_back({std::min(std::max(pose.time, last.time + instant), 1.0F), pose.position,
                         exact ? pose.angle : last.angle + limited_turn(turn)});
    }
    if (const TimedPose last = poses.back(); last.time < 1) poses.push_back({1, last.position, last.angle});
    return true;
}

}  // namespace shmup::detail
