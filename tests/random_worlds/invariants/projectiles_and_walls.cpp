// No projectile flies into or through a wall, no shot starts beyond one, and no beam shines through one or
// stops short of one. Each wall hit is at the wall that it names, and a bullet bounces as often as its kind
// says.
//
// A depth within the tick's tolerance is surface contact, as docs/terrain.md says.
#include "../model/detours.hpp"
#include "invariants.hpp"

namespace shmup::test {
namespace {

void check_leg(Tick& tick, const ProjectileTrack& projectile, const ProjectileTrack::Leg& leg) {
    const bool angle_known = !projectile.turn_in_doubt || leg.velocity != Vec(0, 0);
    const Shape shape = angle_known ? shape_for_walls(*projectile.before) : Point{};
    if (leg.doubt > tick.tolerance) {
        // It was pushed, or put out of a wall, so only the ends of its way are known.
        const double reach = glm::distance(leg.from, leg.to) + 2 * leg.doubt;
        if (beyond_still_walls(tick, leg.from, leg.to, reach))
            tick.fail("walls: a projectile was put through a wall", projectile);
        return;
    }
    const Convex start = convex_of(shape, leg.from, leg.angle);
    const Bounds region = Bounds::around(leg.from, leg.to).grown(outer_radius(shape));
    const double duration = leg.to_time - leg.from_time;
    for (const Wall& wall : tick.walls) {
        // Moving walls push what is frozen, "and go over one that has no room".
        if (!wall.bounds.touches(region) || (projectile.frozen && wall.moves()) ||
            (leg.from == leg.to && projectile.is(LaserType::curved)))
            continue;
        const Convex first = wall.at(leg.from_time);
        const Vec closing = leg.to - leg.from - duration * wall.move;
        // One that the game, a door or its own turn has put in a wall must only get no deeper.
        const double limit = std::min(gap_between(start, first), 0.0) - 2 * tick.tolerance;
        // Near the corner of a wall, the manual allows three times the tolerance.
        const Convex way = segment(leg.from, leg.from + closing, outer_radius(shape));
        const bool by_corner =
            std::any_of(first.corners.begin(), first.corners.begin() + first.size,
                        [&](Vec corner) { return gap_between(way, segment(corner, corner)) < 0; });
        const auto gap = [&](double share) {
            return gap_between(moved(start, share * closing), first) - limit +
                   (by_corner ? tick.tolerance : 0);
        };
        const bool centre_crosses = limit > -3 * tick.tolerance &&
                                    entry_into(first, leg.from, leg.from + closing, -3 * tick.tolerance);
        if (centre_crosses || first_overlap(0, 1, glm::length(closing), gap))
            tick.fail("walls: a projectile went into a wall", projectile, wall);
    }
}

// "A piece thinner than four times the rounding counts as that thick", and a slope as that wide too.
bool is_at_a_wall(const Tick& tick, const Convex& mover, double time, double tolerance) {
    const auto [wall, gap] = tick.nearest_wall(mover, time, 3 * tolerance);
    return wall && (wall->sloped || gap < 2 * tolerance);
}

void check_wall_hits(Tick& tick) {
    for (const WallHit& hit : tick.events.walls) {
        const ProjectileTrack* projectile = tick.find(hit.bullet.id);
        const Wall* wall = tick.wall_or_platform(hit.piece);
        const bool one_way = wall && tick.before.find(hit.piece)->solidity == Solidity::one_way;
        if (!projectile || projectile->before->kind.ignores_terrain || !wall ||
            (one_way && !(projectile->has_physics() && projectile->before->kind.physics->lands_on_one_way))) {
            tick.fail("walls: a wall hit names what cannot make one", hit.bullet.id, hit.piece);
            continue;
        }
        const Vec heading =
            hit.bullet.velocity == Vektor2D(0, 0) ? projectile->before->heading : hit.bullet.velocity;
        const Convex mover = projectile->is(LaserType::straight)
                                 ? segment(hit.point, hit.point)
                                 : convex_of(shape_for_walls(*projectile->before), hit.bullet.position,
                                             projectile->has_physics() ? 0 : degrees_of(heading));
        const bool angle_known =
            hit.bullet.velocity != Vektor2D(0, 0) || !turns_with_angle(projectile->before->kind.shape);
        // A thin wall counts as thicker, and an inside corner is one contact, which may name either wall.
        // With physics, a point "stops a few roundings short".
        const double tolerance = (projectile->has_physics() ? 5 : 1) * tick.tolerance;
        const bool at_a_wall = one_way || is_at_a_wall(tick, mover, hit.time, tolerance);
        if (angle_known && (!at_a_wall || gap_between(mover, wall->at(hit.time)) > 4 * tolerance))
            tick.fail("walls: a wall hit is not at its wall", "at time", hit.time, *projectile, *wall);
        count<"walls: a bounce">(hit.bounced);
        count<"walls: a bounce off a moving wall">(hit.bounced && wall->moves());
        count<"walls: a bounce off a slope">(hit.bounced && wall->sloped);
        count<"walls: a beam rests on a wall">(projectile->is(LaserType::straight) && hit.time == 1);
    }
}

// Whether another piece, which moves otherwise than the wall, can reach it in what is left of the tick.
bool is_squeezed(const Tick& tick, const ProjectileTrack& projectile, const WallHit& hit) {
    const Wall* met = tick.wall_or_platform(hit.piece);
    const Convex body = convex_of(projectile.before->kind.shape, hit.bullet.position, 0);
    const auto closes_in = [&](const Wall& other) {
        const Vec closing = (1.0 - hit.time) * (other.move - met->move);
        return other.move != met->move &&
               gap_between(body, other.at(hit.time)) < glm::length(closing) + 10 * tick.tolerance;
    };
    // A wrap takes no time, so the other piece may be at the opposite side of the playfield.
    const auto met_at_once = [&](const WallHit& earlier) {
        const Wall* other = tick.wall_or_platform(earlier.piece);
        return earlier.bullet.id == hit.bullet.id && std::abs(earlier.time - hit.time) < instant && other &&
               other->move != met->move;
    };
    return met && (std::any_of(tick.events.walls.begin(), tick.events.walls.end(), met_at_once) ||
                   std::any_of(tick.walls.begin(), tick.walls.end(), closes_in) ||
                   std::any_of(tick.platforms.begin(), tick.platforms.end(), closes_in));
}

void check_bounces(Tick& tick, const ProjectileTrack& projectile) {
    int bounces = projectile.before->bounces;
    for (const WallHit& hit : tick.events.walls) {
        if (hit.bullet.id != projectile.id() || projectile.is(LaserType::straight)) continue;
        const bool may_bounce = projectile.has_physics() || bounces++ < projectile.before->kind.bounces;
        // "If its centre is in the wall, it ends, whatever bounces it has left."
        const bool buried =
            tick.nearest_wall(segment(hit.bullet.position, hit.bullet.position), hit.time, tick.tolerance)
                .first ||
            tick.nearest_wall(segment(hit.bullet.position, hit.bullet.position), 1, tick.tolerance).first;
        const bool crushed = projectile.has_physics() && is_squeezed(tick, projectile, hit);
        count<"walls: a bullet with physics is crushed or buried">(projectile.has_physics() && !hit.bounced);
        if (hit.bounced ? !may_bounce : may_bounce && !buried && !crushed)
            tick.fail("walls: bounces are miscounted", projectile);
    }
}

void check_beam(Tick& tick, const Projectile& laser) {
    const Vec source = laser.points[0], tip = laser.points[1];
    const Bounds region = Bounds::around(source, tip);
    for (const Wall& wall : tick.walls) {
        if (source != tip && wall.bounds.touches(region) &&
            entry_into(wall.at(1), source, tip, -3 * tick.tolerance))
            tick.fail("walls: a beam shines into a wall", laser.id, "from", source, "to", tip, wall);
    }
    const bool cut_short = glm::distance(source, tip) < laser.laser.length - 2 * tick.tolerance;
    if (cut_short && !laser.laser.stops_at_target &&
        !is_at_a_wall(tick, segment(tip, tip), 1, tick.tolerance))
        tick.fail("walls: a beam stops at nothing", laser.id, "from", source, "to", tip);
}

// A new shot is on the side of the walls that its shooter's body is on, if walls stop that body.
void check_new_shot(Tick& tick, const Volley& volley, const Projectile& shot) {
    const ActorTrack* shooter = tick.find(volley.shooter);
    if (!shooter || shooter->root->moves_by(Movement::free) || shot.kind.ignores_terrain) return;
    if (shot.orbit && shot.orbit->attached) return;  // It "starts from the owner's position".
    // An attached laser has moved on with its carrier, and keeps its muzzle's place even in a wall.
    const bool attached = shot.laser.type == LaserType::straight && shot.laser.attached;
    const Vec base = attached ? shooter->root->end.position : shooter->root->start.position;
    const Vec place = attached ? shot.points[0] : shot.position;
    const Vec middle = attached ? shooter->end.position : shooter->start.position;
    // A mind's turn or a script's leap may have moved the shooter before it fired.
    const double arm = glm::distance(base, middle) + shooter->speed + shooter->root->reach;
    const double reach = 2 * arm + glm::distance(base, place);
    if (tick.moving_wall_in(Bounds::around(base, place).grown(outer_radius(shape_for_walls(shot)) + arm)))
        return;
    if (beyond_still_walls(tick, base, place, reach))
        tick.fail("walls: a shot started beyond a wall", shot.id, "at", place, *shooter);
    count<"walls: a shot from a part of a body">(shooter->parent != nullptr);
}

// Ids rise in the order of firing, so the volleys tell who fired each new projectile.
void check_new_shots(Tick& tick) {
    std::map<BulletId, const Projectile*> newborn;
    for (const Projectile& shot : tick.after.projectiles) {
        if (!tick.before.find(shot.id)) newborn[shot.id] = &shot;
    }
    for (const BulletEnd& end : tick.events.bullet_ends) {
        if (!tick.before.find(end.bullet.id)) newborn[end.bullet.id] = nullptr;
    }
    auto shot = newborn.begin();
    for (const Volley& volley : tick.events.volleys) {
        for (int index = 0; index < volley.count && shot != newborn.end(); ++index, ++shot) {
            if (shot->second) check_new_shot(tick, volley, *shot->second);
        }
    }
}

}  // namespace

void check_projectiles_and_walls(Tick& tick) {
    for (const ProjectileTrack& projectile : tick.projectiles) {
        const bool attached = projectile.is(LaserType::straight) && projectile.before->laser.attached;
        if (projectile.before->kind.ignores_terrain || attached) continue;
        for (const ProjectileTrack::Leg& leg : projectile.legs) check_leg(tick, projectile, leg);
        check_bounces(tick, projectile);
    }
    for (const Projectile& laser : tick.after.projectiles) {
        if (laser.laser.type == LaserType::straight && !laser.kind.ignores_terrain) check_beam(tick, laser);
    }
    check_wall_hits(tick);
    check_new_shots(tick);
}

}  // namespace shmup::test
