// A curved laser's head flies as a round bullet does, and leaves a node behind on each tick. The segments
// between the nodes stand still, and are swept against the targets' moves.
//
// The newest segment grows through the tick and the oldest shrinks. Each is swept whole, and a contact counts
// if that part of it is there at that time. A target that enters the newest one ahead of the head can reach
// the part behind only by way of the head, which has its own sweep.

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

// A segment joins two places that the head has been, but after a bounce it may cut through a wall on the way.
// A wall may also have moved in since. Returns the first contact, from the given one on, with no wall in the
// way.
std::optional<Contact> first_unblocked(const Terrain& terrain, const TrailSegment& segment,
                                       const Collider& capsule, float radius, const ShapePath& other,
                                       Contact contact) {
    constexpr float retry_interval = 0.125F;
    const WallsInMotion walls(terrain, bounds_of(capsule));
    const std::array<TimedPose, 2> still{
        {{0, capsule.position, capsule.angle}, {1, capsule.position, capsule.angle}}};
    while (true) {
        const Vektor2D nearest =
            segment.from + share_along(segment.from, segment.to, contact.point) * (segment.to - segment.from);
        if (segment.is_there(contact) &&
            (walls.sees(segment.from, nearest, contact.time) ||
             walls.sees(segment.to, nearest, contact.time)) &&
            walls.reaches(segment.from, segment.to, radius, other.at(contact.time), contact.point,
                          contact.time)) {
            return contact;
        }
        if (contact.time >= 1 || (other.travel(1) == 0 && walls.longest_move() == 0)) return std::nullopt;
        const auto later = first_contact_between({capsule.shape, still}, other,
                                                 std::min(contact.time + retry_interval, 1.0F), 1);
        if (!later) return std::nullopt;
        contact = *later;
    }
}

// As the tick begins, the newest segment is only the head.
bool touches_head(const NarrowPhase& narrow, const SweptProjectile& head, Vektor2D place, const Proxy& proxy,
                  const Shape& shape) {
    std::array<TimedPose, 2> ends;
    Collider other = narrow.proxies.path_of(proxy, narrow.state, narrow.scene.targets, ends).at(0);
    other.shape = shape;
    return separation({head.shape, place}, other).distance <= 4 * rounding_at(place, other.position);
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
                if (!met || !segment.is_there(met->contact)) return;
                std::optional<Contact> contact = met->contact;
                if (segment.change == TrailSegment::Change::grows && contact->time == 0 &&
                    !touches_head(narrow, head, segment.from, proxy, shape))
                    return;
                if (const Terrain* terrain = narrow.scene.terrain_for(state.kind(head.row).kind)) {
                    std::array<TimedPose, 2> ends;
                    ShapePath other = narrow.proxies.path_of(proxy, state, narrow.scene.targets, ends);
                    other.shape = shape;
                    contact = first_unblocked(*terrain, segment, *capsule, head.radius, other, *contact);
                }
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
        }
    }
    if (frozen) return;
    std::copy_backward(body.nodes.begin(), body.nodes.end() - 1, body.nodes.end());
    body.nodes[0] = store.position(row);
    if (body.ticks_stopped >= body.trail_ticks()) {
        narrow.contacts.add(
            {.contact = {1}, .row = row, .position = start, .type = PendingContact::Type::trail_ended});
    }
}

}  // namespace shmup::detail
