#include <shmup/collision/contact.hpp>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

// From (0, 0) to (448, 320), with a wall down the middle that is open at the bottom.
World walled_world() {
    const TerrainGrid grid = grid_from_rows({"#######", "#..#..#", "#..#..#", "#.....#", "#######"}, 64);
    return World({.playfield = {.centre = grid.bounds().centre()}, .terrain = Terrain({grid})});
}

TEST(Sliding, GoesAlongWalls) {
    World world = walled_world();
    const ActorId id =
        world.spawn({.position = {100, 100}, .velocity = {5, -5}, .movement = Movement::sliding});
    const auto bumps = collect(world, 20, &WorldEvents::bumps);
    EXPECT_TRUE(near(world.find(id)->position, {200, 80}, 0.05F));
    EXPECT_TRUE(near(bumps.at(0).normal, {0, 1}));
}

TEST(Sliding, IsBlockedByOtherBodiesWhichItTouchesOnce) {
    World world;
    const ActorId mover =
        world.spawn({.position = {-100, 0}, .velocity = {500, 0}, .movement = Movement::sliding});
    const ActorId prop = world.spawn({.faction = items, .movement = Movement::sliding});
    EXPECT_EQ(collect(world, 10, &WorldEvents::touches).size(), 2);
    EXPECT_TRUE(near(world.find(mover)->position, {-32, 0}, 0.05F));
    EXPECT_EQ(collect(world, 1, &WorldEvents::bumps).at(0).other, prop);
}

TEST(Sliding, ACrowdNeverOverlapsItselfOrAWall) {
    World world = walled_world();
    for (int count = 0; count < 20; ++count) {
        world.spawn({.shape = Circle{7}, .position = {80 + 15 * count, 100}, .movement = Movement::sliding});
    }
    Random random(1);
    for (int tick = 0; tick < 100; ++tick) {
        for (Actor& actor : world.actors()) actor.velocity = random.point_in({{-90, -90}, {90, 90}});
        world.step();
        for (const Actor& a : world.actors()) {
            ASSERT_FALSE(world.terrain().overlaps({Circle{6.9F}, a.position}));
            for (const Actor& b : world.actors())
                ASSERT_TRUE(&a == &b || glm::distance(a.position, b.position) > 13.9F);
        }
    }
    EXPECT_EQ(world.actor_count(), 20);
}

TEST(Platforming, LandsCrouchesAndIsKnockedBack) {
    World world({.terrain = Terrain({.boxes = {{.bounds = {{-300, -50}, {300, 0.1F}}}}})});
    const ActorId id =
        world.spawn({.shape = Box{{12, 16.3F}}, .position = {0, 100}, .movement = Movement::platforming});
    const auto conditions = collect(world, 60, &WorldEvents::conditions);
    ASSERT_EQ(conditions.size(), 1);
    EXPECT_EQ(conditions[0].condition, Condition::landed);
    EXPECT_TRUE(near(world.find(id)->position, {0, 16.4F}));

    world.find(id)->shape = Box{{12, 8}};
    EXPECT_TRUE(collect(world, 5, &WorldEvents::conditions).empty());
    EXPECT_TRUE(near(world.find(id)->position, {0, 8.1F}));

    world.set_velocity(id, {-4, 6});
    world.step();
    EXPECT_FALSE(world.find(id)->body().standing());
    EXPECT_LT(world.find(id)->position.x, -3);
}

TEST(Platforming, AScrollingEdgePushesItOverAHillAndCrushesItAgainstAWall) {
    World world({.playfield = {.centre = {100, 64}, .half_size = {100, 100}, .scroll = {3, 0}},
                 .terrain = grid_from_rows({"......#..", "../\\..#..", "#########"}, 32)});
    const ActorId id = world.spawn({.shape = Box{{8, 8}},
                                    .position = {20, 40},
                                    .movement = Movement::platforming,
                                    .edge = Edge::confined});
    world.step();
    for (int tick = 0; tick < 80; ++tick) {
        const auto conditions = world.step().conditions;
        const Actor& actor = *world.find(id);
        ASSERT_TRUE(fits(actor.body(), world.terrain()) && actor.body().standing()) << tick;
        const bool held_back = world.playfield().rect().min.x > 192 - 16;
        ASSERT_EQ(conditions.size(), held_back ? 1 : 0) << tick;
        ASSERT_TRUE(!held_back || conditions[0].condition == Condition::crushed);
    }
    EXPECT_TRUE(near(world.find(id)->position, {184, 40}));
}

TEST(Platforming, RidesAPlatformThatAMoveStringDrives) {
    World world;
    world.spawn_platform({.bounds = {{-40, -10}, {40, 0}}}, compile_moves("I5B10I99").value(),
                         {.step = {2, 1}});
    const ActorId id =
        world.spawn({.shape = Box{{12, 16}}, .position = {0, 16}, .movement = Movement::platforming});
    step_for(world, 30);
    EXPECT_TRUE(near(world.find(id)->position, {20, 26}));
}

TEST(Minds, AHunterWalksRoundTheWallAndShoots) {
    World world = walled_world();
    const ActorId hero = world.spawn({.position = {96, 224}});
    const ActorId hunter =
        world.spawn({.faction = invaders,
                     .position = {352, 224},
                     .movement = Movement::sliding,
                     .weapon = {.shot = {.speed = 8}},
                     .mind = MindSpec{.behaviour = Behaviour::hunter, .speed = 3, .relentless = true}});
    EXPECT_TRUE(collect(world, 20, &WorldEvents::volleys).empty());
    EXPECT_EQ(world.find(hunter)->quarry(), hero);
    world.find(hunter)->weapon.shot.kind.shape = Point{};
    EXPECT_EQ(collect(world, 300, &WorldEvents::deaths).at(0).killer, hunter);
}

TEST(Minds, PreferPreyThatTheySee) {
    World world = walled_world();
    world.spawn({.position = {170, 224}});
    const ActorId seen = world.spawn({.position = {360, 90}});
    const ActorId turret = world.spawn({.faction = invaders, .position = {280, 224}, .mind = MindSpec()});
    world.step();
    EXPECT_EQ(world.find(turret)->quarry(), seen);
}

TEST(Walls, BreakUnderFireAndComeBackWithARestore) {
    World world({.terrain = Terrain({.boxes = {{.bounds = {{50, -10}, {60, 10}}, .power = 15}}})});
    shoot(world, {0, 0}, 30, 10);
    shoot(world, {-40, 0}, 30, 10);
    const World saved = world;
    EXPECT_EQ(collect(world, 10, &WorldEvents::broken_walls).size(), 1);
    EXPECT_TRUE(world.terrain().sees({0, 0}, {100, 0}));
    world = saved;
    EXPECT_FALSE(world.terrain().sees({0, 0}, {100, 0}));
}

TEST(Platforming, EndsACrouchOnlyWhereThereIsRoom) {
    World world({.terrain = grid_from_rows({"#..", "P..", "###"}, 32), .playfield_fits_terrain = true});
    EXPECT_EQ(world.playfield().rect(), (Rect{{0, 0}, {96, 96}}));
    const std::vector<Vektor2D> starts = world.terrain().grid().places_of('P');
    ASSERT_EQ(starts, std::vector{Vektor2D(16, 48)});
    const ActorId hero =
        world.spawn({.shape = Box{{8, 10}}, .position = starts[0], .movement = Movement::platforming});
    step_for(world, 20);
    EXPECT_FALSE(world.reshape(hero, Box{{8, 24}}));
    world.set_intent(hero, platform_intent(Input().set_stick({1, 0})));
    step_for(world, 14);
    EXPECT_TRUE(world.reshape(hero, Box{{8, 24}}));
    world.step();
    EXPECT_EQ(world.find(hero)->position.y, 32 + 24);
}

TEST(Sliding, GrowsOnlyUpToTheWalls) {
    World world({.terrain = grid_from_rows({"#.#"}, 32)});
    const ActorId blob =
        world.spawn({.shape = Circle{8}, .position = {48, 16}, .movement = Movement::sliding});
    EXPECT_TRUE(world.reshape(blob, Circle{16}));
    EXPECT_FALSE(world.reshape(blob, Circle{17}));
    EXPECT_EQ(world.find(blob)->shape, Shape(Circle{16}));
}

TEST(SideView, MirrorsPartsMuzzlesAndShotsAndKeepsItsSideWhileAimingUp) {
    World world;
    const ActorId hero =
        world.spawn({.side_view = true, .weapon = {.muzzle = {16, 8}, .shot = {.angle = 30}}});
    const ActorId arm = world.spawn({.mount = {.parent = hero, .offset = {10, 20}, .angle = 15}});
    world.face(hero, {-1, 0});
    world.face(hero, {0, 0});
    world.fire(hero);
    const Volley volley = world.step().volleys[0];
    EXPECT_EQ(volley.position, Vektor2D(-16, 8));
    EXPECT_EQ(volley.angle, 150);
    EXPECT_EQ(world.find(hero)->weapon.muzzle, Vektor2D(16, 8));
    EXPECT_EQ(world.find(arm)->angle, 165);

    world.face(hero, {0, 1});
    world.face(arm, {-1, 1});
    world.step();
    EXPECT_TRUE(world.find(hero)->mirrored());
    EXPECT_EQ(world.find(arm)->position, Vektor2D(-10, 20));
    EXPECT_NEAR(world.find(arm)->angle, 135, 1e-3);
}

TEST(SideView, AScriptedWalkerFacesItsWay) {
    World world;
    const ActorId walker =
        world.spawn({.movement = Movement::platforming, .script = *compile_moves("G002C002")});
    step_for(world, 2);
    EXPECT_TRUE(world.find(walker)->mirrored());
    world.step();
    EXPECT_FALSE(world.find(walker)->mirrored());
}

TEST(Playfield, FollowsAPointAsFarAsTheLevelHasRoom) {
    World world({.playfield = {.half_size = {100, 100}}});
    for (int tick = 0; tick < 40; ++tick) {
        world.playfield().follow({990, 0}, {{0, 0}, {1000, 150}}, 0.5F);
        world.step();
    }
    EXPECT_NEAR(world.playfield().centre.x, 900, 0.01);
    EXPECT_NEAR(world.playfield().centre.y, 75, 0.01);
}

TEST(Minds, ComeOnShootingUpToTheirStandoff) {
    for (const Behaviour behaviour :
         {Behaviour::turret, Behaviour::direct, Behaviour::last_seen, Behaviour::hunter}) {
        World world;
        world.spawn({.faction = heroes, .position = {200, 0}, .power = 1000});
        const ActorId enemy =
            world.spawn({.faction = invaders,
                         .weapon = {.shot = {.speed = 1}},
                         .mind = MindSpec{.behaviour = behaviour, .speed = 5, .standoff = 100}});
        EXPECT_EQ(world.step().volleys.size(), 1U);
        step_for(world, 40);
        EXPECT_EQ(world.find(enemy)->position, Vektor2D(behaviour == Behaviour::turret ? 0 : 100, 0));
    }
}

TEST(Playfield, FollowsTheMiddleOfAFactionAndStopsWithoutIt) {
    World world;
    const ActorId one = world.spawn({.faction = heroes, .position = {100, 0}});
    const ActorId two = world.spawn({.faction = heroes, .position = {300, 40}});
    world.spawn({.faction = invaders, .position = {-300, 0}});
    world.follow(heroes, 0.5F);
    EXPECT_EQ(world.playfield().scroll, Vektor2D(100, 10));
    world.remove(one);
    world.remove(two);
    world.follow(heroes);
    EXPECT_EQ(world.playfield().scroll, Vektor2D(0, 0));
}

TEST(Minds, FireNothingWhenUnarmed) {
    World world;
    world.spawn({.faction = heroes, .position = {200, 0}});
    world.spawn({.faction = invaders, .mind = MindSpec()});
    EXPECT_TRUE(collect(world, 5, &WorldEvents::volleys).empty());
}

TEST(Minds, ClearACornerWithTheirShotsAndNotOnlyTheirSight) {
    World world({.terrain = grid_from_text("\n  #####\r\n  #E..#  \n  ###.#\n  #P..#\n  #####\n ", 80),
                 .playfield_fits_terrain = true});
    const TerrainGrid& grid = world.terrain().grid();
    ASSERT_EQ(grid.bounds(), (Rect{{0, 0}, {400, 400}}));
    world.spawn({.faction = heroes}, grid.places_of('P').at(0));
    world.spawn({.faction = invaders,
                 .movement = Movement::sliding,
                 .weapon = {.shot = {.speed = 5, .kind = {.shape = Circle{8}}}},
                 .mind = MindSpec{.behaviour = Behaviour::hunter, .relentless = true}},
                grid.places_of('E').at(0));
    EXPECT_EQ(collect(world, 500, &WorldEvents::deaths).size(), 1U);
}

TEST(Sliding, IsPushedByAWallOfAnySpeedAndNeverPassed) {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        World world({.playfield = {.half_size = {1e5F, 1e5F}}});
        const float speed = random.real(0.5F, 300);
        const PieceId wall = world.terrain().spawn({.bounds = {{-60, -1e4F}, {-59, 1e4F}}});
        world.terrain().set_velocity(wall, {speed, 0});
        const Shape shape = round % 2 == 0 ? Shape(Circle{10}) : Shape(Box{{10, 10}});
        const Vektor2D velocity = random.point_in({{-20, -20}, {0, 20}});
        const ActorId id = world.spawn({.shape = shape, .velocity = velocity, .movement = Movement::sliding});
        for (int tick = 0; tick < 20; ++tick) {
            for (const Bump& bump : world.step().bumps) ASSERT_FALSE(bump.crushed);
            ASSERT_GE(world.find(id)->position.x, world.terrain().find(wall)->bounds.max.x + 9.99F) << speed;
        }
    }
}

TEST(Sliding, IsPushedUpARampAndCrushedAgainstAWall) {
    for (const bool ramp : {true, false}) {
        World world({.terrain = Terrain({.boxes = {{.bounds = {{20, -20}, {220, 180}},
                                                    .slope = {ramp ? 0.0F : 1.0F, 1}}}})});
        world.spawn_platform({.bounds = {{-40, -300}, {-30, 300}}}, *compile_moves("C1"), {.step = {7, 0}});
        const ActorId id = world.spawn({.shape = Circle{10}, .movement = Movement::sliding});
        const std::vector<Bump> bumps = collect(world, ramp ? 20 : 5, &WorldEvents::bumps);
        ASSERT_FALSE(bumps.empty());
        EXPECT_EQ(bumps.back().crushed, !ramp);
        EXPECT_TRUE(near(world.find(id)->position, ramp ? Vektor2D(120, 94.14F) : Vektor2D(10, 0), 0.1F));
    }
}

}  // namespace
}  // namespace shmup::test
