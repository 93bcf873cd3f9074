#include <shmup/collision/contact.hpp>
#include <shmup/math/angles.hpp>

#include "world/phases.hpp"

namespace shmup::detail {
namespace {

Vektor2D centre_of(const PlatformBody& body) {
    return body.position + Vektor2D(0, 0.5F * body.size.y);
}

// The nearest place to `position` at which all of the actor's shape is in the playfield.
Vektor2D confined(const Playfield& playfield, const Actor& actor, Vektor2D position) {
    const Vektor2D half_size = bounds_of({actor.shape, {0, 0}, actor.angle}).max;
    const Vektor2D room = glm::max(playfield.half_size - half_size, Vektor2D(0, 0));
    return glm::clamp(position, playfield.centre - room, playfield.centre + room);
}

// The move that a free or sliding actor makes unless it is blocked. One that is not finite is no move.
Vektor2D wanted_move(const WorldState& world, const Actor& actor, const Urge& urge) {
    Vektor2D move = actor.velocity + urge.move;
    if (actor.scrolls) move += world.playfield.scroll;
    return is_finite(actor.position + move) ? move : Vektor2D(0, 0);
}

void move_free(WorldState& world, Actor& actor, const Urge& urge) {
    actor.position += wanted_move(world, actor, urge);
    if (actor.edge == Edge::confined) actor.position = confined(world.playfield, actor, actor.position);
}

// A script works in the world's axes, and a mount in its parent's.
void move_mount(WorldState& world, Actor& part, Urge urge) {
    Mount& mount = part.mount;
    if (urge.move != Vektor2D(0, 0) || urge.turn != 0) {
        const Pose pose = pose_of(world, part);
        const float side = pose.mirrored ? -1 : 1;
        urge = {rotated(urge.move, side * mount.angle - pose.angle) * Vektor2D(1, side), side * urge.turn};
    }
    if (mount.orbit != 0) mount.offset = rotated(mount.offset, mount.orbit);
    mount.offset += urge.move;
    mount.angle += part.spin + urge.turn;
}

void move_platforming(WorldState& world, Actor& actor, const Urge& urge) {
    PlatformBody& body = record_of(actor).body;
    PlatformIntent intent = actor.intent;
    actor.intent.jump = false;
    if (urge.move.x != 0 && actor.tuning.walk_speed > 0) {
        intent.walk = std::clamp(urge.move.x / actor.tuning.walk_speed, -1.0F, 1.0F);
        if (!actor.mind) actor.angle = intent.walk < 0 ? 180 : 0;
    }
    body.velocity = is_finite(actor.velocity) ? actor.velocity : Vektor2D(0, 0);
    const PlatformEvents events = step_body(body, intent, actor.tuning, world.terrain);
    std::optional<Piece> crusher;
    if (actor.edge == Edge::confined) {
        const float inside = confined(world.playfield, actor, body.position).x;
        if ((inside - body.position.x) * body.velocity.x < 0) body.velocity.x = 0;
        crusher = shove_to(body, inside, actor.tuning, world.terrain);
    }
    actor.velocity = body.velocity;
    actor.position = centre_of(body);
    for (const PlatformEvent& event : events) world.log.conditions.push_back({event, info_of(actor)});
    if (crusher && !events.find(Condition::crushed))
        world.log.conditions.push_back({{Condition::crushed, *crusher, body.position}, info_of(actor)});
}

void slide_actor(WorldState& world, Actor& actor, Vektor2D move) {
    WorldWorkspace& work = world.work;
    const std::uint32_t self = world.index_of(actor);
    work.neighbours.clear();
    work.index.find(work.reaches[self], [&](std::uint32_t number) {
        if (work.sliders[number] != self) work.neighbours.push_back(work.sliders[number]);
    });
    std::sort(work.neighbours.begin(), work.neighbours.end());
    work.neighbour_bodies.clear();
    for (const std::uint32_t other : work.neighbours)
        work.neighbour_bodies.push_back(world.actors[other].collider());

    const Slide slide = world.terrain.slide(actor.collider(), move, work.neighbour_bodies);
    actor.position = slide.position;
    if (!slide.blocked()) return;
    Bump bump{info_of(actor), slide.normal, slide.piece};
    if (slide.body) {
        // Blocking keeps their shapes just apart, so no sweep would find this touch.
        const std::uint32_t other = work.neighbours[*slide.body];
        bump.other = world.actors[other].id();
        const Separation gap = separation(actor.collider(), world.actors[other].collider());
        const Vektor2D point = actor.position - bounding_radius(actor.shape) * gap.normal;
        work.meetings.push_back({self, other, {1, point, gap.normal}});
    }
    world.log.bumps.push_back(bump);
}

// Returns false if it is crushed.
bool push_actor(WorldState& world, Actor& actor) {
    const Slide push = world.terrain.push(actor.collider());
    actor.position = push.position;
    if (push.blocked())
        world.log.bumps.push_back({info_of(actor), push.normal, push.piece, {}, push.crushed});
    return !push.crushed;
}

// They move one at a time, oldest first, each against the others where they then stand.
void move_sliders(WorldState& world) {
    WorldWorkspace& work = world.work;
    const bool walls_move = !world.terrain.spawned().empty();
    if (walls_move)
        std::erase_if(work.sliders,
                      [&](std::uint32_t index) { return !push_actor(world, world.actors[index]); });
    for (const std::uint32_t index : work.sliders) {
        const Actor& actor = world.actors[index];
        const float reach = bounding_radius(actor.shape) + glm::length(work.urges[index].move);
        work.reaches[index] = Rect::around(actor.position, Vektor2D(reach < 1e18F ? reach : 1e18F));
        work.index.add(work.reaches[index]);
    }
    for (const std::uint32_t index : work.sliders) {
        Actor& actor = world.actors[index];
        const Vektor2D move = work.urges[index].move;
        if (move != Vektor2D(0, 0) || actor.angle != actor.previous_angle() || walls_move) {
            slide_actor(world, actor, move);
        }
    }
    work.index.clear();
}

void move_actor(WorldState& world, Actor& actor, Urge& urge) {
    if (actor.age() < unlimited) ++record_of(actor).age;
    if (actor.mount.parent) return move_mount(world, actor, urge);
    actor.angle += actor.spin + urge.turn;
    switch (actor.movement) {
        case Movement::free: return move_free(world, actor, urge);
        case Movement::platforming: return move_platforming(world, actor, urge);
        case Movement::sliding:
            urge.move = wanted_move(world, actor, urge);
            if (actor.edge == Edge::confined) {
                const Vektor2D goal = actor.position + urge.move;
                urge.move += confined(world.playfield, actor, goal) - goal;
            }
    }
}

}  // namespace

void fit_body(Actor& actor) {
    ActorRecord& record = record_of(actor);
    PlatformBody& body = record.body;
    // Deriving the soles afresh on every tick would round them off the floor.
    const Vektor2D centre = centre_of(body);
    const bool placed = actor.age() > 0 && centre == record.settled_position;
    body.size = bounds_of({actor.shape, {0, 0}, actor.angle}).size();
    if (!placed || actor.position.x != centre.x) body.position.x = actor.position.x;
    if (!placed || actor.position.y != centre.y) body.position.y = actor.position.y - 0.5F * body.size.y;
    actor.position = centre_of(body);
}

void forget_removed_platforms(WorldState& world) {
    world.platforms.erase_if(
        [&](const DrivenPlatform& platform) { return !world.terrain.find(platform.piece); });
}

void move_scenery(WorldState& world) {
    if (is_finite(world.playfield.scroll)) world.playfield.centre += world.playfield.scroll;
    forget_removed_platforms(world);
    for (DrivenPlatform& platform : world.platforms) {
        world.terrain.set_velocity(platform.piece,
                                   move_at(platform.moves, platform.ticks_done++, platform.stride).offset);
    }
    world.terrain.step();
}

void move_actors(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.sliders.clear();
    work.meetings.clear();
    work.reaches.resize(world.actors.size());
    const FactionSet frozen = world.projectiles.frozen();
    for (Actor& actor : world.actors) {
        if (!stands(world, actor)) continue;
        const std::uint32_t index = world.index_of(actor);
        if (frozen.contains(actor.faction)) {
            work.urges[index] = {};
        } else {
            move_actor(world, actor, work.urges[index]);
        }
        if (actor.movement == Movement::sliding && !actor.mount.parent) work.sliders.push_back(index);
    }
    move_sliders(world);

    for (Actor& actor : world.actors) {
        if (!actor.mount.parent && !actor.upright()) continue;
        const bool was_mirrored = record_of(actor).mirrored;
        take_pose(world, actor);
        const Actor* root = was_mirrored != actor.mirrored() ? root_of(world, actor) : nullptr;
        if (root && root != &actor) {
            // It changed sides at once, and passed through nothing between them.
            record_of(actor).previous_position =
                actor.position + between(root->position, root->previous_position());
            record_of(actor).previous_angle = actor.angle;
        }
    }
}

}  // namespace shmup::detail
