#pragma once

#include <cstdint>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/projectiles/bullet.hpp>

#include "projectiles/badge.hpp"

namespace shmup::detail {

struct StoredKind {
    BulletKind kind{};
    Badge badge = 0;
    float radius = 0;
    bool upright = false;       ///< Whether its shape is the same at every angle.
    std::uint32_t life = 0;     ///< The lifetime, within what the clock can count.
    std::uint32_t users = 0;    ///< Projectiles in flight.
    bool kept = false;          ///< Named by a KindId. If not, its place is free once it has no users.
    std::uint64_t meaning = 0;  ///< The kind's hash.
};

/// Each different kind, stored once.
class KindTable {
public:
    explicit KindTable(int capacity);

    /// Finds or adds it. Null when it is not usable, or there is no room.
    StoredKind* intern(const BulletKind& kind);
    KindId keep(const BulletKind& kind);
    StoredKind* find(KindId id) {
        if (id.bits() - 1 >= kinds_.size()) return nullptr;
        StoredKind& stored = kinds_[static_cast<std::size_t>(id.bits() - 1)];
        return stored.kept ? &stored : nullptr;
    }

    StoredKind& of(Badge badge) { return kinds_[badge::kind_of(badge)]; }
    const StoredKind& of(Badge badge) const { return kinds_[badge::kind_of(badge)]; }

    const StoredKind* data() const { return kinds_.data(); }
    /// Of those in flight.
    float least_radius() const;

    /// Lists the kept kinds. The others count through the projectiles that use them.
    void fields(Fields& field) const;

private:
    StoredKind* add(const BulletKind& kind);

    BoundedVector<StoredKind> kinds_;
    std::size_t last_found_ = 0;
};

}  // namespace shmup::detail
