#include "benchmarks/cliff_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <shmup/math/angles.hpp>

namespace bench {
namespace {

using namespace shmup;

constexpr Faction west{0}, east{1};
constexpr float grid_spacing = 32;

int side_of_square(int count) {
    return static_cast<int>(std::ceil(std::sqrt(count)));
}

// The place of one of `count` things that fill a square, whose corner is at the origin.
Vektor2D place_in_square(int index, int count) {
    const int side = side_of_square(count);
    const int row = index / side;
    return grid_spacing * (Vektor2D(index % side, row) + 0.5F);
}

WorldOptions room_for(int count) {
    const float reach = grid_spacing * static_cast<float>(side_of_square(count) + 8);
    return {.playfield = {.half_size = {reach, reach}}, .max_actors = count};
}

template <class Test>
bool all_actors(const World& world, int count, Test test) {
    return std::cmp_equal(world.actor_count(), count) &&
           std::all_of(world.actors().begin(), world.actors().end(), test);
}

// Two squares of turrets face each other across a gap, which runs from x = -64 to 64.
World two_armies(int count, Terrain terrain) {
    WorldOptions options = room_for(count);
    options.terrain = std::move(terrain);
    World world(std::move(options));
    for (int index = 0; index < count; ++index) {
        const Vektor2D place = place_in_square(index / 2, (count + 1) / 2) + Vektor2D(64, 0);
        const bool eastern = index % 2 == 1;
        world.spawn({.shape = Circle{8},
                     .faction = eastern ? east : west,
                     .position = {eastern ? place.x : -place.x, place.y},
                     .mind = MindSpec{}});
    }
    return world;
}

// The nearest foe of each turret is in its own row, at the front of the other army.
CliffScene choosing_targets(int count, Terrain terrain) {
    const bool visible = terrain.empty();
    const auto check = [=](const World& world) {
        return all_actors(world, count, [&](const Actor& actor) {
            const Actor* foe = world.find(actor.quarry());
            return foe && foe->faction != actor.faction && actor.memory().sees_target() == visible &&
                   std::abs(foe->position.x) < 64 + grid_spacing &&
                   std::abs(foe->position.y - actor.position.y) <= grid_spacing;
        });
    };
    return {.world = two_armies(count, std::move(terrain)), .check = check};
}

CliffScene minds_behind_a_wall(int count) {
    const float height = grid_spacing * static_cast<float>(side_of_square(count));
    return choosing_targets(count, Terrain(TerrainSpec{.boxes = {{.bounds = {{-16, -32}, {16, height}}}}}));
}

CliffScene minds_behind_tiles(int count) {
    const int side = side_of_square(count) + 2;
    TerrainGrid grid{.columns = 2 * side,
                     .rows = side,
                     .cell_size = {grid_spacing, grid_spacing},
                     .origin = grid_spacing * Vektor2D(-side, -1)};
    for (int row = 0; row < side; ++row) grid.set(side, row);
    return choosing_targets(count, std::move(grid));
}

CliffScene armies(int count) {
    return choosing_targets(count, Terrain(TerrainSpec()));
}

CliffScene sliders_on_one_spot(int count) {
    const auto spawn = [=](World& world) {
        for (int index = 0; index < count; ++index) {
            world.spawn({.shape = Circle{8},
                         .velocity = rotated({2, 0}, 137.5F * static_cast<float>(index)),
                         .movement = Movement::sliding});
        }
    };
    const auto check = [=](const World& world) {
        std::vector<ActorId> blocked;
        for (const Bump& bump : world.events().bumps) blocked.push_back(bump.actor.id);
        std::sort(blocked.begin(), blocked.end());
        return all_actors(world, count, [&](const Actor& actor) {
            return actor.position != Vektor2D(0, 0) ||
                   std::binary_search(blocked.begin(), blocked.end(), actor.id());
        });
    };
    return {World(room_for(count)), spawn, check};
}

// Every actor overlaps every foe, but dies of its first touch, so the events grow only with the count.
CliffScene foes_on_one_spot(int count) {
    const int pairs = count / 2;
    const auto spawn = [=](World& world) {
        for (int index = 0; index < 2 * pairs; ++index)
            world.spawn({.shape = Circle{8}, .faction = index % 2 == 0 ? west : east, .contact_damage = 1});
    };
    const auto check = [=](const World& world) {
        return std::cmp_equal(world.events().deaths.size(), 2 * pairs);
    };
    return {World(room_for(count)), spawn, check};
}

std::ptrdiff_t ends_by(const World& world, EndCause cause) {
    const auto ends = world.events().bullet_ends;
    return std::count_if(ends.begin(), ends.end(), [&](const BulletEnd& end) { return end.cause == cause; });
}

CliffScene lasers_expire(int count) {
    constexpr int lifetime = 3;
    WorldOptions options = room_for(count);
    options.projectiles.max_lasers = count;
    World world(std::move(options));
    const Shot beam{.kind = {.lifetime = lifetime}, .laser = {.type = LaserType::straight, .length = 24}};
    for (int index = 0; index < count; ++index)
        world.projectiles().spawn(beam, {.faction = east, .position = place_in_square(index, count)});
    // A new laser sits out one step, so this leaves each with one move to make.
    for (int tick = 0; tick < lifetime; ++tick) world.step();
    const auto check = [=](const World& after) { return ends_by(after, EndCause::expired) == count; };
    return {.world = std::move(world), .check = check};
}

CliffScene platforms_removed(int count) {
    WorldOptions options = room_for(count);
    options.terrain = Terrain(TerrainSpec(), {.max_spawned = count});
    options.max_platforms = count;
    World world(std::move(options));
    const Script moves = compile_moves("C010G010").value();
    std::vector<PieceId> ids;
    ids.reserve(count);
    for (int index = 0; index < count; ++index)
        ids.push_back(world.spawn_platform({Rect::around(place_in_square(index, count), {12, 4})}, moves));
    world.step();
    const bool all_spawned = std::cmp_equal(world.terrain().spawned().size(), count);
    const auto remove = [ids](World& current) {
        for (const PieceId id : ids) current.terrain().remove(id);
    };
    const auto check = [=](const World& after) { return all_spawned && after.terrain().spawned().empty(); };
    return {std::move(world), remove, check};
}

// Each of `roots` actors carries one part.
World actors_with_parts(int roots) {
    World world(room_for(2 * roots));
    ActorType type{.actor = {.shape = Circle{8}, .faction = east}};
    type.parts.emplace_back().actor = {.shape = Circle{4}, .mount = {.offset = {10, 0}}};
    for (int index = 0; index < roots; ++index) world.spawn(type, place_in_square(index, roots));
    world.step();
    return world;
}

CliffScene remove_all_with_parts(int count) {
    const int roots = count / 2;
    World world = actors_with_parts(roots);
    const bool all_spawned = std::cmp_equal(world.actor_count(), 2 * roots);
    return {std::move(world), [](World& current) { current.remove_all(east); },
            [=](const World& after) { return all_spawned && after.actor_count() == 0; }};
}

CliffScene teleport_with_parts(int count) {
    const int roots = count / 2;
    const auto teleport = [](World& world) {
        for (const Actor& actor : world.actors()) {
            if (!actor.mount.parent) world.teleport(actor.id(), -actor.position);
        }
    };
    const auto check = [=](const World& world) {
        return all_actors(world, 2 * roots, [](const Actor& actor) {
            return actor.position.y < 0 && actor.previous_position() == actor.position;
        });
    };
    return {actors_with_parts(roots), teleport, check};
}

// Missiles that can be shot down are paired with plain shots, and one shot in ten is aimed well.
CliffScene bullets_shot_down(int count) {
    const int pairs = count / 2;
    WorldOptions options = room_for(count);
    options.projectiles.max_bullets = count;
    World world(std::move(options));
    for (int index = 0; index < pairs; ++index) {
        const Vektor2D place = place_in_square(index, pairs);
        world.projectiles().spawn({.speed = 2, .angle = 180, .kind = {.power = 1}}, {east, place});
        world.projectiles().spawn({.speed = 4}, {west, place - Vektor2D(10, index % 10 == 0 ? 0 : 16)});
    }
    world.step();  // New bullets sit this one out.
    const auto check = [=](const World& after) {
        return ends_by(after, EndCause::shot_down) == (pairs + 9) / 10;
    };
    return {.world = std::move(world), .check = check};
}

// Each side crowds its half of one screen with missiles, which pass through those of their own side.
// Only ten pairs, in the gap between the crowds, meet a foe.
CliffScene missile_crowds(int count) {
    constexpr int duels = 10;
    World world({.projectiles = {.max_bullets = count + 2 * duels}});
    const Shot missile{.speed = 4, .kind = {.power = 1}};
    Random random(1);
    for (int index = 0; index < count; ++index) {
        const Vektor2D place = random.point_in({{40, -280}, {380, 280}});
        world.projectiles().spawn(missile, index % 2 == 0 ? Shooter{east, place} : Shooter{west, -place});
    }
    for (int index = 0; index < duels; ++index) {
        world.projectiles().spawn(missile, {east, Vektor2D(6, 20 * index), 180});
        world.projectiles().spawn(missile, {west, Vektor2D(-6, 20 * index), 0});
    }
    world.step();  // New bullets sit this one out.
    const auto check = [=](const World& after) {
        return ends_by(after, EndCause::shot_down) >= duels &&
               std::cmp_equal(after.projectiles().bullet_count(), count);
    };
    return {.world = std::move(world), .check = check};
}

// Hunters of 64 sizes all set out on this tick, among pillars, for one target in the middle. There is one in
// every nine cells, and pillars stand only in cells that leave the ways between the hunters open.
CliffScene hunters_of_many_radii(int count) {
    const int side = 3 * side_of_square(count);
    TerrainGrid grid{
        .columns = side, .rows = side, .cell_size = {grid_spacing, grid_spacing}, .outside_is_wall = true};
    Random random(1);
    for (int row = 2; row < side; row += 3) {
        for (int column = 2; column < side; column += 3) {
            if (random.chance(0.75F)) grid.set(column, row);
        }
    }
    const int middle = side / 6 * 3 + 1;
    World world({.terrain = std::move(grid), .playfield_fits_terrain = true, .max_actors = count + 1});
    world.spawn({.shape = Circle{4}, .position = grid_spacing * (Vektor2D(middle, middle) + 0.5F)});
    for (int index = 0; index < count; ++index) {
        world.spawn({.shape = Circle{4 + static_cast<float>(index % 64) / 8},
                     .faction = east,
                     .position = 3.0F * place_in_square(index, count) - grid_spacing,
                     .movement = Movement::sliding,
                     .mind = MindSpec{.behaviour = Behaviour::hunter, .relentless = true, .standoff = 0}});
    }
    const auto check = [=](const World& after) {
        return all_actors(after, count + 1, [](const Actor& actor) {
            return !actor.mind || actor.position != actor.previous_position();
        });
    };
    return {.world = std::move(world), .check = check};
}

}  // namespace

std::vector<Cliff> cliffs() {
    return {{"wall", "minds whose foes are behind a wall", minds_behind_a_wall},
            {"tile_wall", "minds whose foes are behind a wall of tiles", minds_behind_tiles},
            {"armies", "two armies that choose targets", armies},
            {"sliders", "sliding actors spawned on one spot", sliders_on_one_spot},
            {"touching", "foes that touch on one spot", foes_on_one_spot},
            {"lasers", "lasers that expire together", lasers_expire},
            {"platforms", "platforms removed together", platforms_removed},
            {"remove_all", "`remove_all` of actors with parts", remove_all_with_parts},
            {"teleport", "`teleport` of actors with parts", teleport_with_parts},
            {"shot_down", "bullets that can be shot down", bullets_shot_down},
            {"missiles", "bullets that can be shot down, all on one screen", missile_crowds},
            {"radii", "hunters of 64 radii that set out together", hunters_of_many_radii}};
}

}  // namespace bench
