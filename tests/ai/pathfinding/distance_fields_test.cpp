#include "ai/pathfinding/distance_fields.hpp"

#include <gtest/gtest.h>

#include <shmup/math/random.hpp>

namespace shmup::test {
namespace {

using detail::DistanceFields;
using detail::NavGrid;

/// Lowers costs over every link until none falls.
std::vector<std::uint32_t> slow_costs(const NavGrid& grid, NavGrid::Node goal) {
    std::vector<std::uint32_t> costs(grid.size(), DistanceFields::unreachable);
    costs[goal] = 0;
    for (std::vector<std::uint32_t> before; before != costs;) {
        before = costs;
        for (NavGrid::Node node = 0; node < costs.size(); ++node) {
            if (costs[node] == DistanceFields::unreachable) continue;
            grid.links().for_each(node, [&](std::ptrdiff_t step, std::uint32_t cost) {
                if (cost == NavGrid::blocked) return;
                const auto to = static_cast<NavGrid::Node>(node + step);
                const std::uint32_t length = grid.cost_of(grid.position(to) - grid.position(node));
                costs.at(to) = std::min(costs.at(to), costs[node] + std::max(length, 1U));
            });
        }
    }
    return costs;
}

// Half of the walls crowd into one corner, so that links differ a hundredfold in length.
TEST(DistanceFields, GiveTheLeastCostsHoweverTheyAreInterrupted) {
    Random random(1);
    int reachable = 0;
    for (int level = 0; level < 10; ++level) {
        std::vector<Rect> walls;
        for (int count = 0; count < 30; ++count) {
            const float size = count % 2 == 0 ? 1000 : 10;
            const Vektor2D centre = random.point_in({{0, 0}, {size, size}});
            walls.push_back(Rect::around(centre, size * random.point_in({{0, 0}, {0.1F, 0.1F}})));
        }
        NavGrid grid;
        grid.build(walls, std::nullopt, {0.05F, 0.05F});
        DistanceFields searches;
        searches.reset(grid);
        const auto last = static_cast<NavGrid::Node>(grid.size() - 1);
        const std::array<NavGrid::Node, 2> goals{0, last};
        const std::array expected{slow_costs(grid, goals[0]), slow_costs(grid, goals[1])};
        for (int question = 0; question < 200; ++question) {
            const int goal = random.integer(0, 1);
            const auto node = static_cast<NavGrid::Node>(random.bits() % grid.size());
            const auto limit = static_cast<std::uint32_t>(random.integer(0, 10'000 * question));
            const std::uint32_t least = expected[goal][node];
            searches.select(grid, goals[goal]);
            if (random.chance(0.3)) searches.search_towards(grid, node, 10U * question);
            ASSERT_EQ(searches.cost_from(grid, node, limit),
                      least <= limit ? least : DistanceFields::unreachable);
            reachable += least <= limit ? 1 : 0;
        }
    }
    EXPECT_GT(reachable, 400);
}

}  // namespace
}  // namespace shmup::test
