#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/collision/box_index.hpp>
#include <shmup/collision/contact.hpp>
#include <shmup/patterns/patterns.hpp>
#include <shmup/world/world.hpp>

namespace shmup::detail {

struct ActorAccess {
    static ActorRecord& record(Actor& actor) { return actor.record_; }
    static const ActorRecord& record(const Actor& actor) { return actor.record_; }
};

inline ActorRecord& record_of(Actor& actor) {
    return ActorAccess::record(actor);
}
inline const ActorRecord& record_of(const Actor& actor) {
    return ActorAccess::record(actor);
}

struct ExtraWeapon {
    ActorId owner{};
    Weapon weapon{};
    void fields(Fields& field) const { field("owner", owner)("weapon", weapon); }
};

struct ScriptedPlatform {
    PieceId piece{};
    Script moves{};
    Stride stride{};
    std::int64_t ticks_done = 0;
    void fields(Fields& field) const {
        field("piece", piece)("moves", moves)("stride", stride)("ticks_done", ticks_done);
    }
};

struct TargetTrail {
    ActorId id{};
    Trail trail{};
    void fields(Fields& field) const { field("id", id)("trail", trail); }
};

/// A touch that has been reported, and whose actors have not been apart since.
struct TouchingPair {
    ActorId attacker{};
    ActorId victim{};
    auto operator<=>(const TouchingPair&) const = default;
    void fields(Fields& field) const { field("attacker", attacker)("victim", victim); }
};

/// What an actor's script and mind add to this tick's move.
struct DesiredMove {
    Vektor2D move{0, 0};
    float turn = 0;
};

/// Two actors, by index, that meet in this tick. The normal points towards the first.
struct ActorContact {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    Contact contact{};
};

/// The indices of the actors that can be met, grouped by faction and in order within each.
struct FactionGroups {
    Scratch<std::uint32_t> indices;
    std::array<std::uint32_t, max_factions + 1> starts{};
    bool current = false;

    std::span<const std::uint32_t> of(Faction faction) const {
        return {indices.data() + starts[faction.index()], indices.data() + starts[faction.index() + 1]};
    }
};

/// Memory that means nothing between two steps.
struct WorldWorkspace {
    explicit WorldWorkspace(std::size_t actors);

    Scratch<DesiredMove> desired_moves;  ///< By actor, as are the next two.
    Scratch<Target> targets;
    Scratch<Rect> swept_bounds;  ///< All that each may touch on its way.
    FactionGroups groups;
    BoxIndex index;  ///< Left empty, so that it costs a copy nothing.
    Scratch<std::uint32_t> sliders, neighbours;
    Scratch<Collider> neighbour_bodies;
    Scratch<ActorContact> contacts;
    Scratch<TouchingPair> touching;
    Pathfinder paths;
    const ScriptEvents* script_events = nullptr;
};

/// The events that the world makes itself, and the view of all. Copies start empty.
struct WorldEventLog {
    explicit WorldEventLog(std::size_t room);

    struct View : WorldEvents {
        View() = default;
        View(const View& /*other*/) : WorldEvents() {}  // NOLINT(bugprone-copy-constructor-init)
        View& operator=(const View& /*other*/) {  // NOLINT(bugprone-unhandled-self-assignment): reads nothing
            WorldEvents::operator=({});
            return *this;
        }
    } view;
    Scratch<ActorInfo> spawns;
    Scratch<Volley> volleys;
    Scratch<Bump> bumps;
    Scratch<ActorCondition> conditions;
    Scratch<Piece> broken_walls;
    Scratch<Touch> touches;
    Scratch<Wound> wounds;
    Scratch<Death> deaths;
    Scratch<Departure> departures;
};

struct WorldState {
    explicit WorldState(WorldOptions options);

    std::shared_ptr<const Catalogue> catalogue;
    Faction stage_faction;
    int entry_ticks;

    std::int64_t tick = 0;
    Playfield playfield;
    Random random;
    Terrain terrain;
    Projectiles projectiles;
    Patterns patterns;

    std::uint64_t actors_spawned = 0;
    BoundedVector<Actor> actors;         ///< By id, which is by age.
    BoundedVector<ActorId> ids;          ///< Theirs, side by side, to search.
    BoundedVector<ExtraWeapon> weapons;  ///< By owner, then slot.
    BoundedVector<ScriptedPlatform> platforms;
    BoundedVector<TargetTrail> trails;     ///< By id.
    BoundedVector<TouchingPair> touching;  ///< Sorted.

    std::optional<ScriptFault> last_fault;
    WorldWorkspace work;
    WorldEventLog log;

    Actor* find(ActorId id) {
        const ActorId* place = std::lower_bound(ids.begin(), ids.end(), id);
        if (place == ids.end() || *place != id) return nullptr;
        Actor& actor = actors[place - ids.begin()];
        return record_of(actor).removed ? nullptr : &actor;
    }
    std::uint32_t index_of(const Actor& actor) const {
        return static_cast<std::uint32_t>(&actor - actors.data());
    }
};

inline ActorInfo info_of(const Actor& actor) {
    return {actor.id(), actor.type, actor.faction, actor.position, actor.angle, actor.look, actor.tag};
}

}  // namespace shmup::detail
