#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/lasers/laser_pool.hpp"
#include "projectiles/storage/bullet_store.hpp"
#include "projectiles/storage/sparse_records.hpp"
#include "projectiles/storage/sparse_table.hpp"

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
    void fields(StateFields& field) {
        field("bullet", bullet)("target_bullet", target_bullet)("target", target)("wait", wait);
    }
};

/// A script's change to the direction of a laser or a long bullet, which the next step sweeps.
struct ScriptTurn {
    BulletId bullet{};
    std::uint32_t sequence = 0;  ///< Its place among all the turns, as they were made.
    float stated = 0;  ///< The degrees that the script turned by, which say which way round it went.
    Vektor2D from{0, 0}, to{0, 0};  ///< The directions before and after, of any length.

    void fields(StateFields& field) {
        field("bullet", bullet)("sequence", sequence)("stated", stated)("from", from)("to", to);
    }
};

/// A projectile that its script has ended, and whose end the next step reports.
struct VanishedBullet {
    BulletInfo last_seen{};

    void fields(StateFields& field) {
        field("id", last_seen.id)("faction", last_seen.faction)("look", last_seen.look)("position",
                                                                                        last_seen.position);
        field("velocity", last_seen.velocity)("owner", last_seen.owner)("tag", last_seen.tag);
        field("tint", last_seen.tint, no_tint);
    }
};

/// All that a copy of `Projectiles` takes with it, and the operations that keep its parts in agreement.
struct ProjectileState {
    explicit ProjectileState(const ProjectileOptions& wanted);

    const StoredKind& kind(Row row) const { return store.kinds().of(store.flags(row)); }
    std::int32_t ticks_left(Row row) const { return static_cast<std::int32_t>(store.expiry(row) - clock); }
    int age(Row row) const { return std::max(static_cast<int>(kind(row).life) - ticks_left(row), 0); }
    bool is_frozen(Row row) const { return frozen.contains(store.faction(row)); }
    bool has_physics(Row row) const { return kind(row).kind.physics && !store.has(row, flag::laser); }
    /// Whether it moves in this step: it is not new, frozen or waiting out a spawn delay.
    bool makes_a_move(Row row) const {
        return row < store.first_new() && !is_frozen(row) && !delays.find(store.id(row));
    }
    float opacity(BulletId id) const {
        const SpawnDelay* delay = delays.find(id);
        return delay ? delay->opacity() : 1;
    }
    /// With what remains of its delay and duration.
    Motion motion(Row row) const {
        Motion own = store.motion(row).motion;
        std::tie(own.delay, own.duration) = store.motion(row).remaining(ticks_left(row));
        return own;
    }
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
        info.tint = metadata.tint;
    }
    void describe(BulletInfo& info, Row row) const {
        describe(info, row, store.position(row), store.velocity(row));
    }
    /// The row must be a laser's.
    LaserBody& body(Row row) { return lasers.of(store.id(row)); }
    const LaserBody& body(Row row) const { return lasers.of(store.id(row)); }

    /// How many more lasers, or how many more bullets, can be added.
    std::size_t room(bool for_lasers) const;
    /// Adds a row. There must be room for it.
    Row add(StoredKind& stored, Faction faction, Vektor2D position, Vektor2D velocity);
    SHMUP_INLINE void remove(Row row) {
        if (store.has(row, flag::laser)) drop_body(row);
        store.remove(row);
    }
    void drop_body(Row row);
    /// Removes every row, and its records.
    void clear_projectiles();
    void set_motion(Row row, const Motion& motion) {
        store.set_motion(row, motion, ticks_left(row) - (row >= store.first_new() ? 1 : 0));
    }
    void set_owner(Row row, std::uint64_t owner);
    void release_from_orbit(Row row) {
        if (Orbiter* orbiter = orbiters.find(store.id(row))) orbiter->orbit.duration = 0;
    }
    /// Gives it a new faction and owner, releases it from any orbit, and lets it bounce, pierce and graze
    /// afresh.
    void change_sides(Row row, Faction faction, std::uint64_t owner);
    /// Call it when a row's expiry has been set.
    void note_expiry(Row row) { ticks_to_expiry = std::min(ticks_to_expiry, ticks_left(row)); }

    void fields(StateFields& field);

    ProjectileOptions options;
    FactionTable factions;
    FactionSet frozen;

    BulletStore store;
    LaserPool lasers;
    SparseTable<SpawnDelay> delays{scratch_room};
    SparseTable<Orbiter> orbiters{scratch_room};
    SparseTable<SlowedHoming> slowed{scratch_room};
    GrowingVector<LastingOverlap> overlaps{scratch_room};  ///< Sorted by pair.
    // These two are filled by scripts, and emptied by the next step.
    GrowingVector<ScriptTurn> script_turns{scratch_room};
    GrowingVector<VanishedBullet> vanished{scratch_room};

    std::uint32_t clock = 0;                   ///< Steps made. It wraps round harmlessly.
    std::int32_t ticks_to_expiry = unlimited;  ///< Nothing expires sooner, so until then no step looks.
};

}  // namespace shmup::detail
