// Lets each mind choose a target, turn, ask for a move and pull its triggers.

#include "ai/internal.hpp"
#include "collision/internal.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/targeting.hpp"
#include "world/actors/weapons.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// A target's trail starts when a mind first goes for it.
const Trail& trail_of(WorldState& world, const Actor& target) {
    std::uint32_t& place = extras_of(world.actors[world.index_of(target)]).trail;
    if (place == 0) {
        world.trails.emplace_back(TargetTrail{target.id()}).trail.record(target.previous_position());
        place = static_cast<std::uint32_t>(world.trails.size());
    }
    return world.trails[place - 1].trail;
}

// Zero for every shape but an upright box.
Vektor2D upright_half_size(const Shape& shape) {
    const ShapeGeometry geometry = shape_geometry(shape);
    return geometry.follows_angle ? Vektor2D(0, 0) : geometry.half_size;
}

bool has_many_sizes_of_hunter(WorldState& world) {
    HunterSizes sizes;
    world.work.minds.for_each([&](std::uint32_t index) {
        const Actor& actor = world.actors[index];
        if (actor.mind->behaviour != Behaviour::hunter || !is_alive(world, actor)) return;
        const Vektor2D box = upright_half_size(actor.shape);
        sizes.add(box == Vektor2D(0, 0) ? Vektor2D(bounding_radius(actor.shape)) : box);
    });
    return sizes.too_many();
}

void run_mind(WorldState& world, Actor& actor, bool many_sizes) {
    const Pose pose = pose_of(world, actor);
    const Eye eye{actor.mind->sight, pose.position, reduced_angle(pose.angle)};
    const Actor* target = target_of(world, actor, &eye);
    ActorExtras& extras = extras_of(actor);
    extras.quarry = target ? target->id() : ActorId();

    const BulletKind& kind = actor.weapon.shot.kind;
    const bool clips_walls = !kind.ignores_terrain && actor.weapon != Weapon();
    const Rect shot = bounds_of({kind.shape});
    const bool walks = actor.movement == Movement::platforming && !actor.mount.parent;
    const Thinker self{eye.position,
                       eye.angle,
                       bounding_radius(actor.shape),
                       clips_walls ? shot.max.y : 0,
                       walks,
                       actor.scrolls && !walks ? world.playfield.scroll : Vektor2D(0, 0),
                       upright_half_size(actor.shape),
                       many_sizes};
    static constexpr Trail no_target;
    const Intent intent =
        think(*actor.mind, extras.memory, self, target ? trail_of(world, *target) : no_target, world.terrain,
              world.work.paths);
    turn_to(world, actor, intent.angle);
    if (!actor.mount.parent) world.work.edit_motion(world.index_of(actor)).move += intent.move;
    if (intent.shoot) pull_all_triggers(world, actor);
}

}  // namespace

void run_minds(WorldState& world) {
    for (TargetTrail& entry : world.trails) {
        if (const Actor* target = world.find(entry.id)) entry.trail.record(target->previous_position());
    }

    std::optional<bool> many_sizes;  // Counted only if there is a mind.
    const FactionSet frozen = world.projectiles.frozen();
    world.work.minds.for_each([&](std::uint32_t index) {
        prefetch_later_actor(world, index);
        Actor& actor = world.actors[index];
        if (frozen.contains(actor.faction) || !is_alive(world, actor)) return;
        if (!many_sizes) many_sizes = has_many_sizes_of_hunter(world);
        run_mind(world, actor, *many_sizes);
    });
}

}  // namespace shmup::detail
