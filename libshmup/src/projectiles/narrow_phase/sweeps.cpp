// The narrow phase: the exact tests, for the few projectiles that the broad phase cannot rule out.
//
// A projectile's move is cut into straight legs at the walls that it bounces off. Each leg is swept against
// the proxies near it, over the same share of the tick as they move in, so no speed lets one pass through the
// other. Nothing takes effect here, except that the projectile is left at the end of its whole move: each
// contact is only listed, with its time. Whether it happens depends on what came earlier in the tick, which
// hit_resolution.cpp decides.

#include "projectiles/narrow_phase/sweeps.hpp"

#include <algorithm>

#include <glm/trigonometric.hpp>

#include "collision/internal.hpp"
#include "projectiles/narrow_phase/edges.hpp"
#include "projectiles/narrow_phase/turning.hpp"
#include "projectiles/narrow_phase/walls_in_motion.hpp"

namespace shmup::detail {
namespace {

void sweep_leg(const NarrowPhase& narrow, const SweptProjectile& swept, const Leg& leg, float angle) {
    if (swept.harmless) return;
    const Faction faction = narrow.state.store.faction(swept.row);
    const Rect path = bounds_of_move(leg.start, leg.start + leg.share * leg.move, swept.radius);
    narrow.proxies.for_each_near(path, faction, [&](std::uint32_t index) {
        const Proxy& proxy = narrow.proxies[index];
        const Vektor2D offset = leg.start - (proxy.position + leg.time * proxy.move);
        const Vektor2D travel = leg.move - (1 - leg.time) * proxy.move;
        if (may_meet(offset, travel, swept.radius + proxy.radii[0])) {
            sweep_against(narrow, swept.row, leg, {swept.shape, leg.start, angle}, index);
        }
    });
}

// Walls stop a shape only at the angle that it ends the tick with. So while it turns, or has just turned at a
// bounce, an end of it may stick through a wall.
bool is_through_wall(const NarrowPhase& narrow, Row row, const LegContact& met) {
    const Terrain* terrain = narrow.scene.terrain_for(narrow.state.kind(row).kind);
    if (!terrain) return false;
    const WallsInMotion walls(*terrain, bounds_of_move(met.position, met.contact.point, 0));
    // A projectile whose centre is in a wall is on neither side of it.
    return !walls.sees(met.position, met.contact.point, met.contact.time) &&
           walls.sees(met.position, met.position, met.contact.time);
}

float end_time_of(const Leg& leg) {
    return std::min(leg.time + leg.share * (1 - leg.time), 1.0F);
}

// `sweep_shape` for any turn and path, from that time of the tick on.
std::optional<LegContact> sweep_from(const NarrowPhase& narrow, const Leg& leg, const Collider& collider,
                                     const Proxy& proxy, const Shape& shape, float from) {
    const std::array<TimedPose, 2> poses{{{leg.time, collider.position, collider.angle - leg.turn},
                                          {1, collider.position + leg.move, collider.angle}}};
    std::array<TimedPose, 2> ends;
    ShapePath other = narrow.proxies.path_of(proxy, narrow.state, narrow.scene.targets, ends);
    other.shape = shape;
    const std::optional<Contact> contact =
        first_contact_between({collider.shape, poses}, other, from, end_time_of(leg));
    if (!contact) return std::nullopt;
    const float rest = 1 - leg.time;
    return LegContact{*contact, leg.start + (rest > 0 ? (contact->time - leg.time) / rest : 0) * leg.move};
}

// Looks for a contact that no wall hides, after one that a wall does. The first step takes the two a
// sixteenth of the bullet's length, and the steps grow, so that there are at most about forty.
std::optional<LegContact> next_in_sight(const NarrowPhase& narrow, Row row, const Leg& leg,
                                        const Collider& collider, const Proxy& proxy, const Shape& shape,
                                        LegContact hidden) {
    const float radius = bounding_radius(collider.shape), until = end_time_of(leg);
    const float travel =
        glm::length(leg.move) + glm::length(proxy.move) + radius * glm::radians(std::abs(leg.turn));
    float step = std::max(radius / (8 * travel + 16 * radius + 1e-9F), 1e-4F);
    for (float from = hidden.contact.time; from < until; step *= 1.2F) {
        from = std::min(from + step, until);
        std::optional<LegContact> met = sweep_from(narrow, leg, collider, proxy, shape, from);
        if (!met) break;
        // The point of a deep overlap is on the target's outline, and may lie well outside the bullet.
        const float angle = collider.angle - leg.turn * (1 - met->contact.time) / (1 - leg.time);
        const Separation gap =
            separation({Point{}, met->contact.point}, {collider.shape, met->position, angle});
        if (gap.distance > 0) met->contact.point -= gap.distance * gap.normal;
        if (!is_through_wall(narrow, row, *met)) return met;
        from = std::max(from, met->contact.time);
    }
    return std::nullopt;
}

// Reading a bullet's owner misses the cache. In a loop of their own, those waits overlap.
void drop_contacts_with_owners(const NarrowPhase& narrow, std::size_t first) {
    const BulletStore& store = narrow.state.store;
    if (!store.has_metadata()) return;
    narrow.contacts.erase_if(first, [&](const PendingContact& contact) {
        if (!contact.with_proxy()) return false;
        const Proxy& proxy = narrow.proxies[contact.other];
        return !proxy.is_bullet &&
               spares(store, narrow.scene, contact.row, narrow.scene.targets[proxy.source]);
    });
}

}  // namespace

bool sweep_move(const NarrowPhase& narrow, const SweptProjectile& swept, Vektor2D start) {
    ProjectileState& state = narrow.state;
    BulletStore& store = state.store;
    const Row row = swept.row;
    const Terrain* terrain = narrow.scene.terrain_for(state.kind(row).kind);
    const bool has_edges = state.kind(row).kind.edges.has_value();
    if (const bool frozen = state.is_frozen(row); frozen || !(terrain || has_edges)) {
        Leg leg{
            .start = start, .velocity = store.velocity(row), .move = store.velocity(row), .turn = swept.turn};
        if (frozen) {
            store.set_position(row, pushed_by_walls(state, narrow.scene, row, swept.shape, start));
            leg.move = store.position(row) - start;
        }
        sweep_leg(narrow, swept, leg, state.shape_angle(row, leg.velocity));
        return false;
    }
    bool stopped = false;
    const auto follow_leg = [&](const Leg& leg, float angle, const LegEnd* end) {
        sweep_leg(narrow, swept, leg, angle);
        store.set_position(row, end ? end->wall.position : leg.start + leg.move);
        if (!end) return;
        stopped = end->outcome == LegEnd::Outcome::stops;
        if (end->outcome != LegEnd::Outcome::leaves) {
            const auto type = stopped ? PendingContact::Type::stop : PendingContact::Type::bounce;
            narrow.contacts.add_wall(row, type, end->time, end->wall, leg.velocity);
        }
        if (stopped) return;
        store.set_velocity(row, end->next.velocity);
        store.set_previous(row, start);
    };
    if (!has_edges) {
        for_each_leg(state, *terrain, row, swept.shape, start, swept.turn, follow_leg);
        return stopped;
    }
    // Among a laser's contacts, these numbers sort its meetings in order, and after its walls.
    std::uint32_t number = 1U << 31;
    const auto meet = [&](const EdgeMeeting& at) {
        narrow.contacts.add({{at.time, at.position, at.normal},
                             row,
                             at.position,
                             at.velocity,
                             number++,
                             PendingContact::Type::edge,
                             at.action});
    };
    const Vektor2D jumps =
        for_each_leg_with_edges(state, narrow.scene, row, swept.shape, start, swept.turn, follow_leg, meet);
    if (jumps != Vektor2D(0, 0)) store.set_previous(row, start + jumps);
    return stopped;
}

bool sweep_among_tiles(const NarrowPhase& narrow, const TileBounces& tiles, Row row, Vektor2D start) {
    BulletStore& store = narrow.state.store;
    const StoredKind& stored = narrow.state.kind(row);
    const double radius = round_radius(stored.kind.shape);
    if (radius < 0 || stored.kind.ignores_terrain || stored.kind.edges || narrow.state.is_frozen(row))
        return false;
    const Vektor2D velocity = store.velocity(row);
    TileBounces::Bounce bounce;
    const TileBounces::Outcome outcome = tiles.follow(start, velocity, radius, bounce);
    if (outcome == TileBounces::Outcome::unsure) return false;

    const bool meets_wall = outcome == TileBounces::Outcome::bounces, alone = narrow.proxies.all().empty();
    const SweptProjectile swept{row, stored.kind.shape, stored.radius};
    if (!alone) sweep_leg(narrow, swept, {start, velocity, velocity, 0, meets_wall ? bounce.time : 1}, 0);
    if (!meets_wall) return true;

    const bool stops = stored.kind.bounces <= store.behaviour(row).bounces;
    PendingContact& pending = narrow.contacts.add_wall(bounce.piece, bounce.tag);
    pending.contact = {bounce.time, bounce.point, bounce.normal};
    pending.row = row;
    pending.position = bounce.position;
    pending.velocity = velocity;
    pending.type = stops ? PendingContact::Type::stop : PendingContact::Type::bounce;
    if (stops) {
        store.set_position(row, bounce.position);
        return true;
    }
    const Vektor2D rest = (1 - bounce.time) * bounce.velocity;
    store.put_velocity(row, bounce.velocity);
    store.set_previous(row, start);
    if (!alone) sweep_leg(narrow, swept, {bounce.position, bounce.velocity, rest, bounce.time, 1, 1}, 0);
    store.set_position(row, bounce.position + rest);
    return true;
}

std::optional<LegContact> sweep_shape(const NarrowPhase& narrow, const Leg& leg, const Collider& collider,
                                      const Proxy& proxy, const Shape& shape) {
    const float rest = 1 - leg.time;
    if (proxy.path == 0 && leg.turn == 0) {
        Collider other = narrow.proxies.collider_of(proxy, narrow.state, narrow.scene.targets);
        other.shape = shape;
        other.position += leg.time * proxy.move;
        std::optional<Contact> contact = sweep(collider, leg.move, other, rest * proxy.move);
        if (!contact || contact->time > leg.share) return std::nullopt;
        const Vektor2D position = leg.start + contact->time * leg.move;
        contact->time = std::min(leg.time + contact->time * rest, 1.0F);
        return LegContact{*contact, position};
    }
    return sweep_from(narrow, leg, collider, proxy, shape, leg.time);
}

void sweep_against(const NarrowPhase& narrow, Row row, const Leg& leg, const Collider& collider,
                   std::uint32_t proxy_index) {
    const Proxy& proxy = narrow.proxies[proxy_index];
    for_each_shape_of(narrow, row, leg, proxy, [&](PendingContact::Type type, const Shape& shape) {
        std::optional<LegContact> met = sweep_shape(narrow, leg, collider, proxy, shape);
        if (met && (leg.turn != 0 || leg.starts_in_wall) && is_through_wall(narrow, row, *met))
            met = leg.starts_in_wall ? std::nullopt
                                     : next_in_sight(narrow, row, leg, collider, proxy, shape, *met);
        if (met)
            narrow.contacts.add_earliest({met->contact, row, met->position, leg.velocity, proxy_index, type});
    });
}

// Most pairs are two circles, and for those it inlines the sweep. The results are `sweep_against`'s to the
// bit.
void sweep_pairs(const NarrowPhase& narrow, const CandidateBatch& batch,
                 std::span<const CandidatePair> pairs) {
    const ProjectileState& state = narrow.state;
    const StoredKind* const kinds = state.store.kinds().data();
    const Proxy* const proxies = narrow.proxies.all().data();
    const FactionSet frozen = state.frozen;
    ContactList& contacts = narrow.contacts;
    const std::size_t first = contacts.size();
    for (const auto [slot, index] : pairs) {
        const Row row = batch.rows[slot];
        const PackedFlags own = batch.flags[slot];
        const StoredKind& kind = kinds[flag::kind_of(own)];
        const Proxy& proxy = proxies[index];
        const Vektor2D start = batch.start(slot);
        const Vektor2D move = batch.move(slot);
        const Vektor2D velocity = frozen.contains(flag::faction_of(own)) ? state.store.velocity(row) : move;
        const double radius = round_radius(kind.kind.shape);
        if (radius < 0 || proxy.circle < 0) {
            const Shape& shape = kind.kind.shape;
            sweep_against(
                narrow, row,
                {.start = start, .velocity = velocity, .move = move, .turn = turn_of_shape(state, row, kind)},
                {shape, start, state.shape_angle(row, velocity)}, index);
            continue;
        }
        // `sweep_against` adds this too, at time 0, and it turns a coordinate of -0 into 0.
        const Vektor2D place = proxy.position + 0.0F * proxy.move;
        for (bool grazes = proxy.graze_circle >= 0 && (own & flag::grazed) == 0;; grazes = false) {
            Contact contact;
            if (sweep_round(start, radius, move, place, grazes ? proxy.graze_circle : proxy.circle,
                            proxy.move, contact)) {
                PendingContact& pending = contacts.add();
                pending.contact.time = contact.time;
                pending.contact.point = contact.point;
                pending.contact.normal = contact.normal;
                pending.row = row;
                pending.position = start + contact.time * move;
                pending.velocity = velocity;
                pending.other = index;
                pending.type = grazes ? PendingContact::Type::graze : PendingContact::Type::hit;
            }
            if (!grazes) break;
        }
    }
    drop_contacts_with_owners(narrow, first);
}

}  // namespace shmup::detail
