#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include <shmup/base/id.hpp>
#include <shmup/base/name.hpp>
#include <shmup/collision/shape.hpp>
#include <shmup/projectiles/faction.hpp>

// Descriptions of what can be fired. All are plain data that needs no `Projectiles` to be written.

namespace shmup {

/// For counts of ticks, bounces and targets.
inline constexpr int unlimited = (std::numeric_limits<int>::max)();

/// The tint that leaves a sprite's colours as they are.
inline constexpr std::uint32_t no_tint = 0xFFFFFF;

/// What a projectile does when its centre reaches a side of the playfield, on its way out.
enum class AtEdge : std::uint8_t {
    leaves,    ///< It flies on, and ends once all of it is beyond the bounds.
    lives_on,  ///< It flies on, and is not culled beyond this side.
    bounces,   ///< A straight laser leaves instead.
    wraps,     ///< It jumps to the opposite side, and hits nothing between. A laser leaves instead.
};

/// What a projectile does at each side of the playfield. Each meeting, with any side, makes an `EdgeHit`.
struct BulletEdges {
    AtEdge left = AtEdge::leaves;
    AtEdge right = AtEdge::leaves;
    AtEdge bottom = AtEdge::leaves;
    AtEdge top = AtEdge::leaves;
    int times = unlimited;  ///< After this many meetings, it leaves by the next side that it meets.

    static constexpr BulletEdges all(AtEdge action, int times = unlimited) {
        return {action, action, action, action, times};
    }

    bool operator==(const BulletEdges&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// Makes a bullet a loose object, such as a grenade: it loses speed as it bounces off terrain, skids, and
/// comes to rest. Walls do not use up its `bounces`, and its hitbox does not turn.
struct BulletPhysics {
    float restitution = 0.5F;  ///< Bounciness: the share of its speed into a wall that it gets back, 0 to 1.
    /// For each unit by which a wall changes its speed into the wall, it loses this much speed along the
    /// wall. It stays put on a slope whose rise over run is no more than this. `Tile::grip` multiplies it.
    float friction = 0.25F;
    bool lands_on_one_way = true;  ///< Whether one-way platforms stop it as it comes down.

    bool operator==(const BulletPhysics&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// What many bullets have in common. Equal kinds are stored once.
struct BulletKind {
    Shape shape = Circle{3};  ///< Its hitbox, which turns with its heading. A laser does not use it.
    float damage = 1;
    Name look{};
    int bounces = 0;      ///< How often it bounces off terrain. The next wall ends it.
    int pierces = 0;      ///< How many targets it hits and passes through. The next one ends it.
    int lifetime = 3600;  ///< In moves, a laser's warning included.
    float power = 0;      ///< Above 0, the bullet is a target too, and can be shot down. Not for lasers.
    bool ignores_terrain = false;
    std::optional<BulletEdges> edges{};  ///< Without them it leaves by every side, and makes no `EdgeHit`.
    std::optional<BulletPhysics> physics{};  ///< Not for lasers.

    bool operator==(const BulletKind&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// How a projectile steers itself, before each move: it turns, homes, accelerates, then falls.
struct Motion {
    float acceleration = 0;  ///< Along its heading, in units a tick each tick. It never reverses.
    float min_speed = 0;
    float max_speed = std::numeric_limits<float>::infinity();
    float turn = 0;  ///< Degrees a tick.
    Vektor2D gravity{0, 0};
    /// The most degrees a tick that it turns towards the nearest living target that its faction does not
    /// ignore. With 180 it heads straight there.
    float homing = 0;
    float homing_range = std::numeric_limits<float>::infinity();
    int delay = 0;             ///< Moves before it starts to steer.
    int duration = unlimited;  ///< Moves for which it then steers.
    /// If set, it slows for as long as its turn would be too wide, so that it never circles its target.
    bool homing_slows = false;

    bool operator==(const Motion&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// Carries a projectile round a centre, in place of its speed and its `Motion`. It starts from where it is,
/// or outwards along its heading if that is the centre. It is released, with the velocity of its last move,
/// when the duration is over, its target dies or goes, or anything else changes its velocity or makes it
/// jump.
struct BulletOrbit {
    float turn = 0;          ///< Degrees a tick round the centre.
    float radial_speed = 0;  ///< Units a tick by which its distance from the centre goes towards `radius`.
    float radius = std::numeric_limits<float>::infinity();
    int duration = unlimited;  ///< In moves.
    /// If set, the centre is its owner, and a shot starts from the owner's position.
    bool attached = false;
    std::uint64_t target = 0;  ///< Otherwise, unless this is 0, the centre is the target with this key.
    /// Otherwise the centre is this point, or else where the projectile is when it gets the orbit.
    std::optional<Vektor2D> centre{};

    bool operator==(const BulletOrbit&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

enum class LaserType : std::uint8_t {
    none,      ///< A bullet.
    straight,  ///< A beam from its position along its heading, cut short by terrain.
    curved,    ///< The trail of a head that flies as a bullet does.
};

inline constexpr int max_trail_ticks = 120;

/// A laser passes through its targets, and only its lifetime, the bounds or a wall end it.
struct Laser {
    LaserType type = LaserType::none;
    float length = 1000;    ///< Of a straight laser.
    float width = 8;        ///< Of its hitbox.
    int warning_ticks = 0;  ///< For this many ticks at first, it is shown but harmless.
    int trail_ticks = 30;   ///< A curved laser's length, in moves of its head: 1 to `max_trail_ticks`.
    int hit_interval = 1;   ///< Ticks from one hit to the next on a target that stays in it.
    /// If set, a straight laser moves and turns with the target whose key is its owner, and ends when that
    /// dies or goes. Outside a world, its offset on that target is worked out from the `position` and `angle`
    /// that the target has in the laser's first step.
    bool attached = false;
    bool stops_at_target = false;  ///< If set, a straight laser reaches only as far as the first target.

    bool operator==(const Laser&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// One bullet or laser, as it is fired: `{.speed = 4, .kind = {.damage = 10, .bounces = 1}}`.
struct Shot {
    float speed = 0;
    float angle = 0;  ///< Added to the shooter's.
    BulletKind kind{};
    Motion motion{};
    Laser laser{};
    Tag tag = 0;
    std::uint32_t tint = no_tint;  ///< 0xRRGGBB, which multiplies the colours that it is drawn in.
    float scale = 1;               ///< Multiplies the size that it is drawn at. Its hitbox stays as it is.
    /// For this many more steps it stays new, and fades in: it does not move, steer, age, hit or get hit.
    int spawn_delay = 0;
    std::optional<BulletOrbit> orbit{};

    bool operator==(const Shot&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// Who fires, and from where.
struct Shooter {
    Faction faction{};
    Vektor2D position{0, 0};
    float angle = 0;
    /// The shooter's key as a target, or 0. Events carry it, and a shot spares its owner until it bounces.
    std::uint64_t owner = 0;
    /// If the shooter is an arm that may reach through a wall, the position of its body. `fire` then starts
    /// every shot on the body's side of the wall.
    std::optional<Vektor2D> base{};
};

/// A gun and its cooldown. `Projectiles::fire` pulls its trigger.
struct Weapon {
    int cooldown = 10;      ///< In ticks. With the trigger held, 10 fires on ticks 1, 11 and 21.
    Vektor2D muzzle{0, 0};  ///< From the shooter, and turned by its angle.
    Shot shot{};
    int count = 1;           ///< Shots at once, in a fan centred on the shot's angle.
    float spread = 0;        ///< Degrees between neighbours in the fan: 360 / count makes a ring.
    int ticks_to_ready = 0;  ///< What is left of the cooldown.

    bool ready() const { return ticks_to_ready <= 0; }
    /// Call it once a tick.
    void step() {
        if (!ready()) --ticks_to_ready;
    }

    bool operator==(const Weapon&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

}  // namespace shmup
