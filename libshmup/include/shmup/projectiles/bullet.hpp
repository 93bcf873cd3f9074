#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <shmup/projectiles/shot.hpp>

// The types that name, read and select projectiles in flight. A laser has a BulletId too.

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
    std::uint32_t tint = no_tint;  ///< These three are as in a `Shot`.
    float scale = 1;
    int spawn_delay = 0;
};

struct VelocityChange {
    BulletId bullet{};
    Vektor2D velocity{0, 0};
    /// The velocity that the caller took the bullet to have, or zero. If a bounce or the like has altered the
    /// velocity since, the change is applied relative to the new one: the bullet turns by the same angle, and
    /// keeps its own speed if the change was only a turn.
    Vektor2D from{0, 0};
};

/// A copy of the whole state of one bullet or laser.
struct Bullet {
    BulletId id{};
    Faction faction{};
    Vektor2D position{0, 0};  ///< A straight laser's source, or a curved laser's head.
    Vektor2D velocity{0, 0};
    Vektor2D heading{1, 0};  ///< Length 1, along the velocity. At rest, it keeps the last one.
    int age = 0;             ///< The moves that it has made.
    BulletKind kind{};
    Motion motion{};  ///< With what is left of its delay and duration.
    Laser laser{};
    std::uint64_t owner = 0;
    Tag tag = 0;
    float power = 0;  ///< What is left of its kind's power.
    int bounces = 0;  ///< Bounces made so far.
    int pierced = 0;  ///< Targets passed through so far.
    bool grazed = false;
    std::uint32_t tint = no_tint;
    float scale = 1;
    int spawn_delay = 0;  ///< What is left of it.
    int edge_hits = 0;    ///< Its meetings with the playfield's sides so far, if its kind has `edges`.
    /// With what is left of its duration. Its `target`, or else its `centre`, says what it circles.
    std::optional<BulletOrbit> orbit{};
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
    Vektor2D direction{1, 0};  ///< Along its heading. Its length is not 0, but need not be 1.
    int age = 0;
    Faction faction{};
    std::uint64_t owner = 0;
    Tag tag = 0;
    std::uint32_t tint = no_tint;
    float scale = 1;
    float opacity = 1;  ///< Rises from 0 to 1 through its spawn delay.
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
    std::uint64_t owner = 0;
    Tag tag = 0;
    std::uint32_t tint = no_tint;
    float scale = 1;
    float opacity = 1;  ///< Rises from 0 to 1 through its spawn delay.
};

/// Which projectiles a query, cancel or reflection takes: those that pass every test.
struct Selection {
    FactionSet factions = FactionSet::all();
    std::optional<Collider> region{};  ///< What their shapes must touch.
    std::optional<BulletId> id{};
    bool lasers = true;  ///< Whether lasers are taken as well as bullets.
    std::optional<Name> look{};
    std::optional<BulletKind> kind{};  ///< Equal in every field.
    std::optional<Tag> tag{};
    std::optional<std::uint64_t> owner{};
    std::optional<std::uint32_t> tint{};
};

}  // namespace shmup
