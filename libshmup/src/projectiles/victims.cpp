#include <algorithm>

#include "collision/internal.hpp"
#include "projectiles/descriptions.hpp"
#include "projectiles/stepper.hpp"

namespace shmup::detail {
namespace {

// How far a shape reaches: a box with rounded corners, about its position.
struct Reach {
    Vektor2D half_size{0, 0};
    float radius = 0;
};

inline Reach reach_of(const Shape& shape, float angle) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return {{0, 0}, std::abs(circle->radius)};
    return {bounds_of({shape, {0, 0}, angle}).max, 0};
}

// False when the victim is not finite, and so cannot be met.
inline bool measure(Victim& victim, Vektor2D position, Vektor2D move, Reach reach) {
    const Vektor2D half_move(0.5F * std::abs(move.x), 0.5F * std::abs(move.y));
    const Vektor2D half_size = reach.half_size + half_move;
    const float size = std::abs(position.x) + std::abs(position.y) + half_size.x + half_size.y + reach.radius;
    const float corner = reach.radius + 1e-5F * size + 1e-8F;  // Far more than any test's rounding.
    victim.position = position;
    victim.move = move;
    victim.radii[0] = victim.radii[1] =
        reach.half_size == Vektor2D(0, 0) ? corner : corner + glm::length(reach.half_size);
    victim.bounds = Rect::around(position + 0.5F * move, half_size + corner);
    victim.corner = corner;
    return size <= 4 * largest_coordinate;
}

}  // namespace

void Stepper::gather_targets() {
    work_.victims.resize(targets_.size());
    Victim* victim = work_.victims.data();
    const FactionTable& factions = state_.factions;
    const std::uint32_t present = present_.bits();
    std::uint32_t index = 0;
    for (const Target& target : targets_) {
        victim->source = index++;
        victim->attackers = factions.attackers_of(target.faction);
        if ((victim->attackers.bits() & present) == 0 || !target.hittable || !(target.power > 0)) continue;
        victim->faction = target.faction;
        victim->is_bullet = false;
        bool finite = false;
        if (const auto* circle = std::get_if<Circle>(&target.shape); circle && !target.graze_shape) {
            victim->circle = std::abs(circle->radius);
            victim->graze_circle = -1;
            finite = measure(*victim, target.position, target.move, {{0, 0}, victim->circle});
        } else {
            Reach reach = reach_of(target.shape, target.angle);
            if (target.graze_shape) {
                const Reach graze = reach_of(*target.graze_shape, target.angle);
                reach = {glm::max(reach.half_size, graze.half_size), std::max(reach.radius, graze.radius)};
            }
            all_round_ = all_round_ && reach.half_size == Vektor2D(0, 0);
            victim->graze_circle =
                target.graze_shape ? static_cast<float>(round_radius(*target.graze_shape)) : -1;
            victim->circle = victim->graze_circle < 0 && target.graze_shape
                                 ? -1
                                 : static_cast<float>(round_radius(target.shape));
            finite = measure(*victim, target.position, target.move, reach);
            victim->radii[1] =
                std::min(victim->radii[0], bounding_radius(target.shape) + victim->corner - reach.radius);
        }
        if (finite) ++victim;
    }
    work_.victims.resize(victim - work_.victims.data());
}

void Stepper::gather_shootable_bullets() {
    std::sort(work_.rows.begin(), work_.rows.end());
    work_.bullet_angles.clear();
    first_bullet_victim_ = work_.victims.size();
    for (const Row row : work_.rows) {
        Victim victim{.attackers = state_.factions.attackers_of(store_.faction(row)),
                      .source = row,
                      .is_bullet = true,
                      .faction = store_.faction(row)};
        const Vektor2D move = state_.is_frozen(row) ? Vektor2D(0, 0) : store_.velocity(row);
        if ((victim.attackers.bits() & present_.bits()) != 0 &&
            measure(victim, store_.position(row), move, {{0, 0}, state_.kind(row).radius})) {
            work_.victims.push_back(victim);
            work_.bullet_angles.push_back(state_.shape_angle(row, move));
        }
    }
}

// Only for the map: they come after the index has been built.
void Stepper::gather_walls(const Rect& region) {
    all_round_ = false;
    const auto gather = [&](const Rect& bounds) {
        const Rect near{glm::max(bounds.min, region.min), glm::min(bounds.max, region.max)};
        Victim& wall = work_.victims.emplace_back();
        wall.attackers = FactionSet::all();
        measure(wall, near.centre(), {0, 0},
                {glm::abs(near.half_size()), 1e-5F * glm::length(region.size())});
    };
    terrain_->for_each_piece(region, [&](const Piece& piece) {
        if (piece.solidity == Solidity::solid && piece.move == Vektor2D(0, 0)) gather(piece.bounds);
    });
    for (const Piece& piece : terrain_->spawned()) {
        const Rect covered = piece.bounds.swept(-piece.move);
        if (piece.move != Vektor2D(0, 0) && covered.touches(region)) gather(covered);
    }
}

std::uint64_t Stepper::whole_of(std::uint64_t key) const {
    const auto target = std::find_if(targets_.begin(), targets_.end(),
                                     [key](const Target& other) { return other.key == key; });
    return target == targets_.end() ? 0 : target->whole;
}

Collider Stepper::collider_of(const Victim& victim) const {
    if (victim.is_bullet) {
        const std::size_t index = &victim - &work_.victims[first_bullet_victim_];
        return {state_.kind(victim.source).kind.shape, victim.position, work_.bullet_angles[index]};
    }
    return {targets_[victim.source].shape, victim.position, targets_[victim.source].angle};
}

}  // namespace shmup::detail
