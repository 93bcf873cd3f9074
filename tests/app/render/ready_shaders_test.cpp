#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

using ReadyShaders = Drawing;

TEST_F(ReadyShaders, BloomSpreadsOnlyWhatIsBrightEvenlyAndAsFarAsAsked) {
    for (const float radius : {8.0F, 16.0F, 32.0F}) {
        const Canvas zoomed = app.canvas({.zoom = 2});
        zoomed.rect(Rect::around({-20, 0}, {8, 8}), {.colour = rgb(green)});
        zoomed.rect(Rect::around({30, 0}, {8, 8}), {.colour = rgb(0x800000)});
        zoomed.post_process(ShaderEffect::bloom(1, 0.6F, radius / 2));
        const Screenshot shot = finish_frame();
        const auto glow = [&](Vektor2D way, float beyond) {
            return static_cast<int>(shot.at(Vektor2D(-40, 0) + way * (16.5F + beyond)) >> 8);
        };
        EXPECT_GT(glow({1, 0}, radius / 4), 35) << radius;
        EXPECT_LT(glow({1, 0}, radius / 2), glow({1, 0}, radius / 4)) << radius;
        EXPECT_LT(glow({1, 0}, 1.25F * radius), 4) << radius;
        for (const Vektor2D way : {Vektor2D(-1, 0), Vektor2D(0, 1), Vektor2D(0, -1)})
            EXPECT_NEAR(glow(way, radius / 4), glow({1, 0}, radius / 4), 3) << radius;
        EXPECT_EQ(shot.count(0x800000, {}, 0), 32 * 32) << radius;
    }
}

TEST_F(ReadyShaders, AShockwavePushesOutwardsWithinItsRing) {
    const Canvas field = app.canvas({.centre = {300, 0}, .zoom = 2, .angle = 90});
    field.circle({303, 0}, 1.5F, {.colour = rgb(red)});
    field.circle({300, 16}, 1.5F, {.colour = rgb(green)});
    field.circle({265, 0}, 1.5F, {.colour = rgb(blue)});
    field.post_process(ShaderEffect::shockwave({300, 0}, 20, 24, 4));
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(near(field.from_screen(shot.centre_of(red).value()), {303, 0}, 0.2F));
    EXPECT_TRUE(near(field.from_screen(shot.centre_of(green).value()), {300, 20}, 0.4F));
    EXPECT_TRUE(near(field.from_screen(shot.centre_of(blue).value()), {265, 0}, 0.2F));
}

TEST_F(ReadyShaders, ACrtHasItsScanlinesAndRoundCorners) {
    canvas.fill(rgb(0xA0A0A0));
    app.post_process(ShaderEffect::crt(40, 0.5F, 0));
    const Screenshot flat = finish_frame();
    int lines = 0;
    const auto lit = [&](int y) { return (flat.at({0, y}) & 255) > 0x88; };
    for (int y = -79; y < 79; ++y) lines += !lit(y) && lit(y + 1) ? 1 : 0;
    EXPECT_NEAR(lines, 40, 1);

    canvas.fill(rgb(0xA0A0A0));
    app.post_process(ShaderEffect::crt(40, 0, 1));
    const Screenshot curved = finish_frame();
    EXPECT_EQ(curved.at({-97, 77}), black);
    EXPECT_TRUE(same_colour(curved.at({0, 0}), 0xA0A0A0));
}

TEST_F(ReadyShaders, AtNoStrengthTheyChangeNothing) {
    const auto scene = [&] {
        canvas.gradient(app.screen(), rgb(blue), rgb(yellow));
        canvas.text("Sharp", {-40, 0});
    };
    scene();
    const Screenshot plain = finish_frame();
    scene();
    app.post_process(ShaderEffect::bloom(0, 0.5F, 1e30F));
    app.post_process(ShaderEffect::bloom(0, 0.5F, std::nanf("")));
    app.post_process(ShaderEffect::crt(240, 0, 0));
    app.post_process(ShaderEffect::shockwave({0, 0}, 20, 0, 0));
    EXPECT_EQ(pixels_that_differ(finish_frame(), plain), 0);
}

}  // namespace
}  // namespace shmup::test
