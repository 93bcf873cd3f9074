#pragma once

#include "collision/internal.hpp"
#include "projectiles/broad_phase/candidate_batch.hpp"
#include "projectiles/broad_phase/proxy_set.hpp"
#include "projectiles/narrow_phase/contact_list.hpp"
#include "projectiles/narrow_phase/wall_bounces.hpp"

namespace shmup::detail {

/// Working memory for the paths of a straight laser and its owner.
struct NarrowScratch {
    Scratch<TimedPose> source_poses{scratch_room}, owner_poses{scratch_room};
};

/// What the exact tests work on. They read the scene and the proxies, move the projectile that they are given
/// in the state, and add what it meets to the contacts.
struct NarrowPhase {
    ProjectileState& state;
    const StepScene& scene;
    const ProxySet& proxies;
    ContactList& contacts;
    NarrowScratch& scratch;
};

/// What is swept: a bullet, the head of a curved laser, or the source of a straight one.
struct SweptProjectile {
    Row row = 0;
    const Shape& shape;
    float radius = 0;       ///< The shape's bounding radius.
    float turn = 0;         ///< The degrees that the shape turns by in this tick.
    bool harmless = false;  ///< If so, it meets only walls.
};

struct LegContact {
    Contact contact{};        ///< Its time is a share of the whole tick.
    Vektor2D position{0, 0};  ///< The projectile's, at that time.
};

/// Calls `visit(type, shape)` for each shape of the proxy that the projectile can meet on this leg: first its
/// graze shape, and then its hurt shape.
template <class Visit>
void for_each_shape_of(const NarrowPhase& narrow, Row row, const Leg& leg, const Proxy& proxy, Visit visit) {
    const BulletStore& store = narrow.state.store;
    if (proxy.is_bullet) {
        if (proxy.source != row) visit(PendingContact::Type::hit, narrow.state.kind(proxy.source).kind.shape);
        return;
    }
    const Target& target = narrow.scene.targets[proxy.source];
    if (leg.bounces == 0 && spares(store, narrow.scene, row, target)) return;
    if (target.graze_shape && !store.has(row, flag::grazed))
        visit(PendingContact::Type::graze, *target.graze_shape);
    visit(PendingContact::Type::hit, target.shape);
}

/// Sweeps `collider` along the leg against one shape of a proxy. The collider is where the leg starts, and at
/// the angle that it ends with.
std::optional<LegContact> sweep_shape(const NarrowPhase& narrow, const Leg& leg, const Collider& collider,
                                      const Proxy& proxy, const Shape& shape);

/// Follows a projectile's move from `start` through its bounces, and leaves it at the end. Returns whether a
/// wall has stopped it.
bool sweep_move(const NarrowPhase& narrow, const SweptProjectile& swept, Vektor2D start);

/// A faster `sweep_move`, for a round bullet among tiles. If it returns false, it has done nothing.
bool sweep_among_tiles(const NarrowPhase& narrow, const TileBounces& tiles, Row row, Vektor2D start);

/// Lists the contacts that `sweep_shape` finds with each shape of one proxy.
void sweep_against(const NarrowPhase& narrow, Row row, const Leg& leg, const Collider& collider,
                   std::uint32_t proxy_index);

/// A faster `sweep_move`, for plain bullets that meet no wall.
void sweep_pairs(const NarrowPhase& narrow, const CandidateBatch& batch,
                 std::span<const CandidatePair> pairs);

}  // namespace shmup::detail
