// A world's saved form. It leaves out removed actors and all that follows from the rest, such as the links
// between parts, and names its catalogue by a hash. A load checks what the stages of a tick rely on.

#include <map>

#include "world/actors/parts.hpp"
#include "world/actors/weapons.hpp"

namespace shmup {
namespace detail {
namespace {

// No game counts this far, and adding to it cannot overflow.
constexpr std::int64_t most_saved_count = std::int64_t{1} << 62;

/// The catalogues that a save may name, by their hashes.
struct OfferedCatalogues : std::map<std::uint64_t, std::shared_ptr<const Catalogue>> {};

bool is_count(std::int64_t number) {
    return number >= 0 && number < most_saved_count;
}

void offer_assets(WorldState& world, StateFields& field, Archive& archive) {
    if (context_of<OfferedCatalogues>(archive).try_emplace(world.catalogue_hash, world.catalogue).second)
        field("", const_cast<Catalogue&>(*world.catalogue).actors);
    for (Actor& actor : world.actors.storage()) {
        if (actor.script) field("", actor.script);
        if (Script& running = extras_of(actor).running) field("", running);
    }
    field("", world.platforms)("", world.terrain)("", world.patterns);
}

void list_catalogue(WorldState& world, StateFields& field, Archive& archive) {
    std::uint64_t hash = world.catalogue_hash;
    if (!field("catalogue", hash).loading() || hash == world.catalogue_hash) return;
    auto& offered = context_of<OfferedCatalogues>(archive);
    offered.try_emplace(hash_of(Catalogue()), std::make_shared<const Catalogue>());
    const auto found = offered.find(hash);
    if (!field.check(
            found != offered.end(),
            "its actor table has changed since it was saved, or its Catalogue was not given to restore"))
        return;
    world.catalogue = found->second;
    world.catalogue_hash = hash;
    world.patterns.set_shots(world.catalogue->shots);
}

template <class Entry, class Entries, class Counts>
std::vector<Entry> those_of(const Entries& entries, Counts counts) {
    std::vector<Entry> kept;
    std::copy_if(entries.begin(), entries.end(), std::back_inserter(kept), counts);
    return kept;
}

void save_actors(WorldState& world, StateFields& field, Archive& archive) {
    std::vector<Actor*> actors;
    std::vector<TargetTrail> trails;
    for (Actor& actor : world.actors.storage()) {
        if (world.is_removed(actor)) continue;
        actors.push_back(&actor);
        if (const std::uint32_t trail = extras_of(actor).trail) trails.push_back(world.trails[trail - 1]);
    }
    list_items(archive, "actors", actors.size(), 0, [&](std::size_t index) { field("", *actors[index]); });
    auto weapons =
        those_of<ExtraWeapon>(world.weapons, [&](const ExtraWeapon& one) { return world.find(one.owner); });
    auto platforms = those_of<ScriptedPlatform>(
        world.platforms, [&](const ScriptedPlatform& one) { return drives_its_piece(world.terrain, one); });
    field("more_weapons", weapons)("trails", trails)("platforms", platforms);
    auto removed_actors =
        static_cast<std::uint32_t>(world.held_actor_places + world.actors.size() - actors.size());
    auto removed_weapons =
        static_cast<std::uint32_t>(world.held_weapon_places + world.weapons.size() - weapons.size());
    list_unless_default(field, "removed_actors", removed_actors);
    list_unless_default(field, "removed_weapons", removed_weapons);
}

void link_weapons(WorldState& world, StateFields& field) {
    ActorId last;
    std::size_t slot = 0;
    for (const ExtraWeapon& weapon : world.weapons) {
        Actor* owner = world.find(weapon.owner);
        slot = weapon.owner == last ? slot + 1 : 1;
        if (!field.check(owner && last <= weapon.owner && slot < max_weapon_slots,
                         "a weapon has no valid owner"))
            return;
        record_of(*owner).has_extra_weapons = true;
        last = weapon.owner;
    }
}

void link_trails(WorldState& world, StateFields& field) {
    std::uint32_t place = 0;
    for (const TargetTrail& entry : world.trails) {
        Actor* target = world.find(entry.id);
        if (!field.check(target && extras_of(*target).trail == 0, "a trail has no valid actor")) return;
        extras_of(*target).trail = ++place;
    }
}

void load_actors(WorldState& world, StateFields& field, Archive& archive) {
    world.actors.clear();
    world.removed_by_game = false;
    world.just_loaded = true;
    world.held_actor_places = world.held_weapon_places = 0;
    ActorId last;
    list_items(archive, "actors", 0, world.actors.capacity(), [&](std::size_t /*index*/) {
        Actor actor;
        field("", actor);
        if (!field.check(last < actor.id() && actor.id().bits() <= world.actors_spawned,
                         "their ids are out of order"))
            return;
        last = actor.id();
        record_of(actor).has_script = static_cast<bool>(extras_of(actor).running);
        world.actors.add(last) = std::move(actor);
    });
    field("more_weapons", world.weapons, {});
    field("trails", world.trails, {});
    field("platforms", world.platforms, {});
    std::uint32_t removed_actors = 0, removed_weapons = 0;
    field("removed_actors", removed_actors, 0)("removed_weapons", removed_weapons, 0);
    world.held_actor_places = std::min<std::size_t>(removed_actors, world.room_for_actors());
    world.held_weapon_places = std::min<std::size_t>(removed_weapons, world.room_for_weapons());
    relink_parts(world);
    link_weapons(world, field);
    link_trails(world, field);
}

void check_pairs_and_platforms(const WorldState& world, StateFields& field) {
    const auto out_of_order = [](const SensorVisit& a, const SensorVisit& b) {
        return std::pair(a.sensor.id, a.visitor.id) >= std::pair(b.sensor.id, b.visitor.id);
    };
    field.check(std::is_sorted(world.touching.begin(), world.touching.end()), "its touches are out of order");
    field.check(
        std::adjacent_find(world.visits.begin(), world.visits.end(), out_of_order) == world.visits.end(),
        "its visits are out of order");
    for (const TouchingPair& pair : world.touching)
        field.check(pair.ticks >= 0 && pair.ticks < unlimited, "a touch has no valid age");
    for (const ScriptedPlatform& platform : world.platforms)
        field.check(is_count(platform.ticks_done), "a platform has no valid age");
}

}  // namespace

void list_saved_world(WorldState& world, StateFields& field) {
    Archive& archive = *archive_of(field);
    if (archive.collecting()) return offer_assets(world, field, archive);
    field("tick", world.tick)("playfield", world.playfield)("random", world.random);
    field("stage_faction", world.stage_faction)("entry_ticks", world.entry_ticks);
    field("actors_spawned", world.actors_spawned)("platforms_spawned", world.platforms_spawned);
    field("level_changes", world.level_changes, 0);
    field.check(
        is_count(world.tick) && is_count(world.level_changes) && world.actors_spawned < most_saved_count,
        "a count is out of range");
    list_catalogue(world, field, archive);
    if (archive.saving()) save_actors(world, field, archive);
    if (field.loading()) load_actors(world, field, archive);
    field("touching", world.touching)("visits", world.visits, {})("pending_wounds", world.pending_wounds);
    field("terrain", world.terrain)("projectiles", world.projectiles)("patterns", world.patterns);
    if (!field.loading()) return;
    check_pairs_and_platforms(world, field);
    world.last_fault.reset();
    world.work.query_index.clear();
}

}  // namespace detail

void World::fields(StateFields& field) {
    // A world that the load has had to make, such as a checkpoint, takes the capacities of the game's first.
    if (detail::Archive* archive = detail::archive_of(field)) {
        const World*& first = detail::context_of<const World*>(*archive);
        if (archive->collecting() && !first) first = this;
        if (archive->made == this && first) *this = *first;
    }
    state_->fields(field);
}

void Catalogue::fields(StateFields& field) {
    field("actors", actors)("shots", shots);
    if (detail::Archive* archive = detail::archive_of(field); archive && archive->collecting())
        detail::context_of<detail::OfferedCatalogues>(*archive).try_emplace(
            hash_of(*this), std::make_shared<const Catalogue>(*this));
}

}  // namespace shmup
