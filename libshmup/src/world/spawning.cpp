// Actors' coming and going, and the functions of World that name one.

#include <shmup/collision/contact.hpp>
#include <shmup/math/angles.hpp>

#include "world/phases.hpp"

namespace shmup {
namespace detail {
namespace {

constexpr std::size_t max_weapon_slots = 32;

// Puts it where it belongs at once, with nothing to sweep or interpolate.
void settle(WorldState& world, Actor& actor) {
    take_pose(world, actor);
    if (actor.movement == Movement::platforming) fit_body(actor);
    ActorRecord& record = record_of(actor);
    record.settled_position = record.previous_position = actor.position;
    record.settled_angle = record.previous_angle = actor.angle;
    record.settled_parent = actor.mount.parent;
    // The next step adds to a part what the game has moved its root by.
    if (const Actor* root = actor.mount.parent ? root_of(world, actor) : nullptr)
        record.settled_position -= between(record_of(*root).settled_position, root->position);
}

std::optional<int> add_further_weapon(WorldState& world, Actor& actor, const Weapon& weapon) {
    record_of(actor).armed_further = true;
    const std::span<FurtherWeapon> others = further_weapons(world, actor);
    if (others.size() + 1 == max_weapon_slots) return std::nullopt;
    if (!world.weapons.insert(others.data() + others.size(), {actor.id(), weapon})) return std::nullopt;
    return static_cast<int>(others.size()) + 1;
}

// Counts down the room that the type needs; false if it runs out.
bool claim_room(const ActorType& type, int depth, std::size_t& actors, std::size_t& weapons) {
    const std::size_t more = type.more_weapons.size();
    if (actors == 0 || more > weapons || more >= max_weapon_slots || depth > max_mount_depth) return false;
    --actors;
    weapons -= more;
    return std::all_of(type.parts.begin(), type.parts.end(),
                       [&](const ActorType& part) { return claim_room(part, depth + 1, actors, weapons); });
}

ActorId spawn_with_parts(WorldState& world, const ActorType& type, const ActorSpec& spec) {
    const ActorId id = spawn_actor(world, spec);
    if (!id) return {};
    for (const Weapon& weapon : type.more_weapons) add_further_weapon(world, *world.find(id), weapon);
    for (const ActorType& part : type.parts) {
        ActorSpec mounted = part.actor;
        mounted.faction = spec.faction;
        mounted.mount.parent = id;
        spawn_with_parts(world, part, mounted);
    }
    return id;
}

template <class Visit>
void for_each_part(WorldState& world, const Actor& whole, Visit visit) {
    if (!record_of(whole).bears_parts) return;
    for (Actor& actor : world.actors) {
        if (!record_of(actor).removed && is_part_of(world, actor, whole.id())) visit(actor);
    }
}

}  // namespace

ActorId spawn_actor(WorldState& world, const ActorSpec& spec) {
    Actor* parent = world.find(spec.mount.parent);
    if (world.actors.full() || !is_finite(spec.position) || (spec.mount.parent && !parent)) return {};
    if (parent) record_of(*parent).bears_parts = true;

    Actor& actor = *world.actors.push_back({});
    static_cast<ActorSpec&>(actor) = spec;
    record_of(actor).id = ActorId(++world.actors_spawned);
    record_of(actor).settled_faction = spec.faction;
    record_of(actor).full_power = spec.power;
    world.ids.push_back(actor.id());
    settle(world, actor);
    if (actor.script) start_own_script(world, actor);
    return actor.id();
}

ActorId spawn_type(WorldState& world, const ActorType& type, Pose pose) {
    std::size_t actors = world.actors.capacity() - world.actors.size();
    std::size_t weapons = world.weapons.capacity() - world.weapons.size();
    if (!claim_room(type, 0, actors, weapons)) return {};
    ActorSpec spec = type.actor;
    spec.position = pose.position;
    spec.angle = pose.angle;
    return spawn_with_parts(world, type, spec);
}

void retire(WorldState& world, Actor& actor) {
    ActorRecord& record = record_of(actor);
    record.removed = true;
    if (record.scripted) world.patterns.scripts().stop(ScriptOwner{actor.id().bits()});
}

std::span<FurtherWeapon> further_weapons(WorldState& world, const Actor& actor) {
    if (!record_of(actor).armed_further) return {};
    const auto older = [&](const FurtherWeapon& weapon) { return weapon.owner < actor.id(); };
    FurtherWeapon* first = std::partition_point(world.weapons.begin(), world.weapons.end(), older);
    FurtherWeapon* last = first;
    while (last != world.weapons.end() && last->owner == actor.id()) ++last;
    return {first, last};
}

}  // namespace detail

using detail::record_of;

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
    // Listed first, since a part is known by a chain of parents that are still there.
    auto& parts = state_->work.neighbours;
    parts.clear();
    detail::for_each_part(*state_, *actor,
                          [&](const Actor& part) { parts.push_back(state_->index_of(part)); });
    for (const std::uint32_t part : parts) retire(*state_, state_->actors[part]);
    retire(*state_, *actor);
    return true;
}

void World::remove_all(FactionSet factions) {
    for (const Actor& actor : actors()) {
        if (factions.contains(actor.faction)) remove(actor.id());
    }
}

Actor* World::find(ActorId id) {
    return state_->find(id);
}

const Actor* World::find(ActorId id) const {
    return state_->find(id);
}

Actor* World::find_part(ActorId id, Name type) {
    return const_cast<Actor*>(std::as_const(*this).find_part(id, type));
}

const Actor* World::find_part(ActorId id, Name type) const {
    for (const Actor& actor : actors()) {
        if ((!type || actor.type == type) && is_part_of(*state_, actor, id)) return &actor;
    }
    return nullptr;
}

ActorRange<Actor> World::actors() {
    return {state_->actors.begin(), state_->actors.end()};
}

ActorRange<const Actor> World::actors() const {
    return {state_->actors.begin(), state_->actors.end()};
}

std::size_t World::actor_count(FactionSet factions) const {
    const auto all = actors();
    return std::count_if(all.begin(), all.end(),
                         [&](const Actor& actor) { return factions.contains(actor.faction); });
}

const Actor* World::find_at(const Collider& region, FactionSet factions) const {
    for (const Actor& actor : actors()) {
        if (factions.contains(actor.faction) && overlaps(actor.collider(), region)) return &actor;
    }
    return nullptr;
}

bool World::set_velocity(ActorId id, Vektor2D velocity) {
    Actor* actor = find(id);
    if (!actor || !is_finite(velocity)) return false;
    actor->velocity = velocity;
    return true;
}

bool World::set_intent(ActorId id, const PlatformIntent& intent) {
    Actor* actor = find(id);
    if (actor) actor->intent = intent;
    return actor != nullptr;
}

bool World::face(ActorId id, Vektor2D direction) {
    Actor* actor = find(id);
    if (!actor || !is_finite(direction)) return false;
    if (direction != Vektor2D(0, 0)) turn_to(*state_, *actor, angle_of(direction));
    return true;
}

bool World::reshape(ActorId id, const Shape& shape) {
    Actor* actor = find(id);
    if (!actor) return false;
    Actor trial = *actor;
    trial.shape = shape;
    if (trial.movement == Movement::platforming) {
        detail::fit_body(trial);
        if (!fits(trial.body(), terrain())) return false;
    } else if (trial.movement == Movement::sliding) {
        const auto wall = terrain().sweep(trial.collider(), {0, 0});
        if (wall && wall->depth > 0) return false;
    }
    actor->shape = shape;
    return true;
}

bool World::teleport(ActorId id, Vektor2D position) {
    Actor* actor = find(id);
    if (!actor || actor->mount.parent || !is_finite(position)) return false;
    actor->position = position;
    record_of(*actor).body = {};
    detail::settle(*state_, *actor);
    detail::for_each_part(*state_, *actor, [&](Actor& part) { detail::settle(*state_, part); });
    state_->hunted.erase_if([&](const detail::HuntedActor& hunted) { return hunted.id == id; });
    return true;
}

bool World::damage(ActorId id, float amount, ActorId attacker) {
    Actor* victim = find(id);
    const Actor* source = find(attacker);
    return victim && stands(*state_, *victim) &&
           hurt(*state_, *victim, {amount, attacker, source ? source->faction : victim->faction, false});
}

bool World::fire(ActorId id) {
    Actor* actor = find(id);
    if (actor) record_of(*actor).triggers = ~std::uint32_t{0};
    return actor != nullptr;
}

bool World::fire(ActorId id, int slot) {
    if (!find_weapon(id, slot)) return false;
    record_of(*find(id)).triggers |= std::uint32_t{1} << slot;
    return true;
}

std::optional<int> World::add_weapon(ActorId id, const Weapon& weapon) {
    Actor* actor = find(id);
    return actor ? detail::add_further_weapon(*state_, *actor, weapon) : std::nullopt;
}

Weapon* World::find_weapon(ActorId id, int slot) {
    return const_cast<Weapon*>(std::as_const(*this).find_weapon(id, slot));
}

const Weapon* World::find_weapon(ActorId id, int slot) const {
    const Actor* actor = find(id);
    if (!actor || slot < 0) return nullptr;
    if (slot == 0) return &actor->weapon;
    const auto further = further_weapons(*state_, *actor);
    return static_cast<std::size_t>(slot) <= further.size() ? &further[slot - 1].weapon : nullptr;
}

}  // namespace shmup
