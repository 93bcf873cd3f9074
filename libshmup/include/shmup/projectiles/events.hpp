#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <shmup/base/function_ref.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/projectiles/bullet.hpp>

namespace shmup {

/// The projectile that an event is about, as it was at that moment: it may be gone by now.
struct BulletInfo {
    BulletId id{};
    Faction faction{};
    Name look{};
    Vektor2D position{0, 0};
    Vektor2D velocity{0, 0};
    std::uint64_t owner = 0;
    Tag tag = 0;
    std::uint32_t tint = no_tint;
};

/// The target that an event is about.
struct TargetInfo {
    std::uint64_t key = 0;
    Tag tag = 0;
    Faction faction{};
    std::size_t index = 0;  ///< Its place in `Surroundings::targets`.
    /// Set when the target is a bullet that can be shot down. The key and index then mean nothing.
    BulletId bullet{};
};

/// What a hit does to the bullet. A laser always passes.
enum class Fate : std::uint8_t {
    spent,
    passes,     ///< Flies on, and hits this target again only after a full tick apart from it.
    reflected,  ///< Bounces off, and takes the target's faction, with the target as its owner.
};

struct Hit {
    BulletInfo bullet{};
    TargetInfo target{};
    float time = 0;  ///< The share of the tick gone by, 0 to 1.
    Vektor2D point{0, 0};
    Vektor2D normal{0, 0};  ///< Length 1, out of the target.
    Response response = Response::damage;
    float damage = 0;  ///< 0 for a report.
    Fate fate = Fate::spent;
    bool killed = false;  ///< Whether this hit took the target's power to 0 or below. Set after the rule.
};

/// Sees each hit before it happens, in order. It may change `damage` and `fate`, and any target's power or
/// invulnerability; or return false to refuse the hit, and the bullet flies on as if nothing were there.
/// It may read the `Projectiles`, whose bullets are then at the ends of their moves, but not change it.
using HitRule = FunctionRef<bool(Hit&)>;

/// A near miss: a projectile that could damage a target has met the target's graze shape. A projectile grazes
/// only once.
struct Graze {
    BulletInfo bullet{};
    TargetInfo target{};
    float time = 0;
    Vektor2D point{0, 0};
};

/// A bullet or a curved laser has met terrain. A straight laser whose tip rests on terrain makes one of these
/// every `hit_interval` ticks.
struct WallHit {
    BulletInfo bullet{};  ///< Its velocity is from before the bounce.
    PieceId piece{};      ///< To break it: `terrain.damage(hit.piece, hit.damage)`.
    Tag piece_tag = 0;
    float time = 0;
    Vektor2D point{0, 0};
    Vektor2D normal{0, 0};  ///< Length 1, out of the wall.
    float damage = 0;       ///< The kind's damage, or 0 during a laser's warning.
    bool bounced = false;   ///< If not, it stopped here.
};

/// The centre of a projectile whose kind has `edges` has reached a side of the playfield, on its way out.
struct EdgeHit {
    BulletInfo bullet{};  ///< Its position and velocity are from before a bounce or a wrap.
    float time = 0;
    Vektor2D normal{0, 0};  ///< Length 1, into the playfield: {1, 0} for the left side.
    AtEdge action = AtEdge::leaves;
};

enum class EndCause : std::uint8_t {
    hit,
    wall,
    shot_down,
    left,        ///< It has left the bounds.
    expired,     ///< Its lifetime is over.
    owner_gone,  ///< It was a laser attached to a target that has died or gone.
    vanished,    ///< Its script has ended it.
};

struct BulletEnd {
    BulletInfo bullet{};
    EndCause cause = EndCause::hit;
};

/// What a step did. Valid until the next step or assignment, and safe to read while spawning.
struct ProjectileEvents {
    std::span<const Hit> hits{};  ///< By time, bullet id, then target; so are grazes, walls and edges.
    std::span<const Graze> grazes{};
    std::span<const WallHit> walls{};
    /// One event for each projectile that the step ended. First come those that their scripts ended just
    /// before it, and the lasers that lost their owners. Then come those ended by a contact, in order of
    /// time, those that left, and last those that expired. What the game itself removes or cancels is not
    /// here.
    std::span<const BulletEnd> bullet_ends{};
    std::span<const EdgeHit> edges{};
};

}  // namespace shmup
