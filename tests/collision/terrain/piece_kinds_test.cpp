// Ladders, and the grip and speed of surfaces, as data of a terrain.

#include <limits>

#include <gtest/gtest.h>

#include <shmup/collision/terrain.hpp>

#include "collision/terrain/fixtures.hpp"

namespace shmup {
namespace {

TEST(PieceKinds, FillTurnsEachCellWithAMarkIntoATile) {
    TerrainGrid grid = grid_from_rows({"H.>", "Hi#"}, 10);
    EXPECT_FALSE(Terrain(grid).find(Terrain(grid).cell_id(0, 0)));
    grid.fill('H', {Solidity::ladder});
    grid.fill('i', {.grip = 0.1F});
    grid.fill('>', {.surface_speed = 2});
    const Terrain terrain(grid);
    EXPECT_EQ(terrain.find(terrain.cell_id(0, 0))->solidity, Solidity::ladder);
    EXPECT_EQ(terrain.find(terrain.cell_id(0, 1))->solidity, Solidity::ladder);
    EXPECT_FALSE(terrain.find(terrain.cell_id(1, 1)));
    EXPECT_EQ(terrain.ray({15, 30}, {15, 0})->piece.grip, 0.1F);
    EXPECT_EQ(terrain.ray({25, 30}, {25, 0})->piece.surface_speed, 2);
}

TEST(PieceKinds, LaddersChangeTheAnswerOfNoQuery) {
    TerrainGrid grid = grid_from_rows({"#H.H-#", "#HH#H#", "H-H/HH", "##H###"}, 64);
    Terrain bare(grid);
    grid.fill('H', {Solidity::ladder});
    Terrain with({.grid = grid, .boxes = {{.bounds = {{70, 70}, {200, 130}}, .solidity = Solidity::ladder}}});
    with.set_velocity(with.spawn({.bounds = {{0, 100}, {64, 200}}, .solidity = Solidity::ladder}), {150, 9});
    with.step();
    Random random(1);
    for (int round = 0; round < 1000; ++round) {
        Collider mover{test::shape_for_terrain(random, 20)};
        mover.position = random.point_in(bare.bounds());
        const Vektor2D move = random.point_in({{-200, -200}, {200, 200}});
        const SweepOptions options{.duration = 1, .one_way = round % 2 == 0};
        const auto met = with.sweep(mover, move, options), expected = bare.sweep(mover, move, options);
        ASSERT_EQ(met.has_value(), expected.has_value()) << round;
        ASSERT_EQ(met.value_or(TerrainContact{}).position, expected.value_or(TerrainContact{}).position);
        ASSERT_EQ(with.overlaps(mover), bare.overlaps(mover)) << round;
        ASSERT_EQ(with.sees(mover.position, move), bare.sees(mover.position, move)) << round;
        ASSERT_EQ(with.slide(mover, move).position, bare.slide(mover, move).position) << round;
        ASSERT_EQ(with.push(mover).position, mover.position) << round;
    }
}

TEST(PieceKinds, EachCountsInTheHashAsATileABoxAndASpawnedPiece) {
    const auto hashes_of = [](const Tile& tile) {
        TerrainGrid grid = grid_from_rows({"x"});
        grid.fill('x', tile);
        const PieceSpec box{{{0, 0}, {1, 1}}, tile.solidity, tile.slope, 1, 0, tile.grip, tile.surface_speed};
        Terrain spawned{TerrainSpec{}};
        spawned.spawn(box);
        return std::array{hash_of(Terrain(grid)), hash_of(Terrain(TerrainSpec{.boxes = {box}})),
                          hash_of(spawned)};
    };
    const std::array<Tile, 6> tiles{{{},
                                     {Solidity::ladder},
                                     {.slope = {.bottom_left = 1}},
                                     {.slope = {.bottom_right = 1}},
                                     {.grip = 2},
                                     {.surface_speed = 2}}};
    for (std::size_t one = 0; one < tiles.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            for (std::size_t form = 0; form < 3; ++form)
                EXPECT_NE(hashes_of(tiles[one])[form], hashes_of(tiles[other])[form]) << one << other << form;
        }
    }
}

TEST(PieceKinds, NumbersOutOfRangeAreBroughtIntoIt) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Terrain terrain{TerrainSpec{}};
    const auto made = [&](PieceSpec spec) {
        spec.bounds = {{0, 0}, {8, 8}};
        return terrain.find(terrain.spawn(spec)).value();
    };
    EXPECT_EQ(made({.grip = nan}).grip, 1);
    EXPECT_EQ(made({.grip = -3}).grip, 0);
    EXPECT_EQ(made({.surface_speed = nan}).surface_speed, 0);
    EXPECT_EQ(made({.surface_speed = -unbreakable}).surface_speed, -1e9F);
    EXPECT_EQ(made({.slope = {0.5F, 1, 0.75F, nan}}).slope, (Slope{0.5F, 1, 0.5F, 0}));
    EXPECT_EQ(made({.solidity = Solidity::one_way, .slope = {0, 1, 0, 1}}).slope, (Slope{0, 1}));
    EXPECT_EQ(made({.solidity = Solidity::ladder, .slope = {0, 1}}).slope, Slope{});
}

}  // namespace
}  // namespace shmup
