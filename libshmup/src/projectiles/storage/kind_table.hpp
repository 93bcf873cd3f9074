#pragma once

#include <cstdint>
#include <optional>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/projectiles/bullet.hpp>

#include "projectiles/storage/packed_flags.hpp"

namespace shmup::detail {

/// A kind, and what is worked out from it once.
struct StoredKind {
    BulletKind kind{};
    PackedFlags flags = 0;     ///< Its index and radius, as its projectiles carry them.
    float radius = 0;          ///< The shape's bounding radius.
    bool upright = false;      ///< Whether its shape never turns, or is the same at every angle.
    std::uint32_t life = 0;    ///< The lifetime, within what the clock can count.
    std::uint32_t users = 0;   ///< How many projectiles in flight have it.
    KindId kept{};             ///< If it has no id, its slot is free once it has no users.
    std::uint64_t digest = 0;  ///< The kind's hash.
};

/// Each different kind, stored once.
class KindTable {
public:
    /// Values of `flag::kind_bits`. Both ends are included.
    struct FlagRange {
        PackedFlags first = 0, last = 0;
    };

    explicit KindTable(int capacity);

    /// Finds or adds it. Null when it is not valid, or there is no room.
    StoredKind* intern(const BulletKind& kind);
    /// Interns it for good.
    KindId keep(const BulletKind& kind);
    StoredKind* find(KindId id) {
        return id.bits() - 1 < kept_.size() ? &kinds_[kept_[static_cast<std::size_t>(id.bits() - 1)]]
                                            : nullptr;
    }

    /// Forgets every kind, and its id. No projectile may have one.
    void clear();
    std::size_t slots() const { return kinds_.size(); }
    std::size_t capacity() const { return kinds_.capacity(); }

    StoredKind& of(PackedFlags flags) { return kinds_[flag::kind_of(flags)]; }
    const StoredKind& of(PackedFlags flags) const { return kinds_[flag::kind_of(flags)]; }

    const StoredKind* data() const { return kinds_.data(); }
    /// The smallest radius among the kinds that are in flight.
    float least_radius() const;
    /// Whether any kind that is in flight has a shape that turns.
    bool any_turning_in_flight() const;
    bool any_edges_in_flight() const;
    /// A range that holds every kind in flight that has physics, if there is one.
    std::optional<FlagRange> physics_in_flight() const;

    /// Lists the kept kinds. The others count through the projectiles that use them.
    void fields(StateFields& field);

private:
    StoredKind* add(const BulletKind& kind);

    BoundedVector<StoredKind> kinds_;
    /// The slots of the kept kinds. Ids count through these, so no id depends on which slots happened to be
    /// free.
    BoundedVector<std::uint16_t> kept_;
    std::size_t last_found_ = 0;
    bool any_edges_ = false;  ///< If false, no stored kind has edges.
    bool any_physics_ = false;
};

}  // namespace shmup::detail
