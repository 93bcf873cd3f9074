#pragma once

#include "projectiles/bullet_instances.hpp"
#include "projectiles/storage/columns.hpp"

namespace shmup::detail {

/// The flags that decide a bullet's picture, together with its age.
inline constexpr PackedFlags look_flags = flag::kind_bits | flag::faction_bits;

/// A `BulletPicture`, with its range of ages put in terms of the expiry column.
struct CachedPicture {
    PackedFlags look = ~PackedFlags{0};
    std::uint32_t first_expiry = 0, later_expiries = 0;
    std::uint32_t number = 0;
    float reach = 0;
    float lag = 0;  ///< 0 for bullets that have not moved.

    bool fits(PackedFlags flags, std::uint32_t expiry) const {
        return (flags & look_flags) == look && expiry - first_expiry <= later_expiries;
    }
};

/// Direct-mapped, by kind and faction.
class PictureCache {
public:
    CachedPicture& operator[](PackedFlags flags) {
        return slots_[(flag::kind_of(flags) + 37 * (flags & flag::faction_bits)) % slots_.size()];
    }

private:
    std::array<CachedPicture, 512> slots_{};
};

/// Rows from `first` up to `end`.
struct RowRange {
    Row first = 0, end = 0;
};

/// Appends an instance for each of the rows that shows, a vector at a time. It stops at a vector with a
/// bullet that is at rest, is displaced, or has no cached picture, or at a last vector that is not full.
/// Returns the rows of that vector, which are the caller's to do.
RowRange write_instances(const ColumnPointers& columns, RowRange rows, const BulletCamera& camera,
                         PictureCache& cache, BulletInstances& out);

}  // namespace shmup::detail
