#include <shmup/math/angles.hpp>
#include <shmup/script/pattern_language.hpp>
#include <shmup/world/world.hpp>

#include "scenes.hpp"

namespace shmup::cross {
namespace {

// The rings are long enough to fill the widest vectors, and no multiple of any width.
constexpr std::string_view cards_pattern = R"(
let paces = [1.3, 2.1, 3.7]
function pace(i) { return paces[i % len(paces)] * pow(1.07, i % 5 + rank) }

task loop { move to random(-60, 60), random(0, 40) over 50 ease in_out }
for round in 0..8 {
    let spin = 17.3 * round
    ring 37 toward spin speed pace(round) set turn = 0.7, acceleration = 0.013, max_speed = 4, tint = hue(9.7 * index)
    ring 35 toward spin speed 3 with { speed 0.5 over 14; turn by 91 over 9; speed 3.3 over 21 }
    wait 11
    ring 33 speed 2.9 set homing = 2.3 + index % 2, homing_slows = index % 3 == 0, gravity_y = -0.003
    ring 9 set orbit = 2.7, orbit_radial_speed = 1.9, orbit_radius = 61, orbit_attached = true, orbit_duration = 50
    wait 11
    ring 19 speed 5.3 set edges = "wraps", edge_top = "bounces", edge_times = 2, spawn_delay = index % 4
    each where tint = hue(0) with { speed 0; wait 5; turn to aim; speed 4.1 }
    wait 11
})";

}  // namespace

World spell_cards_world(bool walled) {
    constexpr Faction players{0}, boss{1};
    World world({.playfield = {.centre = {320, 192}, .half_size = {320, 192}},
                 .seed = 9,
                 .terrain = walled ? room() : Terrain(TerrainSpec()),
                 .scripts = {.rank = 0.61}});
    world.spawn({.faction = boss,
                 .position = {320, 215},
                 .hittable = false,
                 .weapon = {.shot = {.kind = {.bounces = 3, .lifetime = 140}}},
                 .script = compile_pattern(cards_pattern).value()});
    Random random(4);
    for (int count = 0; count < 40; ++count) {
        const Vektor2D position = random.point_in({{40, 40}, {600, 344}});
        const Vektor2D velocity = 0.3F * from_angle(random.real(0, 360));
        world.spawn(
            {.shape = Circle{2}, .faction = players, .position = position, .velocity = velocity, .power = 9});
    }
    return world;
}

void spell_cards_scene(Digest& digest) {
    // One world has walls to bounce off, and the other has open sides.
    for (const bool walled : {true, false}) {
        World world = spell_cards_world(walled);
        for (int tick = 0; tick < 320; ++tick) {
            const WorldEvents& events = world.step();
            for (const Hit& hit : events.hits) digest.add(hit.time, hit.point);
            for (const WallHit& wall : events.walls) digest.add(wall.time, wall.normal);
            for (const EdgeHit& edge : events.edges) digest.add(edge.time, edge.bullet.position);
            digest.count("hits", events.hits.size());
            digest.count("wall_hits", events.walls.size());
            digest.count("edge_hits", events.edges.size());
            if (tick % 10 == 0) digest.add(world);
        }
        digest.count(walled ? "faultless_in_walls" : "faultless_in_the_open", world.last_fault() ? 0 : 1);
    }
}

}  // namespace shmup::cross
