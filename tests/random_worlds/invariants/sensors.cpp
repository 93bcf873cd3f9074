// Enters and leaves pair up, and agree with the bodies' overlaps. A book of who is in each sensor is kept
// from the events alone. No enter is missed or invented, and no leave comes while the two are still together,
// unless one has gone or jumped.
//
// model/contacts.hpp says how the tolerance and the doubts of the paths are applied.
#include "invariants.hpp"

namespace shmup::test {
namespace {

Body body_of(const ActorTrack& actor) {
    return {actor, actor.spec->shape};
}

bool can_sense(const ActorTrack& sensor, const ActorTrack& visitor) {
    return sensor.spec->senses.contains(visitor.faction) && sensor.root != visitor.root &&
           visitor.spec->hittable && sensor.dead_from >= 0 && visitor.dead_from >= 0;
}

// Whether the game has teleported it or what bears it. The mounts may have changed since.
bool was_teleported(const Tick& tick, const ActorTrack& actor) {
    const auto moves_it = [&](const GameChanges::Deed& deed) {
        return deed.name == "game: teleport" && deed.subject == actor.id.bits();
    };
    return tick.changes.kept_through_level ||
           (actor.parent ? was_teleported(tick, *actor.parent)
                         : std::any_of(tick.changes.deeds.begin(), tick.changes.deeds.end(), moves_it));
}

bool any_remount(const Tick& tick) {
    return std::any_of(tick.changes.deeds.begin(), tick.changes.deeds.end(),
                       [](const GameChanges::Deed& deed) { return deed.name == "game: remount"; });
}

void check_leave(Tick& tick, const SensorEvent& event, const ActorTrack& sensor, const ActorTrack& visitor) {
    const bool jumped = was_teleported(tick, sensor) || was_teleported(tick, visitor);
    count<"sensors: a leave by a teleport">(jumped);
    count<"sensors: a leave by an end">(!sensor.after || !visitor.after);
    if (event.time == 0 && (jumped || any_remount(tick) || !can_sense(sensor, visitor))) return;
    if (event.time == 1 && (!sensor.after || !visitor.after)) return;
    if (event.time > 0 && !contact_at(tick, body_of(sensor), body_of(visitor), event.time))
        tick.fail("sensors: a leave is late", "at time", event.time, sensor, visitor);
    if (const auto time = sure_contact(tick, body_of(sensor), body_of(visitor), {event.time + instant, 1}))
        tick.fail("sensors: a leave is early", "at time", event.time, "but together at", *time, sensor,
                  visitor);
    count<"sensors: a leave on the move">(event.time > 0);
}

// Returns when each pair first entered in this tick.
std::map<SensorVisits::key_type, double> enter_events(Tick& tick, SensorVisits& visits) {
    std::map<SensorVisits::key_type, double> entered;
    double last_time = 0;
    for (const SensorEvent& event : tick.events.sensors) {
        const std::pair key(event.sensor.id, event.visitor.id);
        if (event.time < std::exchange(last_time, event.time)) tick.fail("sensors: out of order");
        if (event.entered ? !visits.insert(key).second : visits.erase(key) == 0)
            tick.fail("sensors: enters and leaves do not pair up", key.first, key.second);
        const ActorTrack *sensor = tick.find(key.first), *visitor = tick.find(key.second);
        if (!event.entered) {
            count<"sensors: a leave by a removal">(!sensor || !visitor);
            count<"sensors: crossed within a tick">(entered.contains(key));
            if (sensor && visitor) check_leave(tick, event, *sensor, *visitor);
        } else if (!sensor || !visitor || !can_sense(*sensor, *visitor) ||
                   !entered.emplace(key, event.time).second) {
            tick.fail("sensors: an enter names what cannot make one", key.first, key.second);
        } else if (!contact_at(tick, body_of(*sensor), body_of(*visitor), event.time)) {
            tick.fail("sensors: an enter is invented", "at time", event.time, *sensor, *visitor);
        }
    }
    return entered;
}

void check_book(Tick& tick, const ActorTrack& sensor, const ActorTrack& visitor, bool inside) {
    const bool possible = sensor.after && visitor.after && can_sense(sensor, visitor);
    const double gap = gap_between(convex_of(sensor.spec->shape, sensor.end.position, sensor.end.angle),
                                   convex_of(visitor.spec->shape, visitor.end.position, visitor.end.angle));
    if (inside ? !possible || gap > 4 * tick.tolerance : possible && gap < -tick.tolerance)
        tick.fail(inside ? "sensors: a leave is missed" : "sensors: one is inside with no enter", "gap", gap,
                  sensor, visitor);
    count<"sensors: a visit lasts">(inside);
    count<"sensors: a part is one">(inside && sensor.parent != nullptr);
}

}  // namespace

void check_sensors(Tick& tick, SensorVisits& visits) {
    const SensorVisits earlier = visits;
    const auto entered = enter_events(tick, visits);
    for (const auto& [sensor, visitor] : visits) {
        if (!tick.after.find(sensor) || !tick.after.find(visitor))
            tick.fail("sensors: a visit outlasts one of the two", sensor, visitor);
    }
    for (const ActorTrack& sensor : tick.actors) {
        if (sensor.spec->senses.empty()) continue;
        for (const ActorTrack& visitor : tick.actors) {
            const std::pair key(sensor.id, visitor.id);
            if (!visits.contains(key) && !sensor.bounds.touches(visitor.bounds)) continue;
            check_book(tick, sensor, visitor, visits.contains(key));
            const bool jumped = was_teleported(tick, sensor) || was_teleported(tick, visitor);
            if (!can_sense(sensor, visitor) || (earlier.contains(key) && (!jumped || any_remount(tick))))
                continue;
            const double until = std::min(
                {sensor.dead_from, visitor.dead_from, entered.contains(key) ? entered.at(key) : never});
            if (const auto time = sure_contact(tick, body_of(sensor), body_of(visitor),
                                               {0, std::min(until - instant, 1.0)}))
                tick.fail("sensors: an enter is missed or late", "at time", *time, sensor, visitor);
        }
    }
}

}  // namespace shmup::test
