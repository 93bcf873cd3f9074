// Loads saves of a busy world that have been tampered with, and steps what is accepted. An input is "edit" or
// "flip", a byte that chooses the save, and then edits of its values or of its bytes. Anything else is a
// file.

#include <shmup/script/pattern_language.hpp>
#include <shmup/timeline/saved_game.hpp>

#include "fuzz/targets/archive_edits.hpp"
#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/targets.hpp"

namespace shmup::fuzz {
namespace {

constexpr std::string_view busy_pattern = R"(
    let ways = [3, [5, "rice"]]
    pattern curl(way) { turn by 90 * way over 20; wait 7.5; fire ways[1][1]; wait 9 }
    pattern main {
        var spin = [0, 1]
        task loop { move through (-15, 20), (0, 10) over 13 ease in_out; spin[0] += 13 }
        loop {
            ring 2 rice speed 3 set edges = "bounces", spawn_delay = 2 with curl(spin[0])
            wait 4
            fire rice radius 9 set orbit = 20, orbit_attached = true, tint = hue(spin[0])
            fire whip; fire stone; fire rice set homing = 9, homing_slows = true
            during 6 { speed 2 over 4; wait 9 }
            fire beam with { turn by 60 over 10 }
            wait 5
        }
    })";

World busy_world() {
    constexpr Faction foes{1};
    WorldOptions options = small_world();
    TerrainGrid grid = grid_from_rows({"#......#", "#..H.-.#", "#/.H...#", "##bb####"}, 50);
    grid.fill('H', {Solidity::ladder});
    grid.fill('b', {.power = 3});
    options.terrain = Terrain(grid);
    options.playfield_fits_terrain = true;
    options.catalogue.shots = {
        {"rice", {.speed = 2, .kind = {.bounces = 1, .pierces = 1, .lifetime = 25}}},
        {"stone",
         {.speed = 3,
          .kind = {.lifetime = 40, .power = 1, .physics = BulletPhysics{}},
          .motion = {.gravity = {0, -1}}}},
        {"whip",
         {.speed = 4, .kind = {.lifetime = 15}, .laser = {.type = LaserType::curved, .trail_ticks = 5}}},
        {"beam", {.kind = {.lifetime = 12}, .laser = {.type = LaserType::straight, .attached = true}}}};
    World world(options);
    const ActorId hero = world.spawn({.shape = Box{{8, 12}},
                                      .graze_shape = Circle{30},
                                      .position = {175, 70},
                                      .movement = Movement::platforming,
                                      .power = 1e6F,
                                      .tuning = {.wall_jump_speed = 5},
                                      .intent = {.walk = 0.3F, .climb = 1},
                                      .senses = foes,
                                      .clip = "run",
                                      .clips = {{"run", {{0, 3}, {1, 4}}}}});
    const ActorId boss = world.spawn({.faction = foes,
                                      .position = {250, 150},
                                      .power = 1e6F,
                                      .script = compile_pattern(busy_pattern).value(),
                                      .arguments = {1}});
    world.spawn({.shape = Capsule{20, 2},
                 .faction = foes,
                 .power = 1e6F,
                 .script = compile_moves("L5E3").value(),
                 .mount = {.parent = boss, .offset = {30, 0}, .orbit = 5}});
    for (const float x : {150.0F, 190.0F}) {
        world.spawn({.shape = RotatedBox{{9, 6}},
                     .faction = foes,
                     .position = {x, 75},
                     .movement = Movement::sliding,
                     .power = 1e6F,
                     .contact_damage = 1,
                     .weapon = {.cooldown = 30, .shot = {.speed = 3}},
                     .mind = MindSpec{.behaviour = Behaviour::hunter, .standoff = 0},
                     .pushed_by = foes,
                     .contact_interval = 9});
    }
    world.add_weapon(hero, {.cooldown = 5, .shot = {.speed = 9}, .count = 2});
    world.spawn_platform({{{260, 90}, {300, 96}}}, compile_moves("E20A20").value(), {.step = {1, 1}});
    world.terrain().damage(world.terrain().cell_id(2, 0), 1);
    return world;
}

std::string archive_of_world(World& world) {
    return detail::write_archive([&](StateFields& field) { field("", world); });
}

std::vector<std::string> saves_of(World world) {
    std::vector<std::string> saves;
    for (int tick = 0; tick < 48; ++tick) {
        world.step();
        world.fire(ActorId(1));
        world.damage(ActorId(2), 1);
        if (tick % 6 == 5) saves.push_back(archive_of_world(world));
    }
    return saves;
}

std::string flipped(std::string bytes, std::string_view edits) {
    for (; edits.size() >= 3; edits.remove_prefix(3)) {
        const std::size_t place = static_cast<std::uint8_t>(edits[0]) | static_cast<std::uint8_t>(edits[1])
                                                                            << 8;
        bytes[place % bytes.size()] = edits[2];
    }
    return bytes;
}

Result<void> load_into(World& world, World assets, const std::string& archive) {
    return detail::read_archive(
        archive, [&](StateFields& field) { field("", assets); },
        [&](StateFields& field) { field("", world); });
}

}  // namespace

bool try_save(std::string_view bytes) {
    static const World start = busy_world();
    static const std::vector<std::string> saves = saves_of(start);
    World world = start;
    Result<void> loaded;
    if (bytes.size() > 4 && (bytes.starts_with("edit") || bytes.starts_with("flip"))) {
        const std::string& save = saves[static_cast<std::uint8_t>(bytes[4]) % saves.size()];
        const std::string_view edits = bytes.substr(5);
        loaded =
            load_into(world, start, bytes[0] == 'e' ? edited_archive(save, edits) : flipped(save, edits));
    } else {
        loaded =
            parse_saved_game(bytes).and_then([&](const SavedGame& saved) { return saved.restore(world); });
    }
    if (!loaded) {
        require(!loaded.error().cause.empty(), "an error has a cause");
        return false;
    }
    World copy = world;
    for (int tick = 0; tick < 12; ++tick) {
        world.step();
        copy.step();
        static_cast<void>(world.find_nearest({200, 100}, 500));
    }
    require(hash_of(copy) == hash_of(world), "a copy runs on as its original does");
    static_cast<void>(archive_of_world(world));
    return true;
}

}  // namespace shmup::fuzz
