#pragma once

#include "projectiles/broad_phase/candidate_batch.hpp"
#include "projectiles/broad_phase/proxy_set.hpp"
#include "projectiles/narrow_phase/contact_list.hpp"
#include "projectiles/narrow_phase/wall_bounces.hpp"

namespace shmup::detail {

/// What the exact tests work on. They read the scene and the proxies, move the projectile that they are given
/// in the state, and add what it meets to the contacts.
struct NarrowPhase {
    ProjectileState& state;
    const StepScene& scene;
    const ProxySet& proxies;
    ContactList& contacts;
};

/// What is swept: a bullet, the head of a curved laser, or the source of a straight one.
struct SweptProjectile {
    Row row = 0;
    const Shape& shape;
    float radius = 0;               ///< The shape's bounding radius.
    std::size_t first_contact = 0;  ///< The index from which its contacts are added.
    bool harmless = false;          ///< If so, it meets only walls.
    bool in_segments = false;       ///< Whether it can meet a proxy more than once without a bounce.
};

/// Follows a projectile's move from `start` through its bounces, and leaves it at the end. Returns whether a
/// wall has stopped it.
bool sweep_move(const NarrowPhase& narrow, const SweptProjectile& swept, Vektor2D start);

/// Sweeps `collider` along the leg against one proxy's graze shape and hurt shape.
void sweep_against(const NarrowPhase& narrow, const SweptProjectile& swept, const Leg& leg,
                   const Collider& collider, std::uint32_t proxy_index);

/// A faster `sweep_move`, for plain bullets where there is no terrain. It does not spare their owners, so
/// call `drop_contacts_with_owners` after the last batch.
void sweep_pairs(const NarrowPhase& narrow, const CandidateBatch& batch,
                 std::span<const CandidatePair> pairs);
void drop_contacts_with_owners(const NarrowPhase& narrow);

}  // namespace shmup::detail
