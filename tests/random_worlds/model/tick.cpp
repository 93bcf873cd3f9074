#include "tick.hpp"

#include <cmath>

namespace shmup::test {

double rounding_near(Vec place) {
    return 0.02 + 2 * std::ldexp(std::max(std::abs(place.x), std::abs(place.y)), -21);
}

const ActorTrack* Tick::find(ActorId id) const {
    const auto found = std::partition_point(actors.begin(), actors.end(),
                                            [&](const ActorTrack& actor) { return actor.id < id; });
    return found != actors.end() && found->id == id ? &*found : nullptr;
}

const ProjectileTrack* Tick::find(BulletId id) const {
    const auto found = std::partition_point(projectiles.begin(), projectiles.end(),
                                            [&](const ProjectileTrack& track) { return track.id() < id; });
    return found != projectiles.end() && found->id() == id ? &*found : nullptr;
}

const Wall* Tick::wall_or_platform(PieceId id) const {
    for (const std::vector<Wall>* list : {&walls, &platforms}) {
        for (const Wall& wall : *list) {
            if (wall.id == id) return &wall;
        }
    }
    return nullptr;
}

bool Tick::moving_wall_in(const Bounds& region) const {
    return std::any_of(walls.begin(), walls.end(),
                       [&](const Wall& wall) { return wall.moves() && wall.bounds.touches(region); });
}

double Tick::depth_within_side(Vektor2D normal, Vec place, double time) const {
    const auto depth_in = [&](const Rect& rect) {
        return glm::dot(place - Vec(normal.x + normal.y > 0 ? rect.min : rect.max), Vec(normal));
    };
    return glm::mix(depth_in(before.playfield.rect()), depth_in(after.playfield.rect()), time);
}

std::pair<const Wall*, double> Tick::nearest_wall(const Convex& convex, double time, double range) const {
    const Bounds region = bounds_around(convex).grown(range);
    std::pair<const Wall*, double> nearest{nullptr, range};
    for (const Wall& wall : walls) {
        if (!wall.bounds.touches(region)) continue;
        const double gap = gap_between(convex, wall.at(time));
        if (gap < nearest.second) nearest = {&wall, gap};
    }
    return nearest;
}

bool is_sloped(const Piece& piece) {
    return piece.slope.left != piece.slope.right || piece.slope.bottom_left != piece.slope.bottom_right;
}

double mind_speed_of(const ActorTrack& actor) {
    const std::optional<MindSpec>& mind = actor.spec->mind;
    return mind && mind->behaviour != Behaviour::turret && !actor.frozen ? mind->speed : 0;
}

Shape shape_for_walls(const Projectile& projectile) {
    if (projectile.laser.type == LaserType::none) return projectile.kind.shape;
    return Circle{projectile.laser.type == LaserType::curved ? projectile.laser.width / 2 : 0};
}

AtEdge rule_of_side(const BulletEdges& edges, Vektor2D normal) {
    if (normal.x != 0) return normal.x > 0 ? edges.left : edges.right;
    return normal.y > 0 ? edges.bottom : edges.top;
}

Vec velocity_after_bounce(const Tick& tick, const EdgeHit& hit) {
    const Vec normal = hit.normal, before = hit.bullet.velocity;
    const double side_speed =
        tick.depth_within_side(hit.normal, {0, 0}, 0) - tick.depth_within_side(hit.normal, {0, 0}, 1);
    return before + 2 * (side_speed - glm::dot(before, normal)) * normal;
}

bool is_by_a_ladder(const Tick& tick, const ActorTrack& actor) {
    const Bounds region =
        Bounds::around(actor.start.position, actor.end.position).grown(outer_radius(actor.spec->shape) + 1);
    return std::any_of(tick.before.pieces.begin(), tick.before.pieces.end(), [&](const Piece& piece) {
        const Rect covered = piece.bounds.grown(glm::length(piece.velocity) + glm::length(piece.move));
        return piece.solidity == Solidity::ladder && region.touches({covered.min, covered.max});
    });
}

bool is_crushed(const Tick& tick, const ActorTrack& actor) {
    const WorldEvents& events = tick.events;
    return std::any_of(events.bumps.begin(), events.bumps.end(),
                       [&](const Bump& bump) { return bump.actor.id == actor.id && bump.crushed; }) ||
           std::any_of(events.conditions.begin(), events.conditions.end(), [&](const ActorCondition& event) {
               return event.actor.id == actor.id && event.condition == Condition::crushed;
           });
}

// A wall that breaks in this tick stands until its end.
void trace_walls(Tick& tick) {
    for (const Piece& piece : tick.before.pieces) {
        if (piece.solidity == Solidity::ladder) continue;
        const Piece* later = tick.after.find(piece.id);
        for (const Piece& broken : tick.events.broken_walls) {
            if (broken.id == piece.id) later = &broken;
        }
        const Convex start = convex_of(piece);
        const Vec move = later ? Vec(later->move) : Vec(0, 0);
        const Bounds bounds = bounds_around(start).joined(bounds_around(moved(start, move)));
        (piece.solidity == Solidity::solid ? tick.walls : tick.platforms)
            .push_back({piece.id, start, move, bounds, is_sloped(piece)});
    }
}

EarlierTick left_for_next(const Tick& tick) {
    EarlierTick left;
    for (const ProjectileTrack& projectile : tick.projectiles) {
        if (projectile.before->orbit && !projectile.legs.empty() &&
            (projectile.start_guessed || projectile.legs[0].doubt > tick.tolerance))
            left.off_orbit.insert(projectile.id());
        if (projectile.frozen ? tick.earlier.slowed.contains(projectile.id())
                              : projectile.before->motion.homing_slows)
            left.slowed.insert(projectile.id());
    }
    for (const ActorTrack& actor : tick.actors) {
        if (is_crushed(tick, actor)) left.crushed.insert(actor.id);
    }
    return left;
}

}  // namespace shmup::test
