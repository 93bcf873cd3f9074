#include "hazards.hpp"

#include <algorithm>
#include <limits>

#include <shmup/math/angles.hpp>

namespace lab {
namespace {

using namespace shmup;

Hazard moving_shape(const Shape& shape, Vektor2D direction, Vektor2D previous, Vektor2D position) {
    Vektor2D arm{0, 0};
    float radius = 0;
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        arm = capsule->half_length * unit(direction);
        radius = capsule->radius;
    } else if (const auto* turning = std::get_if<RotatedBox>(&shape)) {
        arm = turning->half_size.x * unit(direction);
        radius = turning->half_size.y;
    } else if (const auto* box = std::get_if<Box>(&shape)) {
        arm = {box->half_size.x, 0};
        radius = box->half_size.y;
    } else {
        radius = bounding_radius(shape);
    }
    return {{previous - arm, previous + arm}, {position - arm, position + arm}, std::abs(radius)};
}

}  // namespace

void read_hazards(const PatternScene& scene, std::vector<Hazard>& hazards) {
    const World& world = scene.world();
    const FactionSet hostile = world.factions().attackers_of(PatternScene::ship_faction);
    hazards.clear();
    world.projectiles().read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) {
            if (!hostile.contains(bullet.faction)) continue;
            hazards.push_back(
                moving_shape(bullet.kind->shape, bullet.direction, bullet.previous, bullet.position));
        }
    });
    // A bullet that expired in this step made its last move first.
    for (const auto& [bullet, cause] : world.events().bullet_ends) {
        if (cause != EndCause::expired || !hostile.contains(bullet.faction)) continue;
        hazards.push_back(moving_shape(Circle{scene.options().bullet_radius}, bullet.velocity,
                                       bullet.position - bullet.velocity, bullet.position));
    }
    world.projectiles().for_each_laser([&](const LaserView& laser) {
        if (laser.warning || !hostile.contains(laser.faction)) return;
        for (std::size_t node = 1; node < laser.points.size(); ++node) {
            hazards.push_back({{laser.previous_points[node - 1], laser.previous_points[node]},
                               {laser.points[node - 1], laser.points[node]},
                               laser.laser.width / 2});
        }
    });
    for (const Actor& actor : world.actors()) {
        if (!actor.hittable || !hostile.contains(actor.faction)) continue;
        hazards.push_back(moving_shape(actor.hurt_collider().shape, from_angle(actor.angle),
                                       actor.previous_position(), actor.position));
    }
}

float gap_to(const PatternScene& scene, std::span<const Hazard> hazards) {
    const Vektor2D start = scene.ship().previous_position();
    const Vektor2D end = scene.ship().position;
    float gap = std::numeric_limits<float>::infinity();
    for (const auto& [before, after, radius] : hazards) {
        const Hazard seen_from_ship{{before.from - start, before.to - start},
                                    {after.from - end, after.to - end}};
        const float reach = radius + scene.options().ship_radius;
        seen_from_ship.for_each_edge([&](const Segment& edge) {
            const Vektor2D along = edge.to - edge.from;
            const float share = std::clamp(projection_scale(-edge.from, along), 0.0F, 1.0F);
            gap = std::min(gap, glm::length(edge.from + share * along) - reach);
        });
    }
    return gap;
}

}  // namespace lab
