// Where shots and attached lasers start, as their owners turn and walls come near.

#include <shmup/math/angles.hpp>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

const Weapon beam_gun{.cooldown = 999,
                      .muzzle = {30, 0},
                      .shot = {.laser = {.type = LaserType::straight, .length = 300, .attached = true}}};
constexpr Rect thin_wall{{100, -100}, {108, 100}};

testing::AssertionResult beam_is(const World& world, Vektor2D source, Vektor2D tip) {
    std::vector<Vektor2D> points;
    world.projectiles().for_each_laser(
        [&](const LaserView& laser) { points.assign(laser.points.begin(), laser.points.end()); });
    if (points.empty()) return testing::AssertionFailure() << "there is no laser";
    const testing::AssertionResult starts_there = near(points[0], source, 0.05F);
    return starts_there ? near(points[1], tip, 0.05F) : starts_there;
}

TEST(Muzzles, ABeamStaysOnAnArmThatTurnedAsItFired) {
    World world;
    const ActorId body = world.spawn({});
    const ActorId arm = world.spawn({.weapon = beam_gun, .mount = {.parent = body, .offset = {40, 0}}});
    world.face(body, {0, 1});
    world.fire(arm);
    step_for(world, 3);
    EXPECT_TRUE(beam_is(world, {0, 70}, {0, 370}));
}

TEST(Muzzles, ABeamKeepsUpWithItsOwnersSpinWhetherAWeaponOrAScriptFiresIt) {
    for (const bool scripted : {false, true}) {
        World world;
        const ActorId id = world.spawn({.spin = 10,
                                        .weapon = beam_gun,
                                        .script = scripted ? pattern("fire toward 0 radius 30") : Script()});
        if (!scripted) world.fire(id);
        step_for(world, 9);
        EXPECT_TRUE(beam_is(world, {0, 30}, {0, 330})) << scripted;
    }
}

TEST(Muzzles, ABeamTurnsRoundWithAWalkerThatDoesSoAsItFires) {
    World world = world_of_boxes({{{-500, -32}, {500, -16}}});
    const ActorId id = world.spawn(
        {.movement = Movement::platforming, .weapon = beam_gun, .script = compile_moves("G050").value()});
    world.fire(id);
    step_for(world, 5);
    const Vektor2D middle = world.find(id)->position;
    EXPECT_TRUE(beam_is(world, middle - Vektor2D(30, 0), middle - Vektor2D(330, 0)));
}

TEST(Muzzles, ABeamStartsOnItsOwnersSideOfAWallAndThenAtItsMuzzleAgain) {
    for (const float arm_length : {0.0F, 40.0F}) {
        World world = world_of_boxes({thin_wall});
        const ActorId body = world.spawn({.position = {84, 0}, .movement = Movement::sliding});
        world.fire(world.spawn({.weapon = beam_gun, .mount = {.parent = body, .offset = {arm_length, 0}}}));
        world.spawn({.faction = invaders, .position = {200, 0}});
        EXPECT_TRUE(collect(world, 5, &WorldEvents::hits).empty());
        EXPECT_TRUE(beam_is(world, {100, 0}, {100, 0}));
        world.set_velocity(body, {-10, 0});
        step_for(world, 10);
        EXPECT_TRUE(beam_is(world, {14 + arm_length, 0}, {100, 0}));
    }
}

TEST(Muzzles, AnArmThatReachesThroughAWallFiresFromItsBodysSide) {
    const auto hits_beyond = [](Movement movement, const Script& script) {
        World world = world_of_boxes({thin_wall});
        const ActorId body = world.spawn({.position = {84, 0}, .movement = movement});
        const ActorId arm = world.spawn({.weapon = {.shot = {.speed = 5}},
                                         .script = script,
                                         .mount = {.parent = body, .offset = {30, 0}}});
        if (!script) world.fire(arm);
        world.spawn({.faction = invaders, .position = {200, 0}});
        return collect(world, 30, &WorldEvents::hits).size();
    };
    EXPECT_EQ(hits_beyond(Movement::sliding, {}), 0);
    EXPECT_EQ(hits_beyond(Movement::sliding, pattern("fire toward 0")), 0);
    EXPECT_EQ(hits_beyond(Movement::sliding, pattern("fire at 130, 0 toward 0")), 1);
    EXPECT_EQ(hits_beyond(Movement::free, {}), 1);
}

TEST(Muzzles, AWallThatComesAtANewShotTurnsItBack) {
    for (const float speed : {0.0F, 2.0F, 14.0F, 90.0F}) {
        World world = world_of_boxes({});
        world.spawn_platform({.bounds = {{18, -100}, {22, 100}}}, compile_moves("G999").value(),
                             {.step = Vektor2D(speed)});
        world.fire(
            world.spawn({.weapon = {.muzzle = {20, 0}, .shot = {.speed = 8, .kind = {.bounces = 3}}}}));
        const std::vector<WallHit> walls = collect(world, 2, &WorldEvents::walls);
        ASSERT_EQ(walls.size(), 1) << speed;
        EXPECT_EQ(world.projectiles().query({})[0].velocity, Vektor2D(-8 - 2 * speed, 0));
    }
}

TEST(Muzzles, AWallPushesFrozenShotsHoweverManyThereAre) {
    for (const int count : {1, 2000}) {
        World world = world_of_boxes({});
        for (int index = 0; index < count; ++index) shoot(world, {index % 100, index / 100}, 1);
        world.step();
        world.set_frozen(heroes, true);
        world.spawn_platform({.bounds = {{-14, -100}, {-10, 100}}}, compile_moves("C999").value(),
                             {.step = {15, 15}});
        step_for(world, 10);
        ASSERT_EQ(world.projectiles().bullet_count(), count);
        for (const BulletInfo& bullet : world.projectiles().query({}))
            ASSERT_NEAR(bullet.position.x, 140, 0.05);
    }
}

TEST(Muzzles, ABeamCountsTheMovesThatItsScriptMadeAtOnce) {
    for (const bool side_view : {false, true}) {
        World world;
        world.spawn({.side_view = side_view,
                     .weapon = beam_gun,
                     .script = pattern("rotate to 180; move to 100, 0; fire toward 90")});
        step_for(world, 3);
        EXPECT_TRUE(beam_is(world, {100, 0}, {100, 300})) << side_view;
    }
}

TEST(Muzzles, AScriptsLeapThatAWallStopsFiresFromThisSideOfIt) {
    World world = world_of_boxes({thin_wall});
    world.spawn({.movement = Movement::sliding, .script = pattern("move to 150, 0; fire toward 0")});
    world.step();
    EXPECT_LE(world.projectiles().query({}).front().position.x, 100);
}

TEST(Muzzles, UnderFriendlyFireShotsNeitherSeekNorStopAtNorGrazeTheirOwnBody) {
    const Shot missile{.speed = 4, .angle = 90, .motion = {.homing = 10}};
    const Shot laser{.laser = {.type = LaserType::straight, .length = 300, .stops_at_target = true}};
    for (const Shot& shot : {missile, laser}) {
        World world;
        world.factions().set(heroes, heroes, Response::damage);
        const ActorId hull = world.spawn({.graze_shape = Circle{30}});
        world.spawn({.mount = {.parent = hull, .offset = {10, 0}}});
        world.fire(world.spawn({.weapon = {.shot = shot}, .mount = {.parent = hull}}));
        world.spawn({.position = {250, 0}});
        EXPECT_TRUE(collect(world, 100, &WorldEvents::grazes).empty());
        EXPECT_EQ(world.actor_count(), 3);
        EXPECT_NE(world.find(hull), nullptr);
    }
}

}  // namespace
}  // namespace shmup::test
