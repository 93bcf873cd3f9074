#include <shmup/world.hpp>

#include "scenes.hpp"

namespace shmup::cross {
namespace {

constexpr Faction acrobats{0}, jostlers{1};

Terrain playground() {
    TerrainGrid grid = grid_from_text(R"(
        ################
        #c....H......c.#
        #.....H........#
        #..---H--..#...#
        #.....H....#...#
        #/....H....#..\#
        ###iiii#>>>#####
    )",
                                      40);
    grid.fill('H', {Solidity::ladder});
    grid.fill('c', {.slope = {1, 1, 0, 1}});
    grid.fill('i', {.grip = 0.1F});
    grid.fill('>', {.surface_speed = 1.3F});
    return grid;
}

ActorSpec random_acrobat(Random& random) {
    return {.shape = Box{{9, 14}},
            .faction = acrobats,
            .position = random.point_in({{90, 70}, {400, 100}}),
            .movement = Movement::platforming,
            .tuning = {.wall_slide_speed = 1.5F,
                       .wall_jump_speed = 8,
                       .air_jumps = 1,
                       .step_height = 6,
                       .platform_momentum = 1},
            .senses = jostlers,
            .clip = "run",
            .weight = 5,
            .clips = {{"run", {{0, 3}, {1, 5}}}}};
}

ActorSpec random_jostler(Random& random) {
    ActorSpec spec{.faction = jostlers, .power = 1e9F, .pushed_by = {acrobats, jostlers}, .blocked_by = {}};
    spec.shape = random_shape(random, random.chance(0.1) ? 16 : 6);
    spec.position = random.point_in({{100, 70}, {400, 200}});
    spec.movement = random.chance(0.3) ? Movement::sliding : Movement::free;
    spec.weight = random.real(0.5F, 3);
    return spec;
}

void steer_acrobats_and_jostlers(World& world, Random& random) {
    for (Actor& actor : world.actors()) {
        if (actor.faction == jostlers) actor.velocity = limited(between(actor.position, {280, 120}), 0.4F);
        if (actor.faction != acrobats || !random.chance(0.08)) continue;
        actor.intent.walk = random.real(-1, 1);
        actor.intent.climb = static_cast<float>(random.integer(-1, 1));
        actor.intent.jump = actor.intent.hold_jump = random.chance(0.5);
    }
}

}  // namespace

World actions_world(Random& random) {
    World world({.terrain = playground(), .playfield_fits_terrain = true});
    world.factions().set(jostlers, acrobats, Response::ignore).set(acrobats, jostlers, Response::ignore);
    for (int count = 0; count < 6; ++count) world.spawn(random_acrobat(random));
    for (int count = 0; count < 150; ++count) world.spawn(random_jostler(random));
    return world;
}

void actions_scene(Digest& digest) {
    Random random(16);
    World world = actions_world(random);
    Shot grenade{.speed = 7, .kind = {.shape = Circle{3}, .lifetime = 150, .physics = BulletPhysics{}}};
    grenade.motion.gravity = {0, -0.4F};

    for (int tick = 0; tick < 400; ++tick) {
        steer_acrobats_and_jostlers(world, random);
        const float angle = random.real(0, 360);
        if (tick % 10 == 0)
            world.projectiles().spawn(grenade, {.faction = acrobats, .position = {300, 210}, .angle = angle});
        std::array<CastHit, 4> hits;
        for (const CastHit& hit :
             world.cast({Circle{2}, {300, 210}}, 400.0F * from_angle(angle), {jostlers}, hits)) {
            digest.add(hit.actor, hit.time, hit.point);
            digest.count("casts", world.apply_knockback(hit.actor, -hit.normal) ? 1 : 0);
        }
        std::array<ActorId, 5> nearest;
        digest.add(world.find_nearest({280, 120}, 90, {}, nearest));

        const WorldEvents& events = world.step();
        for (const SensorEvent& event : events.sensors)
            digest.add(event.visitor.id, event.entered, event.time);
        digest.count("sensings", events.sensors.size());
        digest.count("clips", events.clip_ends.size());
        digest.count("bounces", events.walls.size());
        for (const Actor& actor : world.actors()) digest.count("climbs", actor.body().climbing() ? 1 : 0);
        if (tick % 8 == 0) digest.add(world);
    }
}

}  // namespace shmup::cross
