// Spawning and removing actors.

#include "world/actors/lifecycle.hpp"

#include <utility>

#include "script/internal.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/scripts.hpp"
#include "world/actors/weapons.hpp"

namespace shmup {
namespace detail {
namespace {

// Subtracts what the type needs from the counts of free actors and weapons. False if either runs out.
bool has_room_for(const ActorType& type, int depth, std::size_t& actors, std::size_t& weapons) {
    const std::size_t more = type.more_weapons.size();
    if (actors == 0 || more > weapons || more >= max_weapon_slots || depth > max_mount_depth) return false;
    --actors;
    weapons -= more;
    return std::all_of(type.parts.begin(), type.parts.end(),
                       [&](const ActorType& part) { return has_room_for(part, depth + 1, actors, weapons); });
}

ActorId spawn_with_parts(WorldState& world, const ActorType& type, const ActorSpec& spec) {
    const ActorId id = spawn_actor(world, spec);
    if (!id) return {};
    for (const Weapon& weapon : type.more_weapons) add_extra_weapon(world, *world.find(id), weapon);
    for (const ActorType& part : type.parts) {
        ActorSpec mounted = part.actor;
        mounted.faction = spec.faction;
        mounted.mount.parent = id;
        spawn_with_parts(world, part, mounted);
    }
    return id;
}

void remove_with_parts(WorldState& world, Actor& actor) {
    for_each_part(world, actor, [&](Actor& part) { mark_removed(world, part); });
    mark_removed(world, actor);
    world.removed_by_game = true;
}

}  // namespace

ActorId spawn_actor(WorldState& world, const ActorSpec& spec) {
    Actor* parent = world.find(spec.mount.parent);
    if (world.room_for_actors() == 0 || !is_finite(spec.position) || (spec.mount.parent && !parent))
        return {};

    Actor& actor = world.actors.add(ActorId(++world.actors_spawned));
    static_cast<ActorSpec&>(actor) = spec;
    record_of(actor).settled_faction = spec.faction;
    record_of(actor).full_power = spec.power;
    if (parent) link_part(world, *parent, actor);
    place_at_once(world, actor);
    if (actor.script) start_own_script(world, actor, actor.arguments.values());
    return actor.id();
}

ActorId spawn_type(WorldState& world, const ActorType& type, Pose pose) {
    std::size_t actors = world.room_for_actors(), weapons = world.room_for_weapons();
    if (!has_room_for(type, 0, actors, weapons)) return {};
    ActorSpec spec = type.actor;
    spec.position = pose.position;
    spec.angle = static_cast<float>(pose.angle);
    return spawn_with_parts(world, type, spec);
}

void mark_removed(WorldState& world, Actor& actor) {
    world.actors.mark_removed(actor);
    world.patterns.scripts().stop(ScriptOwner{actor.id().bits()});
}

void depart(WorldState& world, Actor& actor, DepartureCause cause) {
    ActorInfo info = info_of(actor);
    if (cause == DepartureCause::not_finite) {
        info.position = record_of(actor).settled_position;
        info.angle = 0;
    }
    world.log.departures.push_back({info, cause});
    mark_removed(world, actor);
}

void free_removed_actors(WorldState& world) {
    if (world.removed_by_game && world.actors.removed().size() < world.actors.size()) {
        // `remove` could not find the parts that the game had mounted since the last step.
        for (Actor& part : world.actors.storage()) {
            if (part.mount.parent && !record_of(part).removed && world.is_removed(part))
                mark_removed(world, part);
        }
    }
    if (std::exchange(world.just_loaded, false)) {
        stop_gone_actors(world.patterns.scripts(),
                         [&](std::uint64_t key) { return key != 0 && !world.find(ActorId(key)); });
    }
    world.removed_by_game = false;
    world.held_actor_places = world.held_weapon_places = 0;
    const std::span<const std::uint32_t> removed = world.actors.removed();
    const auto has_weapons = [&](std::uint32_t index) {
        return record_of(world.actors[index]).has_extra_weapons;
    };
    const auto has_trail = [&](std::uint32_t index) { return extras_of(world.actors[index]).trail != 0; };
    if (!world.weapons.empty() && std::any_of(removed.begin(), removed.end(), has_weapons))
        world.weapons.erase_if([&](const ExtraWeapon& weapon) { return !world.find(weapon.owner); });
    if (!world.trails.empty() && std::any_of(removed.begin(), removed.end(), has_trail)) {
        std::erase_if(world.trails, [&](const TargetTrail& entry) { return !world.find(entry.id); });
        std::uint32_t place = 0;
        for (const TargetTrail& entry : world.trails) extras_of(*world.find(entry.id)).trail = ++place;
    }
    if (!removed.empty()) world.work.query_index.clear();
    if (world.actors.free_removed()) relink_parts(world);
}

}  // namespace detail

ActorId World::spawn(const ActorSpec& actor) {
    return spawn_actor(*state_, actor);
}

ActorId World::spawn(const ActorSpec& actor, Vektor2D position) {
    ActorSpec placed = actor;
    placed.position = position;
    return spawn(placed);
}

ActorId World::spawn(const ActorType& type, Vektor2D position) {
    return spawn_type(*state_, type, {position, type.actor.angle});
}

ActorId World::spawn(Name type, Vektor2D position) {
    const auto found = catalogue().actors.find(type);
    return found == catalogue().actors.end() ? ActorId() : spawn(found->second, position);
}

bool World::remove(ActorId id) {
    Actor* actor = find(id);
    if (actor) detail::remove_with_parts(*state_, *actor);
    return actor != nullptr;
}

void World::remove_all(FactionSet factions) {
    for (Actor& actor : actors()) {
        if (factions.contains(actor.faction)) detail::remove_with_parts(*state_, actor);
    }
}

}  // namespace shmup
