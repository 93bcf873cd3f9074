#include <vector>

#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>

#include "support/near.hpp"

namespace shmup {
namespace {

Terrain map_with_walls(const std::vector<glm::ivec2>& walls) {
    TerrainGrid grid{.columns = 110, .rows = 12, .outside_is_wall = true};
    for (const glm::ivec2 wall : walls) grid.set(wall.x, wall.y);
    return Terrain({.grid = grid});
}

TEST(Sight, TheWorkedExamples) {
    const Vektor2D eye{1.5, 1.5};
    EXPECT_FLOAT_EQ(map_with_walls({{3, 1}}).ray(eye, {5.5, 1.5})->time, 0.375F);
    EXPECT_FALSE(map_with_walls({{3, 1}}).sees(eye, {5.5, 1.5}));
    EXPECT_TRUE(map_with_walls({{3, 2}}).sees(eye, {5.5, 1.5}));
    EXPECT_FLOAT_EQ(map_with_walls({{4, 4}}).ray(eye, {12.5, 9.5})->time, 0.3125F);
    EXPECT_FALSE(map_with_walls({{52, 1}}).sees(eye, {102.5, 1.5}));
    EXPECT_FALSE(map_with_walls({{2, 1}, {1, 2}}).sees(eye, {2.5, 2.5}));
    EXPECT_TRUE(map_with_walls({{2, 1}, {1, 2}}).sweep({Point{}, eye}, {1, 1}));
    EXPECT_TRUE(map_with_walls({}).sees(eye, eye));
}

TEST(Sight, OutsideIsWallAndOneCornerOrAFaceHidesNothing) {
    const Terrain terrain = map_with_walls({{2, 1}});
    EXPECT_FALSE(terrain.sees({1.5, 1.5}, {-0.5, 1.5}));
    EXPECT_FALSE(terrain.sees({-5, -5}, {-6, -5}));
    EXPECT_TRUE(terrain.sees({1.5, 1.5}, {2.5, 2.5}));
    EXPECT_TRUE(terrain.sees({1.5, 1.5}, {2, 1.5}));
    EXPECT_TRUE(terrain.sees({3, 1.5}, {5, 1.5}));
    EXPECT_TRUE(terrain.sees({1, 2}, {5, 2}));
}

// Exact in integers: between cell centres, a line is blocked by a wall whose inside it crosses, or at a
// corner where the cells on both its sides are walls.
bool clear_between_centres(const TerrainGrid& grid, glm::ivec2 from, glm::ivec2 to) {
    const auto wall = [&](glm::ivec2 cell) { return grid.cells[cell.y * grid.columns + cell.x] != 0; };
    const glm::ivec2 span = glm::abs(to - from), way = glm::sign(to - from);
    for (glm::ivec2 gone{0, 0};;) {
        const glm::ivec2 cell = from + gone * way;
        if (wall(cell)) return false;
        if (cell == to) return true;
        const int lead = (2 * gone.x + 1) * span.y - (2 * gone.y + 1) * span.x;
        if (lead == 0 && wall({cell.x + way.x, cell.y}) && wall({cell.x, cell.y + way.y})) return false;
        gone += glm::ivec2(lead <= 0, lead >= 0);
    }
}

TEST(Sight, MatchesAnExactWalkFromBothEnds) {
    Random random(2);
    TerrainGrid grid{.columns = 12, .rows = 12};
    for (int cell = 0; cell < 144; ++cell) grid.cells.push_back(random.chance(0.22) ? 1 : 0);
    const Terrain terrain({.grid = grid});
    for (int first = 0; first < 144; ++first) {
        for (int second = 0; second < 144; ++second) {
            const glm::ivec2 from{first % 12, first / 12}, to{second % 12, second / 12};
            const Vektor2D eye = Vektor2D(from) + 0.5F, target = Vektor2D(to) + 0.5F;
            const bool clear = clear_between_centres(grid, from, to);
            ASSERT_EQ(terrain.sees(eye, target), clear) << eye << target;
            ASSERT_EQ(!terrain.ray(eye, target), clear) << eye << target;
        }
    }
}

TEST(Sight, AgreesWithRaysAmongBoxesAndSlopes) {
    Random random(3);
    TerrainSpec spec{.grid = grid_from_rows({"#..-./#", "..#....", ".\\..#.#"}, 40)};
    for (int count = 0; count < 12; ++count) {
        const Vektor2D centre = random.point_in({{0, 0}, {280, 280}});
        spec.boxes.push_back({.bounds = Rect::around(centre, glm::floor(random.point_in({{0, 0}, {9, 9}})))});
    }
    const Terrain terrain(spec);
    int clear = 0;
    for (int round = 0; round < 5000; ++round) {
        const Vektor2D from = random.point_in({{-20, -20}, {300, 300}});
        const Vektor2D to = random.point_in({{-20, -20}, {300, 300}});
        ASSERT_EQ(terrain.sees(from, to), !terrain.ray(from, to)) << from << to;
        clear += terrain.sees(from, to) ? 1 : 0;
    }
    EXPECT_GT(clear, 1000);
    EXPECT_LT(clear, 4000);
}

}  // namespace
}  // namespace shmup
