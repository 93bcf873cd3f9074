#include <limits>

#include "platformer/body_fixture.hpp"
#include "support/allocations.hpp"
#include "support/listed_members.hpp"

namespace shmup::test {
namespace {

BodyFixture on_floor(std::vector<PieceSpec> boxes = {}) {
    boxes.push_back(solid({-2000, -32}, {2000, 0}));
    return {Terrain({.boxes = boxes}), {}};
}

PieceId add_mover(BodyFixture& walker, const PieceSpec& piece, Vektor2D velocity) {
    const PieceId id = walker.terrain.spawn(piece);
    walker.terrain.set_velocity(id, velocity);
    return id;
}

TEST(Modern, AcceleratesAndBrakes) {
    BodyFixture hero = on_floor();
    EXPECT_FLOAT_EQ(hero.play(right, 4).body.velocity.x, 2);
    EXPECT_FLOAT_EQ(hero.play(right, 40).body.velocity.x, 4);
    EXPECT_FLOAT_EQ(hero.play(idle).body.velocity.x, 3.3F);
    EXPECT_FLOAT_EQ(hero.play(idle, 5).body.velocity.x, 0);
}

TEST(Modern, AJumpIsHigherTheLongerItIsHeld) {
    const auto height = [](int held) {
        return on_floor().play(jump).play(hold, held).play(idle, 60).first(Condition::landed).drop;
    };
    EXPECT_NEAR(height(30), 105, 0.01);
    EXPECT_LT(height(6), 80);
    EXPECT_LT(height(0), 30);
}

TEST(Modern, CoyoteTimeAllowsOneLateJump) {
    for (const int late : {6, 7}) {
        BodyFixture hero{Terrain({.boxes = {solid({-99, -9}, {0, 0})}}), {}};
        while (hero.log.empty()) hero.play(right);
        hero.play(idle, late - 1).play(jump).play(jump);
        EXPECT_EQ(hero.count(Condition::jumped), late == 6 ? 1 : 0);
    }
}

TEST(Modern, AnEarlyPressIsKept) {
    const int flight = on_floor().play(jump).play(hold, 60).first(Condition::landed).tick;
    for (const int early : {6, 7}) {
        BodyFixture hero = on_floor();
        hero.play(jump).play(hold, flight - early - 1).play(jump).play(hold, 20);
        EXPECT_EQ(hero.count(Condition::jumped), early == 6 ? 2 : 1);
    }
}

TEST(Modern, SlipsRoundACeilingsCorner) {
    BodyFixture slips = on_floor({solid({7, 60}, {99, 90})});
    EXPECT_EQ(slips.play(jump).play(hold, 15).count(Condition::ceiling), 0);
    EXPECT_FLOAT_EQ(slips.body.position.x, -5);
    EXPECT_EQ(on_floor({solid({5, 60}, {99, 90})}).play(jump).play(hold, 15).count(Condition::ceiling), 1);
    BodyFixture hemmed_in = on_floor({solid({7, 60}, {99, 90}), solid({-99, 0}, {-14, 99})});
    EXPECT_EQ(hemmed_in.play(jump).play(hold, 15).count(Condition::ceiling), 1);
}

TEST(Modern, DropsThroughOneWayPlatformsOnly) {
    BodyFixture hero = on_floor({one_way({-50, 90}, {50, 100}), one_way({-50, 40}, {50, 50})});
    hero.body.position.y = 100;
    EXPECT_EQ(hero.play({.drop = true}).play(idle, 60).body.position.y, 50);
    EXPECT_EQ(hero.play({.drop = true}, 60).body.position.y, 0);
    EXPECT_EQ(hero.count(Condition::dropped_through), 2);
}

TEST(Modern, KnockbackAndCrouchingAreChangesToTheBody) {
    BodyFixture hero = on_floor({solid({50, 20}, {150, 40})});
    hero.play(idle).body.velocity = {-6, 5};
    EXPECT_FALSE(hero.play(idle).body.standing());
    EXPECT_EQ(hero.play(idle, 40).count(Condition::landed), 1);
    EXPECT_EQ(hero.play(right, 60).body.position.x, 38);

    PlatformBody upright = hero.body;
    hero.body.size.y = 16;
    upright.position = hero.play(right, 20).body.position;
    EXPECT_TRUE(fits(hero.body, hero.terrain));
    EXPECT_FALSE(fits(upright, hero.terrain));
    hero.body = upright;
    EXPECT_EQ(hero.play(idle).count(Condition::crushed), 1);
    hero.body.position = {0, -5};
    EXPECT_TRUE(near(hero.play(idle).body.position, {0, 0}, 4));
    EXPECT_EQ(hero.body.position.y, 0);
}

TEST(Slopes, AreWalkedBothWaysWithoutHopping) {
    TerrainGrid hills = grid_from_rows({"......../\\...........", "...../####\\..../\\....",
                                        "..../######\\../##\\...", "#####################"},
                                       32);
    hills.set(2, 1, {.slope = {0, 0.5}});
    hills.set(3, 1, {.slope = {0.5, 0}});
    for (const float speed : {0.37F, 4.0F, 23.0F, 70.0F}) {
        BodyFixture hero{Terrain({.grid = hills}), {.position = {20, 32}}, classic_tuning};
        hero.tuning.walk_speed = speed;
        const int ticks = static_cast<int>(640 / speed);
        EXPECT_NEAR(hero.play(right, ticks).body.position.x, 20 + speed * static_cast<float>(ticks), 0.1);
        EXPECT_TRUE(near(hero.play(left, ticks).body.position, {20, 32}, 0.1F));
        EXPECT_TRUE(hero.log.empty())
            << speed << ": " << to_string(hero.log[0].condition) << hero.log[0].position;
    }
}

TEST(Slopes, OneWayOnesAreWalkedUpAndSteepOnesAreWalls) {
    EXPECT_NEAR(on_floor({one_way({32, 0}, {432, 200}, {0, 1})}).play(right, 50).body.position.y, 83, 0.01);
    EXPECT_EQ(on_floor({one_way({12, 0}, {412, 200}, {1, 0})}).play(right, 150).body.position.y, 0);
    BodyFixture hero = on_floor({solid({50, 0}, {60, 90}, {0, 1})});
    EXPECT_TRUE(near(hero.play(right, 50).body.position, {38, 0}));
    EXPECT_GT(hero.count(Condition::wall_on_right), 0);
}

TEST(Slopes, ALowStepIsStillALedge) {
    BodyFixture hero = on_floor({solid({-50, 0}, {50, 2})});
    hero.body.position.y = 2;
    EXPECT_EQ(hero.play(right, 40).count(Condition::passed_right_ledge), 1);
}

TEST(MovingPieces, CarryInEveryDirectionAtAnySpeed) {
    for (const Vektor2D velocity :
         {Vektor2D(1.3, 0), Vektor2D(-0.7, 0.9), Vektor2D(0, -50), Vektor2D(77, 99.1)}) {
        for (const PieceSpec& lift : {solid({-30, -8}, {30, 0}), one_way({-30, -8}, {30, 0})}) {
            BodyFixture hero{Terrain(TerrainSpec{}), {}};
            const PieceId id = hero.terrain.spawn(lift);
            hero.play(idle).terrain.set_velocity(id, velocity);
            hero.play(idle, 100);
            EXPECT_TRUE(near(hero.body.position, hero.terrain.find(id)->top_left() + Vektor2D(30, 0), 0.05F));
            EXPECT_TRUE(hero.log.empty()) << velocity;
            EXPECT_EQ(hero.body.ground, id);
        }
    }
}

TEST(MovingPieces, CatchWhatFallsAndSetItDownOnAFloor) {
    BodyFixture hero = on_floor();
    hero.body.position.y = 300;
    const PieceId lift = add_mover(hero, one_way({-30, 0}, {30, 1}), {0, 20});
    EXPECT_EQ(hero.play(idle, 30).body.position.y, 601);
    EXPECT_EQ(hero.count(Condition::landed), 1);
    hero.terrain.set_velocity(lift, {0, -7});
    EXPECT_EQ(hero.play(idle, 100).body.position.y, 0);
}

TEST(MovingPieces, PushThenCrush) {
    for (const float speed : {2.0F, 150.0F}) {
        BodyFixture hero = on_floor({solid({200, 0}, {201, 99})});
        const PieceId ram = add_mover(hero, solid({-21, 0}, {-20, 99}), {speed, 0});
        EXPECT_TRUE(near(hero.play(idle, static_cast<int>(150 / speed)).body.position, {142, 0}));
        EXPECT_TRUE(hero.log.empty());
        while (hero.log.empty() && hero.tick < 200) hero.play(idle);
        EXPECT_EQ(hero.first(Condition::crushed).piece.id, ram);
        EXPECT_TRUE(near(hero.body.position, {188, 0}));
    }
}

TEST(MovingPieces, OnlyASolidLiftCrushesAgainstACeiling) {
    for (const PieceSpec& lift : {solid({-30, -9}, {30, -1}), one_way({-30, -9}, {30, -1})}) {
        BodyFixture hero = on_floor({solid({-99, 100}, {99, 101})});
        add_mover(hero, lift, {0, 3});
        EXPECT_EQ(hero.play(idle, 24).count(Condition::crushed), lift.solidity == Solidity::solid ? 1 : 0);
        EXPECT_NEAR(hero.body.position.y, 68, 1);
    }
}

TEST(Platformer, ExtremeNumbersNeitherHangNorSpread) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    for (const float extreme : {nan, PlatformTuning::instant, 0.0F, -1e30F}) {
        BodyFixture hero = on_floor();
        hero.body.velocity = {extreme, extreme};
        hero.tuning = {extreme, extreme, extreme, extreme, extreme, extreme, -1,      extreme,
                       extreme, extreme, -1,      -1,      extreme, extreme, extreme, extreme};
        EXPECT_TRUE(is_finite(hero.play({.walk = extreme}, 3).play(jump, 3).body.position));
    }
    BodyFixture speck = on_floor();
    speck.body = {.position = {0, 50}, .size = {0, 0}};
    EXPECT_TRUE(near(speck.play(idle, 50).body.position, {0, 0}));
    speck.body.position.x = nan;
    EXPECT_EQ(speck.play(jump).count(Condition::jumped), 0);
}

TEST(Platformer, StateTypesListEveryMember) {
    EXPECT_TRUE(lists_every_member(PlatformBody()));
    EXPECT_TRUE(lists_every_member(PlatformBody::Memory()));
    EXPECT_TRUE(lists_every_member(PlatformIntent()));
    EXPECT_TRUE(lists_every_member(PlatformTuning()));
}

TEST(Platformer, AStepAllocatesNothing) {
    BodyFixture hero = on_floor({solid({50, 0}, {90, 20}, {0, 1})});
    EXPECT_EQ(allocations_during([&] {
                  for (int tick = 0; tick < 99; ++tick) {
                      step_body(hero.body, {.walk = 1, .jump = tick == 30}, hero.tuning, hero.terrain);
                  }
              }),
              0U);
}

}  // namespace
}  // namespace shmup::test
