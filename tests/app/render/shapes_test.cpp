#include <array>
#include <limits>
#include <numbers>

#include <shmup/app/particles.hpp>

#include "app/shared_window.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

using Shapes = Drawing;

/// How much of the screen white things cover, counting partly covered pixels in part.
double covered_area(const Screenshot& shot) {
    double area = 0;
    for (const std::uint32_t pixel : shot.pixels) area += (pixel & 255) / 255.0;
    return area;
}

TEST_F(Shapes, ScreenUnitsStartAtTheCentreWithYUp) {
    canvas.rect({{10, 20}, {40, 30}}, {.colour = rgb(red)});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(lit_region(shot), (Rect{{10, 20}, {40, 30}}));
    EXPECT_EQ(shot.count(red, {}, 0), 300);
    EXPECT_EQ(shot.pixels[(80 - 25) * 200 + 100 + 25], red);
}

TEST_F(Shapes, EachCoversItsTrueAreaWithSoftEdges) {
    const auto expect_area = [&](double area) {
        const Screenshot shot = finish_frame();
        EXPECT_NEAR(covered_area(shot), area, 0.015 * area);
        EXPECT_GT(shot.count(0x808080, {}, 100), 20) << area;
    };
    const double pi = std::numbers::pi;
    canvas.circle({0.3F, 0.2F}, 30);
    expect_area(pi * 900);
    canvas.circle({0.3F, 0.2F}, 70, {.outline = 4});
    expect_area(2 * pi * 70 * 4);
    canvas.rect({{-80.3F, -60.4F}, {79.7F, 59.6F}}, {.outline = 3}, 10);
    expect_area((560 - 80 + 2 * pi * 10) * 3);
    canvas.shape({RotatedBox{{30, 10}}, {0, 0}, 30});
    expect_area(1200);
    canvas.shape({Capsule{30, 10}, {0, 0}, 100});
    expect_area(1200 + pi * 100);
    canvas.line({-30, -40}, {30, 40}, {.width = 4});
    expect_area(400 + pi * 4);
    canvas.polygon(std::to_array<Vektor2D>({{-40, -20}, {0, 40}, {40, -20}}));
    expect_area(2400);
    canvas.arc({0, 0}, 50, 0, 180, {.width = 6});
    expect_area(pi * 50 * 6 + pi * 9);
}

TEST_F(Shapes, OnlyShapesThatTurnAreTurned) {
    canvas.shape({Box{{30, 10}}, {0, 0}, 90});
    EXPECT_EQ(lit_region(finish_frame()).size(), Vektor2D(60, 20));
    canvas.shape({RotatedBox{{30, 10}}, {0, 0}, 90});
    EXPECT_EQ(lit_region(finish_frame()).size(), Vektor2D(20, 60));
}

TEST_F(Shapes, ATranslucentPathIsNoBrighterAtItsJoints) {
    canvas.path(std::to_array<Vektor2D>({{-60, 0}, {-20, 30}, {-20, 30}, {20, 0}, {60, 20}}),
                {rgb(white, 0.5F), 10});
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(same_colour(shot.at({-20, 30}), 0x808080));
    EXPECT_EQ(shot.count(white, {}, 120), 0);
}

TEST_F(Shapes, RectanglesThatAbutLeaveNoSeam) {
    const Canvas zoomed = app.canvas({.centre = {0.37F, 0.11F}, .zoom = 7.3F});
    for (int x = -15; x < 15; ++x)
        for (int y = -12; y < 12; ++y) zoomed.rect({{x, y}, {x + 1, y + 1}}, {.colour = rgb(white, 0.5F)});
    EXPECT_EQ(finish_frame().count(0x808080, {}, 2), 200 * 160);
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(Shapes, BlendsGradientsAndHalos) {
    canvas.fill(rgb(0x400000));
    canvas.rect({{-90, 0}, {-70, 20}}, {.colour = rgb(green, 0.5F)});
    canvas.rect({{-60, 0}, {-40, 20}}, {.colour = rgb(green, 0.5F), .additive = true});
    canvas.gradient({{0, -80}, {20, 80}}, rgb(black), rgb(blue));
    canvas.circle({60, 0}, 10, {.colour = rgb(green), .glow = 15});
    const Screenshot shot = finish_frame();
    EXPECT_TRUE(same_colour(shot.at({-80, 10}), 0x208000));
    EXPECT_TRUE(same_colour(shot.at({-50, 10}), 0x408000));
    EXPECT_TRUE(same_colour(shot.at({10, 40}), 0x0000C0));
    EXPECT_GT(shot.at({73, 0}) >> 8 & 255, 40U);
    EXPECT_EQ(shot.at({86, 0}), 0x400000U);
}

TEST_F(Shapes, HigherLayersCoverLowerOnesAcrossCameras) {
    canvas.on_layer(2).rect({{0, 0}, {10, 10}}, {.colour = rgb(red)});
    app.canvas({.zoom = 2}).rect({{0, 0}, {10, 10}}, {.colour = rgb(blue)});
    canvas.rect({{15, 15}, {20, 20}}, {.colour = rgb(yellow)});
    canvas.on_layer(-1).fill(rgb(green));
    const Screenshot shot = finish_frame();
    EXPECT_EQ(shot.at({5, 5}), red);
    EXPECT_EQ(shot.at({12, 12}), blue);
    EXPECT_EQ(shot.at({17, 17}), yellow);
    EXPECT_EQ(shot.at({30, 30}), green);
}

TEST_F(Shapes, ACameraFramesARegionAndClipsToItsViewport) {
    const Rect region{{1000, 0}, {1040, 80}};
    const Canvas field = app.canvas(Camera::framing(region, {{-100, -80}, {20, 80}}));
    EXPECT_EQ(field.view(), region);
    EXPECT_TRUE(near(field.to_screen({1040, 80}), {0, 80}));
    EXPECT_TRUE(near(field.from_screen({-40, 0}), {1020, 40}));
    field.circle(region.centre(), 500, {.colour = rgb(blue)});
    field.circle({1010, 60}, 4, {.colour = rgb(red)});
    const Screenshot shot = finish_frame();
    EXPECT_EQ(lit_region(shot), (Rect{{-80, -80}, {0, 80}}));
    EXPECT_TRUE(near(shot.centre_of(red).value(), {-60, 40}));
}

TEST_F(Shapes, WhatIsNotFiniteOrOutOfViewDrawsNothing) {
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        const auto points = std::to_array<Vektor2D>({{0, 0}, {bad, 5}, {9, 9}});
        canvas.circle({bad, 0}, 5);
        canvas.circle({0, 0}, bad);
        canvas.rect({{0, 0}, {bad, 5}});
        canvas.line({0, 0}, {bad, 5});
        canvas.path(points);
        canvas.polygon(points);
        canvas.arc({0, 0}, bad, 0, 90);
        canvas.text("text", {bad, 0});
        canvas.text("text", {0, 0}, {.size = bad});
        app.canvas({.zoom = bad}).circle({0, 0}, 5);
        app.canvas({.centre = {bad, 0}}).fill(rgb(red));
    }
    app.canvas({.zoom = 0}).fill(rgb(red));
    canvas.path({});
    canvas.polygon({});
    EXPECT_EQ(finish_frame().count(black, {}, 0), 200 * 160);
    canvas.circle({500, 0}, 5);
    finish_frame();
    EXPECT_EQ(stats.quads, 0);
}

TEST_F(Shapes, ParticlesFlyFadeAndEnd) {
    Particles particles({.max_particles = 10});
    const Burst burst{.count = 6,
                      .speed = 5,
                      .angle = 90,
                      .spread = 0,
                      .drag = 0,
                      .lifetime = 12,
                      .size = 6,
                      .variety = 0,
                      .colour = rgb(green)};
    EXPECT_EQ(particles.spawn(burst), 6);
    EXPECT_EQ(particles.spawn(burst), 4);
    for (int tick = 0; tick < 11; ++tick) particles.step();
    canvas.draw(particles);
    EXPECT_TRUE(near(finish_frame().centre_of(green).value(), {0, 55}));
    EXPECT_EQ(stats.draw_calls, 1);
    particles.step();
    EXPECT_EQ(particles.size(), 0);
}

TEST_F(Shapes, ParticlesFollowTheirOwnSeed) {
    const auto picture = [&](std::uint64_t seed) {
        Particles particles({.seed = seed});
        particles.spawn({.count = 30, .shape = ParticleShape::streak});
        for (int tick = 0; tick < 10; ++tick) particles.step();
        canvas.draw(particles);
        return finish_frame().pixels;
    };
    EXPECT_TRUE(picture(1) == picture(1));
    EXPECT_FALSE(picture(1) == picture(2));
}

TEST_F(Shapes, DrawingASteadyFrameAllocatesNothing) {
    Particles particles;
    const auto draw = [&] {
        particles.spawn({.count = 1, .lifetime = 1});
        canvas.draw(particles);
        particles.step();
        canvas.arc({0, 0}, 20, 0, 360);
        canvas.on_layer(3).text("Score 100", {0, 0}, {.wrap = 50});
    };
    draw();
    finish_frame();
    EXPECT_EQ(allocations_during(draw), 0U);
}

}  // namespace
}  // namespace shmup::test
