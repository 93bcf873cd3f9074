#include <shmup/app/particles.hpp>
#include <shmup/app/screen_shake.hpp>

#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

using EffectPresets = Drawing;

TEST_F(EffectPresets, AnExplosionNeedsNoSpritesAndEnds) {
    Particles particles;
    EXPECT_EQ(particles.explode({.position = {20, 10}, .colour = rgb(green), .sparks = 0}), 2);
    for (int tick = 0; tick < 11; ++tick) particles.step();
    canvas.draw(particles);
    const Screenshot shot = finish_frame();
    EXPECT_GT(shot.at({20, 10}), 0x008000U);
    EXPECT_NEAR(lit_region(shot).half_size().x, 52, 8);  // The shock wave, most of its way to 60.

    EXPECT_EQ(particles.explode({.sparks = 7, .has_shockwave = false}), 8);
    for (int tick = 0; tick < 40; ++tick) particles.step();
    EXPECT_EQ(particles.size(), 0);
    EXPECT_EQ(Particles({.max_particles = 5}).explode({}), 5);
}

TEST_F(EffectPresets, SparksFlyOutInAllDirections) {
    Particles particles;
    EXPECT_EQ(particles.spawn(Burst::sparks({0, 0}, 200, 8, rgb(red))), 200);
    for (int tick = 0; tick < 6; ++tick) particles.step();
    canvas.draw(particles);
    const Rect lit = lit_region(finish_frame());
    EXPECT_NEAR(lit.half_size().x, 39, 5);
    EXPECT_NEAR(lit.half_size().y, 39, 5);
}

TEST(ScreenShake, KeepsTheStrongerShakeChangesDirectionAndComesToRest) {
    ScreenShake shake(0.5F);
    EXPECT_EQ(shake.offset(), Vektor2D(0, 0));
    shake.start(8);
    shake.start(2);
    const Vektor2D first = shake.offset();
    shake.step();
    EXPECT_NEAR(glm::length(first), 8, 1e-4);
    EXPECT_NEAR(glm::length(shake.offset()), 4, 1e-4);
    EXPECT_LT(glm::dot(first, shake.offset()), 0);
    for (int tick = 0; tick < 12; ++tick) shake.step();
    EXPECT_EQ(shake.offset(), Vektor2D(0, 0));
}

TEST(Footer, LiesBelowTheScreenAndOutOfTheDefaultCamerasReach) {
    display();
    close_shared_app();
    EXPECT_FALSE(App::open({.footer_height = -1}));
    App app = App::open({.size = {200, 100}, .ticks_per_frame = 1, .footer_height = 20}).value();
    EXPECT_EQ(app.screen().min, Vektor2D(-100, -50));
    EXPECT_EQ(app.footer().min, Vektor2D(-100, -70));
    app.next_frame();
    app.canvas(Camera::framing(app.footer(), app.footer())).fill(rgb(green));
    app.canvas().circle({0, 0}, 500, {.colour = rgb(red)});
    const Screenshot shot = screenshot_of(app);
    EXPECT_EQ(shot.count(red), 200 * 100);
    EXPECT_EQ(shot.count(green, Rect{{-100, -60}, {100, -40}}), 200 * 20);
    EXPECT_TRUE(near(app.canvas().to_screen({30, 40}), {30, 40}));
}

}  // namespace
}  // namespace shmup::test
