// A curved laser's head flies as a round bullet does, and leaves a node behind on each tick. The segments
// between the nodes stand still, and are swept against the targets' moves.
//
// The newest segment grows through the tick and the oldest shrinks. Each is swept whole, and a contact counts
// if that part of it is there at that time. A target that goes straight and enters the newest one ahead of
// the head can reach the part behind only by way of the head, which has its own sweep. One that turns or
// swerves may come back, so for it the search goes on.

#include <algorithm>

#include "projectiles/lasers/laser_moves.hpp"
#include "projectiles/narrow_phase/walls_in_motion.hpp"

namespace shmup::detail {
namespace {

struct TrailSegment {
    enum class Change : std::uint8_t { none, grows, shrinks };

    Vektor2D from{0, 0}, to{0, 0};  // In the direction that the head went.
    Change change = Change::none;
    float growth = 1;  // The share of it that the head lays in a tick.

    bool is_there(const Contact& contact) const {
        if (change == Change::none) return true;
        const float share = share_along(from, to, contact.point);
        // A target that is on the oldest segment as the tick begins had its hit from it in the last tick.
        return change == Change::grows ? share <= growth * contact.time
                                       : contact.time > 0 && share >= contact.time;
    }
};

// Returns the first contact after a refused one that `confirm` accepts. It looks again at fixed intervals,
// and then bisects the last of those. `confirm` gets each contact, and whether the two already overlapped
// where the search began.
std::optional<Contact> next_confirmed(const Collider& capsule, const ShapePath& other, float refused,
                                      FunctionRef<std::optional<Contact>(const Contact&, bool)> confirm) {
    constexpr float retry_interval = 0.125F;
    constexpr int halvings = 12;
    const std::array<TimedPose, 2> still{
        {{0, capsule.position, capsule.angle}, {1, capsule.position, capsule.angle}}};
    std::optional<Contact> confirmed;
    while (!confirmed) {
        if (refused >= 1) return std::nullopt;
        const float from = std::min(refused + retry_interval, 1.0F);
        const std::optional<Contact> met = first_contact_between({capsule.shape, still}, other, from, 1);
        if (!met) return std::nullopt;
        confirmed = confirm(*met, met->time == from);
        if (!confirmed) refused = met->time;
    }
    for (int count = 0; count < halvings; ++count) {
        const float from = 0.5F * (refused + confirmed->time);
        std::optional<Contact> met =
            first_contact_between({capsule.shape, still}, other, from, confirmed->time);
        if (met) met = met->time < confirmed->time ? confirm(*met, met->time == from) : std::nullopt;
        if (met) {
            confirmed = met;
        } else {
            refused = from;
        }
    }
    return confirmed;
}

// A segment joins two places that the head has been, but after a bounce it may cut through a wall on the way.
// A wall may also have moved in since.
bool is_unblocked(const WallsInMotion& walls, const TrailSegment& segment, float radius,
                  const ShapePath& other, const Contact& contact) {
    const Vektor2D nearest =
        segment.from + share_along(segment.from, segment.to, contact.point) * (segment.to - segment.from);
    return (walls.sees(segment.from, nearest, contact.time) ||
            walls.sees(segment.to, nearest, contact.time)) &&
           walls.reaches(segment.from, segment.to, radius, other.at(contact.time), contact.point,
                         contact.time);
}

// As the tick begins, the newest segment is only the head.
bool touches_head(const SweptProjectile& head, Vektor2D place, const Collider& other) {
    return separation({head.shape, place}, other).distance <= 4 * rounding_at(place, other.position);
}

// Returns the first contact, from the one with the whole `capsule` on, with a part of the segment that is
// there and has no wall in the way.
std::optional<Contact> first_true_contact(const NarrowPhase& narrow, const SweptProjectile& head,
                                          const TrailSegment& segment, const Collider& capsule,
                                          const Proxy& proxy, const Shape& shape, const Contact& first) {
    std::array<TimedPose, 2> ends;
    ShapePath other = narrow.proxies.path_of(proxy, narrow.state, narrow.scene.targets, ends);
    other.shape = shape;
    const bool grows = segment.change == TrailSegment::Change::grows;
    const bool there = segment.is_there(first) &&
                       !(grows && first.time == 0 && !touches_head(head, segment.from, other.at(0)));
    if (!there && !(grows && proxy.path != 0)) return std::nullopt;

    std::optional<WallsInMotion> walls;
    if (const Terrain* terrain = narrow.scene.terrain_for(narrow.state.kind(head.row).kind))
        walls.emplace(*terrain, bounds_of(capsule));
    const auto is_clear = [&](const Contact& contact) {
        return !walls || is_unblocked(*walls, segment, head.radius, other, contact);
    };
    if (there && is_clear(first)) return first;
    if (other.travel(1) == 0 && (!walls || walls->longest_move() == 0)) return std::nullopt;
    return next_confirmed(capsule, other, first.time, [&](const Contact& met, bool overlapping) {
        std::optional<Contact> contact = segment.is_there(met) ? std::optional(met) : std::nullopt;
        if (grows && overlapping) {  // The point of an overlap does not tell which part is overlapped.
            const Vektor2D end =
                segment.from + std::min(segment.growth * met.time, 1.0F) * (segment.to - segment.from);
            contact = sweep(capsule_between(segment.from, end, head.radius), {0, 0}, other.at(met.time));
            if (contact) contact->time = met.time;
        }
        return contact && is_clear(*contact) ? contact : std::nullopt;
    });
}

void sweep_segment(const NarrowPhase& narrow, const SweptProjectile& head, const Leg& at_rest,
                   const TrailSegment& segment) {
    const ProjectileState& state = narrow.state;
    std::optional<Collider> capsule;  // It takes an arctangent, and most segments are near no target.
    const Rect region = bounds_of_move(segment.from, segment.to, head.radius);
    narrow.proxies.for_each_near(region, state.store.faction(head.row), [&](std::uint32_t index) {
        const Proxy& proxy = narrow.proxies[index];
        // A target that stands still meets nothing of a changing segment that the head does not.
        if (segment.change != TrailSegment::Change::none && proxy.move == Vektor2D(0, 0) && proxy.path == 0)
            return;
        if (!capsule) capsule = capsule_between(segment.from, segment.to, head.radius);
        for_each_shape_of(
            narrow, head.row, at_rest, proxy, [&](PendingContact::Type type, const Shape& shape) {
                const std::optional<LegContact> met = sweep_shape(narrow, at_rest, *capsule, proxy, shape);
                if (!met) return;
                const std::optional<Contact> contact =
                    first_true_contact(narrow, head, segment, *capsule, proxy, shape, met->contact);
                if (contact)
                    narrow.contacts.add_earliest(
                        {*contact, head.row, met->position, at_rest.velocity, index, type});
            });
    });
}

}  // namespace

void move_curved_laser(const NarrowPhase& narrow, Row row, LaserBody& body, Vektor2D start) {
    BulletStore& store = narrow.state.store;
    const int age = narrow.state.age(row);
    const Shape circle = Circle{body.radius()};
    const SweptProjectile head{
        .row = row, .shape = circle, .radius = body.radius(), .harmless = age < body.laser.warning_ticks};
    const bool frozen = narrow.state.is_frozen(row);
    if (body.ticks_stopped >= 0) {
        store.set_position(row, start);
        if (!frozen) ++body.ticks_stopped;
    } else if (sweep_move(narrow, head, start)) {
        body.ticks_stopped = 0;
    }

    if (!head.harmless) {
        const Leg at_rest{start, store.velocity(row)};
        for (int index = 0; index < std::min(age, body.trail_ticks()); ++index) {
            const bool shrinks = !frozen && index == body.trail_ticks() - 1;
            sweep_segment(narrow, head, at_rest,
                          {body.nodes[index + 1], body.nodes[index],
                           shrinks ? TrailSegment::Change::shrinks : TrailSegment::Change::none});
        }
        if (const Vektor2D end = store.position(row); !frozen && end != start) {
            // A head that a wall stops has laid its segment before the tick is over.
            const float growth =
                body.ticks_stopped < 0 ? 1 : glm::length(at_rest.velocity) / glm::distance(start, end);
            sweep_segment(narrow, head, at_rest, {start, end, TrailSegment::Change::grows, growth});
        } else if (age == 0 && body.ticks_stopped == 0) {
            sweep_segment(narrow, head, at_rest,
                          {start, start});  // It was stopped at once, and is only a head.
        }
    }
    if (!frozen) std::copy_backward(body.nodes.begin(), body.nodes.end() - 1, body.nodes.end());
    body.nodes[0] = store.position(row);  // A moving wall may push a frozen head.
    if (frozen) return;
    if (body.ticks_stopped >= body.trail_ticks()) {
        narrow.contacts.add(
            {.contact = {1}, .row = row, .position = start, .type = PendingContact::Type::trail_ended});
    }
}

}  // namespace shmup::detail
