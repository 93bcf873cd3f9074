#include <algorithm>

#include "projectiles/descriptions.hpp"
#include "projectiles/stepper.hpp"

namespace shmup::detail {
namespace {

// How far a shape reaches: a box with rounded corners, about its position.
struct Reach {
    Vektor2D half_size{0, 0};
    float radius = 0;
};

Reach reach_of(const Shape& shape, float angle) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return {{0, 0}, std::abs(circle->radius)};
    return {bounds_of({shape, {0, 0}, angle}).max, 0};
}

// False when the victim is not finite, and so cannot be met.
bool measure(Victim& victim, Reach reach) {
    const Vektor2D sizes = glm::abs(victim.position) + glm::abs(victim.move) + reach.half_size;
    const float size = sizes.x + sizes.y + reach.radius;
    reach.radius += 1e-5F * size + 1e-8F;  // Far more than any test's rounding.
    victim.radius = reach.radius + (reach.half_size == Vektor2D(0, 0) ? 0 : glm::length(reach.half_size));
    victim.hazard = {Rect::around(victim.position, reach.half_size).swept(victim.move), reach.radius};
    return size <= 4 * largest_coordinate;
}

}  // namespace

void Stepper::gather_targets() {
    work_.victims.clear();
    for (std::size_t index = 0; index < targets_.size(); ++index) {
        const Target& target = targets_[index];
        const FactionSet attackers = state_.factions.attackers_of(target.faction);
        if ((attackers.bits() & present_.bits()) == 0 || !target.hittable || !(target.power > 0)) continue;
        Reach reach = reach_of(target.shape, target.angle);
        if (target.graze) {
            const Reach graze = reach_of(*target.graze, target.angle);
            reach = {glm::max(reach.half_size, graze.half_size), std::max(reach.radius, graze.radius)};
        }
        Victim& victim = work_.victims.emplace_back();
        victim.position = target.position;
        victim.move = target.move;
        victim.attackers = attackers;
        victim.source = static_cast<std::uint32_t>(index);
        victim.faction = target.faction;
        if (!measure(victim, reach)) work_.victims.pop_back();
    }
}

void Stepper::gather_shootable_bullets() {
    work_.rows.clear();
    for (const Traits& traits : store_.all_traits()) {
        if (traits.power > 0 && traits.row < store_.first_fresh()) work_.rows.push_back(traits.row);
    }
    std::sort(work_.rows.begin(), work_.rows.end());
    for (const Row row : work_.rows) {
        Victim victim{.position = store_.position(row),
                      .move = state_.is_frozen(row) ? Vektor2D(0, 0) : store_.velocity(row),
                      .attackers = state_.factions.attackers_of(store_.faction(row)),
                      .source = row,
                      .is_bullet = true,
                      .faction = store_.faction(row)};
        if ((victim.attackers.bits() & present_.bits()) != 0 &&
            measure(victim, {{0, 0}, state_.kind(row).radius})) {
            work_.victims.push_back(victim);
        }
    }
}

Collider Stepper::collider_of(const Victim& victim) const {
    if (victim.is_bullet) {
        return {state_.kind(victim.source).kind.shape, victim.position,
                state_.shape_angle(victim.source, victim.move)};
    }
    return {targets_[victim.source].shape, victim.position, targets_[victim.source].angle};
}

TargetInfo Stepper::info_of(const Victim& victim) const {
    if (victim.is_bullet) {
        return {.tag = store_.label(victim.source).tag,
                .faction = victim.faction,
                .bullet = store_.id(victim.source)};
    }
    const Target& target = targets_[victim.source];
    return {.key = target.key, .tag = target.tag, .faction = victim.faction, .index = victim.source};
}

}  // namespace shmup::detail
