#include <shmup/collision/contact.hpp>
#include <shmup/math/angles.hpp>

#include "world/phases.hpp"

namespace shmup::detail {
namespace {

Vektor2D centre_of(const PlatformBody& body) {
    return body.position + Vektor2D(0, 0.5F * body.size.y);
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

PlatformEvents step_own_body(WorldState& world, Actor& actor, const Urge& urge) {
    PlatformIntent intent = actor.intent;
    actor.intent.jump = false;
    if (urge.move.x != 0 && actor.tuning.walk_speed > 0) {
        intent.walk = std::clamp(urge.move.x / actor.tuning.walk_speed, -1.0F, 1.0F);
        if (!actor.mind) actor.angle = intent.walk < 0 ? 180 : 0;
    }
    return step_body(record_of(actor).body, intent, actor.tuning, world.terrain);
}

void move_platforming(WorldState& world, Actor& actor, const Urge& urge, bool frozen) {
    PlatformBody& body = record_of(actor).body;
    body.velocity = is_finite(actor.velocity) ? actor.velocity : Vektor2D(0, 0);
    const PlatformEvents events = frozen ? PlatformEvents() : step_own_body(world, actor, urge);
    std::optional<Piece> crusher = frozen ? hold_body(body, actor.tuning, world.terrain) : std::nullopt;
    if (actor.edge == Edge::confined) {
        const float inside = confined(world.playfield, actor, body.position).x;
        if ((inside - body.position.x) * body.velocity.x < 0) body.velocity.x = 0;
        if (const auto wall = shove_to(body, inside, actor.tuning, world.terrain)) crusher = wall;
    }
    actor.velocity = body.velocity;
    actor.position = centre_of(body);
    for (const PlatformEvent& event : events) world.log.conditions.push_back({event, info_of(actor)});
    if (crusher && !events.find(Condition::crushed))
        world.log.conditions.push_back({{Condition::crushed, *crusher, body.position}, info_of(actor)});
}

// A frozen one makes no move of its own, but the scenery still moves it. A sliding one's move is left in
// `urge`.
void move_actor(WorldState& world, Actor& actor, Urge& urge, bool frozen) {
    if (!frozen && actor.age() < unlimited) ++record_of(actor).age;
    if (actor.mount.parent) {
        if (!frozen) move_mount(world, actor, urge);
        return;
    }
    if (!frozen) actor.angle += actor.spin + urge.turn;
    if (actor.movement == Movement::platforming) return move_platforming(world, actor, urge, frozen);

    Vektor2D move = frozen ? Vektor2D(0, 0) : actor.velocity + urge.move;
    if (actor.scrolls) move += world.playfield.scroll;
    if (!is_finite(actor.position + move)) move = {0, 0};
    const Vektor2D goal = actor.position + move;
    const Vektor2D allowed = actor.edge == Edge::confined ? confined(world.playfield, actor, goal) : goal;
    if (actor.movement == Movement::free) {
        actor.position = allowed;
    } else {
        urge.move = move + (allowed - goal);
        world.work.sliders.push_back(world.index_of(actor));
    }
}

}  // namespace

Vektor2D confined(const Playfield& playfield, const Actor& actor, Vektor2D position) {
    const Vektor2D half_size = bounds_of({actor.shape, {0, 0}, actor.angle}).max;
    const Vektor2D room = glm::max(playfield.half_size - half_size, Vektor2D(0, 0));
    return glm::clamp(position, playfield.centre - room, playfield.centre + room);
}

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
        if (stands(world, actor))
            move_actor(world, actor, work.urges[world.index_of(actor)], frozen.contains(actor.faction));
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
