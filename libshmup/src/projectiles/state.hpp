#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/bullet_store.hpp"

namespace shmup::detail {

/// What a laser has besides its row in the store.
struct LaserBody {
    BulletId id{};
    Laser laser{};
    /// Straight: source and tip, then the same a tick before. Curved: the head's places, the newest first.
    std::array<Vektor2D, max_trail_ticks + 2> nodes{};
    int ticks_stopped = -1;  ///< Since a curved one's head ended at a wall; -1 while it flies.
    /// For an attached one, once it has seen its owner: its place in the owner's frame, and the owner's
    /// angle.
    bool anchored = false;
    bool owner_mirrored = false;
    Vektor2D offset{0, 0};
    float owner_angle = 0;
    /// Its owner's position and angle when a script fired it. It lasts only until it is anchored.
    std::optional<std::pair<Vektor2D, float>> fired_from{};

    bool straight() const { return laser.type == LaserType::straight; }
    bool attached() const { return straight() && laser.attached; }
    float radius() const { return 0.5F * std::abs(laser.width); }
    int trail_ticks() const { return std::clamp(laser.trail_ticks, 1, max_trail_ticks); }
    std::span<const Vektor2D> points(int age) const {
        return {nodes.data(), static_cast<std::size_t>(straight() ? 2 : 1 + std::min(age, trail_ticks()))};
    }
    /// Puts it there, with no past and at its full length.
    void place(Vektor2D position, Vektor2D heading);
};

/// What walls stop: a bullet's own shape, a straight laser's source, or a curved one's head.
Shape shape_for_walls(const BulletKind& kind, const Laser& laser);

/// A projectile that has hit a target and not yet been a full tick apart from it.
struct Overlap {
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

    const StoredKind& kind(Row row) const { return store.kinds().of(store.badge(row)); }
    std::int32_t ticks_left(Row row) const { return static_cast<std::int32_t>(store.expiry(row) - clock); }
    int age(Row row) const { return std::max(static_cast<int>(kind(row).life) - ticks_left(row), 0); }
    bool is_frozen(Row row) const { return frozen.contains(store.faction(row)); }
    /// The angle of its shape, when it flies at that velocity.
    float shape_angle(Row row, Vektor2D velocity) const;
    /// In place, since copying what has only just been written stalls the processor.
    SHMUP_INLINE void describe(BulletInfo& info, Row row, Vektor2D position, Vektor2D velocity) const {
        const Label& label = store.label(row);
        const BulletId id = store.id(row);
        const Name look = kind(row).kind.look;
        info.faction = store.faction(row);
        info.id = id;
        info.look = look;
        info.position = position;
        info.velocity = velocity;
        info.owner = label.owner;
        info.tag = label.tag;
    }
    void describe(BulletInfo& info, Row row) const {
        describe(info, row, store.position(row), store.velocity(row));
    }
    /// The row must be a laser's.
    LaserBody& body(Row row);
    const LaserBody& body(Row row) const;

    std::size_t room(bool for_lasers) const;
    /// There must be room.
    Row add(StoredKind& stored, Faction faction, Vektor2D position, Vektor2D velocity);
    SHMUP_INLINE void remove(Row row) {
        if (store.has(row, badge::laser)) drop_body(row);
        store.remove(row);
    }
    void drop_body(Row row);
    void set_motion(Row row, const Motion& motion);
    void set_owner(Row row, std::uint64_t owner);
    /// Makes it another side's shot, which has yet to bounce, pierce or graze.
    void hand_over(Row row, Faction faction, std::uint64_t owner);
    void note_expiry(Row row) { ticks_to_expiry = std::min(ticks_to_expiry, ticks_left(row)); }

    ProjectileOptions options;
    FactionTable factions;
    FactionSet frozen;

    BulletStore store;
    BoundedVector<LaserBody> lasers;           ///< By id.
    BoundedVector<Overlap> touches;            ///< By pair.
    std::uint32_t clock = 0;                   ///< Steps made. It wraps round harmlessly.
    std::int32_t ticks_to_expiry = unlimited;  ///< Nothing expires sooner.
};

}  // namespace shmup::detail
