// A projectile in orbit goes round its centre by its turn, at the distance that it should, and is released
// only for a reason. One that waits out a spawn delay stays as it is, and the delay runs down.
//
// An orbit's angle is not public, so it is taken from where the projectile starts the tick. Both ends of the
// move are rounded, and so is the centre: it is judged to within four times the tick's tolerance.
#include "invariants.hpp"

namespace shmup::test {
namespace {

bool steered_by_script(const Tick& tick, BulletId id) {
    return std::any_of(tick.script_events.steers.begin(), tick.script_events.steers.end(),
                       [&](const ScriptSteer& steer) { return steer.key == id.bits(); });
}

void check_orbit(Tick& tick, const ProjectileTrack& projectile) {
    const BulletOrbit& orbit = *projectile.before->orbit;
    const Projectile& after = *projectile.after;
    const ActorTrack* target = tick.find(ActorId(orbit.target));
    if (orbit.target != 0 && (!target || target->dead_from < 0)) {
        if (after.orbit) tick.fail("orbits: round what has gone", projectile);
        return count<"orbits: released when the target went">();
    }
    const ProjectileTrack::Leg& leg = projectile.legs[0];
    const bool disturbed = projectile.legs.size() > 1 || projectile.flies_until < never ||
                           steered_by_script(tick, after.id) || leg.doubt > tick.tolerance ||
                           projectile.by_piece;
    const bool bounced = projectile.first_bounce < never;
    if (bounced && after.orbit) tick.fail("orbits: not released by a bounce", projectile);
    if (disturbed) return count<"orbits: released by a change of course">(!after.orbit);
    // A curved laser's head that a wall has stopped is released.
    if (projectile.is(LaserType::curved) && leg.velocity == Vec(0, 0)) return;
    const int left = orbit.duration - (projectile.frozen || orbit.duration == unlimited ? 0 : 1);
    if ((after.orbit ? after.orbit->duration : 0) != left)
        tick.fail("orbits: the duration is miscounted", projectile);
    if (projectile.frozen || projectile.start_guessed || tick.earlier.off_orbit.contains(after.id) ||
        (target && target->parent && target->doubt > 0))
        return;

    const Vec first = leg.from - (target ? target->start.position : Vec(*orbit.centre));
    const Vec last = leg.to - (target ? target->end.position : Vec(*orbit.centre));
    const double distance = glm::length(first), margin = 4 * tick.tolerance;
    const double expected =
        std::clamp<double>(orbit.radius, distance - orbit.radial_speed, distance + orbit.radial_speed);
    const Vec carried = distance > expected / 2 ? turned(first, orbit.turn) * (expected / distance) : last;
    if (std::abs(glm::length(last) - expected) > margin || glm::distance(last, carried) > 2 * margin)
        tick.fail("orbits: off its course", "from", first, "to", last, "turn", orbit.turn, "radial speed",
                  orbit.radial_speed, projectile);
    count<"orbits: round a point">(!target);
    count<"orbits: round an actor that moves">(target && target->start.position != target->end.position);
    count<"orbits: a jump with its actor">(leg.from != Vec(projectile.before->position));
}

void check_waiting(Tick& tick, const Projectile& before, const Projectile& after) {
    const bool counts = tick.last.find(before.id) && !tick.before.frozen.contains(before.faction);
    if (after.spawn_delay != before.spawn_delay - (counts ? 1 : 0) || after.age != 0)
        tick.fail("delays: miscounted", before.id);
    const bool carried = (before.orbit && before.orbit->attached) || before.laser.attached;
    const Bounds near = Bounds{before.position, before.position}.grown(20);
    if (after.position != before.position && !carried && !tick.moving_wall_in(near))
        tick.fail("delays: a waiting projectile moved", before.id);
    if (after.velocity != before.velocity && !before.laser.attached && !steered_by_script(tick, before.id))
        tick.fail("delays: a waiting projectile steered", before.id);
    count<"delays: a projectile waits">();
}

}  // namespace

void check_orbits_and_delays(Tick& tick) {
    for (const ProjectileTrack& projectile : tick.projectiles) {
        if (projectile.before->orbit && projectile.after) check_orbit(tick, projectile);
    }
    for (const Projectile& before : tick.before.projectiles) {
        const Projectile* after = tick.after.find(before.id);
        if (after && before.spawn_delay > 0) check_waiting(tick, before, *after);
    }
}

}  // namespace shmup::test
