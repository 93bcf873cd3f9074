#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include <shmup/projectiles/projectiles.hpp>

// Reads bullets for drawing in one pass over the pool: it interpolates them, leaves out those that are out of
// view, and writes the little that differs between two bullets of a kind.

namespace shmup::detail {

/// Some bullets as the graphics card takes them, with an array for each attribute.
struct BulletInstances {
    static constexpr std::size_t capacity = 512;
    /// The SIMD loop may write 16 values past the last.
    template <class T>
    using Array = std::array<T, capacity + 16>;

    Array<float> x, y;                      ///< In pixels.
    Array<float> direction_x, direction_y;  ///< Along its heading, of any length but 0.
    Array<std::uint32_t> picture;
    std::size_t count = 0;
};

/// How the bullets of one kind and faction show, over a range of ages.
struct BulletPicture {
    std::uint32_t number = 0;  ///< The caller's own.
    /// A bullet shows while it is at most this many pixels outside the view. The default hides it.
    float reach = -std::numeric_limits<float>::infinity();
    int first_age = 0, last_age = unlimited;
};

/// Maps the world to pixels: `origin + scale * (point - centre)`.
struct BulletCamera {
    Vektor2D centre{0, 0}, origin{0, 0};
    float scale = 1;
    Rect view{};    ///< In pixels.
    float lag = 0;  ///< The share of the last tick by which bullets are drawn back.
};

/// How one bullet differs from the others of its kind.
struct OwnLook {
    std::uint32_t tint = no_tint;
    float scale = 1, opacity = 1;

    bool operator==(const OwnLook&) const = default;
};

using AlterPicture = FunctionRef<BulletPicture(BulletPicture plain, const OwnLook& own)>;
using PictureOfBullets = FunctionRef<BulletPicture(const BulletKind& kind, Faction faction, int age)>;

/// Visits the bullets that show, oldest first, some hundreds at a time. It mostly remembers what `picture_of`
/// has answered, but may ask again. If `alter` is given, it is asked about each bullet that has a look of its
/// own.
void read_bullet_instances(const Projectiles& projectiles, const BulletCamera& camera,
                           PictureOfBullets picture_of, FunctionRef<void(const BulletInstances&)> visit,
                           AlterPicture alter = {});

}  // namespace shmup::detail
