#include <algorithm>

#include <shmup/formats/actor_table.hpp>
#include <shmup/formats/level.hpp>

#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/targets.hpp"

namespace shmup::fuzz {
namespace {

bool same_cells_and_objects(const Level& one, const Level& other) {
    const TerrainGrid& grid = one.terrain.grid;
    const TerrainGrid& other_grid = other.terrain.grid;
    const auto same = [](const LevelObject& object, const LevelObject& from_windows) {
        return object.type == from_windows.type && object.position == from_windows.position;
    };
    return grid.columns == other_grid.columns && grid.cells == other_grid.cells &&
           grid.tiles == other_grid.tiles &&
           std::equal(one.objects.begin(), one.objects.end(), other.objects.begin(), other.objects.end(),
                      same);
}

}  // namespace

bool try_grid(std::string_view text) {
    const LevelOptions options{.cell_size = Vektor2D(16, 16), .outside_is_wall = true};
    const Result<Level> level = parse_text_level(text, options);
    if (!level) {
        check_error(level.error(), text);
        return false;
    }
    if (const auto saved = as_saved_on_windows(text)) {
        const Result<Level> from_windows = parse_text_level(*saved, options);
        require(from_windows && same_cells_and_objects(*level, *from_windows),
                "a byte-order mark and CRLF change nothing");
    }

    WorldOptions arena = small_world();
    arena.terrain = Terrain(level->terrain, {.max_spawned = 1, .max_changed = 1});
    arena.playfield = {.centre = level->bounds().centre(), .half_size = 0.5F * level->bounds().size()};
    World world(arena);
    for (const LevelObject& object : level->objects) {
        require(level->bounds().contains(object.position), "an object is inside its level");
        if (object.id > 4) continue;
        const bool walks = object.id % 2 == 1;
        const ActorId actor = world.spawn({.shape = Circle{6},
                                           .position = object.position,
                                           .velocity = {-9, 7},
                                           .angle = 50.0F * static_cast<float>(object.id),
                                           .movement = walks ? Movement::platforming : Movement::sliding,
                                           .weapon = {.shot = {.speed = 30, .kind = {.bounces = 5}}},
                                           .intent = {.walk = 1}});
        world.fire(actor);
    }
    check_run(world, 8);
    return true;
}

bool try_actors(std::string_view text) {
    Result<Catalogue> catalogue =
        parse_actor_table(text, {.factions = {"heroes", "invaders"}}, "/missing/actors.toml");
    if (!catalogue) {
        check_error(catalogue.error(), text);
        return false;
    }
    WorldOptions arena = small_world();
    arena.terrain =
        Terrain({.boxes = {{.bounds = {{-90, -60}, {90, -40}}}}}, {.max_spawned = 1, .max_changed = 1});
    arena.catalogue = std::move(*catalogue);
    World world(arena);
    world.spawn({.faction = Faction{0}, .position = {-40, 10}, .power = 5});
    Vektor2D position(0, 0);
    for (const auto& [name, type] : arena.catalogue.actors) {
        world.fire(world.spawn(type, position));
        position.x += 25;
    }
    check_run(world, 8);
    return true;
}

}  // namespace shmup::fuzz
