#include "projectiles/step_scene.hpp"

#include <algorithm>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

Rect culling_bounds(const std::optional<Rect>& wanted) {
    const Vektor2D far(largest_coordinate, largest_coordinate);
    if (!wanted || glm::any(glm::isnan(wanted->min + wanted->max))) return {-far, far};
    return {glm::clamp(wanted->min, -far, far), glm::clamp(wanted->max, -far, far)};
}

}  // namespace

StepScene::StepScene(const Surroundings& surroundings, BaseOfTarget base_of_target)
    : targets(surroundings.targets),
      terrain(surroundings.terrain && !surroundings.terrain->empty() ? surroundings.terrain : nullptr),
      bounds(culling_bounds(surroundings.bounds)),
      rule(surroundings.rule),
      base_of(base_of_target) {}

const Target* StepScene::living_target(std::uint64_t key) const {
    for (const Target& target : targets) {
        if (target.key == key && target.power > 0 && is_valid(target.position) && is_valid(target.move))
            return &target;
    }
    return nullptr;
}

std::uint64_t StepScene::whole_of(std::uint64_t key) const {
    const auto target =
        std::find_if(targets.begin(), targets.end(), [key](const Target& other) { return other.key == key; });
    return target == targets.end() ? 0 : target->whole;
}

}  // namespace shmup::detail
