// The narrow phase: the exact tests, for the few projectiles that the broad phase cannot rule out.
//
// A projectile's move is cut into straight legs at the walls that it bounces off. Each leg is swept against
// the proxies near it, over the same share of the tick as they move in, so no speed lets one pass through the
// other. Nothing takes effect here, except that the projectile is left at the end of its whole move: each
// contact is only listed, with its time. Whether it happens depends on what came earlier in the tick, which
// hit_resolution.cpp decides.

#include "projectiles/narrow_phase/sweeps.hpp"

#include <algorithm>

#include "collision/internal.hpp"

namespace shmup::detail {
namespace {

void sweep_leg(const NarrowPhase& narrow, const SweptProjectile& swept, const Leg& leg, float angle) {
    if (swept.harmless) return;
    const Faction faction = narrow.state.store.faction(swept.row);
    const Rect path = bounds_of_move(leg.start, leg.start + leg.share * leg.move, swept.radius);
    narrow.proxies.index().for_each_near(path, [&](std::uint32_t index) {
        const Proxy& proxy = narrow.proxies[index];
        const Vektor2D offset = leg.start - (proxy.position + leg.time * proxy.move);
        const Vektor2D travel = leg.move - (1 - leg.time) * proxy.move;
        if (may_meet(offset, travel, swept.radius + proxy.radii[0]) && proxy.attackers.contains(faction)) {
            sweep_against(narrow, swept, leg, {swept.shape, leg.start, angle}, index);
        }
    });
}

}  // namespace

bool sweep_move(const NarrowPhase& narrow, const SweptProjectile& swept, Vektor2D start) {
    ProjectileState& state = narrow.state;
    BulletStore& store = state.store;
    const Row row = swept.row;
    const Terrain* terrain = narrow.scene.terrain_for(state.kind(row).kind);
    if (const bool frozen = state.is_frozen(row); frozen || !terrain) {
        Leg leg{start, store.velocity(row), store.velocity(row)};
        if (frozen) {
            store.set_position(row, pushed_by_walls(state, narrow.scene, row, swept.shape, start));
            leg.move = store.position(row) - start;
        }
        sweep_leg(narrow, swept, leg, state.shape_angle(row, leg.velocity));
        return false;
    }
    bool stopped = false;
    for_each_leg(
        state, *terrain, row, swept.shape, start, [&](const Leg& leg, float angle, const LegEnd* end) {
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
        });
    return stopped;
}

void sweep_against(const NarrowPhase& narrow, const SweptProjectile& swept, const Leg& leg,
                   const Collider& collider, std::uint32_t proxy_index) {
    const BulletStore& store = narrow.state.store;
    const Proxy& proxy = narrow.proxies[proxy_index];
    const Target* target = proxy.is_bullet ? nullptr : &narrow.scene.targets[proxy.source];
    if (target ? leg.bounces == 0 && spares(store, narrow.scene, swept.row, *target)
               : proxy.source == swept.row)
        return;
    const float rest = 1 - leg.time;
    Collider other = narrow.proxies.collider_of(proxy, narrow.state, narrow.scene.targets);
    other.position += leg.time * proxy.move;
    const auto test = [&](PendingContact::Type type) {
        auto contact = sweep(collider, leg.move, other, rest * proxy.move);
        if (!contact || contact->time > leg.share) return;
        const Vektor2D position = leg.start + contact->time * leg.move;
        contact->time = std::min(leg.time + contact->time * rest, 1.0F);
        const PendingContact pending{*contact, swept.row, position, leg.velocity, proxy_index, type};
        if (!leg.first || swept.in_segments) return narrow.contacts.add_once(pending, swept.first_contact);
        narrow.contacts.add(pending);
    };
    if (target && target->graze_shape && !store.has(swept.row, flag::grazed)) {
        other.shape = *target->graze_shape;
        test(PendingContact::Type::graze);
        other.shape = target->shape;
    }
    test(PendingContact::Type::hit);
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
            sweep_against(narrow, {row, shape}, {start, velocity, move},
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
}

// Reading a bullet's owner misses the cache. In a loop of their own, those waits overlap.
void drop_contacts_with_owners(const NarrowPhase& narrow) {
    const BulletStore& store = narrow.state.store;
    if (!store.has_metadata()) return;
    narrow.contacts.erase_if([&](const PendingContact& contact) {
        if (!contact.with_proxy()) return false;
        const Proxy& proxy = narrow.proxies[contact.other];
        return !proxy.is_bullet &&
               spares(store, narrow.scene, contact.row, narrow.scene.targets[proxy.source]);
    });
}

}  // namespace shmup::detail
