#pragma once

#include <algorithm>
#include <memory>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/patterns/patterns.hpp>
#include <shmup/world/world.hpp>

#include "base/internal.hpp"
#include "world/actor_pool.hpp"
#include "world/workspace.hpp"

namespace shmup::detail {

/// A weapon in slot 1 or above.
struct ExtraWeapon {
    ActorId owner{};
    Weapon weapon{};
    void fields(StateFields& field) { field("owner", owner)("weapon", weapon); }
};

/// A piece of the terrain that a move string drives.
struct ScriptedPlatform {
    PieceId piece{};
    /// Its serial number, which the piece holds too. A piece of another terrain may have the same id, but not
    /// this.
    std::uint64_t driver = 0;
    Script moves{};
    Stride stride{};
    std::int64_t ticks_done = 0;
    void fields(StateFields& field) {
        field("piece", piece)("driver", driver)("moves", moves)("stride", stride)("ticks_done", ticks_done);
    }
};

inline bool drives_its_piece(const Terrain& terrain, const ScriptedPlatform& platform) {
    return PieceDrivers::of(terrain, platform.piece) == platform.driver;
}

/// The latest positions of an actor that a mind has gone for.
struct TargetTrail {
    ActorId id{};
    Trail trail{};
    void fields(StateFields& field) { field("id", id)("trail", trail); }
};

/// A wound from `World::damage`, which the next step reports.
struct PendingWound : Wound {
    void fields(StateFields& field);
};

/// All that a copy of a `World` takes with it, and the working memory of its step.
struct WorldState : ActorRemovals {
    explicit WorldState(WorldOptions options);

    std::shared_ptr<const Catalogue> catalogue;
    std::uint64_t catalogue_hash;
    Faction stage_faction;
    int entry_ticks;

    std::int64_t tick = 0;
    Playfield playfield;
    Random random;
    Terrain terrain;
    Projectiles projectiles;
    Patterns patterns;

    std::uint64_t actors_spawned = 0;
    ActorPool actors;
    BoundedVector<ExtraWeapon> weapons;  ///< Sorted by owner, then slot.
    std::uint64_t platforms_spawned = 0;
    BoundedVector<ScriptedPlatform> platforms;
    GrowingVector<TargetTrail> trails{
        initial_room};                     ///< In no order: each actor's record has the place of its own.
    BoundedVector<TouchingPair> touching;  ///< Sorted.
    GrowingVector<PendingWound> pending_wounds{initial_room};
    GrowingVector<SensorVisit> visits;  ///< Sorted by sensor, then visitor.
    std::int64_t level_changes = 0;
    /// A removed actor keeps its place and its weapons' until the next step, but a save leaves it out. So a
    /// loaded world holds as many places empty, and refuses the same spawns.
    std::size_t held_actor_places = 0, held_weapon_places = 0;
    /// A part that was removed with a new parent keeps its scripts until the next step too, and a save holds
    /// those without the part. So a loaded world must look for them.
    bool just_loaded = false;

    std::optional<ScriptFault> last_fault;
    WorldWorkspace work;
    WorldEventLog log;

    bool is_removed(const Actor& actor) const {
        return record_of(actor).removed ||
               (removed_by_game && actor.mount.parent && has_removed_ancestor(*this, actor));
    }
    Actor* find(ActorId id) {
        const std::uint32_t index = id ? actors.search(id) : actors.size();
        return index < actors.size() && !is_removed(actors[index]) ? &actors[index] : nullptr;
    }
    std::uint32_t index_of(const Actor& actor) const { return actors.index_of(actor); }
    std::size_t room_for_actors() const {
        return actors.capacity() - std::min(actors.capacity(), actors.size() + held_actor_places);
    }
    std::size_t room_for_weapons() const {
        return weapons.capacity() - std::min(weapons.capacity(), weapons.size() + held_weapon_places);
    }

    void fields(StateFields& field);
};

/// What `WorldState::fields` does for a saved game.
void list_saved_world(WorldState& world, StateFields& field);

inline Playfield after_scroll(Playfield playfield) {
    if (is_finite(playfield.scroll)) playfield.centre += playfield.scroll;
    return playfield;
}

inline ActorInfo info_of(const Actor& actor) {
    return {actor.id(), actor.type, actor.faction, actor.position, actor.angle, actor.look, actor.tag};
}

}  // namespace shmup::detail
