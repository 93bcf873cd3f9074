// One tick as the judge understands it: the world before and after, the events, and from those the path that
// every wall, actor and projectile took. The invariants read nothing else.
//
// Not every path can be told from outside. A slide round several corners, for one, reports only its first.
// Such a path has a `doubt`: the thing was within that distance of where the judge puts it. A contact must
// then be reported only if it is deeper than the doubt, and may be reported only if it is nearer.
#pragma once

#include <deque>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <shmup/world.hpp>

#include "geometry.hpp"
#include "snapshot.hpp"

namespace shmup::test {

/// A time, as a share of the tick, that does not come.
inline constexpr double never = 2;
/// Two times that differ by less are taken to be in either order.
inline constexpr double instant = 1e-4;

struct Pose {
    Vec position{0, 0};
    double angle = 0;
    double doubt = 0;
};

/// A solid piece of terrain, or a one-way one.
struct Wall {
    PieceId id{};
    Convex start{};
    Vec move{0, 0};
    Bounds bounds{};  ///< Of its whole move.
    bool sloped = false;

    bool moves() const { return move != Vec(0, 0); }
    Convex at(double time) const { return moved(start, time * move); }
};

/// An actor that was there during the tick, though it may have been born or have ended in it.
struct ActorTrack {
    ActorId id{};
    const ActorSpec* spec = nullptr;  ///< As the tick began; from the catalogue for one that was born in it.
    const Actor* before = nullptr;    ///< Null if a script spawned it in this tick.
    const Actor* after = nullptr;     ///< Null if it ended in this tick.
    ActorId parent_id{};
    const ActorTrack* parent = nullptr;
    const ActorTrack* root = nullptr;  ///< Itself, if it is no part.
    Faction faction{};
    bool frozen = false;
    bool mirrored = false;  ///< At the end of the tick.
    bool flipped = false;   ///< It changed sides, which is a jump.

    Pose start{}, end{};
    /// The move that it asked for, if that can be told: a mind's share of it is private, and a crowd's is in
    /// doubt.
    std::optional<Vec> desired_move{};
    std::optional<Vec> own_move{};  ///< The same without the crowd's push, for one that is not confined.
    /// It is platforming, and may have been moved sideways after its own step: by a push, or the playfield's
    /// edge.
    bool shoved = false;
    double reach = 0;  ///< No way that it can have taken is longer.
    /// For a root: it goes straight from `start` to `corner`, and from there to `end`.
    Vec corner{0, 0};
    double corner_time = 0;
    /// For a part: the degrees by which the arm from its parent swings, and what is added to that arm
    /// meanwhile.
    double swing = 0;
    Vec drift{0, 0};
    double turn = 0;  ///< Degrees, up to `end.angle`.
    bool turn_in_doubt = false;
    double doubt = 0;

    double speed = 0;  ///< Its centre is never faster, nor does its doubt change faster.
    Bounds bounds{};   ///< Of all its shapes, all through the tick.
    bool on_arc = false;

    /// From the ledger of power. A negative time is before the tick.
    double dead_from = never, invulnerable_from = never;

    Pose at(double time) const;
    /// The top speed of any point of that shape of its.
    double speed_of(const Shape& shape) const;
    const Shape& hurt_shape() const { return spec->hurt_shape ? *spec->hurt_shape : spec->shape; }
    /// Whether it is no part, and moves in that way.
    bool moves_by(Movement movement) const { return !parent && spec->movement == movement; }
};

/// A projectile that was there as the tick began, and did not sit it out.
struct ProjectileTrack {
    /// A straight stretch of its flight, or of the flight of a laser's head or source.
    struct Leg {
        double from_time = 0, to_time = 1;
        Vec from{0, 0}, to{0, 0};
        Vec velocity{0, 0};
        double angle = 0;
        double doubt = 0;   ///< How far `to` is from where the velocity leads.
        bool turns = true;  ///< Whether no bounce has come before it.
    };

    const Projectile* before = nullptr;
    const Projectile* after = nullptr;  ///< Null if it ended in this tick.
    const BulletEnd* end = nullptr;
    bool frozen = false;
    bool harmless = false;  ///< A laser that is still warning.
    /// False for a straight laser whose turn cannot be told. No event gives the heading of one that ends.
    bool known = true;

    std::vector<Leg> legs{};
    double flies_until = never;   ///< When it was spent, reflected, shot down or stopped by a wall.
    double first_bounce = never;  ///< Off a wall.
    /// A leg that took no time began in a wall, so no two places show how far it was put out of that.
    bool put_out_unseen = false;
    /// It jumped with the centre of its orbit, and where to was worked back from its move. That hides a push
    /// by a wall.
    bool start_guessed = false;
    /// It has physics, and comes near a piece, which may bear or push it with no event.
    bool by_piece = false;

    /// The degrees by which it turns. A bullet does so only until it bounces.
    double turn = 0;
    bool turn_in_doubt = false;
    /// For a straight laser: its angle at the end, and the actor that it is attached to.
    double end_angle = 0;
    const ActorTrack* carrier = nullptr;
    Vec muzzle{0, 0};  ///< From the carrier, along its axes.

    double speed = 0;  ///< Of the bullet, the head or the source.
    Bounds bounds{};   ///< Of all of it, all through the tick.

    BulletId id() const { return before->id; }
    bool is(LaserType type) const { return before->laser.type == type; }
    bool has_physics() const { return is(LaserType::none) && before->kind.physics; }
    /// Of the bullet, the head or the source.
    Pose at(double time) const;
};

struct Fault {
    std::string_view kind{};
    std::string details{};
};

/// What the tick before leaves to explain this one.
struct EarlierTick {
    std::set<BulletId> off_orbit{};  ///< A wall put them off their orbits, and they make that up.
    std::set<ActorId> crushed{};
    /// Each may have slowed to home in its last move, "and then regains its speed", even with a new motion.
    std::set<BulletId> slowed{};
};

struct Tick {
    const Snapshot& last;  ///< As the step before left the world; `before` has the game's changes too.
    const Snapshot& before;
    const Snapshot& after;
    const EarlierTick& earlier;
    const GameChanges& changes;
    const RuleCalls& rule_calls;
    const WorldEvents& events;
    const ScriptEvents& script_events;
    const Catalogue& catalogue;
    int entry_ticks = 0;

    /// How far a position may be out through rounding: see `rounding_near`.
    double tolerance = 0;
    std::vector<Wall> walls{};
    std::vector<Wall> platforms{};    ///< The one-way pieces.
    std::deque<ActorTrack> actors{};  ///< In order of id, as the projectiles are.
    std::vector<ProjectileTrack> projectiles{};
    std::vector<Fault> faults{};

    const ActorTrack* find(ActorId id) const;
    const ProjectileTrack* find(BulletId id) const;
    const Wall* wall_or_platform(PieceId id) const;
    bool moving_wall_in(const Bounds& region) const;
    /// How far a place is within the side of the playfield that has that inward normal, at that time.
    double depth_within_side(Vektor2D normal, Vec place, double time) const;
    /// The wall that a convex is deepest in, or nearest to within `range`, at that time; and the gap.
    std::pair<const Wall*, double> nearest_wall(const Convex& convex, double time, double range = 0) const;

    /// Notes the `fault_of` these.
    template <class... Details>
    void fail(std::string_view kind, const Details&... details);
};

/// docs/terrain.md counts an overlap of up to 2^-20 of the coordinates' size as touching. This adds a
/// fiftieth of a unit, for the float arithmetic of fast moves and of angles.
double rounding_near(Vec place);

/// The library follows an arc by chords of 2 degrees, which lie within a hundredth of the tick's move from
/// it.
inline double arc_tolerance(double speed) {
    return 0.01 * speed;
}

/// What walls stop: a bullet's shape, a curved laser's head, or a straight laser's source.
Shape shape_for_walls(const Projectile& projectile);
/// What they say of the side with that inward normal.
AtEdge rule_of_side(const BulletEdges& edges, Vektor2D normal);
/// Its velocity after a bounce off a side: mirrored, as seen from the playfield.
Vec velocity_after_bounce(const Tick& tick, const EdgeHit& hit);
inline bool turns_back(AtEdge action) {
    return action == AtEdge::bounces || action == AtEdge::wraps;
}
/// Whether its top or its underside is not level.
bool is_sloped(const Piece& piece);
/// The most that its mind can add to an actor's move.
double mind_speed_of(const ActorTrack& actor);
/// Where a mount puts a part while its parent has that pose.
Pose on_mount(const ActorTrack& parent, const Pose& pose, const Mount& mount);
bool is_by_a_ladder(const Tick& tick, const ActorTrack& actor);
bool is_crushed(const Tick& tick, const ActorTrack& actor);
EarlierTick left_for_next(const Tick& tick);

/// These fill in the tick's walls, actors and projectiles, and must be called in this order.
void trace_walls(Tick& tick);
void trace_actors(Tick& tick);
void trace_projectiles(Tick& tick);

/// For a fault's details.
struct WallsNear {
    const Tick& tick;
    Vec place;
};

void describe(std::ostream& out, const WallsNear& near);
void describe(std::ostream& out, Vec vector);
void describe(std::ostream& out, Vektor2D vector);
void describe(std::ostream& out, const Shape& shape);
void describe(std::ostream& out, const Wall& wall);
void describe(std::ostream& out, const ActorTrack& actor);
void describe(std::ostream& out, const ProjectileTrack& projectile);
template <class Subject>
void describe(std::ostream& out, const Id<Subject>& id) {
    out << id.bits();
}
template <class Value>
void describe(std::ostream& out, const Value& value) {
    out << value;
}

/// The details are printed with spaces between them.
template <class... Details>
Fault fault_of(std::string_view kind, const Details&... details) {
    std::ostringstream text;
    text.precision(9);
    ((describe(text << ' ', details)), ...);
    return {kind, text.str()};
}

template <class... Details>
void Tick::fail(std::string_view kind, const Details&... details) {
    faults.push_back(fault_of(kind, details...));
}

}  // namespace shmup::test
