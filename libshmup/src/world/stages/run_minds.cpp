// Lets each mind choose a target, turn, ask for a move and pull its triggers.

#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/targeting.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// A target's trail starts when it is first hunted. If there is no room, `spare` holds just where it is.
const Trail& trail_of(WorldState& world, const Actor& target, Trail& spare) {
    const auto older = [&](const TargetTrail& entry) { return entry.id < target.id(); };
    const TargetTrail* place = std::partition_point(world.trails.begin(), world.trails.end(), older);
    if (place != world.trails.end() && place->id == target.id()) return place->trail;
    spare.record(target.position);
    world.trails.insert(place, {target.id(), spare});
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
    if (!actor.mount.parent) world.work.desired_moves[world.index_of(actor)].move += intent.move;
    if (intent.shoot) record.triggers = ~std::uint32_t{0};
}

}  // namespace

void run_minds(WorldState& world) {
    world.trails.erase_if([&](const TargetTrail& entry) { return !world.find(entry.id); });
    for (TargetTrail& entry : world.trails) entry.trail.record(world.find(entry.id)->position);

    const FactionSet frozen = world.projectiles.frozen();
    for (Actor& actor : world.actors) {
        if (actor.mind && !frozen.contains(actor.faction) && is_alive(world, actor)) run_mind(world, actor);
    }
}

}  // namespace shmup::detail
