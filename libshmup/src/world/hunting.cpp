// Choosing targets, thinking and firing.

#include <limits>
#include <numeric>
#include <utility>

#include <shmup/math/angles.hpp>

#include "projectiles/internal.hpp"
#include "world/phases.hpp"

namespace shmup::detail {
namespace {

// A target's trail starts when it is first hunted. If there is no room, `spare` holds just where it is.
const Trail& trail_of(WorldState& world, const Actor& target, Trail& spare) {
    const auto older = [&](const HuntedActor& hunted) { return hunted.id < target.id(); };
    const HuntedActor* place = std::partition_point(world.hunted.begin(), world.hunted.end(), older);
    if (place != world.hunted.end() && place->id == target.id()) return place->trail;
    spare.record(target.position);
    world.hunted.insert(place, {target.id(), spare});
    return spare;
}

void run_mind(WorldState& world, Actor& actor) {
    const Pose pose = pose_of(world, actor);
    const Actor* target = target_of(world, actor, [&](const Actor& prey) {
        return sees(world.terrain, actor.mind->sight, pose.position, pose.angle, prey.position);
    });
    ActorRecord& record = record_of(actor);
    record.quarry = target ? target->id() : ActorId();

    const BulletKind& kind = actor.weapon.shot.kind;
    const bool clips_walls = !kind.ignores_terrain && actor.weapon != Weapon();
    const Rect shot = bounds_of({kind.shape});
    const bool walks = actor.movement == Movement::platforming && !actor.mount.parent;
    const Thinker self{pose.position,
                       pose.angle,
                       bounding_radius(actor.shape),
                       clips_walls ? shot.max.y : 0,
                       walks,
                       actor.scrolls && !walks ? world.playfield.scroll : Vektor2D(0, 0)};
    Trail spare;
    const Intent intent =
        think(*actor.mind, record.memory, self, target ? trail_of(world, *target, spare) : spare,
              world.terrain, world.work.paths);
    turn_to(world, actor, intent.angle);
    if (!actor.mount.parent) world.work.urges[world.index_of(actor)].move += intent.move;
    if (intent.shoot) record.triggers = ~std::uint32_t{0};
}

// Twice over, it changes nothing.
void mirror(Weapon& weapon) {
    weapon.muzzle.y = -weapon.muzzle.y;
    weapon.shot.angle = -weapon.shot.angle;
    weapon.shot.motion.turn = -weapon.shot.motion.turn;
}

void pull_triggers(WorldState& world, Actor& actor, std::uint32_t triggers) {
    const Pose pose = pose_of(world, actor);
    Shooter shooter{actor.faction, pose.position, pose.angle, actor.id().bits(), base_of(world, actor)};
    if (const Actor* target = actor.aimed ? target_of(world, actor) : nullptr) {
        shooter.angle = angle_of(between(pose.position, target->position));
    }
    const auto pull = [&](Weapon& weapon) {
        const bool pulled = (triggers & 1U) != 0;
        triggers >>= 1;
        if (!pulled || weapon == Weapon()) return;
        if (pose.mirrored) mirror(weapon);
        const std::span<const BulletId> fired = world.projectiles.fire(weapon, shooter, &world.terrain);
        if (weapon.shot.laser.attached)
            anchor_lasers(world.projectiles, fired, {pose.position, pose.angle, pose.mirrored});
        if (const auto count = static_cast<int>(fired.size())) {
            const Vektor2D muzzle = shooter.position + rotated(weapon.muzzle, shooter.angle);
            world.log.volleys.push_back({actor.id(), actor.faction, weapon.shot.kind.look, muzzle,
                                         shooter.angle + weapon.shot.angle, count});
        }
        if (pose.mirrored) mirror(weapon);
    };
    pull(actor.weapon);
    for (FurtherWeapon& further : further_weapons(world, actor)) pull(further.weapon);
}

}  // namespace

const Roster& roster_of(WorldState& world) {
    Roster& roster = world.work.roster;
    if (roster.current) return roster;
    const auto listed = [&](const Actor& actor) { return actor.hittable && stands(world, actor); };
    roster.starts.fill(0);
    for (const Actor& actor : world.actors) roster.starts[actor.faction.index()] += listed(actor) ? 1 : 0;
    std::partial_sum(roster.starts.begin(), roster.starts.end(), roster.starts.begin());
    roster.indices.resize(roster.starts.back());
    for (auto index = static_cast<std::uint32_t>(world.actors.size()); index-- > 0;) {
        const Actor& actor = world.actors[index];
        if (listed(actor)) roster.indices[--roster.starts[actor.faction.index()]] = index;
    }
    roster.current = true;
    return roster;
}

const Actor* nearest_prey(WorldState& world, Faction hunter, FactionSet prey, Vektor2D from, ActorId self,
                          FunctionRef<bool(const Actor&)> seen) {
    const Roster& roster = roster_of(world);
    const FactionTable& table = world.projectiles.factions();
    const auto nearest = [&](FunctionRef<bool(const Actor&)> passes, int& candidates) {
        const Actor* best = nullptr;
        float least = std::numeric_limits<float>::infinity();
        for (int number = 0; number < max_factions; ++number) {
            const Faction faction(number);
            const auto members = roster.of(faction);
            if (members.empty() || !prey.contains(faction) ||
                table.response(hunter, faction) != Response::damage)
                continue;
            for (const std::uint32_t index : members) {
                const Actor& actor = world.actors[index];
                if (actor.mount.parent || actor.id() == self) continue;
                ++candidates;
                const float distance = length_squared(between(from, actor.position));
                if (distance >= least || (passes && !passes(actor))) continue;
                best = &actor;
                least = distance;
            }
        }
        return best;
    };
    int candidates = 0;
    const Actor* any = nearest({}, candidates);
    const Actor* visible = seen && candidates > 1 ? nearest(seen, candidates) : nullptr;
    return visible ? visible : any;
}

const Actor* target_of(WorldState& world, Actor& actor, FunctionRef<bool(const Actor&)> seen) {
    // Weapons and scripts go for whom the mind last chose.
    for (const ActorId id : {actor.target, actor.mind && !seen ? actor.quarry() : ActorId()}) {
        const Actor* chosen = id ? world.find(id) : nullptr;
        if (chosen && chosen->hittable && stands(world, *chosen)) return chosen;
    }
    const Actor* root = root_of(world, actor);
    return nearest_prey(world, actor.faction, actor.prey, actor.position, root ? root->id() : actor.id(),
                        seen);
}

void run_minds(WorldState& world) {
    world.hunted.erase_if([&](const HuntedActor& hunted) { return !world.find(hunted.id); });
    for (HuntedActor& hunted : world.hunted) hunted.trail.record(world.find(hunted.id)->position);

    const FactionSet frozen = world.projectiles.frozen();
    for (Actor& actor : world.actors) {
        if (actor.mind && !frozen.contains(actor.faction) && stands(world, actor)) run_mind(world, actor);
    }
}

void attach_lasers(WorldState& world) {
    anchor_new_lasers(world.projectiles, [&](std::uint64_t key) -> std::optional<OwnerPose> {
        const Actor* owner = world.find(ActorId(key));
        if (!owner) return std::nullopt;
        const Pose pose = pose_of(world, *owner);
        return OwnerPose{pose.position, pose.angle, pose.mirrored, owner->upright()};
    });
}

void fire_weapons(WorldState& world) {
    const FactionSet frozen = world.projectiles.frozen();
    for (Actor& actor : world.actors) {
        const std::uint32_t triggers = std::exchange(record_of(actor).triggers, 0);
        if (frozen.contains(actor.faction)) continue;
        if (triggers != 0 && stands(world, actor)) pull_triggers(world, actor, triggers);
        actor.weapon.step();
        for (FurtherWeapon& further : further_weapons(world, actor)) further.weapon.step();
    }
}

}  // namespace shmup::detail
