// Spawning and removing actors.

#include "world/actors/lifecycle.hpp"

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

}  // namespace

ActorId spawn_actor(WorldState& world, const ActorSpec& spec) {
    Actor* parent = world.find(spec.mount.parent);
    if (world.actors.full() || !is_finite(spec.position) || (spec.mount.parent && !parent)) return {};

    Actor& actor = *world.actors.push_back({});
    static_cast<ActorSpec&>(actor) = spec;
    record_of(actor).id = ActorId(++world.actors_spawned);
    record_of(actor).settled_faction = spec.faction;
    record_of(actor).full_power = spec.power;
    world.ids.push_back(actor.id());
    if (parent) link_part(world, *parent, actor);
    place_at_once(world, actor);
    if (actor.script) start_own_script(world, actor);
    return actor.id();
}

ActorId spawn_type(WorldState& world, const ActorType& type, Pose pose) {
    std::size_t actors = world.actors.capacity() - world.actors.size();
    std::size_t weapons = world.weapons.capacity() - world.weapons.size();
    if (!has_room_for(type, 0, actors, weapons)) return {};
    ActorSpec spec = type.actor;
    spec.position = pose.position;
    spec.angle = static_cast<float>(pose.angle);
    return spawn_with_parts(world, type, spec);
}

void mark_removed(WorldState& world, Actor& actor) {
    record_of(actor).removed = true;
    world.patterns.scripts().stop(ScriptOwner{actor.id().bits()});
}

bool has_finite_pose(const Actor& actor) {
    return is_finite(actor.position) && std::isfinite(actor.angle);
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

void compact_actors(WorldState& world) {
    if (world.removed_by_game) {
        for (Actor& actor : world.actors) {
            if (!record_of(actor).removed && world.is_removed(actor)) mark_removed(world, actor);
        }
        world.removed_by_game = false;
    }
    const auto removed = [](const Actor& actor) { return record_of(actor).removed; };
    if (std::none_of(world.actors.begin(), world.actors.end(), removed)) return;
    world.weapons.erase_if([&](const ExtraWeapon& weapon) { return !world.find(weapon.owner); });
    std::erase_if(world.trails, [&](const TargetTrail& entry) { return !world.find(entry.id); });
    world.actors.erase_if(removed);
    world.ids.clear();
    bool any_links = false;
    for (const Actor& actor : world.actors) {
        world.ids.push_back(actor.id());
        any_links = any_links || record_of(actor).first_part != 0;
    }
    if (any_links) relink_parts(world);
    std::uint32_t place = 0;
    for (const TargetTrail& entry : world.trails) record_of(*world.find(entry.id)).trail = ++place;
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
    if (!actor) return false;
    detail::for_each_part(*state_, *actor, [&](Actor& part) { mark_removed(*state_, part); });
    mark_removed(*state_, *actor);
    state_->removed_by_game = true;
    return true;
}

void World::remove_all(FactionSet factions) {
    for (const Actor& actor : actors()) {
        if (factions.contains(actor.faction)) remove(actor.id());
    }
}

}  // namespace shmup
