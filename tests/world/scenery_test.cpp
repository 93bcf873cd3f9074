// What walls that move, and a playfield that scrolls, do to actors that are frozen, turning or crowded.

#include <shmup/collision/contact.hpp>
#include <shmup/math/angles.hpp>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

TEST(Scenery, APlatformCarriesAFrozenRider) {
    for (const auto& [moves, way] :
         {std::pair("A999", Vektor2D(0, 1)), {"C999", {1, 0}}, {"E999", {0, -1}}}) {
        World world = world_of_boxes({});
        world.spawn_platform({.bounds = {{-50, -16}, {50, 0}}}, compile_moves(moves).value(),
                             {.step = {2, 2}});
        const ActorId id = world.spawn({.shape = Box{{12, 16}},
                                        .position = {0, 16},
                                        .movement = Movement::platforming,
                                        .tuning = modern_tuning});
        step_for(world, 10);
        const Vektor2D start = world.find(id)->position;
        world.set_frozen(heroes, true);
        step_for(world, 60);
        world.set_frozen(heroes, false);
        step_for(world, 10);
        EXPECT_TRUE(near(world.find(id)->position, start + 140.0F * way)) << moves;
        EXPECT_TRUE(world.find(id)->body().standing()) << moves;
    }
}

TEST(Scenery, TheScrollCarriesAndConfinesTheFrozen) {
    for (const Movement movement : {Movement::free, Movement::sliding, Movement::platforming}) {
        World world({.playfield = {.half_size = {100, 100}, .scroll = {4, 0}}});
        const ActorId confined =
            world.spawn({.velocity = {1, 1}, .movement = movement, .edge = Edge::confined});
        const ActorId carried = world.spawn({.position = {0, 60}, .velocity = {1, 1}, .scrolls = true});
        world.set_frozen(heroes, true);
        step_for(world, 50);
        EXPECT_TRUE(near(world.find(confined)->position, {116, 0}));
        EXPECT_TRUE(near(world.find(carried)->position, {200, 60}));
    }
}

TEST(Scenery, TheScrollAloneBringsNoSlidersTogether) {
    for (const float speed : {4.0F, -4.0F}) {
        World world({.playfield = {.scroll = {speed, 0}}});
        for (const float x : {0.0F, 34.0F, -34.0F})
            world.spawn({.position = {x, 0}, .movement = Movement::sliding, .scrolls = true});
        EXPECT_TRUE(collect(world, 5, &WorldEvents::bumps).empty());
    }
}

TEST(Scenery, ASlopeLeadsNoConfinedSliderOverTheEdge) {
    World world({.playfield = {.half_size = {400, 300}},
                 .terrain = Terrain({.boxes = {{.bounds = {{300, -100}, {500, 100}}, .slope = {1, 0}}}})});
    const ActorId id = world.spawn({.position = {370, 150},
                                    .velocity = {0, -10},
                                    .movement = Movement::sliding,
                                    .edge = Edge::confined});
    for (int tick = 0; tick < 30; ++tick) {
        world.step();
        ASSERT_LE(world.find(id)->position.x, 384.001F) << tick;
    }
    EXPECT_GT(world.find(id)->position.x, 383);
}

TEST(Scenery, APressThrowsNoSliderThroughTheWallBehindIt) {
    Random random(1);
    for (int trial = 0; trial < 60; ++trial) {
        World world = world_of_boxes({{{100, -200}, {100 + random.real(1, 20), 200}}});
        world.spawn_platform({.bounds = {{-random.real(4, 40), -100}, {0, 100}}},
                             compile_moves("C96G96").value(), {.step = Vektor2D(random.real(1, 1.4F))});
        const float radius = random.real(6, 24);
        const Shape shape = random.chance(0.5) ? Shape(Circle{radius}) : Shape(Box{{radius, radius}});
        const ActorId id = world.spawn({.shape = shape, .position = {50, 0}, .movement = Movement::sliding});
        for (int tick = 0; tick < 200; ++tick) {
            world.step();
            if (world.find(id)->position.x > 100.01F - radius)
                FAIL() << "trial " << trial << ", tick " << tick;
        }
    }
}

TEST(Scenery, ASpinningSliderUnderAPressDoesNotTurnIntoTheWall) {
    World world = world_of_boxes({{{100, -200}, {104, 200}}});
    world.spawn_platform({.bounds = {{-16, -100}, {0, 100}}}, compile_moves("C99").value(), {.step = {1, 1}});
    const ActorId id = world.spawn(
        {.shape = RotatedBox{{20, 6}}, .position = {50, 0}, .spin = 7, .movement = Movement::sliding});
    for (int tick = 0; tick < 120; ++tick) {
        world.step();
        ASSERT_LE(bounds_of(world.find(id)->collider()).max.x, 100.01F) << tick;
    }
}

TEST(Scenery, ALongSliderTurnsOnlyAsFarAsACorridorAllows) {
    Random random(2);
    for (int trial = 0; trial < 60; ++trial) {
        const float side = random.real(7, 20), outside = side + random.real(1, 32);
        World world = world_of_boxes({{{-300, side}, {300, outside}}, {{-300, -outside}, {300, -side}}});
        const ActorId id = world.spawn({.shape = RotatedBox{{random.real(20, 50), 6}},
                                        .velocity = {trial % 2, 0},
                                        .movement = Movement::sliding});
        for (int tick = 0; tick < 30; ++tick) {
            world.face(id, from_angle(random.real(-60, 60)));
            world.step();
            const Rect bounds = bounds_of(world.find(id)->collider());
            ASSERT_LE(std::max(bounds.max.y, -bounds.min.y), side + 0.01F) << trial << ", " << tick;
        }
        EXPECT_NEAR(world.find(id)->position.x, 30 * (trial % 2), 0.01) << trial;
    }
}

TEST(Scenery, AStandingSliderThatTurnsBesideAWallIsPutOutOfIt) {
    World world = world_of_boxes({{{-300, 7}, {300, 50}}});
    const ActorId id = world.spawn({.shape = RotatedBox{{20, 6}}, .movement = Movement::sliding});
    world.face(id, {0, 1});
    world.step();
    EXPECT_EQ(world.find(id)->angle, 90);
    EXPECT_TRUE(near(world.find(id)->position, {0, -13}));
}

TEST(Scenery, ATurnWithoutRoomIsNeitherDrawnNorFiredAlongAndACircleNeedsNone) {
    World world = world_of_boxes({{{-300, 12}, {300, 40}}, {{-300, -40}, {300, -12}}});
    const ActorId tank = world.spawn(
        {.shape = RotatedBox{{30, 10}}, .movement = Movement::sliding, .weapon = {.shot = {.speed = 1}}});
    const ActorId wedged =
        world.spawn({.shape = Circle{13}, .position = {200, 0}, .spin = 45, .movement = Movement::sliding});
    world.face(tank, {0, 1});
    world.fire(tank);
    EXPECT_EQ(world.step().volleys.front().angle, 0);
    world.find(tank)->angle = 90;
    world.step();
    EXPECT_EQ(world.find(tank)->angle, 0);
    EXPECT_EQ(world.find(tank)->previous_angle(), 0);
    EXPECT_EQ(world.find(wedged)->angle, 90);
}

TEST(Scenery, NoOtherSliderHoldsOneOutOfAScrollingPlayfield) {
    World world({.playfield = {.half_size = {400, 300}, .scroll = {2, 0}}});
    const ActorSpec hero{.movement = Movement::sliding, .edge = Edge::confined};
    const ActorId rear = world.spawn(hero, {-380, 0});
    world.spawn(hero, {-300, 0});
    step_for(world, 200);
    EXPECT_TRUE(near(world.find(rear)->position, {16, 0}));
}

// Its body is 8 wide, and the playfield's sides are at 100 and -100.
ActorId spawn_confined_runner(World& world, Vektor2D position, Vektor2D velocity) {
    world.playfield().half_size = {100, 100};
    return world.spawn({.shape = Box{{4, 4}},
                        .position = position,
                        .velocity = velocity,
                        .movement = Movement::platforming,
                        .edge = Edge::confined});
}

TEST(Scenery, NoActorFallsRoundAPlatformsEndThatIsBeyondTheEdge) {
    for (const float way : {1.0F, -1.0F}) {
        for (const Solidity solidity : {Solidity::one_way, Solidity::solid}) {
            World world(
                {.terrain = Terrain({.boxes = {{.bounds = {{-101, -2}, {101, 0}}, .solidity = solidity}}})});
            const ActorId id = spawn_confined_runner(world, {95 * way, 8}, {20 * way, -11});
            world.step();
            EXPECT_TRUE(near(world.find(id)->position, {96 * way, 4}));
            EXPECT_TRUE(world.find(id)->body().standing());
            EXPECT_EQ(world.find(id)->velocity.x, 0);
        }
    }
}

TEST(Scenery, NoActorSlipsRoundACeilingsCornerThatIsBeyondTheEdge) {
    World world({.terrain = Terrain({.boxes = {{.bounds = {{0, 10}, {96, 40}}}}})});
    const ActorId id = spawn_confined_runner(world, {96, 0}, {0, 10});
    world.step();
    EXPECT_TRUE(near(world.find(id)->position, {96, 6}));
}

TEST(Scenery, AWallAtTheEdgeIsReportedButNotOneBeyondIt) {
    for (const float face : {100.0F, 102.0F}) {
        World world({.terrain = Terrain({.boxes = {{.bounds = {{face, -50}, {120, 50}}}}})});
        spawn_confined_runner(world, {95, 0}, {20, 0});
        const auto conditions = world.step().conditions;
        ASSERT_EQ(conditions.size(), face == 100 ? 1U : 0U);
        for (const ActorCondition& event : conditions) EXPECT_EQ(event.condition, Condition::wall_on_right);
    }
}

TEST(Scenery, TheEdgeDoesNotPushAFallingPointThroughAWall) {
    World world({.playfield = {.centre = {-372, 0}},
                 .terrain = Terrain({.boxes = {{.bounds = {{40, -999}, {48, 99}}}}})});
    const ActorId id = world.spawn(
        {.shape = Point{}, .position = {60, -50}, .movement = Movement::platforming, .edge = Edge::confined});
    for (int tick = 0; tick < 30; ++tick) world.step();
    EXPECT_GE(world.find(id)->position.x, 48);
}

}  // namespace
}  // namespace shmup::test
