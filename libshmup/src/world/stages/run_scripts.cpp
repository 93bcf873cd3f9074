// Runs the scripts, and carries out their commands. An actor's key is its id, and the stage's is 0.

#include "base/internal.hpp"
#include "patterns/internal.hpp"
#include "script/internal.hpp"
#include "world/actors/drift.hpp"
#include "world/actors/lifecycle.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/scripts.hpp"
#include "world/actors/targeting.hpp"
#include "world/actors/weapons.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

/// Finds actors by key. Scripts mostly run in the order of their actors, so it tries the next actor before it
/// searches.
class ActorCursor {
public:
    explicit ActorCursor(const ActorPool& actors) : actors_(actors) {}

    /// The index of the actor with that key, or the number of actors.
    std::uint32_t search(std::uint64_t key) {
        const bool guessed = next_ < actors_.size() && actors_.ids()[next_] == key;
        const std::uint32_t index = guessed ? next_ : actors_.search(ActorId(key));
        if (index < actors_.size()) next_ = index + 1;
        return index;
    }

    /// Starts to fetch what a script will soon ask of an actor.
    void prefetch_emitter() const {
        if (next_ + actors_fetched_ahead >= actors_.size()) return;
        const Actor& actor = actors_[next_ + actors_fetched_ahead];
        prefetch(&record_of(actor).removed);
        prefetch(&actor.position);
        prefetch(&actor.stride);
        prefetch(&actor.mount);
        prefetch(&record_of(actor).exact_angle);
    }

private:
    const ActorPool& actors_;
    std::uint32_t next_ = 0;
};

std::optional<Emitter> emitter_for(WorldState& world, ActorCursor& cursor, std::uint64_t key) {
    // Filled in place: copying a struct that has just been written in pieces stalls the processor.
    std::optional<Emitter> emitter(std::in_place);
    if (key == 0) {
        emitter->faction = world.stage_faction;
        emitter->position = world.playfield.centre;
    } else if (const std::uint32_t index = cursor.search(key);
               index < world.actors.size() && is_alive(world, world.actors[index])) {
        const Actor* actor = &world.actors[index];
        cursor.prefetch_emitter();
        take_back_drift(world, index);
        const Pose pose = pose_of(world, *actor);
        emitter->faction = actor->faction;
        emitter->position = pose.position;
        emitter->angle = static_cast<float>(pose.angle);
        emitter->angle_remainder = static_cast<float>(pose.angle - emitter->angle);
        emitter->power = actor->power;
        emitter->stride = actor->stride;
        emitter->shot = &actor->weapon.shot;
        if (!world.terrain.empty()) emitter->base = base_of(world, *actor);
    } else {
        emitter.reset();
    }
    return emitter;
}

std::optional<FaultCause> spawn_for_script(WorldState& world, const ScriptSpawn& command) {
    const auto type = world.catalogue->actors.find(command.type);
    if (type == world.catalogue->actors.end()) return FaultCause::unknown_actor;
    find_unmoved(world, type->second.actor.mount.parent);
    const float angle = command.angle.value_or(type->second.actor.angle);
    Actor* actor = world.find(spawn_type(world, type->second, {command.position, angle}));
    if (!actor) return FaultCause::actors_full;
    if (command.script) {
        actor->script = command.script;
        actor->arguments = {};
    }
    if (command.script || !command.arguments.empty()) start_own_script(world, *actor, command.arguments);
    world.log.spawns.push_back(info_of(*actor));
    return actor->script && !actor->script_id() ? std::optional(FaultCause::scripts_full) : std::nullopt;
}

void spawn_for_scripts(WorldState& world, std::span<const ScriptSpawn> commands) {
    ScriptId refused;
    for (const ScriptSpawn& command : commands) {
        const std::optional<FaultCause> fault =
            command.source.id == refused ? std::nullopt : spawn_for_script(world, command);
        if (fault == FaultCause::unknown_actor) {
            refused = command.source.id;
            world.patterns.scripts().refuse(command.source, *fault);
        } else if (fault) {
            report_fault(world.patterns.scripts(), command.source,
                         *fault);  // A full pool costs only this spawn.
        }
    }
    admit_new_actors(world);
}

}  // namespace

void run_scripts(WorldState& world) {
    ActorCursor cursor(world.actors);
    const auto find = [&](std::uint64_t key) { return emitter_for(world, cursor, key); };
    const auto target = [&](ScriptOwner owner, Faction faction, Vektor2D from) -> std::optional<Vektor2D> {
        Actor* actor = owner.projectile ? nullptr : world.find(ActorId(owner.key));
        const Actor* chosen = actor ? target_of(world, *actor) : nearest_target(world, {faction, from});
        return chosen ? std::optional(chosen->previous_position()) : std::nullopt;
    };
    const ScriptEvents& events = advance_patterns(
        world.patterns, world.projectiles,
        {find, target, world.playfield.centre, world.terrain.empty() ? nullptr : &world.terrain});
    world.work.script_events = &events;

    for (const PatternVolley& volley : world.patterns.volleys()) {
        world.log.volleys.push_back({owner_of(volley.source), volley.faction, volley.look, volley.position,
                                     volley.angle, volley.count});
    }
    for (const ScriptTeleport& jump : events.teleports) {
        Actor* actor = find_unmoved(world, owner_of(jump.source));
        if (!actor) continue;
        teleport_actor(world, *actor, jump.position);
        world.work.groups.current = false;  // The trees of targets hold positions.
    }
    for (const ScriptMove& move : events.moves) {
        const std::uint32_t index = cursor.search(move.key);
        if (index == world.actors.size()) continue;
        take_back_drift(world, index);
        ActorMotion& desired = world.work.edit_motion(index);
        desired.move += move.offset;
        desired.turn += move.turn;
    }
    for (const ScriptSource& source : events.triggers) {
        if (Actor* actor = find_unmoved(world, owner_of(source))) pull_all_triggers(world, *actor);
    }
    spawn_for_scripts(world, events.spawns);
}

}  // namespace shmup::detail
