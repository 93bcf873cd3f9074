// Every end has one event, and every event of an end is true. An actor or a projectile that a step took away
// has exactly one death, departure or `BulletEnd`, with a cause that holds; one that is still there has none,
// and no reason to have gone. The projectiles that a step adds are those that its volleys count.
//
// Only leaving the playfield involves geometry, and that is judged to within the tick's tolerance.
#include "invariants.hpp"

namespace shmup::test {
namespace {

Convex culling_region(const Tick& tick) {
    const Playfield& field = tick.after.playfield;
    return convex_of(field.rect().grown(field.margin));
}

// From the culling region to the nearest of a root and its living parts.
double gap_to_playfield(const Tick& tick, const ActorTrack& root) {
    double gap = std::numeric_limits<double>::infinity();
    for (const ActorTrack& actor : tick.actors) {
        if (actor.root != &root || actor.dead_from < never) continue;
        gap = std::min(gap, gap_between(convex_of(actor.spec->shape, actor.end.position, actor.end.angle),
                                        culling_region(tick)));
    }
    return gap;
}

bool asked_to_vanish(const Tick& tick, ScriptOwner owner) {
    return std::any_of(tick.script_events.vanishes.begin(), tick.script_events.vanishes.end(),
                       [&](const ScriptSource& source) { return source.owner == owner; });
}

bool cause_holds(const Tick& tick, const ActorTrack& actor, DepartureCause cause) {
    const int age = (actor.before ? actor.before->age() : 0) + (actor.frozen ? 0 : 1);
    const bool outside =
        !actor.parent && actor.spec->edge == Edge::leaves && gap_to_playfield(tick, actor) > -tick.tolerance;
    switch (cause) {
        case DepartureCause::left: count<"ends: an actor left">(); return outside;
        case DepartureCause::aged:
            count<"ends: an actor aged">();
            return age >= actor.spec->lifetime || (outside && age >= tick.entry_ticks);
        case DepartureCause::vanished:
            count<"ends: an actor vanished">();
            return actor.spec->vanishes && asked_to_vanish(tick, {actor.id.bits()});
        case DepartureCause::parent_gone:
            count<"ends: a part lost its parent">();
            return actor.parent && !actor.parent->after;
        default: return false;  // All that the generator makes is finite.
    }
}

bool should_have_gone(const Tick& tick, const ActorTrack& actor) {
    if (actor.after->age() >= actor.spec->lifetime) return true;
    if (actor.spec->vanishes && asked_to_vanish(tick, {actor.id.bits()})) return true;
    if (actor.parent) return !actor.parent->after;
    if (actor.spec->edge != Edge::leaves || gap_to_playfield(tick, actor) < tick.tolerance) return false;
    // One that is born outside has until `entry_ticks` to come in.
    const Actor* last = tick.last.find(actor.id);
    const bool was_inside = last && !last->mount.parent && last->edge == Edge::leaves &&
                            gap_between(convex_of(last->shape, last->position, last->angle),
                                        convex_of(tick.last.playfield.rect())) < 0;
    return was_inside || actor.after->age() >= tick.entry_ticks;
}

void check_ends_of_actors(Tick& tick) {
    std::size_t all_events = 0;
    for (const ActorTrack& actor : tick.actors) {
        std::size_t events = 0;
        for (const Death& death : tick.events.deaths) {
            if (death.actor.id != actor.id) continue;
            ++events;
            if (death.score != actor.spec->score) tick.fail("ends: a death has the wrong score", actor);
            count<"ends: an actor died">();
        }
        for (const Departure& departure : tick.events.departures) {
            if (departure.actor.id != actor.id) continue;
            ++events;
            if (!cause_holds(tick, actor, departure.cause))
                tick.fail("ends: an actor departed for no reason", "cause", static_cast<int>(departure.cause),
                          actor);
        }
        if (events != (actor.after ? 0U : 1U))
            tick.fail("ends: an actor has the wrong number of end events", events, actor);
        if (actor.after && should_have_gone(tick, actor)) tick.fail("ends: an actor should have gone", actor);
        // `remove` takes an actor's parts with it at once.
        if (actor.parent_id && !actor.parent) tick.fail("ends: a part outlasted its parent's removal", actor);
        count<"ends: an actor that a script spawned">(!actor.before);
        all_events += events;
    }
    if (all_events != tick.events.deaths.size() + tick.events.departures.size())
        tick.fail("ends: an actor that was not there has an end event");
}

template <class Event, class Test>
bool any_event(std::span<const Event> events, Test test) {
    return std::any_of(events.begin(), events.end(), test);
}

// Whether it lives on beyond every side of the culling region that its centre is more than `margin` beyond.
bool lives_on(const Tick& tick, const BulletKind& kind, int edge_hits, Vec place, double margin) {
    const auto allows = [&](Vektor2D normal) {
        return tick.depth_within_side(normal, place, 1) + tick.after.playfield.margin > -margin ||
               rule_of_side(*kind.edges, normal) == AtEdge::lives_on;
    };
    return kind.edges && edge_hits <= kind.edges->times && allows({1, 0}) && allows({-1, 0}) &&
           allows({0, 1}) && allows({0, -1});
}

int edge_hits_by_the_end(const Tick& tick, const Projectile& before) {
    const auto own = [&](const EdgeHit& hit) { return hit.bullet.id == before.id; };
    return before.edge_hits +
           static_cast<int>(std::count_if(tick.events.edges.begin(), tick.events.edges.end(), own));
}

bool cause_holds(const Tick& tick, const Projectile& before, const BulletEnd& end) {
    const bool laser = before.laser.type != LaserType::none;
    const ActorTrack* owner = tick.find(ActorId(before.owner));
    const Vec place = end.bullet.position;
    switch (end.cause) {
        case EndCause::hit:
            count<"ends: a bullet was spent">();
            return any_event(tick.events.hits, [&](const Hit& hit) {
                return hit.bullet.id == before.id && hit.fate == Fate::spent;
            });
        case EndCause::shot_down:
            count<"ends: a bullet was shot down">();
            return any_event(tick.events.hits,
                             [&](const Hit& hit) { return hit.target.bullet == before.id && hit.killed; });
        case EndCause::wall:
            // A curved laser ends only when its tail has followed its head into the wall.
            count<"ends: a curved laser drained into a wall">(before.laser.type == LaserType::curved);
            return (before.laser.type == LaserType::curved &&
                    before.points.front() ==
                        before.points[std::max<std::size_t>(before.points.size(), 2) - 2]) ||
                   any_event(tick.events.walls,
                             [&](const WallHit& hit) { return hit.bullet.id == before.id && !hit.bounced; });
        case EndCause::left:
            count<"ends: a projectile left">();
            if (lives_on(tick, before.kind, edge_hits_by_the_end(tick, before), place, -tick.tolerance))
                return false;
            return gap_between(segment(place, place, laser ? 0 : outer_radius(before.kind.shape)),
                               culling_region(tick)) > -tick.tolerance;
        case EndCause::expired:
            count<"ends: a projectile expired">();
            return before.age + 1 >= before.kind.lifetime;
        case EndCause::owner_gone:
            count<"ends: a laser lost its owner">();
            return before.laser.attached && (!owner || owner->dead_from < 0);
        default:
            count<"ends: a projectile vanished">();
            return asked_to_vanish(tick, {before.id.bits(), true});
    }
}

bool should_have_gone(const Tick& tick, const Projectile& before, const Projectile& after) {
    if (after.age >= after.kind.lifetime || asked_to_vanish(tick, {after.id.bits(), true})) return true;
    if (after.laser.type == LaserType::straight && after.laser.attached)
        return !tick.find(ActorId(after.owner));
    const auto finishes = [&](const Hit& hit) {
        return (hit.bullet.id == after.id && hit.fate == Fate::spent) ||
               (hit.target.bullet == after.id && hit.killed);
    };
    if (any_event(tick.events.hits, finishes)) return true;
    if (after.laser.type != LaserType::none || before.spawn_delay > 0) return false;
    if (lives_on(tick, after.kind, after.edge_hits, after.position,
                 1.5 * outer_radius(after.kind.shape) + tick.tolerance)) {
        count<"ends: a projectile lives on outside">(
            gap_between(segment(after.position, after.position), culling_region(tick)) > 20);
        return false;
    }
    const Projectile* last = tick.last.find(before.id);
    const bool was_inside = last && tick.last.playfield.rect().contains(last->position);
    const double gap = gap_between(segment(after.position, after.position), culling_region(tick));
    return was_inside && gap > 1.5 * outer_radius(after.kind.shape) + tick.tolerance;
}

void check_ends_of_projectiles(Tick& tick) {
    std::map<BulletId, int> events;
    for (const BulletEnd& end : tick.events.bullet_ends) {
        if (++events[end.bullet.id] > 1 || tick.after.find(end.bullet.id))
            tick.fail("ends: a projectile has an end event too many", end.bullet.id);
        const Projectile* before = tick.before.find(end.bullet.id);
        if (before && !cause_holds(tick, *before, end))
            tick.fail("ends: a projectile ended for no reason", end.bullet.id, "cause",
                      static_cast<int>(end.cause));
    }
    for (const Projectile& before : tick.before.projectiles) {
        const Projectile* after = tick.after.find(before.id);
        if (!after && !events.contains(before.id))
            tick.fail("ends: a projectile went with no event", before.id);
        if (after && should_have_gone(tick, before, *after))
            tick.fail("ends: a projectile should have gone", before.id);
    }
    std::size_t fired = 0;
    for (const Volley& volley : tick.events.volleys) fired += volley.count;
    const std::size_t gone = std::count_if(
        tick.before.projectiles.begin(), tick.before.projectiles.end(),
        [&](const Projectile& before) { return !tick.after.find(before.id) && !events.contains(before.id); });
    if (tick.before.projectiles.size() + fired != tick.after.projectiles.size() + events.size() + gone)
        tick.fail("ends: the volleys do not count the new projectiles");
}

}  // namespace

void check_ends(Tick& tick) {
    check_ends_of_actors(tick);
    check_ends_of_projectiles(tick);
}

}  // namespace shmup::test
