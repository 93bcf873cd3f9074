#include <shmup/math/angles.hpp>
#include <shmup/world/world.hpp>

#include "scenes.hpp"

namespace shmup::cross {
namespace {

constexpr Faction sliders_side{0};
constexpr Faction turret_side{1};
constexpr Tag laser_tag = 1;

// A turret that spins an attached laser, swings a two-jointed arm and fires rings of bullets.
void spawn_turret(World& world) {
    const ActorSpec body{.shape = Circle{6},
                         .faction = turret_side,
                         .position = {270, 150},
                         .spin = 6.3F,
                         .weapon = {.cooldown = 9, .shot = {.speed = 7.7F}, .count = 7, .spread = 51.4F}};
    const ActorId turret = world.spawn(body);
    ActorSpec limb{.shape = Capsule{22, 2},
                   .faction = turret_side,
                   .contact_damage = 1,
                   .mount = {.parent = turret, .offset = {30, 0}, .orbit = 11.9F}};
    limb.mount.parent = world.spawn(limb);
    limb.shape = RotatedBox{{18, 2}};
    limb.mount.orbit = -23.3F;
    world.spawn(limb);
    world.projectiles().spawn(
        {.laser = {.type = LaserType::straight, .width = 1.5F, .attached = true}, .tag = laser_tag},
        {.faction = turret_side, .position = body.position, .owner = turret.bits()});
}

}  // namespace

World turning_world() {
    World world({.terrain = room(), .playfield_fits_terrain = true});
    spawn_turret(world);
    for (int index = 0; index < 8; ++index) {
        world.spawn({.shape = index % 2 == 0 ? Shape(Circle{3}) : Shape(Box{{4, 3}}),
                     .graze_shape = Circle{12},
                     .faction = sliders_side,
                     .position = {150.5F + 21.3F * static_cast<float>(index), 110},
                     .movement = Movement::sliding,
                     .power = 1e6F});
    }
    return world;
}

// Covers the sweeps that are not straight lines: a turning laser, a swinging arm, and bodies that are hit
// while they slide along walls.
void turning_scene(Digest& digest) {
    World world = turning_world();
    const ActorId turret = world.actors().begin()->id();
    Random random(8);
    for (int tick = 0; tick < 400; ++tick) {
        for (Actor& actor : world.actors()) {
            if (actor.faction == sliders_side && tick % 20 == 0)
                actor.velocity = from_angle(random.real(0, 360), 9.1F);
        }
        world.fire(turret);
        const WorldEvents& events = world.step();
        add_events(digest, {events.hits, events.grazes, events.walls, events.bullet_ends});
        for (const Touch& touch : events.touches) digest.add(touch.time, touch.point, touch.normal);
        digest.count("arm_touches", events.touches.size());
        std::size_t laser_hits = 0, hits_while_sliding = 0;
        for (const Hit& hit : events.hits) {
            laser_hits += hit.bullet.tag == laser_tag ? 1 : 0;
            for (const Bump& bump : events.bumps)
                hits_while_sliding += bump.actor.id == actor_of(hit.target) ? 1 : 0;
        }
        digest.count("laser_hits", laser_hits);
        digest.count("hits_while_sliding", hits_while_sliding);
        if (tick % 10 == 0) digest.add(world);
    }
}

}  // namespace shmup::cross
