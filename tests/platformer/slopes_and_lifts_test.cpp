#include <algorithm>
#include <array>

#include <gtest/gtest.h>

#include <shmup/math/random.hpp>

#include "platformer/body_fixture.hpp"

namespace shmup::test {
namespace {

// Places a level anywhere, facing either way. Tests describe it as if it were at the origin, facing right.
struct Placement {
    Vektor2D origin;
    float facing;

    explicit Placement(int round)
        : origin(std::array{0.0F, 777.7F, -30'000.0F}[round % 3]), facing(round % 2 == 0 ? 1.0F : -1.0F) {}

    Vektor2D to_world(Vektor2D point) const { return origin + Vektor2D(facing * point.x, point.y); }
    Vektor2D position_of(const BodyFixture& hero) const {
        return (hero.body.position - origin) * Vektor2D(facing, 1);
    }
    PieceSpec piece(Vektor2D min, Vektor2D max, Slope slope = {}) const {
        return solid(to_world(min), to_world(max), facing > 0 ? slope : Slope{slope.right, slope.left});
    }
    BodyFixture hero(std::vector<PieceSpec> boxes, Vektor2D position) const {
        return {Terrain({.boxes = std::move(boxes)}), {.position = to_world(position)}};
    }
};

int landings_of(const BodyFixture& hero) {
    return hero.count(Condition::landed) + hero.count(Condition::landed_on_left_end);
}

TEST(SteepSlopes, CannotBeHoppedUp) {
    Random random(1);
    for (int round = 0; round < 30; ++round) {
        const Placement place(round);
        const float run = random.real(5, 420);
        BodyFixture hero = place.hero(
            {place.piece({-200, -32}, {600, 0}), place.piece({0, 0}, {run, 900}, {0, 1})}, {-50, 0});
        for (int tick = 0; tick < 200; ++tick) {
            hero.play({.walk = place.facing, .jump = hero.body.standing(), .hold_jump = true});
            ASSERT_LT(place.position_of(hero).y, 106) << round;
            ASSERT_TRUE(fits(hero.body, hero.terrain)) << round;
        }
        EXPECT_GE(landings_of(hero), 4) << round;
    }
}

TEST(SteepSlopes, AreSlidDownWithOneLandingAtTheFoot) {
    for (int round = 0; round < 6; ++round) {
        const Placement place(round);
        BodyFixture hero =
            place.hero({place.piece({-200, -32}, {600, 0}), place.piece({0, 0}, {30, 100}, {0, 1}),
                        place.piece({30, 100}, {60, 200}, {0, 1}), place.piece({60, 0}, {200, 200})},
                       {90, 200});
        hero.tuning.walk_speed = 0.5F;
        while (hero.log.empty() && hero.tick < 200) hero.play({.walk = -place.facing});
        hero.play(idle, 100);
        EXPECT_TRUE(near(place.position_of(hero), {-12, 0}, 0.05F)) << round;
        EXPECT_EQ(hero.log.size(), 2U) << round;
        EXPECT_EQ(landings_of(hero), 1) << round;
        EXPECT_EQ(hero.body.ground, hero.terrain.box_id(0)) << round;
    }
}

TEST(SteepSlopes, CarryABodyThatIsWedgedSoThatItCanJumpOut) {
    Random random(2);
    for (int round = 0; round < 120; ++round) {
        const Placement place(round);
        const float left_run = random.real(26, 60), right_run = random.real(5, 60);
        const Slope right_side = round % 5 == 0 ? Slope() : Slope{0, 1};
        BodyFixture hero = place.hero({place.piece({-left_run, 0}, {0, 150}, {1, 0}),
                                       place.piece({0, 0}, {right_run, 150}, right_side)},
                                      {-13, 200});
        const Vektor2D rest = hero.play(idle, 80).body.position;
        ASSERT_TRUE(hero.play(idle, 20).body.standing()) << round;
        ASSERT_EQ(hero.body.position, rest) << round;
        ASSERT_EQ(hero.log.size(), 1U) << round;
        ASSERT_GT(hero.play(jump).play(hold, 15).body.position.y, rest.y + 90) << round;
    }
}

TEST(SteepSlopes, ABodyThatFallsAmongThemComesToRestWithOneLanding) {
    Random random(3);
    for (int round = 0; round < 600; ++round) {
        const Placement place(round);
        std::vector<PieceSpec> boxes{place.piece({-900, -32}, {900, 0})};
        // On a grid as wide as the body, it fits many gaps exactly.
        const float grid = round % 4 < 2 ? 12 : 0.37F;
        for (int count = 0; count < 14; ++count) {
            const Vektor2D corner = grid * glm::floor(random.point_in({{-70, 0}, {70, 200}}) / grid);
            const Vektor2D size = grid * glm::ceil(random.point_in({{4, 60}, {26, 150}}) / grid);
            const std::array<Slope, 5> slopes{Slope{}, {0, 1}, {1, 0}, {0, 1}, {1, 0.1F}};
            boxes.push_back(place.piece(corner, corner + size, slopes[random.integer(0, 4)]));
            if (random.chance(0.2)) boxes.back().solidity = Solidity::one_way;
        }
        BodyFixture hero = place.hero(boxes, {grid * std::floor(random.real(-60, 60) / grid), 400});
        hero.play(idle, 70);
        ASSERT_TRUE(hero.body.standing()) << round;
        ASSERT_TRUE(fits(hero.body, hero.terrain)) << round;
        ASSERT_EQ(hero.log.size(), 1U) << round;
    }
}

TEST(SteepSlopes, PushAsWallsDo) {
    BodyFixture hero{Terrain({.boxes = {solid({-500, -32}, {500, 0})}}), {}};
    hero.terrain.set_velocity(hero.terrain.spawn(solid({20, 0}, {40, 200}, {0, 1})), {-2, 0});
    EXPECT_TRUE(near(hero.play(idle, 20).body.position, {-32, 0}));
    EXPECT_TRUE(hero.log.empty());
}

TEST(Landings, EveryHopUphillReportsOne) {
    for (int round = 0; round < 120; ++round) {
        const Placement place(round);
        const float rise = std::array{500.0F, 1000.0F, 2000.0F, 4000.0F}[round / 6 % 4];
        BodyFixture hero = place.hero(
            {place.piece({-200, -32}, {0, 0}), place.piece({0, 0}, {2000, rise}, {0, 1})}, {-50, 0});
        hero.play({.walk = place.facing}, 40).play({.walk = place.facing, .jump = true, .hold_jump = true});
        hero.play({.walk = place.facing, .hold_jump = true}, round / 24 * 5).play({.walk = place.facing}, 60);
        ASSERT_EQ(landings_of(hero), 1) << round;
    }
}

TEST(Landings, AJumpWithNoHeadroomReportsOne) {
    BodyFixture hero{Terrain({.boxes = {solid({-99, -32}, {99, 0}), solid({-99, 32}, {99, 64})}}), {}};
    EXPECT_EQ(landings_of(hero.play(idle).play(jump).play(hold, 5)), 1);
}

TEST(Landings, ALiftThatCatchesAJumpAtAnyMomentReportsOne) {
    for (int depth = 20; depth < 120; ++depth) {
        BodyFixture hero{Terrain({.boxes = {solid({-99, -32}, {99, 0})}}), {}};
        const auto top = -static_cast<float>(depth);
        hero.terrain.set_velocity(hero.terrain.spawn(one_way({-99, top - 8}, {99, top})), {0, 7});
        ASSERT_EQ(landings_of(hero.play(idle).play(jump).play(hold, 60)), 1) << depth;
    }
}

TEST(Dropping, GoesThroughASinkingLiftAtAnySpeed) {
    constexpr std::array speeds{0.1F, 0.5F, 0.6F, 2.0F, 9.0F, 10.9F, 12.0F, 30.0F};
    for (std::size_t round = 0; round < 2 * speeds.size(); ++round) {
        const float speed = speeds[round / 2];
        BodyFixture hero{Terrain(TerrainSpec()), {}, round % 2 == 0 ? modern_tuning : classic_tuning};
        const std::array halves{hero.terrain.spawn(one_way({-99, -8}, {0, 0})),
                                hero.terrain.spawn(one_way({0, -8}, {99, 0}))};
        hero.play(idle);
        for (const PieceId half : halves) hero.terrain.set_velocity(half, {0, -speed});
        hero.play(idle, 5).play({.drop = true}).play(idle, 60);
        EXPECT_EQ(hero.count(Condition::dropped_through), 1) << speed;
        EXPECT_EQ(landings_of(hero), 0) << speed;
    }
}

TEST(Dropping, GoesThroughASlopeThatItRunsDown) {
    BodyFixture hero{Terrain({.boxes = {one_way({-12, -900}, {888, 0}, {1, 0})}}), {}};
    hero.play(right, 20).play({.walk = 1, .drop = true}).play(right, 60);
    EXPECT_EQ(hero.count(Condition::dropped_through), 1);
    EXPECT_EQ(landings_of(hero), 0);
}

}  // namespace
}  // namespace shmup::test
