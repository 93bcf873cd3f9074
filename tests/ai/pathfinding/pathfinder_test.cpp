#include <set>

#include "ai/enemy_fixture.hpp"
#include "support/allocations.hpp"
#include "support/near.hpp"

namespace shmup::test {
namespace {

/// A flood fill: every place that an upright square body can reach in steps of this length.
std::vector<Vektor2D> flood(const Terrain& terrain, Vektor2D start, float half_size, float step) {
    std::vector<Vektor2D> reached{start};
    std::set<std::pair<float, float>> tried{{start.x, start.y}};
    for (std::size_t index = 0; index < reached.size(); ++index) {
        for (const Vektor2D way : {Vektor2D(1, 0), Vektor2D(-1, 0), Vektor2D(0, 1), Vektor2D(0, -1)}) {
            const Vektor2D next = reached[index] + step * way;
            if (!tried.emplace(next.x, next.y).second) continue;
            if (!terrain.overlaps({Box{{half_size, half_size}}, next})) reached.push_back(next);
        }
    }
    return reached;
}

Vektor2D free_cell(const Terrain& terrain, Random& random, float half_size) {
    for (;;) {
        const Vektor2D centre = glm::floor(random.point_in(terrain.grid().bounds())) + 0.5F;
        if (!terrain.overlaps({Box{{half_size, half_size}}, centre})) return centre;
    }
}

void expect_to_reach(EnemyFixture& hunter, Vektor2D goal) {
    const Vektor2D start = hunter.self.position;
    hunter.walk_to(goal);
    ASSERT_TRUE(near(hunter.self.position, goal)) << "from " << start << ", radius " << hunter.self.radius;
    ASSERT_EQ(hunter.blocked_ticks, 0) << "from " << start << " to " << goal;
}

TEST(Paths, AHunterReachesEveryReachableCellOfRandomMazesAndSetsOutForNoOther) {
    int reached_count = 0;
    for (int seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Terrain maze({.grid = random_grid(random, 12, 9, 0.35)});
        const Vektor2D start = free_cell(maze, random, 0.45F);
        const std::vector<Vektor2D> reachable = flood(maze, start, 0.45F, 1);
        EnemyFixture hunter =
            enemy_in(maze, Behaviour::hunter, start, std::array{0.45F, 0.5F, 0.2F, 0.0F}[seed % 4]);
        hunter.mind.speed = random.real(0.1F, 0.9F);
        for (int cell = 0; cell < 12 * 9; ++cell) {
            const Vektor2D goal = Vektor2D(glm::ivec2(cell % 12, cell / 12)) + 0.5F;
            hunter.self.position = start;
            if (std::find(reachable.begin(), reachable.end(), goal) != reachable.end()) {
                ASSERT_NO_FATAL_FAILURE(expect_to_reach(hunter, goal));
                ++reached_count;
            } else if (!maze.overlaps({Point{}, goal})) {
                ASSERT_EQ(hunter.walk_to(goal), 0) << goal;
            }
        }
    }
    EXPECT_GT(reached_count, 1000);
}

TEST(Paths, AHunterOfAnySizeReachesReachablePointsAmongFreeBoxes) {
    // Seed 897 has a goal beside a squeeze between two corners.
    for (int seed = 870; seed < 900; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        TerrainSpec spec{.grid = empty_grid(12, 12)};
        for (int box = 0; box < 22; ++box) {
            const Vektor2D centre = random.point_in({{0, 0}, {12, 12}});
            spec.boxes.push_back({Rect::around(centre, random.point_in({{0.01F, 0.01F}, {1.2F, 0.8F}}))});
        }
        const Terrain terrain(spec);
        const float radius = random.real(0.15F, 0.6F);
        EnemyFixture hunter =
            enemy_in(terrain, Behaviour::hunter, free_cell(terrain, random, radius), radius);
        hunter.mind.speed = 0.3F;
        const std::vector<Vektor2D> reachable = flood(terrain, hunter.self.position, radius, 0.125F);
        for (int trip = 0; trip < 20; ++trip) {
            const int last = static_cast<int>(reachable.size()) - 1;
            ASSERT_NO_FATAL_FAILURE(expect_to_reach(hunter, reachable[random.integer(0, last)]));
        }
    }
}

// Walks a hunter to every free cell of random mazes, and counts those that it reached.
template <class SetSize>
int visit_every_reachable_cell(SetSize set_size) {
    int reached_count = 0;
    for (int seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        TerrainGrid grid = random_grid(random, 10, 8, 0.3);
        const Terrain maze(grid);
        const Vektor2D start = free_cell(maze, random, 0.45F);
        const std::vector<Vektor2D> reachable = flood(maze, start, 0.45F, 1);
        // Cells of this size are not a standard size of body.
        constexpr float scale = 30;
        grid.cell_size = {scale, scale};
        EnemyFixture hunter = enemy_in(grid, Behaviour::hunter, start);
        hunter.mind.speed = 9;
        for (int cell = 0; cell < 10 * 8; ++cell) {
            const Vektor2D goal = Vektor2D(glm::ivec2(cell % 10, cell / 10)) + 0.5F;
            hunter.self.position = scale * start;
            set_size(hunter.self, random);
            if (std::find(reachable.begin(), reachable.end(), goal) != reachable.end()) {
                expect_to_reach(hunter, scale * goal);
                if (testing::Test::HasFailure()) return 0;
                ++reached_count;
            } else if (!maze.overlaps({Point{}, goal})) {
                EXPECT_EQ(hunter.walk_to(scale * goal), 0) << goal;
            }
        }
    }
    return reached_count;
}

TEST(Paths, ABoxTakesEveryCorridorThatItFits) {
    const auto any_box = [](Thinker& self, Random& random) {
        self.half_size = glm::round(random.point_in({{8, 8}, {15.4F, 15.4F}}));
        self.radius = glm::length(self.half_size);
    };
    EXPECT_GT(visit_every_reachable_cell(any_box), 500);
}

TEST(Paths, AFlatBoxTakesALowGapThatATallOneCannot) {
    const Terrain low_gap = room({"...#...", "...#...", ".......", "...#...", "...#..."});
    Pathfinder paths;
    EXPECT_FALSE(paths.path(low_gap, {{1.5, 1}, {5.5, 1}, 2, {0.9F, 0.4F}}).empty());
    EXPECT_TRUE(paths.path(low_gap, {{1.5, 1}, {5.5, 1}, 2, {0.4F, 0.9F}}).empty());
}

TEST(Paths, ABodyWhoseSizeIsRoundedUpStillReachesAllThatItCan) {
    const auto any_circle = [](Thinker& self, Random& random) {
        self.radius = random.real(9, 15);
        self.round_up_size = true;
    };
    EXPECT_GT(visit_every_reachable_cell(any_circle), 500);
}

TEST(Paths, BodiesOfManySizesShareAFewSearchesWhetherOrNotThereIsAWay) {
    const Terrain terrain = room({"...#.#.", ".#.#.#.", ".#...#."});
    Pathfinder paths;
    Random random(1);
    for (int body = 0; body < 300; ++body) {
        Journey journey{
            .from = {0.5, 0.5}, .to = {4.5, 2.5}, .radius = random.real(0.25F, 0.5F), .round_up_size = true};
        const std::vector<Vektor2D> path = paths.path(terrain, journey);
        ASSERT_FALSE(path.empty());
        ASSERT_EQ(path, Pathfinder().path(terrain, journey));
        journey.to = {6.5, 0.5};
        ASSERT_FALSE(paths.next_waypoint(terrain, journey));
    }
    EXPECT_LT(paths.searches(), 20U);
}

TEST(Paths, AWideBodyTakesTheWideDoor) {
    const Terrain terrain = room({"       ", "       ", "   #   ", "   #   ", "       ", "   #   "});
    Pathfinder paths;
    EXPECT_EQ(paths.path(terrain, {{1.5F, 1.5F}, {5.5F, 1.5F}, 0.45F}).size(), 1U);
    const std::vector<Vektor2D> wide = paths.path(terrain, {{1.5F, 1.5F}, {5.5F, 1.5F}, 0.6F});
    ASSERT_GE(wide.size(), 3U);
    EXPECT_GT(wide.front().y, 4.5F);
    EXPECT_TRUE(paths.path(terrain, {{1.5F, 1.5F}, {5.5F, 1.5F}, 1.1F}).empty());
}

TEST(Paths, AGapCountsWhenItFitsExactlyAndNotWhenItIsSlightlyTooNarrow) {
    const Terrain terrain = room({"   #   ", "   #   ", "   #   ", "       ", "   #   "});
    EXPECT_FALSE(Pathfinder().path(terrain, {{1.5F, 3.5F}, {5.5F, 3.5F}, 0.5F}).empty());
    EXPECT_TRUE(Pathfinder().path(terrain, {{1.5F, 3.5F}, {5.5F, 3.5F}, 0.5001F}).empty());
}

TEST(Paths, GoRoundBoxesThatNothingEncloses) {
    const Terrain terrain({.boxes = {{.bounds = {{0, -100}, {10, 50}}}}});
    const std::vector<Vektor2D> path = Pathfinder().path(terrain, {{-500, 0}, {500, 0}, 8});
    ASSERT_FALSE(path.empty());
    EXPECT_NEAR(path.front().y, 60, 2);
    EXPECT_EQ(path.back(), Vektor2D(500, 0));
}

TEST(Paths, FollowWallsThatBreakDoorsThatShutAndRestores) {
    Terrain terrain = room({"  #  ", "  #  ", "  #  "});
    const Terrain saved = terrain;
    const Journey journey{{0.5F, 0.5F}, {4.5F, 0.5F}, 0.45F};
    Pathfinder paths;
    EXPECT_FALSE(paths.next_waypoint(terrain, journey));
    terrain.remove(terrain.cell_id(2, 2));
    EXPECT_TRUE(paths.next_waypoint(terrain, journey));
    const PieceId door = terrain.spawn({.bounds = {{2.4F, 2}, {2.6F, 3}}});
    EXPECT_FALSE(paths.next_waypoint(terrain, journey));
    terrain.remove(door);
    EXPECT_TRUE(paths.next_waypoint(terrain, journey));
    terrain = saved;
    EXPECT_FALSE(paths.next_waypoint(terrain, journey));
}

TEST(Paths, NoAnswerDependsOnWhatWasAskedBefore) {
    Random random(5);
    Terrain terrain({.grid = random_grid(random, 24, 24, 0.25)});
    std::vector<Vektor2D> goals(90);
    for (Vektor2D& goal : goals) goal = free_cell(terrain, random, 0.45F);
    Pathfinder used;
    for (int question = 1; question < 700; ++question) {
        if (question % 300 == 0) terrain.remove(terrain.cell_id(question / 50, 7));
        const Vektor2D from = free_cell(terrain, random, 0.45F);
        const Journey journey{from, goals[random.integer(0, 89)], question % 5 == 0 ? 0.3F : 0.45F};
        ASSERT_EQ(used.path(terrain, journey), Pathfinder().path(terrain, journey)) << question;
    }
}

TEST(Paths, FarHuntersInALargeMazeArriveWhateverWasAskedBefore) {
    Random random(6);
    const Terrain maze({.grid = random_grid(random, 200, 40, 0.33)});
    const std::vector<Vektor2D> reachable = flood(maze, free_cell(maze, random, 0.45F), 0.45F, 1);
    ASSERT_GT(reachable.size(), 3000U);
    const auto anywhere = [&] { return reachable[random.bits() % reachable.size()]; };
    EnemyFixture hunter = enemy_in(maze, Behaviour::hunter, anywhere());
    hunter.mind.speed = 0.8F;
    for (int trip = 0; trip < 25; ++trip) {
        const Journey journey{hunter.self.position, anywhere(), 0.45F};
        ASSERT_EQ(hunter.paths.path(maze, journey), Pathfinder().path(maze, journey)) << trip;
        ASSERT_NO_FATAL_FAILURE(expect_to_reach(hunter, journey.to));
    }
}

/// Many hunters of one target, which pass through each other.
struct Horde {
    Terrain terrain;
    Trail target{};
    std::vector<std::pair<Thinker, Memory>> hunters{};
    Pathfinder paths{};

    void step(Vektor2D target_position) {
        const MindSpec mind{Behaviour::hunter, 0.2F, {.range = 1}, std::nullopt, 10, true};
        target.record(target_position);
        for (auto& [self, memory] : hunters)
            self.position += think(mind, memory, self, target, terrain, paths).move;
    }
};

Horde horde_of(int count) {
    Random random(9);
    TerrainGrid grid = random_grid(random, 40, 40, 0.2);
    for (int column = 0; column < 40; ++column) grid.set(column, 20, {Solidity::empty});
    Horde horde{Terrain({.grid = grid})};
    while (std::ssize(horde.hunters) < count) {
        horde.hunters.push_back({{.position = free_cell(horde.terrain, random, 0.45F), .radius = 0.45F}, {}});
    }
    return horde;
}

TEST(Paths, AThousandHuntersShareOneSearch) {
    Horde horde = horde_of(1000);
    for (int tick = 0; tick < 200; ++tick) horde.step({20.5F, 20.5F});
    EXPECT_EQ(horde.paths.searches(), 1U);
    const auto found_it = [](const auto& hunter) { return hunter.second.sees_target(); };
    EXPECT_GT(std::count_if(horde.hunters.begin(), horde.hunters.end(), found_it), 980);
}

TEST(Paths, SteadyThinkingAllocatesNothingInACopyOrAfterARestore) {
    Horde horde = horde_of(50);
    horde.step({1.5F, 20.5F});
    Horde copy = horde;
    const auto chase_along_the_row = [](Horde& chasers) {
        for (int tick = 0; tick < 100; ++tick) chasers.step({1.5F + 0.3F * static_cast<float>(tick), 20.5F});
    };
    EXPECT_EQ(allocations_during([&] { chase_along_the_row(copy); }), 0U);
    EXPECT_GT(copy.paths.searches(), 10U);
    EXPECT_EQ(allocations_during([&] {
                  copy = horde;
                  chase_along_the_row(copy);
                  chase_along_the_row(horde);
              }),
              0U);
    for (std::size_t index = 0; index < horde.hunters.size(); ++index) {
        ASSERT_EQ(hash_of(horde.hunters[index].second), hash_of(copy.hunters[index].second));
    }
}

}  // namespace
}  // namespace shmup::test
