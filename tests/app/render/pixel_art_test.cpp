#include <shmup/math/random.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "app/render/tiled_floor.hpp"

namespace shmup::test {
namespace {

TEST(PixelArt, EveryTexelIsThreeByThreeAndASmallWindowStillShowsAll) {
    App app = own_app({.size = {320, 240}, .window_size = Vektor2D(1001, 751), .pixel_art = true});
    ASSERT_TRUE(succeeded(app.add_sprite("checks", image_of({"rg", "gr"}))));
    app.canvas({.centre = {0.3F, -0.2F}}).backdrop("checks", {.position = {1, 1}});
    Screenshot shot = screenshot_of(app);
    Screenshot expected{960, 720};
    for (int y = 0; y < 720; ++y)
        for (int x = 0; x < 960; ++x) expected.pixels.push_back((x / 3 + y / 3) % 2 == 0 ? red : green);
    EXPECT_EQ(pixels_that_differ(shot, expected, 0), 0);

    app.set_window_size({300, 200});
    ASSERT_TRUE(eventually(
        [&] { return app.next_frame() && app.screenshot().height >= 200 && app.window_size().y == 200; }));
    app.next_frame();
    app.canvas().fill(rgb(blue));
    app.canvas().rect(app.screen().grown(-3), {.colour = rgb(black)});
    shot = screenshot_of(app);
    EXPECT_EQ(Vektor2D(shot.width, shot.height), Vektor2D(267, 200));
    for (const Vektor2D edge : {Vektor2D(-132, 0), Vektor2D(132, 0), Vektor2D(0, 99), Vektor2D(0, -99)})
        EXPECT_EQ(shot.at(edge), blue) << edge;
}

TEST(PixelArt, AMovingCameraOnlyShiftsThePictureByWholePixels) {
    App app = own_app({.size = {81, 60}, .window_size = Vektor2D(81, 60), .pixel_art = true});
    ASSERT_TRUE(succeeded(app.add_sprite("odd", image_of({"rgb", "gyr", "bwg"}))));
    const Level level = tiled_floor(app, "b.", ".g", 6);
    Projectiles projectiles;
    projectiles.spawn({.kind = {.look = "odd"}}, {.position = {95, 104}});
    for (const float zoom : {1.0F, 1.37F}) {
        const auto picture_from = [&](Vektor2D offset) {
            app.next_frame();
            const Canvas field = app.canvas({.centre = Vektor2D(100) + offset, .zoom = zoom});
            field.draw(level);
            field.sprite("odd", {100, 100});
            field.sprite("odd", {104.3F, 95.5F}, {.angle = 30, .scale = {2, 2}});
            field.draw(projectiles);
            return std::pair(screenshot_of(app), field.to_screen({100, 100}));
        };
        const auto [still, anchor] = picture_from({0, 0});
        Random random(4);
        for (int step = 0; step < 16; ++step) {
            const float x = step < 4 ? 0.5F * static_cast<float>(step) : random.real(-5.0F, 5.0F);
            const auto [moved, moved_anchor] = picture_from({x, random.real(-5.0F, 5.0F)});
            const Vektor2D shift = moved_anchor - anchor;
            ASSERT_TRUE(near(shift, glm::round(shift)));
            int wrong = 0;
            for (int i = 0; i < 40 * 40; ++i) {
                const Vektor2D place(i % 40 - 20, i / 40 - 20);
                wrong += moved.at(place + glm::round(shift)) != still.at(place) ? 1 : 0;
            }
            EXPECT_EQ(wrong, 0) << zoom << ' ' << step;
        }
    }
}

TEST(PixelArt, AMovingSpriteOrBulletKeepsEveryTexel) {
    App app = own_app({.size = {40, 40}, .window_size = Vektor2D(80, 80), .pixel_art = true});
    ASSERT_TRUE(succeeded(app.add_sprite("odd", image_of({"rgb", "gyr", "bwg"}))));
    for (int step = 0; step < 8; ++step) {
        const Vektor2D position(static_cast<float>(step) / 4 - 1);
        app.next_frame();
        app.canvas().sprite("odd", position);
        const Screenshot sprite = screenshot_of(app);
        EXPECT_EQ(
            (std::vector{sprite.count(red, {}, 0), sprite.count(green, {}, 0), sprite.count(yellow, {}, 0)}),
            (std::vector{8, 12, 4}));
        app.next_frame();
        Projectiles projectiles;
        projectiles.spawn({.kind = {.look = "odd"}}, {.position = position});
        app.canvas().draw(projectiles);
        EXPECT_EQ(pixels_that_differ(screenshot_of(app), sprite, 0), 0) << step;
    }
}

TEST(PixelArt, TilesLeaveNoSeamsAtAnyZoomOrParallax) {
    App app = own_app(
        {.size = {80, 60}, .background = rgb(black), .window_size = Vektor2D(80, 60), .pixel_art = true});
    const Level level = tiled_floor(app, "ww", "ww", 6, "opacity='0.5' parallaxx='0.5'");
    for (int step = 0; step < 12; ++step) {
        const auto share = static_cast<float>(step) / 12;
        app.next_frame();
        app.canvas({.centre = {300 + 12 * share, 180}, .zoom = 0.6F + 2 * share}).draw(level);
        EXPECT_EQ(screenshot_of(app).count(0x808080, {}, 2), 80 * 60) << step;
    }
}

TEST(PixelArt, BloomSeesEveryPixel) {
    App app = own_app(
        {.size = {40, 40}, .background = rgb(black), .window_size = Vektor2D(80, 80), .pixel_art = true});
    for (const Vektor2D corner : {Vektor2D(0, 0), Vektor2D(1, 0), Vektor2D(0, 1), Vektor2D(1, 1)}) {
        app.next_frame();
        app.canvas().rect({corner, corner + 1.0F}, {.colour = rgb(blue)});
        app.canvas().post_process(ShaderEffect::bloom(8, 0, 4));
        EXPECT_TRUE(same_colour(screenshot_of(app).at({-1, 1}), 0x00000F))
            << "each of a block of four glows alike";
    }
}

TEST(PixelArt, OpensAsLargeAsFitsAndTheScreensEffectsSeeTheWindowsPixels) {
    App app = own_app({.size = {120, 160}, .screen_rotation = 90, .pixel_art = true});
    EXPECT_EQ(app.window_size(), Vektor2D(640, 480));
    ASSERT_TRUE(succeeded(app.add_shader("spot", R"(vec4 shade(vec2 uv) {
        return vec4(distance(canvas_point(), vec2(10, 30)) < 0.25 && source_size() == vec2(480, 640));
    })")));
    app.post_process({"spot"});
    EXPECT_EQ(lit_region(screenshot_of(app)), Rect::around({-120, 40}, {1, 1}));
}

}  // namespace
}  // namespace shmup::test
