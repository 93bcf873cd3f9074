#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <shmup/projectiles/shot.hpp>

// Projectiles in flight, as they are named and read. A laser has a BulletId too.

namespace shmup {

struct Bullet;
/// Ids rise in the order of spawning. Nothing that changes a projectile changes its id.
using BulletId = Id<Bullet>;
using KindId = Id<BulletKind>;

/// For spawning bullets in bulk, of a kind from `Projectiles::add_kind`.
struct BulletSpec {
    KindId kind{};
    Faction faction{};
    Vektor2D position{0, 0};
    Vektor2D velocity{0, 0};
    std::uint64_t owner = 0;
    Tag tag = 0;
};

struct VelocityChange {
    BulletId bullet{};
    Vektor2D velocity{0, 0};
    /// The velocity that the change was reckoned from, if any. Where a bounce or the like has altered it
    /// since, the change turns with the bullet, and a change of direction alone keeps the bullet's speed.
    Vektor2D from{0, 0};
};

/// A copy of all that one bullet or laser is.
struct Bullet {
    BulletId id{};
    Faction faction{};
    Vektor2D position{0, 0};  ///< Of a laser, the source or the head.
    Vektor2D velocity{0, 0};
    Vektor2D heading{1, 0};  ///< Length 1: along the velocity, or as it last was.
    int age = 0;             ///< Moves made.
    BulletKind kind{};
    Motion motion{};  ///< With what is left of its delay and duration.
    Laser laser{};
    std::uint64_t owner = 0;
    Tag tag = 0;
    float power = 0;  ///< What is left of its kind's.
    int bounces = 0;  ///< Made so far.
    int pierced = 0;  ///< Targets passed through so far.
    bool grazed = false;
};

/// What drawing a bullet needs.
struct BulletView {
    BulletId id{};
    const BulletKind* kind = nullptr;  ///< Equal kinds have one address. Valid until the next change.
    Vektor2D position{0, 0};
    /// Where to interpolate from: one velocity back, unless the bullet is new or frozen, or has just
    /// bounced or been teleported.
    Vektor2D previous{0, 0};
    Vektor2D velocity{0, 0};
    Vektor2D direction{1, 0};  ///< Its heading, of any length but 0.
    int age = 0;
    Faction faction{};
};

/// What drawing a laser needs. Valid during the visit.
struct LaserView {
    BulletId id{};
    const BulletKind* kind = nullptr;
    Laser laser{};
    /// Its middle line: a straight one's source and tip, or a curved one's nodes from head to tail.
    std::span<const Vektor2D> points{};
    std::span<const Vektor2D> previous_points{};  ///< The same points, a tick before.
    int age = 0;
    bool warning = false;  ///< Whether it is still harmless.
    Faction faction{};
};

/// Which projectiles a query, cancel or reflection takes: those that pass every test.
struct Selection {
    FactionSet factions = FactionSet::all();
    std::optional<Collider> region{};  ///< What their shapes must touch.
    std::optional<BulletId> id{};
    bool lasers = true;  ///< Whether lasers are taken as well as bullets.
};

}  // namespace shmup
