// Works out the flight of each projectile through a tick. A projectile steers before it moves, so its flight
// is a chain of straight legs, and the tick's wall hits give the corners. A straight laser or a long bullet
// also turns, at a steady rate, from its heading before the step to its heading after it.
#include <cmath>

#include "../tally.hpp"
#include "tick.hpp"

namespace shmup::test {
namespace {

// Ends the flight so far at that time and place, having come with that velocity.
void add_leg(ProjectileTrack& track, double time, Vec to, Vec velocity) {
    ProjectileTrack::Leg leg{.to_time = time, .from = track.before->position, .to = to, .velocity = velocity};
    if (!track.legs.empty()) {
        leg.from_time = track.legs.back().to_time;
        leg.from = track.legs.back().to;
    }
    const Vec heading = track.after && time == 1 ? track.after->heading : track.before->heading;
    leg.angle = degrees_of(velocity == Vec(0, 0) ? heading : velocity);
    if (track.frozen) leg.velocity = {0, 0};
    leg.doubt = glm::distance(leg.to, leg.from + (leg.to_time - leg.from_time) * leg.velocity);
    track.speed = std::max(track.speed, glm::length(leg.velocity) + leg.doubt);
    track.legs.push_back(leg);
}

// The hit that ended its flight for this tick, if any did.
const Hit* last_hit_of(const Tick& tick, const ProjectileTrack& track) {
    for (const Hit& hit : tick.events.hits) {
        if (hit.bullet.id == track.id() && hit.fate != Fate::passes) return &hit;
        if (hit.target.bullet == track.id() && hit.killed) return &hit;
    }
    return nullptr;
}

void trace_flight(const Tick& tick, ProjectileTrack& track) {
    for (const WallHit& wall : tick.events.walls) {
        if (wall.bullet.id != track.id()) continue;
        // A straight laser reports the wall that its beam rests on too, at the end of the tick.
        if (track.is(LaserType::straight) && !wall.bounced && wall.time == 1) continue;
        add_leg(track, wall.time, wall.bullet.position, wall.bullet.velocity);
        if (wall.bounced) track.first_bounce = std::min(track.first_bounce, double{wall.time});
        if (wall.bounced) continue;
        if (track.is(LaserType::curved)) return add_leg(track, 1, wall.bullet.position, {0, 0});
        track.flies_until = wall.time;
        return;
    }
    if (const Hit* hit = last_hit_of(tick, track)) {
        const BulletInfo& last = hit->bullet.id != track.id() && track.end ? track.end->bullet : hit->bullet;
        track.flies_until = hit->time;
        return add_leg(track, hit->time, last.position, last.velocity);
    }
    const Vec position = track.after ? track.after->position : track.end->bullet.position;
    const Vec velocity = track.after ? track.after->velocity : track.end->bullet.velocity;
    // The head of a curved laser stays at the wall that stopped it, and keeps its velocity.
    const bool stays =
        track.is(LaserType::curved) && track.legs.empty() && position == Vec(track.before->position);
    add_leg(track, 1, position, stays ? Vec(0, 0) : velocity);
}

// Its `Motion::turn` is known, and the rest is taken the shorter way round. Homing, gravity and a script may
// add up to the longer way, so a large rest is in doubt.
void trace_steering(const Tick& tick, ProjectileTrack& track, double change) {
    const Motion& motion = track.before->motion;
    const double expected = !track.frozen && motion.delay <= 0 && motion.duration > 0 ? motion.turn : 0;
    const double rest = shorter_way(change - expected);
    track.turn = std::abs(expected + rest) > 1e-4 ? expected + rest : 0;
    // While a script moves it sideways, its heading need not go the way that the script turns.
    const auto moves_sideways = [&](const ScriptSteer& steer) {
        return steer.key == track.id().bits() && steer.velocity != Vektor2D(0, 0) &&
               std::abs(shorter_way(degrees_of(steer.velocity) - steer.direction)) > 1;
    };
    const std::span<const ScriptSteer> steers = tick.script_events.steers;
    track.turn_in_doubt =
        std::abs(rest) > (std::any_of(steers.begin(), steers.end(), moves_sideways) ? 5 : 70);
}

void trace_bullet_turn(const Tick& tick, ProjectileTrack& track) {
    const Shape& shape = track.before->kind.shape;
    if (!turns_with_angle(shape)) return;
    trace_steering(tick, track, track.legs[0].angle - degrees_of(track.before->heading));
    // No event gives the heading of a bullet at rest.
    const bool lasts = track.after && track.legs[0].to_time == 1;
    if (!lasts && track.legs[0].velocity == Vec(0, 0) && !track.frozen) track.turn_in_doubt = true;
    track.speed += glm::radians(std::abs(track.turn)) * outer_radius(shape);
}

void trace_beam(const Tick& tick, ProjectileTrack& track) {
    const Projectile& before = *track.before;
    // A bounce of its source turns the beam at once.
    track.known = track.after != nullptr && track.legs.size() == 1;
    if (!track.known) return;
    track.end_angle = degrees_of(track.after->heading);
    track.carrier = before.laser.attached ? tick.find(ActorId(before.owner)) : nullptr;
    const Actor* settled = track.carrier ? tick.last.find(track.carrier->id) : nullptr;
    const double followed = settled ? track.carrier->end.angle - settled->angle : 0;
    trace_steering(tick, track, track.end_angle - degrees_of(before.heading) - followed);
    track.known = !track.turn_in_doubt;
    if (!track.carrier) return;

    // What the game has turned the carrier by since the last step is a jump, and so is a flip.
    const ActorTrack& carrier = *track.carrier;
    const bool flipped = carrier.flipped || (settled && settled->mirrored() != carrier.mirrored);
    track.turn = flipped ? 0 : track.turn + carrier.turn;
    track.known = flipped ? carrier.turn == 0 : track.known && !carrier.turn_in_doubt;
    track.muzzle = turned(Vec(track.after->position) - carrier.end.position, -carrier.end.angle);
    track.speed = carrier.speed + glm::radians(std::abs(carrier.turn)) * glm::length(track.muzzle);
    track.legs.clear();
}

void measure_flight(ProjectileTrack& track) {
    const Projectile& before = *track.before;
    track.bounds = track.carrier ? track.carrier->bounds.grown(glm::length(track.muzzle))
                                 : Bounds{before.position, before.position};
    for (const ProjectileTrack::Leg& leg : track.legs)
        track.bounds = track.bounds.joined(Bounds::around(leg.from, leg.to).grown(leg.doubt));
    if (track.is(LaserType::curved)) {
        for (const Vec point : before.points) track.bounds = track.bounds.joined({point, point});
    }
    const double size =
        track.is(LaserType::none) ? outer_radius(before.kind.shape) : before.laser.width / 2.0;
    track.bounds = track.bounds.grown(size + (track.is(LaserType::straight) ? before.laser.length : 0));
}

}  // namespace

Pose ProjectileTrack::at(double time) const {
    if (carrier) {
        const Pose base = carrier->at(time);
        return {base.position + turned(muzzle, base.angle), end_angle - (1 - time) * turn, base.doubt};
    }
    const Leg& leg =
        *std::find_if(legs.begin(), legs.end() - 1, [&](const Leg& each) { return time <= each.to_time; });
    const double duration = leg.to_time - leg.from_time;
    const double share = duration > 0 ? std::min((time - leg.from_time) / duration, 1.0) : 1;
    const double last_angle = is(LaserType::straight) ? end_angle : leg.angle;
    return {glm::mix(leg.from, leg.to, share), last_angle - (&leg == legs.data() ? (1 - time) * turn : 0),
            leg.doubt};
}

void trace_projectiles(Tick& tick) {
    for (const Projectile& before : tick.before.projectiles) {
        if (!tick.last.find(before.id)) continue;  // It is new, and sits this step out.
        ProjectileTrack track{.before = &before, .after = tick.after.find(before.id)};
        for (const BulletEnd& end : tick.events.bullet_ends) {
            if (end.bullet.id == before.id) track.end = &end;
        }
        // A script's `vanish` and the loss of an owner end a projectile before anything moves.
        const auto vanishes = [&](const ScriptSource& source) {
            return source.owner == ScriptOwner{before.id.bits(), true};
        };
        if (std::any_of(tick.script_events.vanishes.begin(), tick.script_events.vanishes.end(), vanishes))
            continue;
        if (!track.after && (!track.end || track.end->cause == EndCause::owner_gone)) continue;

        track.frozen = tick.before.frozen.contains(before.faction);
        track.harmless = !track.is(LaserType::none) && before.age < before.laser.warning_ticks;
        trace_flight(tick, track);
        track.put_out_unseen =
            std::any_of(track.legs.begin(), track.legs.end(), [&](const ProjectileTrack::Leg& leg) {
                return leg.to_time - leg.from_time < instant &&
                       tick.nearest_wall(convex_of(before.kind.shape, leg.from, leg.angle), leg.from_time)
                           .first;
            });
        if (track.is(LaserType::none)) trace_bullet_turn(tick, track);
        if (track.is(LaserType::straight)) trace_beam(tick, track);
        measure_flight(track);
        tick.projectiles.push_back(std::move(track));
    }
}

}  // namespace shmup::test
