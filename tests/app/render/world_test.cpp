#include <shmup/script/pattern_language.hpp>
#include <shmup/world/world.hpp>

#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

constexpr Faction heroes{0}, invaders{1};

class Worlds : public Drawing {
protected:
    void SetUp() override {
        ASSERT_TRUE(succeeded(app.add_atlas({
            .image = image_of({"rgb"}),
            .pixels_per_unit = 0.1F,
            .smooth = false,
            .sprites = {{.name = "cycle", .rect = {0, 0, 1, 1}, .frames = 3},
                        {.name = "spark", .rect = {1, 0, 1, 1}, .additive = true},
                        {.name = "dart", .rect = {0, 0, 3, 1}, .facing = 0}},
        })));
    }

    BulletId shoot(const Shot& shot, Vektor2D from, Faction faction = invaders) {
        return world.projectiles().spawn(shot, {.faction = faction, .position = from});
    }

    void step(int ticks) {
        for (int i = 0; i < ticks; ++i) world.step();
    }

    World world{{.playfield = {.half_size = {100, 80}}}};
};

TEST_F(Worlds, OneCallFramesThePlayfieldAndColoursShapesByFaction) {
    world.playfield() = {.centre = {500, 0}, .half_size = {100, 160}};
    world.spawn({.shape = Circle{20}, .faction = heroes, .position = {500, -100}});
    world.spawn({.shape = Box{{20, 20}}, .faction = invaders, .position = {540, 100}});
    world.spawn({.faction = invaders, .position = {660, 0}});
    app.draw(world);
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(near(shot.centre_of(0x3FD8FF).value(), {0, -50}, 0.1F));
    EXPECT_TRUE(near(shot.centre_of(0xFF4F8B).value(), {20, 50}, 0.1F));
    EXPECT_EQ(lit_region(shot), (Rect{{-52, -80}, {52, 80}}));
}

TEST_F(Worlds, ActorsAnimateFlashAndObeyTheRule) {
    const ActorId id =
        world.spawn({.faction = heroes, .power = 9, .look = "cycle", .animation = {.frames = 3}});
    step(2);
    canvas.draw(world);
    EXPECT_EQ(finish_frame().at({0, 0}), blue);

    world.damage(id, 1);
    canvas.draw(world);
    EXPECT_TRUE(same_colour(finish_frame().at({0, 0}), 0xB3B3FF));

    step(6);
    world.spawn({.faction = invaders, .position = {50, 0}});
    canvas.draw_actors(world, [](const Actor& actor, ActorDrawing& drawing) {
        drawing.position.y += 30;
        drawing.layer = 1;
        return actor.faction == heroes;
    });
    canvas.fill(rgb(black));
    const Screenshot shot = finish_frame();
    EXPECT_EQ(lit_region(shot), Rect::around({0, 30}, {5, 5}));
    EXPECT_EQ(shot.at({0, 30}), blue);
}

TEST_F(Worlds, ActorsBulletsAndTheCameraAreDrawnBetweenTicks) {
    world.playfield().scroll = {0, 20};
    world.spawn({.position = {-80, 60}, .velocity = {40, 0}, .look = "cycle"});
    shoot({.speed = 40, .kind = {.look = "spark"}}, {-40, 0});
    step(2);

    app.set_ticks_per_frame({});
    ASSERT_TRUE(eventually([&] { return app.next_frame() && std::abs(app.interpolation() - 0.5F) < 0.3F; }));
    const Vektor2D lag = (1 - app.interpolation()) * Vektor2D(-40, 20);
    app.draw(world);
    app.set_ticks_per_frame(1);
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(near(shot.centre_of(red).value(), Vektor2D(0, 20) + lag, 0.6F));
    EXPECT_TRUE(near(shot.centre_of(green).value(), Vektor2D(0, -40) + lag, 0.6F));
}

TEST_F(Worlds, BulletsTurnAnimateAndCanBeChosenByFaction) {
    shoot({.speed = 1, .angle = 90, .kind = {.look = "dart"}}, {-50, 0});
    shoot({.kind = {.look = "cycle"}}, {0, 0});
    shoot({.kind = {.look = "spark"}}, {50, 0}, heroes);
    step(3);
    canvas.draw(world.projectiles(), {.factions = invaders});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({-50, 12}), blue);
    EXPECT_EQ(shot.at({-50, -8}), red);
    EXPECT_EQ(shot.at({0, 0}), blue);
    EXPECT_EQ(shot.at({50, 0}), black);
}

TEST_F(Worlds, AllBulletsOfOneTextureAreOneDrawCall) {
    ASSERT_TRUE(succeeded(app.add_sprite("other", image_of({"y"}))));
    const std::vector<Name> looks{"cycle", "other", "spark", {}, "dart"};
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const BulletKind kind{.damage = static_cast<float>(i % 300), .look = looks[i % 5]};
        shoot({.kind = kind}, random.point_in(app.screen()), Faction(i % 7));
    }
    shoot({}, {300, 0});
    canvas.draw(world.projectiles());
    finish_frame();
    EXPECT_EQ(stats.draw_calls, 3);
    EXPECT_EQ(stats.quads, 1000);
}

TEST_F(Worlds, OneSpriteServesManyTintsAndSizesInOneDrawCall) {
    ASSERT_TRUE(succeeded(app.add_sprite("dot", image_of({"ww", "ww"}))));
    const auto place = [](int index) { return Vektor2D(index % 45 * 4 - 90, index / 45 * 4 - 70); };
    const auto tint = [](int index) { return static_cast<std::uint32_t>(index) * 18313; };
    for (int i = 0; i < 900; ++i) shoot({.kind = {.look = "dot"}, .tint = tint(i)}, place(i));
    shoot({.kind = {.look = "dot"}}, {0, 40});
    shoot({.kind = {.look = "dot"}, .tint = green, .scale = 20}, {115, 50});  // Its centre is out of view.
    canvas.draw(world.projectiles());
    const Screenshot shot = finish_frame();
    EXPECT_EQ(stats.draw_calls, 1);
    for (int i = 0; i < 900; ++i) ASSERT_TRUE(same_colour(shot.at(place(i)), tint(i))) << i;
    EXPECT_EQ(shot.at({0, 40}), white);
    EXPECT_EQ(shot.at({97, 68}), green);
    EXPECT_EQ(shot.at({93, 68}), black);
}

TEST_F(Worlds, ATintColoursAShapeOrALaserAndAScaleWidensIt) {
    shoot({.tint = green, .scale = 4}, {-50, 50});
    shoot({.laser = {.type = LaserType::straight, .length = 120, .width = 10}, .tint = blue, .scale = 2},
          {-60, 0});
    step(2);
    canvas.draw(world.projectiles());
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(same_colour(shot.at({-41, 50}), 0x4DFF4D));
    EXPECT_TRUE(same_colour(shot.at({55, 8}), blue, 16));
}

TEST_F(Worlds, AShotFadesInAndShowsNoHitboxMeanwhile) {
    shoot({.kind = {.look = "cycle"}, .spawn_delay = 3}, {0, 50});
    shoot({.laser = {.type = LaserType::straight, .length = 120, .width = 20}, .spawn_delay = 3}, {-60, 0});
    step(2);
    canvas.draw(world.projectiles());
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(same_colour(shot.at({0, 50}), 0x800000));
    EXPECT_LT(shot.at({0, 0}) >> 8 & 0xFFU, 0xC0U);
    canvas.draw_hitboxes(world.projectiles());
    finish_frame();
    EXPECT_EQ(stats.draw_calls, 0);
}

TEST_F(Worlds, ARuleRestylesOrHidesBulletsByOwnerAndTag) {
    world.projectiles().spawn({.kind = {.look = "spark"}, .tag = 1}, {.position = {-50, 0}, .owner = 7});
    shoot({.kind = {.look = "spark"}, .tag = 2}, {0, 0});
    shoot({.tag = 3}, {50, 0});
    app.draw(world, {}, [](const BulletView& bullet, BulletDrawing& drawing) {
        if (bullet.owner == 7) drawing.look = "cycle";
        if (bullet.tag == 3) {
            drawing.colour = rgb(blue);
            drawing.position.y = 30;
        }
        return bullet.tag != 2;
    });
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({-50, 0}), red);
    EXPECT_EQ(shot.at({0, 0}), black);
    EXPECT_TRUE(same_colour(shot.at({50, 30}), 0x4D4DFF));
}

TEST_F(Worlds, ARuleThatChangesNothingDrawsTheSamePicture) {
    const std::array<BulletKind, 4> kinds{
        {{.look = "cycle"}, {.look = "dart"}, {}, {.shape = Capsule{4, 2}}}};
    for (int i = 0; i < 16; ++i) {
        Shot shot{.speed = 1, .angle = 90, .kind = kinds[i % 4], .spawn_delay = i / 4 == 1 ? 5 : 0};
        if (i / 4 >= 2) shot.tint = 0x80C040;
        if (i / 4 == 3) shot.scale = 2;
        shoot(shot, Vektor2D(i % 4 * 44 - 66, i / 4 * 36 - 62));
    }
    step(3);
    const BulletStyle style{.tint = {1, 0.9F, 0.8F, 0.9F}, .scale = 0.6F};
    canvas.draw(world.projectiles(), style);
    const Screenshot plain = finish_frame();
    canvas.draw(world.projectiles(), style,
                [](const BulletView& /*bullet*/, BulletDrawing& /*drawing*/) { return true; });
    const Screenshot ruled = finish_frame();
    for (int y = -79; y < 79; ++y) {
        for (int x = -99; x < 99; ++x)
            ASSERT_TRUE(same_colour(ruled.at(Vektor2D(x, y)), plain.at(Vektor2D(x, y)), 2)) << x << ", " << y;
    }
}

TEST_F(Worlds, AStraightLaserWarnsThenBurns) {
    shoot({.laser = {.type = LaserType::straight, .length = 120, .width = 20, .warning_ticks = 10}},
          {-60, 0});
    step(3);
    canvas.draw(world.projectiles(), {.colour = rgb(red)});
    Screenshot shot = finish_frame();
    EXPECT_TRUE(same_colour(shot.at({0, 8}), 0x1C0000, 8));
    EXPECT_GT(shot.at({0, 0}) >> 16, 0x50U);

    step(10);
    canvas.draw(world.projectiles(), {.colour = rgb(red)});
    shot = finish_frame();
    EXPECT_EQ(shot.at({0, 0}), white);
    EXPECT_TRUE(same_colour(shot.at({55, 8}), red, 16));
    EXPECT_EQ(shot.at({90, 0}), black);
}

TEST_F(Worlds, ACurvedLasersSpriteFollowsItsTrailHeadFirst) {
    const BulletId id = shoot({.speed = 4,
                               .kind = {.look = "dart"},
                               .motion = {.turn = 6},
                               .laser = {.type = LaserType::curved, .width = 4, .trail_ticks = 30}},
                              {0, -40});
    step(16);
    const Vektor2D middle = world.projectiles().position(id).value();
    step(15);
    canvas.draw(world.projectiles());
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({0, -40}), red);
    EXPECT_EQ(shot.at(middle), green);
    EXPECT_EQ(shot.at(world.projectiles().position(id).value()), blue);
    EXPECT_EQ(shot.at({0, 0}), black);
}

TEST_F(Worlds, TheOverlayOutlinesEachShape) {
    world.spawn({.shape = Circle{20.5F}, .hurt_shape = Circle{10.5F}, .graze_shape = Circle{30.5F}});
    shoot({.kind = {.shape = Circle{8.5F}, .look = "dart"}}, {60, 0});
    canvas.draw_hitboxes(world);
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({0, 0}), black);
    EXPECT_EQ(shot.at({10, 0}), 0xFF4040U);
    EXPECT_EQ(shot.at({20, 0}), white);
    EXPECT_EQ(shot.at({30, 0}), 0xFFE040U);
    EXPECT_EQ(shot.at({68, 0}), 0x60FF60U);
}

TEST_F(Worlds, ASideViewActorIsMirroredAndNotTurned) {
    world.spawn({.angle = 150, .side_view = true, .look = "dart"});
    canvas.draw(world);
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({10, 0}), red);
    EXPECT_EQ(shot.at({-10, 0}), blue);
}

TEST_F(Worlds, AShapeShowsItsBarrelAndABarItsShare) {
    world.spawn({.shape = Circle{5}, .faction = heroes, .angle = 90, .weapon = {.muzzle = {40, 0}}});
    canvas.draw(world);
    canvas.bar({{-40, -60}, {40, -50}}, 0.25F, {.colour = rgb(green)});
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(same_colour(shot.at({0, 35}), 0x3FD8FF));
    EXPECT_TRUE(near(shot.centre_of(green).value(), {-30, -55}, 0.6F));
}

TEST_F(Worlds, OneCallShowsAScriptsFault) {
    world.start(compile_pattern("fire ghost").value());
    step(3);
    app.draw(world);
    EXPECT_TRUE(finish_frame().centre_of(0xFF7070));
}

}  // namespace
}  // namespace shmup::test
