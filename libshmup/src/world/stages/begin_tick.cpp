// Takes in what the game has changed since the last step. None of those changes is swept.
//
// The game may have changed any field of any actor, so one pass reads them all. It fills the first columns,
// and enters each actor in the sets of the stages that have work for it. It also moves those that only drift,
// so that no later stage looks at every actor.

#include "world/actors/angles.hpp"
#include "world/actors/drift.hpp"
#include "world/actors/lifecycle.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/scripts.hpp"
#include "world/actors/targets.hpp"
#include "world/float_bits.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

bool has_new_parent(const Actor& actor) {
    return actor.mount.parent != record_of(actor).settled_parent;
}

// A part that is put on another parent jumps there, with all that it carries.
bool is_remounted(WorldState& world, const Actor& part) {
    bool remounted = has_new_parent(part);
    for_each_ancestor(world, part, [&](const Actor& ancestor) {
        remounted = remounted || has_new_parent(ancestor);
        return !remounted;
    });
    return remounted;
}

// Moves a part as far as the game has moved its root, and changes its faction with the root's.
void follow_root(WorldState& world, Actor& part, const Actor& root, bool remounted) {
    const ActorRecord& before = record_of(root);
    part.position = record_of(part).settled_position + between(before.settled_position, root.position);
    if (remounted) apply_pose(world, part);
    world.work.edit_motion(world.index_of(part)).newly_mounted = remounted || part.age() == 0;
    if (part.faction == before.settled_faction) part.faction = root.faction;
}

SHMUP_INLINE void record_start(Actor& actor) {
    ActorRecord& record = record_of(actor);
    record.previous_position = actor.position;
    record.previous_angle = exact_angle_of(actor);
    if (record.ticks_since_hurt < unlimited) ++record.ticks_since_hurt;
    if (float& full_power = record_of(actor).full_power; actor.power > full_power) full_power = actor.power;
}

SHMUP_INLINE bool has_new_script(const Actor& actor) {
    return (actor.script || record_of(actor).has_script) && actor.script != extras_of(actor).running;
}

// False if the start of a tick may have more to do for it than `record_start`.
SHMUP_INLINE bool starts_simply(const Actor& actor) {
    return (actor.mount.parent.bits() | record_of(actor).settled_parent.bits()) == 0 &&
           actor.movement != Movement::platforming && has_finite_pose(actor) && !has_new_script(actor);
}

void start_special(WorldState& world, Actor& actor, bool any_remounted) {
    if (!has_finite_pose(actor)) return depart(world, actor, DepartureCause::not_finite);
    if (const Actor* root = actor.mount.parent ? root_of(world, actor) : nullptr) {
        follow_root(world, actor, *root, any_remounted && is_remounted(world, actor));
    } else if (actor.movement == Movement::platforming) {
        fit_body(actor);
    }
    record_start(actor);
    if (has_new_script(actor)) start_own_script(world, actor, actor.arguments.values());
}

// Starts to fetch each cache line that the pass reads. Whether it has a script is a guess from an earlier
// actor.
SHMUP_INLINE void prefetch_for_start(const Actor& actor, bool has_script) {
    prefetch(&actor.shape);
    prefetch(&actor.position);
    prefetch(&actor.weapon.ticks_to_ready);
    prefetch(&actor.script);
    prefetch(reinterpret_cast<const char*>(&actor.mind + 1) - 1);  // The flag that says whether it has one.
    prefetch(&actor.mount);
    prefetch(&actor.knockback);
    prefetch(&record_of(actor).age);
    if (has_script) [[unlikely]] {
        prefetch(&actor.stride);
        prefetch(&extras_of(actor).running);
    }
}

SHMUP_INLINE void list_for_stages(WorldWorkspace& work, const Actor& actor, std::uint32_t index) {
    const ActorRecord& record = record_of(actor);
    work.unmoved.insert(index);
    if (actor.mind) work.minds.insert(index);
    if (record.triggers != 0 || record.has_extra_weapons || !actor.weapon.ready()) work.armed.insert(index);
    if (!actor.senses.empty()) work.sensors.insert(index);
    if (actor.knockback != Vektor2D(0, 0)) work.knocked_back.insert(index);
    if (actor.clip) work.with_clips.insert(index);
    if (!actor.pushed_by.empty())
        work.crowd_factions = work.crowd_factions.with(actor.pushed_by).with(actor.faction);
}

std::array<ActorSet*, 10> sets_of(WorldWorkspace& work) {
    return {&work.unmoved,   &work.minds,       &work.armed,   &work.parts,        &work.special,
            &work.unsettled, &work.with_motion, &work.sensors, &work.knocked_back, &work.with_clips};
}

// Makes room in the sets and columns for all the actors.
void fit_workspace(WorldWorkspace& work, std::size_t actors) {
    for (ActorSet* set : sets_of(work)) set->grow(actors);
    work.motions.resize(actors);
    work.columns.radii.resize(actors);
    work.columns.factions.resize(actors);
    work.columns.starts.resize(actors);
    work.columns.moves.resize(actors);
    work.drift_undo.resize(actors);
    work.groups.current = false;
}

void clear_workspace(WorldWorkspace& work) {
    work.with_motion.for_each([&](std::uint32_t index) { work.motions[index] = {}; });
    for (ActorSet* set : sets_of(work)) set->clear();
    work.crowd_factions = {};
    work.query_index.clear();
}

// Takes in an actor of any kind, but leaves a special one's start for later.
void scan_actor(WorldWorkspace& work, Actor& actor, std::uint32_t index) {
    list_for_stages(work, actor, index);
    if (starts_simply(actor)) {
        record_start(actor);
    } else {
        work.special.insert(index);
    }
    work.columns.radii[index] = record_reach(actor);
    work.columns.factions[index] = column_faction_of(actor, actor.power > 0);
}

// Whether it is a living, hittable actor that uses no stage but the move, and has gained no power.
SHMUP_INLINE bool is_plain(const Actor& actor) {
    const ActorRecord& record = record_of(actor);
    if ((actor.mount.parent.bits() | record.settled_parent.bits()) != 0 || actor.script ||
        record.triggers != 0)
        return false;
    if (actor.mind.has_value() | record.has_extra_weapons | record.has_script | !actor.hittable) return false;
    if ((actor.pushed_by.bits() | actor.senses.bits() | magnitude_bits(actor.knockback.x) |
         magnitude_bits(actor.knockback.y) | actor.clip.bits()) != 0)
        return false;
    const std::uint32_t pose = magnitude_bits(actor.position.x + actor.position.y + actor.angle);
    return actor.weapon.ready() && actor.movement != Movement::platforming &&
           is_plus_zero(record.exact_angle) && is_above_zero(actor.power) &&
           float_bits(actor.power) <= float_bits(record.full_power) && pose < bits_of_infinity;
}

void scan_actors(WorldState& world) {
    Actor* const storage = world.actors.storage().data();
    const std::uint32_t* const slots = world.actors.slots().data();
    float* const radii = world.work.columns.radii.data();
    std::uint8_t* const factions = world.work.columns.factions.data();
    const Drift drift(world);
    const std::size_t count = world.actors.size(), fetch_end = prefetch_end(world.actors.size());
    for (std::size_t index = 0; index < count; ++index) {
        Actor& actor = storage[slots[index]];
        if (index < fetch_end)
            prefetch_for_start(storage[slots[index + actors_fetched_ahead]], record_of(actor).has_script);
        if (!is_plain(actor)) [[unlikely]] {
            scan_actor(world.work, actor, static_cast<std::uint32_t>(index));
            continue;
        }
        ActorRecord& record = record_of(actor);
        record.previous_position = actor.position;
        record.previous_angle = actor.angle + 0.0F;  // As `exact_angle_of`, which makes -0 into 0.
        record.ticks_since_hurt += record.ticks_since_hurt < unlimited ? 1 : 0;
        radii[index] = record_reach(actor);
        factions[index] = static_cast<std::uint8_t>(actor.faction.index());
        if (!drift.try_to_move(actor, index)) [[unlikely]]
            world.work.unmoved.insert(static_cast<std::uint32_t>(index));
    }
}

// Lists the parts, makes their parents special, and settles which special actors are alive.
void list_parts(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.special.for_each([&](std::uint32_t index) {
        const Actor& actor = world.actors[index];
        work.columns.factions[index] = column_faction_of(actor, is_alive(world, actor));
        if (actor.mount.parent) work.parts.insert(index);
        if (const Actor* parent = world.find(actor.mount.parent))
            work.special.insert(world.index_of(*parent));
    });
}

}  // namespace

void begin_tick(WorldState& world) {
    WorldWorkspace& work = world.work;
    free_removed_actors(world);
    world.log.wounds.assign(world.pending_wounds.begin(), world.pending_wounds.end());
    world.pending_wounds.clear();
    clear_workspace(work);
    fit_workspace(work, world.actors.size());
    scan_actors(world);
    bool any_remounted = false;
    work.special.for_each([&](std::uint32_t index) {
        any_remounted = any_remounted || has_new_parent(world.actors[index]);
        find_unmoved(world, world.actors[index].mount.parent);
    });
    work.special.for_each(
        [&](std::uint32_t index) { start_special(world, world.actors[index], any_remounted); });
    if (any_remounted) {
        work.special.for_each([&](std::uint32_t index) {
            record_of(world.actors[index]).settled_parent = world.actors[index].mount.parent;
        });
        relink_parts(world);
    }
    list_parts(world);
}

void admit_new_actors(WorldState& world) {
    WorldWorkspace& work = world.work;
    const auto first = static_cast<std::uint32_t>(work.motions.size());
    if (first == world.actors.size()) return;
    fit_workspace(work, world.actors.size());
    for (std::uint32_t index = first; index < world.actors.size(); ++index) {
        list_for_stages(work, world.actors[index], index);
        work.special.insert(index);
        work.columns.radii[index] = column_radius_of(world.actors[index]);
    }
    list_parts(world);
}

}  // namespace shmup::detail
