// A bullet with physics gains no energy from walls that stand still, ends no tick deeper in one than it
// began, and does not drop through a level one-way platform. Each impact is fast enough to be one, and gives
// back the speed that its restitution says.
//
// Speeds are judged to within a tick of its gravity, since a rebound depends on when in the tick it comes.
#include "invariants.hpp"

namespace shmup::test {
namespace {

Motion acting_motion(const ProjectileTrack& grenade) {
    const Motion& motion = grenade.before->motion;
    return motion.delay <= 0 && motion.duration > 0 ? motion : Motion();
}

bool is_steered_by_script(const Tick& tick, const ProjectileTrack& grenade) {
    return std::any_of(tick.script_events.steers.begin(), tick.script_events.steers.end(),
                       [&](const ScriptSteer& steer) { return steer.key == grenade.id().bits(); });
}

// An orbit is released "when its target dies or goes", and by a script's change of the velocity. Both come
// before the move, "and its `Motion` then steers it".
bool surely_orbits(const Tick& tick, const ProjectileTrack& grenade) {
    const std::optional<BulletOrbit>& orbit = grenade.before->orbit;
    if (!orbit || is_steered_by_script(tick, grenade)) return false;
    const ActorTrack* target = tick.find(ActorId(orbit->target));
    return orbit->target == 0 || (target && target->dead_from >= 0);
}

// Whether only gravity, braking and still walls can have changed its velocity.
bool is_left_alone(const Tick& tick, const ProjectileTrack& grenade) {
    const Motion motion = acting_motion(grenade);
    const auto drives = [&](const Wall& wall) {
        return wall.bounds.touches(grenade.bounds.grown(grenade.speed + 1)) &&
               (wall.moves() || tick.before.find(wall.id)->surface_speed != 0);
    };
    return motion.acceleration <= 0 && motion.min_speed == 0 && motion.turn == 0 && motion.homing == 0 &&
           !grenade.before->orbit && !grenade.before->kind.edges &&
           !tick.earlier.slowed.contains(grenade.id()) &&
           std::none_of(tick.walls.begin(), tick.walls.end(), drives) &&
           std::none_of(tick.platforms.begin(), tick.platforms.end(), drives) &&
           !is_steered_by_script(tick, grenade);
}

void check_energy(Tick& tick, const ProjectileTrack& grenade) {
    const Vec gravity = acting_motion(grenade).gravity;
    // A velocity is that of half a tick ago.
    const auto kinetic = [&](const Projectile& at) {
        const Vec velocity = Vec(at.velocity) + 0.5 * gravity;
        return 0.5 * glm::dot(velocity, velocity);
    };
    const double gain = kinetic(*grenade.after) - kinetic(*grenade.before) -
                        glm::dot(gravity, Vec(grenade.after->position) - Vec(grenade.before->position));
    const double pull = glm::length(gravity);
    const auto impacts = static_cast<double>(grenade.legs.size());
    if (gain > impacts * pull * (pull / 2 + 2 * tick.tolerance) + 1e-3 * kinetic(*grenade.before) + 1e-6)
        tick.fail("grenades: energy was gained", gain, "from velocity", grenade.before->velocity, grenade,
                  WallsNear{tick, grenade.after->position});
    count<"grenades: energy is lost to a wall">(grenade.by_piece && gain < -1);
    count<"grenades: at rest on a floor">(pull > 0 && grenade.after->position == grenade.before->position);
}

void check_impacts(Tick& tick, const ProjectileTrack& grenade) {
    const Motion motion = acting_motion(grenade);
    const double pull = glm::length(Vec(motion.gravity));
    const double least = surely_orbits(tick, grenade) ? 0 : 2 * (pull + std::abs(motion.acceleration));
    for (const WallHit& hit : tick.events.walls) {
        const Wall* wall = tick.wall_or_platform(hit.piece);
        if (hit.bullet.id != grenade.id() || !hit.bounced || !wall) continue;
        const Vec relative = Vec(hit.bullet.velocity) - wall->move;
        // "A contact no faster than two ticks of its own gravity and acceleration is none."
        if (!grenade.before->orbit && glm::length(relative) < 0.999 * least)
            tick.fail("grenades: too slow for an impact", grenade);
        count<"grenades: an impact on a one-way platform">(tick.before.find(hit.piece)->solidity ==
                                                           Solidity::one_way);

        // A second wall may have changed the velocity again, with no event.
        const Bounds way = grenade.bounds.grown(glm::length(relative) + 10 * tick.tolerance);
        const auto is_other = [&](const Wall& other) { return &other != wall && other.bounds.touches(way); };
        if (grenade.legs.size() != 2 || grenade.flies_until < never ||
            std::any_of(tick.walls.begin(), tick.walls.end(), is_other) ||
            std::any_of(tick.platforms.begin(), tick.platforms.end(), is_other))
            continue;
        const double expected =
            -grenade.before->kind.physics->restitution * glm::dot(relative, Vec(hit.normal));
        const double rebound = glm::dot(grenade.legs[1].velocity - wall->move, Vec(hit.normal));
        const double margin = pull + 1e-3 * (1 + glm::length(relative));
        if (std::abs(rebound - expected) > margin &&
            (std::abs(rebound) > margin || expected > least + margin))
            tick.fail("grenades: the wrong rebound", rebound, "for", expected, grenade, *wall);
        count<"grenades: a rebound is measured">();
        count<"grenades: a rebound off a moving piece is measured">(wall->moves());
    }
}

void check_platforms(Tick& tick, const ProjectileTrack& grenade) {
    const Vec foot(0, bounds_around(convex_of(grenade.before->kind.shape, {0, 0}, 0)).min.y);
    const bool held_down =
        std::any_of(tick.events.edges.begin(), tick.events.edges.end(), [&](const EdgeHit& hit) {
            return hit.bullet.id == grenade.id() && hit.action == AtEdge::bounces && hit.normal.y < 0;
        });
    for (const Wall& platform : tick.platforms) {
        // "A one-way platform that lifts it against a side that bounces goes on through it."
        if (held_down && bounds_around(platform.at(1)).max.y > tick.after.playfield.rect().max.y + foot.y)
            continue;
        const Bounds box = bounds_around(platform.start);
        for (const ProjectileTrack::Leg& leg : grenade.legs) {
            const Vec first = leg.from + foot - leg.from_time * platform.move;
            const Vec last = leg.to + foot - leg.to_time * platform.move;
            const double margin = leg.doubt + 2 * tick.tolerance;
            if (platform.sloped || first.y < box.max.y || std::min(first.x, last.x) < box.min.x + margin ||
                std::max(first.x, last.x) > box.max.x - margin)
                continue;
            // A top that a solid covers is no floor: "nothing catches on the joint between two pieces".
            const Vec above = leg.from + foot + Vec(0, tick.tolerance);
            if (first.y == box.max.y && tick.nearest_wall(segment(above, above), leg.from_time).first)
                continue;
            // A solid that moves may push it through, as it does an actor.
            if (last.y < box.max.y - 2 * tick.tolerance && !tick.moving_wall_in(grenade.bounds))
                tick.fail("grenades: fell through a one-way platform", grenade, platform);
            count<"grenades: borne by a one-way platform">(last.y < box.max.y + tick.tolerance &&
                                                           leg.to_time == 1);
        }
    }
}

void check_grenade(Tick& tick, const ProjectileTrack& grenade) {
    check_impacts(tick, grenade);
    const Shape& shape = grenade.before->kind.shape;
    if (tick.nearest_wall(convex_of(shape, grenade.legs[0].from, 0), 0).second < -tick.tolerance / 8)
        return count<"grenades: put out of a wall">();
    if (grenade.before->kind.physics->lands_on_one_way) check_platforms(tick, grenade);
    if (!grenade.after || grenade.flies_until < never) return;
    const auto [wall, gap] = tick.nearest_wall(convex_of(shape, grenade.after->position, 0), 1);
    // A wrap may put it anywhere, and a piece that crushes it goes over it.
    if (gap < -3 * tick.tolerance && !grenade.before->kind.edges && !tick.moving_wall_in(grenade.bounds))
        tick.fail("grenades: went into a wall", "by", -gap, grenade, *wall);
    if (is_left_alone(tick, grenade)) check_energy(tick, grenade);
    const auto carries = [&](const Wall& piece) {
        return piece.moves() && Vec(grenade.after->velocity) == piece.move;
    };
    count<"grenades: carried by a piece">(std::any_of(tick.walls.begin(), tick.walls.end(), carries));
}

}  // namespace

void check_grenades(Tick& tick) {
    for (const ProjectileTrack& projectile : tick.projectiles) {
        if (projectile.has_physics() && !projectile.frozen && !projectile.before->kind.ignores_terrain)
            check_grenade(tick, projectile);
    }
}

}  // namespace shmup::test
