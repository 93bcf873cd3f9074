#pragma once

#include <array>
#include <span>

#include <shmup/base/scratch.hpp>
#include <shmup/world/world.hpp>

#include "collision/internal.hpp"
#include "world/actor_index.hpp"
#include "world/actor_set.hpp"
#include "world/box_tree.hpp"
#include "world/crowd/crowd.hpp"

// What the stages of a tick hand to each other. None of it is state, and actors are named by their indices.

namespace shmup::detail {

/// Some neighbouring elements of an array that may move as it grows.
struct ArraySlice {
    std::uint32_t first = 0, count = 0;

    static ArraySlice between(std::size_t first, std::size_t end) {
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end - first)};
    }
    template <class Array>
    auto in(Array& array) const {
        return std::span(array.data() + first, count);
    }
};

/// How one actor moves in this tick.
struct ActorMotion {
    /// What its scripts and mind ask for. `move_actors` adds its own velocity and spin.
    Vektor2D move{0, 0};
    Vektor2D push{0, 0};  ///< From knockback and the crowd.
    float turn = 0;
    float orbit = 0;             ///< Degrees by which its mount's offset has turned.
    bool newly_mounted = false;  ///< It was put on its parent since the last step.
    bool flipped = false;        ///< It was mirrored, or a part that carries it was.
    Vektor2D unconfined_move{0,
                             0};  ///< A sliding actor's whole move, before the playfield's edge cut it short.
    bool turn_decided = false;    ///< A sliding actor's turn has been made or refused.
    Vektor2D put_out{0, 0};       ///< How far its move will first put it out of a wall that it turned into.
    bool path_pending = false;    ///< It is simple and has turned, and its path is traced only if needed.
    ArraySlice corners{};         ///< Of `WorldWorkspace::corners`.
    ArraySlice poses{};           ///< Of `WorldWorkspace::poses`.
};

/// Two actors that touch in this tick. The normal points towards the first.
struct ActorContact {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    Contact contact{};
};

inline ActorContact older_first(const ActorContact& pair) {
    if (pair.first < pair.second) return pair;
    return {pair.second, pair.first, {pair.contact.time, pair.contact.point, -pair.contact.normal}};
}

struct PileMember {
    std::uint32_t index = 0;
    std::uint32_t resolved_below = 0;  ///< Its pairs with the other side's lower indices have been resolved.
};

/// Actors of two sides that each overlap too many of the other side for their pairs to be listed.
struct Pile {
    ArraySlice firsts{}, seconds{};  ///< Of `WorldWorkspace::piled`, oldest first.
    bool damaging = false;           ///< Whether they meet by their hurt shapes.
    bool one_faction = false;        ///< If so, a pair counts only when its first is the older.
};

/// A touch that has been reported, and whose actors have not been apart since.
struct TouchingPair {
    ActorId attacker{};
    ActorId victim{};
    int ticks = 0;  ///< Since the touch. They are counted only while the attacker has a `contact_interval`.

    bool operator==(const TouchingPair& other) const {
        return attacker == other.attacker && victim == other.victim;
    }
    bool operator<(const TouchingPair& other) const {
        return attacker != other.attacker ? attacker < other.attacker : victim < other.victim;
    }
    void fields(StateFields& field) { field("attacker", attacker)("victim", victim)("ticks", ticks, 0); }
};

/// An actor inside a sensor. Both are as the last step saw them, for the leave of one that is removed.
struct SensorVisit {
    ActorInfo sensor{};
    ActorInfo visitor{};
    bool ended = false;  ///< One of them has been teleported since.
    void fields(StateFields& field) { field("sensor", sensor)("visitor", visitor)("ended", ended); }
};

/// The order of sensors' events that have the same time.
enum class SensorStage : std::uint8_t { leave_earlier_visit, enter, leave };

struct Sensing {
    SensorEvent event{};
    SensorStage stage = SensorStage::enter;
};

/// The living, hittable actors, grouped by faction and oldest first within each.
struct FactionGroups {
    Scratch<std::uint32_t> indices;
    std::array<std::uint32_t, max_factions + 1> starts{};
    FactionSet present{};
    bool current = false;  ///< Cleared when actors have come or gone.

    // For choosing targets, before the actors move. A faction's tree is built when it pays.
    BoxTrees trees{};
    std::array<std::optional<BoxTrees::Root>, max_factions> roots{};
    int searches = 0;  ///< Of large factions that had no tree.
    Scratch<Rect> occluders{8};

    std::span<const std::uint32_t> of(Faction faction) const {
        return {indices.data() + starts[faction.index()], indices.data() + starts[faction.index() + 1]};
    }
};

/// Each array starts with this much room, so that an ordinary tick allocates nothing even the first time.
inline constexpr std::size_t initial_room = 64;

/// What the broad phases need of every actor, by index, as in `TargetColumns`. A radius covers its body too.
struct ActorColumns {
    explicit ActorColumns(std::size_t actors)
        : radii(actors), factions(actors), starts(actors), moves(actors) {}

    // These are filled in as the tick begins.
    Scratch<float> radii;
    Scratch<std::uint8_t> factions;
    // These are filled in as the actors move.
    Scratch<Vektor2D> starts, moves;
};

/// What an actor's early move has overwritten: see drift.hpp.
struct DriftUndo {
    Vektor2D settled_position{0, 0};
    double settled_angle = 0;
    Faction settled_faction{};
    bool entered = false;
};

struct WorldWorkspace {
    explicit WorldWorkspace(std::size_t actors)
        : columns(actors),
          drift_undo(actors),
          unmoved(actors),
          minds(actors),
          armed(actors),
          parts(actors),
          sensors(actors),
          knocked_back(actors),
          with_clips(actors),
          special(actors),
          unsettled(actors),
          with_motion(actors),
          motions(actors),
          described(actors),
          targets(actors),
          swept_bounds(actors),
          groups{Scratch<std::uint32_t>(actors)},
          candidates(actors),
          sliders(actors) {}

    /// An actor's motion, to write to.
    ActorMotion& edit_motion(std::uint32_t index) {
        with_motion.insert(index);
        return motions[index];
    }

    ActorColumns columns;
    Scratch<DriftUndo> drift_undo;  ///< By index.

    // A stage visits only the actors in its set.
    ActorSet unmoved;  ///< Those that have not drifted, and so are left for `move_actors`.
    ActorSet minds;
    ActorSet armed;  ///< Those whose triggers are pulled, or whose weapons may be cooling down.
    ActorSet parts;
    ActorSet sensors;
    ActorSet knocked_back;
    ActorSet with_clips;
    /// All but the simple actors: those that are alive and `free`, are no part and have none, and needed no
    /// work when the tick began.
    ActorSet special;
    ActorSet unsettled;  ///< Those for which `end_tick` may have work.

    ActorSet with_motion;
    Scratch<ActorMotion> motions;  ///< By index. Those not in `with_motion` are at their defaults.
    ActorSet described;
    Scratch<Target> targets;     ///< By index. Those not in `described` are stale.
    Scratch<Rect> swept_bounds;  ///< By index, and only of the actors that a stage is pairing.
    bool any_lasers = false;     ///< As the actors move. An attached laser makes its owner's turn matter.
    Rect previous_playfield;     ///< From before this tick's scroll.

    FactionGroups groups;
    Scratch<std::uint32_t> candidates;  ///< Those of one faction that may touch another.
    BoxTrees trees;                     ///< Of swept bounds.
    Scratch<std::uint32_t> sliders;
    Scratch<std::uint32_t> neighbours{2 * initial_room};
    Scratch<Collider> neighbour_bodies{initial_room};
    Scratch<PathCorner> corners{initial_room};
    Scratch<TimedPose> poses{4 * initial_room};
    Scratch<ActorContact> contacts{initial_room};
    Scratch<Pile> piles;
    Scratch<PileMember> piled;
    Scratch<TouchingPair> touching{initial_room};  ///< What `WorldState::touching` will be after this tick.

    FactionSet crowd_factions;  ///< Those that push or are pushed.
    Crowd crowd;
    FactionSet sensed_factions;
    Scratch<std::uint32_t> sensing;  ///< The sensors of one faction.
    Scratch<SensorVisit> visits;     ///< What `WorldState::visits` will be, unless actors are removed.
    ActorSet continued_visits{0};    ///< By place in `WorldState::visits`.
    Scratch<Sensing> sensings;
    Scratch<TimedPose> reversed_poses;

    ActorIndex query_index;
    Pathfinder paths;
    const ScriptEvents* script_events = nullptr;
};

/// The events that the world makes itself, and the view of all. Copies start empty.
struct WorldEventLog {
    struct View : WorldEvents {
        View() = default;
        View(const View& /*other*/) : WorldEvents() {}  // NOLINT(bugprone-copy-constructor-init)
        View& operator=(const View& /*other*/) {  // NOLINT(bugprone-unhandled-self-assignment): reads nothing
            WorldEvents::operator=({});
            return *this;
        }
    } view;
    Scratch<ActorInfo> spawns{initial_room};
    Scratch<Volley> volleys{initial_room};
    Scratch<Bump> bumps{initial_room};
    Scratch<ActorCondition> conditions{initial_room};
    Scratch<Piece> broken_walls{initial_room};
    Scratch<Touch> touches{initial_room};
    Scratch<Wound> wounds{initial_room};
    Scratch<Death> deaths{initial_room};
    Scratch<Departure> departures{initial_room};
    Scratch<SensorEvent> sensors;
    Scratch<SpriteClipEnd> clip_ends;
};

}  // namespace shmup::detail
