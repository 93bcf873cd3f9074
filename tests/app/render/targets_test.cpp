#include <shmup/projectiles/projectiles.hpp>

#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

class Targets : public Drawing {
protected:
    void SetUp() override {
        for (const Name name : {"first", "second"})
            ASSERT_TRUE(succeeded(app.add_render_target(name, {.size = {80, 60}})));
    }
};

TEST_F(Targets, DrawAsTheScreenDoesAndShowAsASprite) {
    ASSERT_TRUE(succeeded(app.add_sprite("corners", image_of({"rg", "by"}))));
    Projectiles projectiles;
    projectiles.spawn({}, {.position = {10, -10}});
    const auto paint = [&](const Canvas& on) {
        on.on_layer(1).sprite("corners", {-10, 8}, {.scale = {8, 8}});
        on.circle({-10, 0}, 12, {.colour = rgb(white, 0.5F)});
        on.text("Ag", {0, 10}, {.size = 14});
        on.draw(projectiles);
    };
    paint(app.canvas({.centre = {5, 0}, .zoom = 1.5F, .viewport = Rect::around({30, 20}, {40, 30})}));
    const Screenshot direct = finish_frame();
    canvas.sprite("first", {30, 20});
    paint(app.canvas_on("first").through({.centre = {5, 0}, .zoom = 1.5F}));
    EXPECT_EQ(pixels_that_differ(finish_frame(), direct), 0);
    EXPECT_GT(direct.count(red), 0);
    EXPECT_EQ(canvas.sprite_size("first"), Vektor2D(80, 60));
}

TEST_F(Targets, HalfClearWhiteOntoWhiteStaysWhiteAndLightStillAdds) {
    app.canvas_on("first").fill(rgb(white, 0.5F));
    app.canvas_on("second").rect({{-9, -9}, {9, 9}}, {.colour = rgb(green), .additive = true});
    canvas.rect({{-100, -80}, {0, 80}});
    canvas.rect({{50, 40}, {100, 80}}, {.colour = rgb(red)});
    canvas.sprite("first", {0, 0});
    canvas.sprite("second", {70, 60});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({-20, 0}), white);
    EXPECT_TRUE(same_colour(shot.at({20, 0}), 0x808080));
    EXPECT_EQ(shot.at({70, 60}), yellow);
}

TEST_F(Targets, KeepTheirPixelsUntilClearedAndAScreenshotDrawsNothingTwice) {
    app.canvas_on("first").fill(rgb(white, 0.5F));
    app.screenshot();
    app.screenshot();
    app.next_frame();
    canvas.sprite("first", {0, 0});
    EXPECT_TRUE(same_colour(finish_frame().at({0, 0}), 0x808080));

    app.canvas_on("first", {.viewport = Rect{{0, -30}, {40, 30}}}).clear();
    canvas.fill(rgb(blue));
    canvas.sprite("first", {0, 0});
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(same_colour(shot.at({-20, 0}), 0x8080FF));
    EXPECT_EQ(shot.at({20, 0}), blue);
}

TEST_F(Targets, FeedEachOtherInTheOrderOfTheirCanvasesButNotThemselves) {
    app.canvas_on("second").rect({{0, 0}, {10, 10}}, {.colour = rgb(red)});
    app.canvas_on("first").sprite("second", {-20, 0});
    app.canvas_on("first").sprite("first", {0, 15});
    canvas.sprite("first", {0, 0});
    EXPECT_EQ(lit_region(finish_frame()), (Rect{{-20, 0}, {-10, 10}}));
}

TEST_F(Targets, HaveTheirOwnResolutionAndCanBePostProcessed) {
    ASSERT_TRUE(succeeded(app.add_render_target("coarse", {{80, 60}, 0.1F, false})));
    ASSERT_TRUE(succeeded(app.add_shader("swap", "vec4 shade(vec2 uv) { return source(uv).grba; }")));
    const Canvas coarse = app.canvas_on("coarse");
    coarse.rect({{1, 1}, {19, 8}}, {.colour = rgb(red)});
    coarse.post_process({"swap"});
    canvas.sprite("coarse", {0, 0});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(lit_region(shot), (Rect{{0, 0}, {20, 10}}));
    EXPECT_EQ(shot.count(green), 200);
}

TEST_F(Targets, BadOnesAreRefusedAndAnUnknownOneDrawsNowhere) {
    EXPECT_FALSE(app.add_render_target({}));
    for (const float side : {0.0F, -4.0F, 1e6F, std::nanf("")})
        EXPECT_FALSE(app.add_render_target("bad", {.size = {side, 8}})) << side;
    app.canvas_on("bad").fill(rgb(white));
    EXPECT_EQ(finish_frame().count(black), 200 * 160);
}

TEST(Window, ATargetCanBeDrawnBeforeTheLoop) {
    close_shared_app();
    App app = App::open({.size = {40, 40}}).value();
    ASSERT_TRUE(succeeded(app.add_render_target("baked")));
    app.canvas_on("baked").fill(rgb(green));
    app.next_frame();
    app.canvas().sprite("baked", {0, 0});
    EXPECT_EQ(shown_by(app).count(green), 40 * 40);
}

}  // namespace
}  // namespace shmup::test
