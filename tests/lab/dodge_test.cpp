#include <cmath>

#include "lab/dodge_search.hpp"
#include "patterns.hpp"

namespace lab {
namespace {

using namespace shmup;

struct Dodge : PatternFiles {
    /// Searches, then flies the path again and checks it with the world's own collisions.
    DodgeResult search(const Pattern& pattern, const SceneOptions& options = {}, std::int64_t ticks = 100) {
        PatternScene scene(pattern, options);
        DodgeResult result = find_dodge_path(scene, ticks).value();
        for (const Input input : result.dodge_path.inputs) {
            const Vektor2D before = scene.ship().position;
            scene.step(input);
            EXPECT_FALSE(scene.hit()) << "at tick " << scene.tick();
            EXPECT_LE(glm::distance(before, scene.ship().position), options.ship_speed + 1e-3F);
        }
        EXPECT_EQ(result.found, scene.tick() == ticks || scene.finished());
        EXPECT_TRUE(result.dodge_path.faults.empty());
        return result;
    }
};

TEST_F(Dodge, FindsTheOneGapInAWall) {
    const DodgeResult result = search(compiled(wall(-150, 14)));
    ASSERT_TRUE(result.found);
    const Gap gap = result.dodge_path.narrowest.value();
    EXPECT_NEAR(gap.ship.x, -150, 1);
    EXPECT_NEAR(gap.width, 14.0 / 2 - 3, 0.5);
    EXPECT_EQ(result.dodge_path.places.at(gap.tick), gap.ship);
}

TEST_F(Dodge, FindsNoneInAWallWithoutAndNamesTheLastTick) {
    const DodgeResult result = search(compiled(wall(-150, 0)));
    EXPECT_FALSE(result.found);
    // Fired in tick 1, the wall comes within 7 units of the lowest place, y = -317, in its 78th move.
    EXPECT_EQ(result.dodge_path.inputs.size() + 1, 79U);
}

TEST_F(Dodge, LooksCloserForAGapThatLiesBetweenItsUsualPlaces) {
    const DodgeResult result = search(compiled(wall(41, 7.4)));
    ASSERT_TRUE(result.found);
    EXPECT_NEAR(result.dodge_path.narrowest->ship.x, 41, 0.7);
}

TEST_F(Dodge, AFastShipSlowsDownForANarrowGap) {
    EXPECT_TRUE(search(compiled(wall(60, 10)), {.ship_speed = 16}).found);
}

TEST_F(Dodge, TheShipsSpeedAndRadiusDecide) {
    const Pattern pattern = compiled(wall(200, 30));
    EXPECT_TRUE(search(pattern, {.ship_speed = 6, .ship_radius = 12}).found);
    EXPECT_FALSE(search(pattern, {.ship_speed = 2}).found);
    EXPECT_FALSE(search(pattern, {.ship_speed = 2, .ship_radius = 16}).found);
}

TEST_F(Dodge, DodgesShotsThatAreAimedAtWhereverItGoes) {
    const Pattern pattern = compiled("loop { fan 5 spread 24 speed 7; wait 6 }");
    PatternScene idle(pattern, {});
    while (!idle.hit() && idle.tick() < 150) idle.step({});
    ASSERT_TRUE(idle.hit());
    EXPECT_TRUE(search(pattern, {}, 150).found);
}

TEST_F(Dodge, KeepsOutOfLasersAndEnemiesOfAnActorTable) {
    PatternSource source = save(R"(
        fire beam at -300, -240 toward 0 speed 0
        spawn rammer at 0, -100 with { speed 5 })");
    source.actor_table = folder.write("actors.toml", R"(
        [shots.beam]
        laser = { type = "straight", length = 600, width = 60, warning_ticks = 20, attached = false }
        [actors.rammer]
        faction = "invaders"
        shape = { circle = 40 }
        contact_damage = 1)");
    const DodgeResult result = search(read_pattern(source).value(), {}, 60);
    ASSERT_TRUE(result.found);
    EXPECT_GT(std::abs(result.dodge_path.places.back().y + 240), 33);
    EXPECT_GT(result.dodge_path.narrowest->width, 0);
}

TEST_F(Dodge, ProgressCanEndTheSearch) {
    const PatternScene scene(compiled("wait 1000"), {});
    std::int64_t reached = 0;
    const auto progress = [&](std::int64_t, std::int64_t furthest) { return (reached = furthest) == 0; };
    EXPECT_FALSE(find_dodge_path(scene, 1000, progress));
    EXPECT_GT(reached, 0);
}

}  // namespace
}  // namespace lab
