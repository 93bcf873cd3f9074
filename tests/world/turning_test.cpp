// Actors are swept along their true paths: as they turn, swing, slide and land.

#include <shmup/math/angles.hpp>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

// Whether the next step of a copy meets something tiny that stands at that place. A foe and a bullet must
// agree.
bool meets(const World& world, Vektor2D place) {
    World with_foe = world;
    with_foe.spawn({.shape = Circle{0.5F}, .faction = invaders, .position = place});
    const bool touched = !with_foe.step().touches.empty();

    // A new bullet sits out one step, which the projectiles make here by themselves.
    World with_bullet = world;
    with_bullet.projectiles().spawn({.kind = {.shape = Circle{0.5F}}},
                                    {.faction = invaders, .position = place});
    with_bullet.projectiles().step();
    EXPECT_EQ(!with_bullet.step().hits.empty(), touched) << place;
    return touched;
}

TEST(Turning, ALongBodyMeetsWhatItsEndPassesAndNothingOnTheOtherSide) {
    World world;
    world.spawn({.shape = Capsule{100, 1}, .spin = 60});
    EXPECT_TRUE(meets(world, from_angle(30, 90)));
    EXPECT_FALSE(meets(world, from_angle(-30, 90)));
}

TEST(Turning, ASwingingPartFollowsItsArcAndNotTheChord) {
    for (const bool orbits : {false, true}) {
        World world;
        const ActorId hub = world.spawn({.shape = Point{}, .spin = orbits ? 0 : 270.0F});
        world.spawn(
            {.shape = Circle{2}, .mount = {.parent = hub, .offset = {100, 0}, .orbit = orbits ? 270.0F : 0}});
        EXPECT_TRUE(meets(world, from_angle(135, 100)));
        EXPECT_FALSE(meets(world, from_angle(-45, 100)));
        EXPECT_FALSE(meets(world, {50, -50}));
    }
}

TEST(Turning, PartsSwingTheShortWayWhenTheGameTurnsTheirRoot) {
    World world;
    const ActorId hub = world.spawn({.shape = Point{}, .angle = 340});
    world.spawn({.shape = Circle{2}, .mount = {.parent = hub, .offset = {100, 0}}});
    world.step();
    world.find(hub)->angle = 20;
    EXPECT_TRUE(meets(world, {100, 0}));
    EXPECT_FALSE(meets(world, {-100, 0}));
}

TEST(Turning, NestedArmsAgreeWithManySmallSteps) {
    constexpr int small_steps = 64;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const auto arm_at_pace = [seed](float pace) {
            Random random(seed);
            World world;
            const float spin = random.real(-90, 90);
            ActorId joint = world.spawn({.velocity = pace * random.point_in({{-40, -40}, {40, 40}}),
                                         .spin = pace * spin,
                                         .hittable = false});
            for (int depth = 0; depth < 3; ++depth) {
                ActorSpec part{
                    .shape = Circle{1}, .spin = pace * random.real(-60, 60), .hittable = depth == 2};
                part.mount = {.parent = joint, .offset = random.point_in({{-60, -60}, {60, 60}})};
                part.mount.orbit = pace * random.real(-40, 40);
                part.mount.turns_with_parent = random.chance(0.7);
                joint = world.spawn(part);
            }
            return std::pair(world, joint);
        };
        const World whole = arm_at_pace(1).first;
        auto [slow, tip] = arm_at_pace(1.0F / small_steps);
        for (int step = 0; step < small_steps; step += 16) {
            step_for(slow, 13);
            ASSERT_TRUE(meets(whole, slow.find(tip)->position)) << "seed " << seed << ", step " << step;
            step_for(slow, 3);
        }
    }
}

TEST(Turning, AMirroredArmAndAllThatItCarriesSweepNothing) {
    World world;
    const ActorId body = world.spawn({.shape = Point{}, .position = {0, -50}, .side_view = true});
    const ActorId arm = world.spawn({.shape = Circle{2}, .mount = {.parent = body, .offset = {100, 50}}});
    world.spawn(
        {.shape = Circle{2}, .mount = {.parent = arm, .offset = {0, 20}, .turns_with_parent = false}});
    world.step();
    world.face(body, {-1, 0});
    EXPECT_FALSE(meets(world, {0, 0}));
    EXPECT_FALSE(meets(world, {0, 20}));
}

TEST(Turning, ABeamSweepsWhatItsOwnerTurnsItPast) {
    for (const float side : {1.0F, -1.0F}) {
        World world;
        const ActorId hub = world.spawn({.faction = invaders, .spin = 40});
        world.projectiles().spawn({.laser = {.type = LaserType::straight, .attached = true}},
                                  {.faction = invaders, .owner = hub.bits()});
        world.step();
        world.spawn({.shape = Circle{2}, .faction = heroes, .position = from_angle(40 + side * 20, 290)});
        EXPECT_EQ(world.step().hits.size(), side > 0 ? 1U : 0U);
    }
}

TEST(TruePaths, ASlideGoesRoundItsCorner) {
    World world = world_of_boxes({{{-300, -40}, {300, -2}}});
    world.spawn(
        {.shape = Circle{2}, .position = {0, 40}, .velocity = {80, -80}, .movement = Movement::sliding});
    EXPECT_TRUE(meets(world, {40, 1}));
    EXPECT_FALSE(meets(world, {40, 20}));
}

TEST(TruePaths, ALandingGoesRoundItsCornerWithItsParts) {
    World world = world_of_boxes({{{-300, -40}, {300, -2}}});
    const ActorId body = world.spawn({.shape = Box{{2, 2}},
                                      .position = {0, 40},
                                      .velocity = {80, -80},
                                      .movement = Movement::platforming,
                                      .tuning = {.walk_speed = 80, .fall_speed = 80},
                                      .intent = {.walk = 1}});
    world.spawn({.shape = Circle{2}, .mount = {.parent = body, .offset = {0, 100}}});
    EXPECT_TRUE(meets(world, {40, 1}));
    EXPECT_TRUE(meets(world, {40, 101}));
    EXPECT_FALSE(meets(world, {40, 20}));
}

TEST(Turning, ASliderTurnsNeitherIntoNorThroughAPropOrAPillar) {
    for (const float spin : {4.0F, 90.0F}) {
        for (const bool prop : {true, false}) {
            const Rect post = Rect::around({28, 28}, {1, 1});
            World world = prop ? World() : world_of_boxes({post});
            if (prop)
                world.spawn({.shape = Box{post.half_size()},
                             .position = post.centre(),
                             .movement = Movement::sliding});
            const ActorId tank =
                world.spawn({.shape = RotatedBox{{60, 3}}, .spin = spin, .movement = Movement::sliding});
            for (int tick = 0; tick < 15; ++tick) {
                world.step();
                const Actor& actor = *world.find(tank);
                // Walls push it aside, so what counts is that the post stays on its left.
                ASSERT_GT(cross_product(from_angle(actor.angle), between(actor.position, post.centre())),
                          3.9F)
                    << spin << prop;
            }
        }
    }
}

TEST(Turning, ASpinIsAsExactAfterTenHoursAsAtFirst) {
    constexpr float spin = 0.7F, ten_hours = 1512000;
    World world;
    const ActorId hub = world.spawn({.angle = ten_hours, .spin = spin, .weapon = {.shot = {.speed = 1}}});
    const ActorId arm =
        world.spawn({.spin = spin, .mount = {.parent = hub, .offset = {100, 0}, .angle = ten_hours}});
    for (int tick = 1; tick <= 100; ++tick) {
        world.step();
        const float turned = spin * static_cast<float>(tick);
        ASSERT_NEAR(world.find(hub)->collider().angle, turned, 1e-4);
        ASSERT_NEAR(world.find(arm)->collider().angle, 2 * turned, 1e-4);
        ASSERT_NEAR(angle_of(world.find(arm)->position), turned, 1e-4);
    }
    EXPECT_EQ(world.find(hub)->angle, ten_hours + 70);
    world.step();
    world.fire(hub);
    EXPECT_NEAR(world.step().volleys[0].angle, 70.7, 1e-4);
    world.find(hub)->angle = 5;
    EXPECT_EQ(world.find(hub)->collider().angle, 5);
}

float gap_between(const World& world, ActorId a, ActorId b) {
    return separation(world.find(a)->collider(), world.find(b)->collider()).distance;
}

TEST(Turning, NoSliderMovesIntoTheRoomOfATurnThatIsRefused) {
    World world;
    const ActorId runner = world.spawn(
        {.shape = Circle{4}, .position = {20, -10}, .velocity = {0, 8}, .movement = Movement::sliding});
    const ActorId tank =
        world.spawn({.shape = RotatedBox{{30, 2}}, .spin = 30, .movement = Movement::sliding});
    world.spawn({.shape = Circle{3}, .position = from_angle(20, 25), .movement = Movement::sliding});
    world.step();
    EXPECT_EQ(world.find(tank)->angle, 0);
    EXPECT_NEAR(gap_between(world, runner, tank), 0, 0.01);
}

TEST(Turning, AWallDoesNotPutATurningSliderIntoAnother) {
    World world({.terrain = Terrain({.boxes = {{.bounds = {{-99, -40}, {99, -2}}}}})});
    const ActorId tank =
        world.spawn({.shape = RotatedBox{{30, 2}}, .spin = 10, .movement = Movement::sliding});
    const ActorId prop =
        world.spawn({.shape = Box{{3, 3}}, .position = {0, 6}, .movement = Movement::sliding});
    world.step();
    EXPECT_GE(gap_between(world, tank, prop), 0);
}

TEST(Turning, AMovingWallPushesASliderThatTurnsIntoIt) {
    World world;
    world.terrain().set_velocity(world.terrain().spawn({.bounds = {{3, -50}, {4, 50}}}), {-20, 0});
    const ActorId tank =
        world.spawn({.shape = RotatedBox{{9, 2}}, .angle = 90, .spin = 15, .movement = Movement::sliding});
    world.step();
    EXPECT_LT(world.find(tank)->position.x, -17);
}

TEST(Turning, AConfinedSliderWhoseTurnIsRefusedStillReachesTheEdge) {
    World world;
    const ActorId tank = world.spawn({.shape = RotatedBox{{30, 2}},
                                      .position = {0, -280},
                                      .velocity = {0, -40},
                                      .spin = 30,
                                      .movement = Movement::sliding,
                                      .edge = Edge::confined});
    world.spawn({.shape = Circle{3}, .position = {24, -272}, .movement = Movement::sliding});
    world.step();
    EXPECT_EQ(world.find(tank)->position, Vektor2D(0, -298));
}

TEST(Turning, ThePartsOfARemountedPartJumpWithIt) {
    World world;
    const ActorId left = world.spawn({.position = {-200, 0}}), right = world.spawn({.position = {200, 0}});
    const ActorId arm = world.spawn({.shape = Point{}, .mount = {.parent = left}});
    world.spawn({.shape = Circle{4}, .mount = {.parent = arm, .offset = {0, 50}}});
    world.step();
    world.find(arm)->mount.parent = right;
    EXPECT_FALSE(meets(world, {0, 50}));
    EXPECT_TRUE(meets(world, {200, 50}));
}

TEST(Turning, AScriptThatTakesUpAChangedVelocityDoesNotSweepThatChange) {
    World world({.catalogue = {.shots = {{"beam", {.speed = 1, .laser = {.type = LaserType::straight}}}}}});
    world.start(compile_pattern("fire beam toward 170 with { wait 2; turn by 1 }").value());
    world.step();
    world.step();
    world.projectiles().set_heading(world.projectiles().query({})[0].id, 190);
    const ActorId bystander = world.spawn({.shape = Circle{4}, .position = {0, 200}});
    for (int tick = 0; tick < 4; ++tick) world.step();
    EXPECT_TRUE(world.find(bystander));
}

}  // namespace
}  // namespace shmup::test
