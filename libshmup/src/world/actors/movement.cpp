// Placing, turning and reshaping an actor, for both the game and the stages of a tick.

#include "world/actors/movement.hpp"

#include <shmup/math/angles.hpp>

#include "world/actors/angles.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/targets.hpp"

namespace shmup {
namespace detail {

void turn_to(WorldState& world, Actor& actor, float angle) {
    const Pose pose = pose_of(world, actor);
    const float turn = wrapped_angle(angle - reduced_angle(pose.angle));
    if (actor.mount.parent) return add_to_mount_angle(actor, pose.mirrored ? -turn : turn);
    if (actor.movement == Movement::sliding && follows_angle(actor.shape)) {
        const Collider before = actor.collider();
        const Collider after{before.shape, before.position, before.angle + turn};
        if (world.terrain.slide(after, {0, 0}).crushed ||
            turns_through_solid(world.terrain, before, after.angle))
            return;
    }
    add_to_angle(actor, turn);
}

Vektor2D confined(const Playfield& playfield, const Actor& actor, Vektor2D position) {
    const Circle* circle = std::get_if<Circle>(&actor.shape);
    const Vektor2D half_size = circle ? Vektor2D(std::abs(circle->radius))
                                      : bounds_of({actor.shape, {0, 0}, actor.collider().angle}).max;
    const Vektor2D room = glm::max(playfield.half_size - half_size, Vektor2D(0, 0));
    return glm::clamp(position, playfield.centre - room, playfield.centre + room);
}

Vektor2D centre_of(const PlatformBody& body) {
    return body.position + Vektor2D(0, 0.5F * body.size.y);
}

void fit_body(Actor& actor) {
    ActorRecord& record = record_of(actor);
    PlatformBody& body = extras_of(actor).body;
    // The soles are kept unless the game has moved the actor: working them out from its centre would round
    // them off the floor.
    const Vektor2D centre = centre_of(body);
    const bool placed = actor.age() > 0 && centre == record.settled_position;
    body.size = bounds_of({actor.shape, {0, 0}, actor.collider().angle}).size();
    if (!placed || actor.position.x != centre.x) body.position.x = actor.position.x;
    if (!placed || actor.position.y != centre.y) body.position.y = actor.position.y - 0.5F * body.size.y;
    actor.position = centre_of(body);
}

void place_at_once(WorldState& world, Actor& actor) {
    apply_pose(world, actor);
    if (actor.movement == Movement::platforming) fit_body(actor);
    ActorRecord& record = record_of(actor);
    record.settled_position = record.previous_position = actor.position;
    record.settled_angle = record.previous_angle = exact_angle_of(actor);
    record.settled_parent = actor.mount.parent;
    record_reach(actor);
    world.work.query_index.loosen(world.index_of(actor));
    // The next step moves each part as far as the game has moved its root, and this one is there already.
    if (const Actor* root = actor.mount.parent ? root_of(world, actor) : nullptr)
        record.settled_position -= between(record_of(*root).settled_position, root->position);
}

bool teleport_actor(WorldState& world, Actor& actor, Vektor2D position) {
    if (actor.mount.parent || !is_finite(position)) return false;
    actor.position = position;
    extras_of(actor).body = {};
    place_at_once(world, actor);
    for_each_part(world, actor, [&](Actor& part) { place_at_once(world, part); });
    for (SensorVisit& visit : world.visits) {
        for (const ActorId id : {visit.sensor.id, visit.visitor.id}) {
            const Actor* side = extras_of(actor).first_part != 0 ? world.find(id) : nullptr;
            visit.ended = visit.ended || id == actor.id() || (side && is_part_of(world, *side, actor.id()));
        }
    }
    if (const std::uint32_t trail = extras_of(actor).trail) world.trails[trail - 1].trail.clear();
    return true;
}

}  // namespace detail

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
    detail::record_reach(*actor);
    state_->work.query_index.loosen(state_->index_of(*actor));
    return true;
}

bool World::teleport(ActorId id, Vektor2D position) {
    Actor* actor = find(id);
    return actor && detail::teleport_actor(*state_, *actor, position);
}

}  // namespace shmup
