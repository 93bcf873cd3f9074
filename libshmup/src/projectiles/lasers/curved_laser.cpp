// A curved laser's head flies as a round bullet does, and leaves a node behind on each tick. The segments
// between the nodes stand still, and are swept against the targets' moves.

#include <algorithm>

#include "projectiles/lasers/laser_moves.hpp"

namespace shmup::detail {
namespace {

void sweep_segment(const NarrowPhase& narrow, const SweptProjectile& head, const Leg& at_rest, Vektor2D from,
                   Vektor2D to) {
    const Faction faction = narrow.state.store.faction(head.row);
    std::optional<Collider> capsule;  // It takes an arctangent, and most segments are near no target.
    narrow.proxies.index().for_each_near(bounds_of_move(from, to, head.radius), [&](std::uint32_t index) {
        if (!narrow.proxies[index].attackers.contains(faction)) return;
        if (!capsule) capsule = capsule_between(from, to, head.radius);
        sweep_against(narrow, head, at_rest, *capsule, index);
    });
}

}  // namespace

void move_curved_laser(const NarrowPhase& narrow, Row row, LaserBody& body, Vektor2D start) {
    BulletStore& store = narrow.state.store;
    const int age = narrow.state.age(row);
    const Shape circle = Circle{body.radius()};
    const SweptProjectile head{
        row, circle, body.radius(), narrow.contacts.size(), age < body.laser.warning_ticks, true};
    const bool frozen = narrow.state.is_frozen(row);
    if (body.ticks_stopped >= 0) {
        store.set_position(row, start);
        if (!frozen) ++body.ticks_stopped;
    } else if (sweep_move(narrow, head, start)) {
        body.ticks_stopped = 0;
    }

    // The head has swept the newest segment. The oldest vanishes in this tick, and is not tested.
    const int segments = head.harmless ? 0 : std::min(age, body.trail_ticks() - (frozen ? 0 : 1));
    for (int segment = 0; segment < segments; ++segment)
        sweep_segment(narrow, head, {start, store.velocity(row)}, body.nodes[segment + 1],
                      body.nodes[segment]);
    if (frozen) return;
    std::copy_backward(body.nodes.begin(), body.nodes.end() - 1, body.nodes.end());
    body.nodes[0] = store.position(row);
    if (body.ticks_stopped >= body.trail_ticks()) {
        narrow.contacts.add(
            {.contact = {1}, .row = row, .position = start, .type = PendingContact::Type::trail_ended});
    }
}

}  // namespace shmup::detail
