#include <vector>

#include <shmup/ai/mind.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/platformer/controller.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "scenes.hpp"

namespace shmup::cross {
namespace {

/// The number picks the features, so that a run of numbers covers every kind of bullet and laser.
Shot varied_shot(Random& random, int number) {
    Shot shot{.kind = {.bounces = number % 3, .pierces = number % 2, .lifetime = 150}};
    shot.speed = random.real(0.5F, 9);
    shot.angle = random.real(0, 360);
    if (number % 4 == 0) shot.kind.shape = Capsule{6, 1.5F};
    if (number % 5 == 0) shot.motion = {.acceleration = 0.03F, .turn = 0.7F, .gravity = {0, -0.02F}};
    if (number % 7 == 0) shot.motion.homing = 3;
    if (number % 31 == 0) shot.kind.power = 2;
    if (number % 211 == 0) shot.laser = {.type = LaserType::curved, .trail_ticks = 12};
    if (number % 307 == 0) {
        shot.laser = {.type = LaserType::straight, .warning_ticks = 9};
        shot.motion.turn = 0.4F;
    }
    return shot;
}

}  // namespace

void add_events(Digest& digest, const ProjectileEvents& events) {
    for (const Hit& hit : events.hits)
        digest.add(hit.bullet.id, hit.target.key, hit.time, hit.point, hit.normal);
    for (const Graze& graze : events.grazes) digest.add(graze.bullet.id, graze.time, graze.point);
    for (const WallHit& wall : events.walls) digest.add(wall.bullet.id, wall.time, wall.point, wall.normal);
    for (const BulletEnd& end : events.bullet_ends) digest.add(end.bullet.id, end.bullet.position, end.cause);
    digest.count("hits", events.hits.size());
    digest.count("grazes", events.grazes.size());
    digest.count("wall_hits", events.walls.size());
}

void platformer_scene(Digest& digest) {
    Random random(4);
    Terrain terrain = room();
    const PieceId lift = terrain.spawn({.bounds = {{500, 120}, {570, 130}}});
    std::vector<PlatformBody> bodies(16);
    std::vector<PlatformIntent> intents(bodies.size());
    for (PlatformBody& body : bodies) body.position = {random.real(50, 590), 193};
    PlatformTuning classic = classic_tuning;
    classic.foot_inset = 3;
    for (int tick = 0; tick < 400; ++tick) {
        terrain.set_velocity(lift, from_angle(static_cast<float>(3 * tick), 1.3F));
        terrain.step();
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            PlatformIntent& intent = intents[index];
            if (random.chance(0.04)) intent.walk = random.real(-1, 1);
            intent.jump = random.chance(0.03);
            intent.hold_jump = random.chance(0.95);
            intent.drop = random.chance(0.02);
            for (const auto& event :
                 step_body(bodies[index], intent, index % 2 ? classic : modern_tuning, terrain)) {
                digest.add(event.condition, event.position, event.drop);
                digest.count("conditions", 1);
            }
        }
        digest.add(bodies);
    }
}

void ai_scene(Digest& digest) {
    const Terrain terrain = room();
    Pathfinder paths;
    Trail trail;
    std::array<Memory, 8> memories{};
    std::array<Thinker, 8> thinkers{};
    for (std::size_t index = 0; index < thinkers.size(); ++index) {
        thinkers[index] = {.position = {50.5F + 72.3F * static_cast<float>(index), 335}, .radius = 9};
    }
    Collider prey{Circle{8}, {300, 130}};
    for (int tick = 0; tick < 400; ++tick) {
        prey.position = terrain.slide(prey, from_angle(1.7F * static_cast<float>(tick), 4)).position;
        trail.record(prey.position);
        for (std::size_t index = 0; index < thinkers.size(); ++index) {
            const MindSpec mind{.behaviour = static_cast<Behaviour>(index % 4),
                                .speed = 1.9F,
                                .sight = {.range = 260.0F, .cone = 250},
                                .lead_speed = 6.5F,
                                .relentless = index > 3};
            Thinker& self = thinkers[index];
            const Intent intent = think(mind, memories[index], self, trail, terrain, paths);
            self.position = terrain.slide({Circle{self.radius}, self.position}, intent.move).position;
            self.angle = intent.angle;
            digest.add(self.position, self.angle, memories[index]);
            digest.count("shots", intent.shoot ? 1 : 0);
        }
    }
    digest.count("path_searches", paths.searches() > 0 ? 1 : 0);
}

void projectiles_scene(Digest& digest) {
    Random random(5);
    const Terrain terrain = room();
    // The broad phase works differently with few targets and with many, and with walls and without.
    for (const int target_count : {3, 40}) {
        std::vector<Target> targets;
        for (int index = 0; index < target_count; ++index) {
            Target target{
                .key = 1U + index, .faction = Faction{index % 3}, .graze_shape = Circle{26}, .power = 60};
            target.shape = random_shape(random, 18);
            target.position = random.point_in(terrain.bounds());
            targets.push_back(target);
        }
        Projectiles projectiles;
        for (int tick = 0, fired = 0; tick < 240; ++tick) {
            for (int round = 0; round < 8; ++round) {
                const Shot shot = varied_shot(random, ++fired);
                projectiles.spawn(
                    shot, {.faction = Faction{round % 3}, .position = random.point_in(terrain.bounds())});
            }
            for (Target& target : targets) {
                target.position += target.move;
                target.angle += 2.7F;
                target.move = from_angle(target.angle * 0.9F, 1.1F);
            }
            add_events(digest,
                       projectiles.step({targets, terrain.bounds(), tick < 120 ? nullptr : &terrain}));
            if (tick % 50 == 0) projectiles.reflect({.region = Collider{Circle{90}, {320, 200}}}, Faction{0});
            if (tick % 10 == 0) digest.add(projectiles);
        }
    }
}

}  // namespace shmup::cross
