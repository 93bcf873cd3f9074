// Works out the flight of each projectile through a tick. A projectile steers before it moves, so its flight
// is a chain of straight legs, and the tick's wall and edge hits give the corners. A straight laser or a long
// bullet also turns, at a steady rate, from its heading before the step to its heading after it.
#include <cmath>
#include <utility>

#include "../tally.hpp"
#include "tick.hpp"

namespace shmup::test {
namespace {

// Ends the flight so far at that time and place, having come with that velocity from `next`, the start of its
// last leg. That is then where the following leg starts.
void add_leg(ProjectileTrack& track, ProjectileTrack::Leg& next, double time, Vec to, Vec velocity) {
    ProjectileTrack::Leg leg = std::exchange(next, {.from_time = time, .from = to, .turns = false});
    leg.to_time = time;
    leg.to = to;
    leg.velocity = velocity;
    const Vec heading = track.after && time == 1 ? track.after->heading : track.before->heading;
    leg.angle = track.has_physics() ? 0 : degrees_of(velocity == Vec(0, 0) ? heading : velocity);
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

// A wall hit, a bounce at a side or a wrap.
struct Corner {
    const BulletInfo* bullet = nullptr;
    double time = 0;
    const WallHit* wall = nullptr;
    const EdgeHit* edge = nullptr;
};

// Each list of events is in order. Of a wall and a side at one time, the nearer to the flight so far is
// first. If they are as near, the wall follows the side that gives the velocity with which it is met.
class Corners {
public:
    Corners(const Tick& tick, const ProjectileTrack& track) : tick_(tick) {
        for (const WallHit& wall : tick.events.walls) {
            // A straight laser reports the wall that its beam rests on too, at the end of the tick.
            const bool rests = track.is(LaserType::straight) && !wall.bounced && wall.time == 1;
            if (wall.bullet.id == track.id() && !rests) walls_.push_back({&wall.bullet, wall.time, &wall});
        }
        for (const EdgeHit& edge : tick.events.edges) {
            if (edge.bullet.id == track.id() && turns_back(edge.action))
                edges_.push_back({&edge.bullet, edge.time, nullptr, &edge});
        }
    }

    std::optional<Corner> take(const ProjectileTrack::Leg& next) {
        const auto order = [&](const std::deque<Corner>& list) {
            if (list.empty()) return std::pair(never, 0.0);
            const Corner& corner = list.front();
            const Vec expected = next.from + (corner.time - next.from_time) * Vec(corner.bullet->velocity);
            const bool last = corner.wall && !corner.wall->bounced;
            return std::pair(corner.time, last ? std::numeric_limits<double>::infinity()
                                               : glm::distance(expected, Vec(corner.bullet->position)));
        };
        const auto [side, wall] = std::pair(order(edges_), order(walls_));
        bool side_first = side < wall;
        if (side.first == wall.first && side.first < never &&
            std::abs(side.second - wall.second) < tick_.tolerance / 2)
            side_first =
                !leads_to_next_wall(last_side_) && (side_first || leads_to_next_wall(edges_.front().edge));
        std::deque<Corner>& list = side_first ? edges_ : walls_;
        if (list.empty()) return std::nullopt;
        const Corner corner = list.front();
        list.pop_front();
        last_side_ = corner.edge;
        return corner;
    }

private:
    bool leads_to_next_wall(const EdgeHit* side) const {
        return side && side->action == AtEdge::bounces &&
               glm::distance(velocity_after_bounce(tick_, *side), Vec(walls_.front().bullet->velocity)) <
                   1e-3;
    }

    const Tick& tick_;
    std::deque<Corner> walls_, edges_;
    const EdgeHit* last_side_ = nullptr;  // If the last corner was at one.
};

// `start` is where it starts the tick.
void trace_flight(const Tick& tick, ProjectileTrack& track, Vec start) {
    ProjectileTrack::Leg next{.from = start};
    Corners corners(tick, track);
    while (const std::optional<Corner> corner = corners.take(next)) {
        const Vec place = corner->bullet->position;
        add_leg(track, next, corner->time, place, corner->bullet->velocity);
        if (const EdgeHit* edge = corner->edge; edge && edge->action == AtEdge::wraps) {
            next.from += tick.depth_within_side(-edge->normal, place, edge->time) * Vec(edge->normal);
            next.turns = track.legs.back().turns;
        }
        if (!corner->wall) continue;
        if (corner->wall->bounced) {
            track.first_bounce = std::min(track.first_bounce, corner->time);
            continue;
        }
        if (track.is(LaserType::curved)) return add_leg(track, next, 1, place, {0, 0});
        track.flies_until = corner->time;
        return;
    }
    if (const Hit* hit = last_hit_of(tick, track)) {
        const BulletInfo& last = hit->bullet.id != track.id() && track.end ? track.end->bullet : hit->bullet;
        track.flies_until = hit->time;
        return add_leg(track, next, hit->time, last.position, last.velocity);
    }
    const Vec position = track.after ? track.after->position : track.end->bullet.position;
    const Vec velocity = track.after ? track.after->velocity : track.end->bullet.velocity;
    // The head of a curved laser stays at the wall that stopped it, and keeps its velocity.
    const bool stays = track.is(LaserType::curved) && track.legs.empty() && position == start;
    add_leg(track, next, 1, position, stays ? Vec(0, 0) : velocity);
}

// "If its target is teleported, it jumps with it", and a shot "starts from the owner's position". Whether
// either is due is private, so the flight starts from whichever of those places its first leg fits.
void trace_flight_in_orbit(const Tick& tick, ProjectileTrack& track) {
    const Vec place = track.before->position;
    trace_flight(tick, track, place);
    const ActorTrack* target = tick.find(ActorId(track.before->orbit->target));
    if (!target) return;
    const Actor* settled = tick.last.find(target->id);
    const bool fresh = track.before->age == 0 && track.before->orbit->attached;
    // A wall may put it out of its owner's position, and back to just where it was.
    track.start_guessed = fresh && tick.nearest_wall(convex_of(shape_for_walls(*track.before),
                                                               target->start.position, track.legs[0].angle),
                                                     0)
                                       .first;
    Vec jumped = fresh     ? (track.frozen ? target->end : target->start).position
                 : settled ? place + target->start.position - Vec(settled->position)
                           : place;
    // Where a part that has flipped starts the tick cannot be told, nor where an actor does that the game has
    // changed and that is gone, nor where a projectile lands that was off its orbit. So the first leg itself
    // must say.
    const bool gone_unseen = !target->after && target->turn_in_doubt;
    if (glm::distance(jumped, place) <= tick.tolerance / 2 && !target->flipped && !gone_unseen) return;
    const ProjectileTrack::Leg& first = track.legs[0];
    const bool guessed = !track.frozen && ((target->parent && target->doubt > 0) || gone_unseen ||
                                           tick.earlier.off_orbit.contains(track.id()));
    if (guessed) jumped = first.to - first.to_time * first.velocity;
    ProjectileTrack other{.before = track.before,
                          .after = track.after,
                          .end = track.end,
                          .frozen = track.frozen,
                          .harmless = track.harmless};
    trace_flight(tick, other, jumped);
    if (glm::distance(jumped, place) <= tick.tolerance / 2 || other.legs[0].doubt >= track.legs[0].doubt)
        return;
    // Neither fits if a wall has put it out.
    const Convex shape = convex_of(shape_for_walls(*track.before), place, first.angle);
    if (other.legs[0].doubt > tick.tolerance && tick.nearest_wall(shape, 0).first) return;
    track = other;
    track.start_guessed = guessed;
    track.known = track.is(LaserType::none);  // A jump leaves a laser no trail, and no last beam.
}

// Whether it orbited on the last tick and on this one, with no change between.
bool orbits_steadily(const Tick& tick, const ProjectileTrack& track) {
    const Projectile& last = *tick.last.find(track.id());
    const auto changed = [&](const GameChanges::Deed& deed) { return deed.subject == track.id().bits(); };
    return last.orbit && last.age > 0 && !tick.last.frozen.contains(last.faction) && track.after &&
           track.after->orbit && std::none_of(tick.changes.deeds.begin(), tick.changes.deeds.end(), changed);
}

// Its `Motion::turn` is known, and the rest is taken the shorter way round. Homing, gravity and a script may
// add up to the longer way, so a large rest is in doubt.
void trace_steering(const Tick& tick, ProjectileTrack& track, double change) {
    const auto without_rounding = [](double turn) { return std::abs(turn) > 1e-4 ? turn : 0; };
    if (track.before->orbit) {
        track.turn = without_rounding(shorter_way(change));
        track.turn_in_doubt = !orbits_steadily(tick, track) || std::abs(track.turn) > 179;
        return;
    }
    const Motion& motion = track.before->motion;
    const double expected = !track.frozen && motion.delay <= 0 && motion.duration > 0 ? motion.turn : 0;
    const double rest = shorter_way(change - expected);
    track.turn = without_rounding(expected + rest);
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
    if (!turns_with_angle(shape) || track.has_physics()) return;
    trace_steering(tick, track, track.legs[0].angle - degrees_of(track.before->heading));
    // No event gives the heading of a bullet at rest.
    const bool lasts = track.after && track.legs[0].to_time == 1;
    if (!lasts && track.legs[0].velocity == Vec(0, 0) && !track.frozen) track.turn_in_doubt = true;
    track.speed += glm::radians(std::abs(track.turn)) * outer_radius(shape);
}

void trace_beam(const Tick& tick, ProjectileTrack& track) {
    const Projectile& before = *track.before;
    // A bounce of its source turns the beam at once.
    track.known = track.known && track.after != nullptr && track.legs.size() == 1;
    if (!track.known) return;
    track.end_angle = degrees_of(track.after->heading);
    track.carrier = before.laser.attached ? tick.find(ActorId(before.owner)) : nullptr;
    const Actor* settled = track.carrier ? tick.last.find(track.carrier->id) : nullptr;
    const double followed = settled ? track.carrier->end.angle - settled->angle : 0;
    trace_steering(tick, track, track.end_angle - degrees_of(before.heading) - followed);
    track.known = !track.turn_in_doubt;
    if (!track.carrier) return;

    // What the game has turned the carrier by since the last step is a jump, and so is "the owner's mirror
    // flip". A carrier that only changes sides with its parent is not mirrored, so its beam still turns.
    const ActorTrack& carrier = *track.carrier;
    const bool mirrors = settled ? settled->mirrored() != carrier.mirrored : carrier.flipped;
    track.turn = mirrors ? 0 : track.turn + carrier.turn;
    track.known = mirrors ? carrier.turn == 0 : track.known && (carrier.flipped || !carrier.turn_in_doubt);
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

bool comes_near_a_piece(const Tick& tick, const ProjectileTrack& track) {
    const auto is_near = [&](const Wall& wall) {
        return wall.bounds.touches(track.bounds.grown(10 * tick.tolerance));
    };
    return std::any_of(tick.walls.begin(), tick.walls.end(), is_near) ||
           (track.before->kind.physics->lands_on_one_way &&
            std::any_of(tick.platforms.begin(), tick.platforms.end(), is_near));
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
    return {glm::mix(leg.from, leg.to, share), last_angle - (leg.turns ? (1 - time) * turn : 0), leg.doubt};
}

void trace_projectiles(Tick& tick) {
    for (const Projectile& before : tick.before.projectiles) {
        if (!tick.last.find(before.id) || before.spawn_delay > 0) continue;  // It sits this step out.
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
        before.orbit ? trace_flight_in_orbit(tick, track) : trace_flight(tick, track, before.position);
        track.put_out_unseen =
            std::any_of(track.legs.begin(), track.legs.end(), [&](const ProjectileTrack::Leg& leg) {
                return leg.to_time - leg.from_time < instant &&
                       tick.nearest_wall(convex_of(before.kind.shape, leg.from, leg.angle), leg.from_time)
                           .first;
            });
        if (track.is(LaserType::none)) trace_bullet_turn(tick, track);
        if (track.is(LaserType::straight)) trace_beam(tick, track);
        measure_flight(track);
        track.by_piece =
            track.has_physics() && !before.kind.ignores_terrain && comes_near_a_piece(tick, track);
        tick.projectiles.push_back(std::move(track));
    }
}

}  // namespace shmup::test
