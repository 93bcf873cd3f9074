#include "platformer/body_fixture.hpp"

namespace shmup::test {
namespace {

BodyFixture alien_in(TerrainSpec level, Vektor2D start) {
    return {Terrain(std::move(level)), {.position = start, .size = {190, 250}}, classic_tuning};
}

BodyFixture alien_at(Vektor2D start) {
    return alien_in({.boxes = {solid({-700, -400}, {-600, 480}), solid({-600, -480}, {600, -400}),
                               solid({600, -400}, {700, 480}), one_way({-380, -280}, {-180, -230}),
                               one_way({-50, -160}, {170, -110}), one_way({50, -10}, {270, 40})}},
                    start);
}

TEST(Classic, ClimbsTheThreePlatforms) {
    BodyFixture alien = alien_at({0, -350});
    const auto expect = [&](int tick, Vektor2D position) {
        EXPECT_EQ(alien.tick, tick);
        EXPECT_TRUE(near(alien.body.position, position));
        EXPECT_TRUE(alien.body.standing());
    };
    alien.play(idle, 6);
    expect(6, {0, -400});
    alien.play(left, 21);
    expect(27, {-199.5, -400});
    alien.play(jump).play(idle, 26);
    expect(54, {-199.5, -230});
    alien.play({.walk = 1, .jump = true}).play(right, 31);
    expect(86, {-1.9, -110});
    alien.play(right, 10);
    expect(96, {93.1, -110});
    alien.play(jump).play(idle, 28);
    expect(125, {93.1, 40});

    EXPECT_EQ(alien.count(Condition::landed), 2);
    EXPECT_EQ(alien.count(Condition::landed_on_left_end), 2);
    EXPECT_EQ(alien.first(Condition::landed_on_left_end).tick, 86);
    EXPECT_EQ(alien.first(Condition::landed_on_left_end).piece.id, alien.terrain.box_id(4));
    EXPECT_NEAR(alien.first(Condition::landed_on_left_end).drop, 89, 0.01);
}

TEST(Classic, StopsFlushAtEitherWall) {
    BodyFixture alien = alien_at({0, -400});
    const BodyFixture::Logged wall = alien.play(left, 60).first(Condition::wall_on_left);
    EXPECT_EQ(wall.tick, 54);
    EXPECT_EQ(wall.piece.id, alien.terrain.box_id(0));
    EXPECT_EQ(wall.position, Vektor2D(-505, -400));
    EXPECT_EQ(alien.play(right, 200).first(Condition::wall_on_right).position, Vektor2D(505, -400));
}

TEST(Classic, AJumpThatFallsShortComesBackToTheFloor) {
    BodyFixture alien = alien_at({60, -400});
    alien.play(jump).play(idle, 50);
    EXPECT_TRUE(near(alien.body.position, {60, -400}));
    EXPECT_EQ(alien.first(Condition::landed).tick, 44);
    EXPECT_FALSE(alien.first(Condition::landed).hard);
}

TEST(Classic, PassesALedgeAndLandsHard) {
    BodyFixture alien = alien_at({160, 40});
    const BodyFixture::Logged ledge = alien.play(right, 19).first(Condition::passed_right_ledge);
    EXPECT_EQ(ledge.tick, 19);
    EXPECT_EQ(ledge.piece.id, alien.terrain.box_id(5));
    EXPECT_TRUE(near(alien.body.position, {340.5, 40}));
    const BodyFixture::Logged landing = alien.play(idle, 60).first(Condition::landed);
    EXPECT_EQ(landing.tick, 19 + 47);
    EXPECT_NEAR(landing.drop, 440, 0.01);
    EXPECT_TRUE(landing.hard);

    EXPECT_TRUE(
        near(alien_at({160, 40}).play(left, 19).first(Condition::passed_left_ledge).position, {-20.5, 40}));
    EXPECT_FALSE(alien_at({450, 27.5}).play(idle, 60).first(Condition::landed).hard);
}

TEST(Classic, ASolidBoxCarriesAnyOfTheBodyAndAOneWayBoxOnlyTheFeet) {
    EXPECT_TRUE(alien_in({.boxes = {solid({-99, -9}, {0, 0})}}, {94.5, 20}).play(idle, 9).body.standing());
    EXPECT_FALSE(alien_in({.boxes = {solid({-99, -9}, {0, 0})}}, {95, 20}).play(idle, 9).body.standing());
    EXPECT_FALSE(alien_in({.boxes = {one_way({-99, -9}, {0, 0})}}, {65.5, 20}).play(idle, 9).body.standing());
}

TEST(Classic, LowAndThinWallsBlockAndNarrowOrThinPlatformsCarry) {
    for (const PieceSpec& wall :
         {solid({200, 0}, {300, 1}), solid({200, 100}, {201, 101}), solid({200, 0}, {200, 99})}) {
        BodyFixture alien = alien_in({.boxes = {solid({-999, -9}, {999, 0}), wall}}, {0, 0});
        EXPECT_TRUE(near(alien.play(right, 50).body.position, {105, 0}));
    }
    for (const PieceSpec& floor : {one_way({-5, -50}, {5, 0}), solid({-5, -50}, {5, 0}),
                                   one_way({-500, -1}, {500, 0}), solid({-500, 0}, {500, 0})}) {
        BodyFixture alien = alien_in({.boxes = {floor}}, {0, 100});
        EXPECT_TRUE(near(alien.play(idle, 50).body.position, {0, 0}));
        EXPECT_EQ(alien.count(Condition::landed), 1);
    }
}

TEST(Classic, CrossesSeamsWithNoEvent) {
    BodyFixture alien = alien_in(
        {.boxes = {solid({-200, -9}, {100, 0}), one_way({100, -9}, {400, 0}), solid({400, -90}, {999, 0})}},
        {0, 0});
    EXPECT_TRUE(near(alien.play(right, 80).body.position, {760, 0}));
    EXPECT_TRUE(alien.play(left, 80).log.empty());

    for (const Vektor2D size : {Vektor2D(190, 250), Vektor2D(0.8, 0.9)}) {
        const std::string row(300, '#');
        TerrainGrid tiles = grid_from_rows({row});
        tiles.origin = {-100.3, 7.7};
        BodyFixture slow = alien_in({.grid = tiles}, {0, tiles.bounds().max.y});
        slow.body.size = size;
        slow.tuning.walk_speed = 0.1F;
        EXPECT_TRUE(near(slow.play(right, 200).body.position, {20, 8.7}));
        EXPECT_TRUE(slow.play(left, 200).log.empty());
    }
}

TEST(Classic, LandingAcrossASeamIsNotALeftEnd) {
    BodyFixture alien =
        alien_in({.boxes = {solid({-200, -9}, {-10, 0}), solid({-10, -9}, {200, 0})}}, {0, 30});
    EXPECT_EQ(alien.play(idle, 9).count(Condition::landed), 1);
}

TEST(Classic, FeetThatPeakJustUnderAOneWayTopFallBack) {
    for (const float top : {209.01F, 209.0F}) {
        BodyFixture alien =
            alien_in({.boxes = {solid({-200, -9}, {200, 0}), one_way({-200, 150}, {200, top})}}, {0, 0});
        EXPECT_EQ(alien.play(jump).play(idle, 50).body.position.y, top == 209 ? top : 0);
    }
}

TEST(Classic, AHundredJumpsOnTheVeryEdgeAllLand) {
    BodyFixture alien = alien_at({334.5, 40});
    for (int round = 0; round < 100; ++round) alien.play(jump).play(idle, 43);
    EXPECT_EQ(alien.count(Condition::landed), 100);
    EXPECT_TRUE(near(alien.body.position, {334.5, 40}));
}

TEST(Classic, ACeilingEndsARiseAndAFallHasNoTimeLimit) {
    BodyFixture alien =
        alien_in({.boxes = {solid({-200, -9}, {200, 0}), solid({-200, 300}, {200, 301})}}, {0, 0});
    const BodyFixture::Logged bump = alien.play(jump).play(idle, 6).first(Condition::ceiling);
    EXPECT_EQ(bump.tick, 6);
    EXPECT_TRUE(near(bump.position, {0, 50}));
    EXPECT_TRUE(near(alien.body.position, {0, 40.5}));

    EXPECT_NEAR(alien_at({0, 95000}).play(idle, 10000).log.at(0).drop, 94960, 0.01);
}

}  // namespace
}  // namespace shmup::test
