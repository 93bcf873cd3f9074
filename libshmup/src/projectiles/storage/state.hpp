#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/lasers/laser_body.hpp"
#include "projectiles/storage/bullet_store.hpp"

namespace shmup::detail {

/// The room that a step's working arrays start with, so that the first ticks allocate nothing either.
inline constexpr std::size_t scratch_room = 128;

/// A projectile that has hit a target and not yet been a full tick apart from it.
struct LastingOverlap {
    BulletId bullet{};
    BulletId target_bullet{};
    std::uint64_t target = 0;
    int wait = 0;  ///< Ticks for which it still cannot hit again.

    auto pair() const { return std::tie(bullet, target_bullet, target); }
    void fields(Fields& field) const {
        field("bullet", bullet)("target_bullet", target_bullet)("target", target)("wait", wait);
    }
};

/// All that a copy of `Projectiles` takes with it, and the operations that keep its parts in agreement.
struct ProjectileState {
    explicit ProjectileState(const ProjectileOptions& wanted);

    const StoredKind& kind(Row row) const { return store.kinds().of(store.flags(row)); }
    std::int32_t ticks_left(Row row) const { return static_cast<std::int32_t>(store.expiry(row) - clock); }
    int age(Row row) const { return std::max(static_cast<int>(kind(row).life) - ticks_left(row), 0); }
    bool is_frozen(Row row) const { return frozen.contains(store.faction(row)); }
    /// The angle of its shape, when it flies at that velocity.
    float shape_angle(Row row, Vektor2D velocity) const;
    /// It fills `info` in place, because copying a struct that has just been written stalls the processor.
    SHMUP_INLINE void describe(BulletInfo& info, Row row, Vektor2D position, Vektor2D velocity) const {
        const BulletMetadata& metadata = store.metadata(row);
        const BulletId id = store.id(row);
        const Name look = kind(row).kind.look;
        info.faction = store.faction(row);
        info.id = id;
        info.look = look;
        info.position = position;
        info.velocity = velocity;
        info.owner = metadata.owner;
        info.tag = metadata.tag;
    }
    void describe(BulletInfo& info, Row row) const {
        describe(info, row, store.position(row), store.velocity(row));
    }
    /// The row must be a laser's.
    LaserBody& body(Row row);
    const LaserBody& body(Row row) const;

    /// How many more lasers, or how many more bullets, can be added.
    std::size_t room(bool for_lasers) const;
    /// Adds a row. There must be room for it.
    Row add(StoredKind& stored, Faction faction, Vektor2D position, Vektor2D velocity);
    SHMUP_INLINE void remove(Row row) {
        if (store.has(row, flag::laser)) drop_body(row);
        store.remove(row);
    }
    void drop_body(Row row);
    void set_motion(Row row, const Motion& motion);
    void set_owner(Row row, std::uint64_t owner);
    /// Gives it a new faction and owner, and lets it bounce, pierce and graze afresh.
    void change_sides(Row row, Faction faction, std::uint64_t owner);
    /// Call it when a row's expiry has been set.
    void note_expiry(Row row) { ticks_to_expiry = std::min(ticks_to_expiry, ticks_left(row)); }

    ProjectileOptions options;
    FactionTable factions;
    FactionSet frozen;

    BulletStore store;
    BoundedVector<LaserBody> lasers;           ///< Sorted by id.
    BoundedVector<LastingOverlap> overlaps;    ///< Sorted by pair.
    std::uint32_t clock = 0;                   ///< Steps made. It wraps round harmlessly.
    std::int32_t ticks_to_expiry = unlimited;  ///< Nothing expires sooner, so until then no step looks.
};

}  // namespace shmup::detail
