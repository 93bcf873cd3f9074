#include <shmup/math/angles.hpp>
#include <shmup/world/world.hpp>

#include "app/render/tiled_floor.hpp"

namespace shmup::test {
namespace {

using Cameras = Drawing;

TEST_F(Cameras, AQuarterTurnShowsEverythingTurnedClockwise) {
    ASSERT_TRUE(succeeded(app.add_sprite("arrow", image_of({"rrg", "bbg"}))));
    const Level level = tiled_floor(app, "b.", "..", 8);
    World world;
    world.spawn({.shape = Box{{9, 5}}, .position = {230, 270}});
    world.projectiles().spawn({.kind = {.look = "arrow"}, .scale = 4}, {.position = {200, 200}});
    world.projectiles().spawn({}, {.position = {290, 180}});
    const auto picture_at = [&](float angle) {
        const Canvas field = app.canvas({{240, 240}, 1, Rect::around({0, 0}, {70, 70}), angle});
        field.draw(level);
        field.draw(world);
        field.sprite("arrow", {280, 290}, {.scale = {6, 6}});
        field.text("Turn", {180, 240});
        field.path(std::array<Vektor2D, 3>{{{180, 300}, {200, 280}, {220, 300}}}, {.width = 3});
        return finish_frame();
    };
    const Screenshot upright = picture_at(0), turned = picture_at(90);
    int wrong = 0;
    for (int y = -70; y < 70; ++y) {
        for (int x = -70; x < 70; ++x) {
            const Vektor2D place = Vektor2D(x, y) + 0.5F;
            wrong += same_colour(turned.at({place.y, -place.x}), upright.at(place), 8) ? 0 : 1;
        }
    }
    EXPECT_EQ(wrong, 0);
    EXPECT_GT(pixels_that_differ(upright, turned), 1000);
}

TEST_F(Cameras, CullNothingThatTurnsIntoViewAndClipToTheViewport) {
    const Rect viewport{{-80, -20}, {100, 40}};
    for (const float angle : {-135.0F, 17.0F, 90.0F, 200.0F}) {
        const Canvas field = app.canvas({{900, -400}, 2, viewport, angle});
        EXPECT_TRUE(near(field.to_screen(Vektor2D(900, -400) + from_angle(angle, 10)), {30, 10}));
        Projectiles projectiles;
        for (const Vektor2D corner :
             {Vektor2D(-75, -15), Vektor2D(95, 35), Vektor2D(-75, 35), Vektor2D(95, -15)}) {
            projectiles.spawn({.kind = {.shape = Circle{2}}}, {.position = field.from_screen(corner)});
            EXPECT_TRUE(field.view().contains(field.from_screen(corner)));
        }
        field.fill(rgb(blue));
        field.draw(projectiles, {.colour = rgb(white)});
        const Screenshot shot = finish_frame();
        EXPECT_EQ(lit_region(shot), viewport) << angle;
        EXPECT_EQ(shot.count(black), 200 * 160 - 180 * 60) << angle;
        EXPECT_TRUE(near(shot.centre_of(white).value(), viewport.centre(), 0.1F)) << angle;
        EXPECT_NEAR(shot.count(white), 4 * 40, 30) << angle;
    }
}

TEST_F(Cameras, LeaveNoSeamsInTilesOrWallsAtAnyAngleAndZoom) {
    const Level level = tiled_floor(app, "ww", "ww", 10.1F, "opacity='0.5'");
    const Terrain walls({.grid = grid_from_rows({"####", "####", "####", "####"}, 150)});
    for (int step = 0; step < 12; ++step) {
        const auto share = static_cast<float>(step) / 12;
        const Canvas field =
            app.canvas({.centre = {300 + share, 300}, .zoom = 0.5F + 2 * share, .angle = 7 + 333 * share});
        field.draw(level);
        EXPECT_EQ(finish_frame().count(0x808080, {}, 2), 200 * 160) << step;
        field.draw(walls, {.fill = rgb(blue), .edge = rgb(white)});
        EXPECT_EQ(finish_frame().count(blue, {}, 0), 200 * 160) << step;
    }
}

TEST_F(Cameras, TheMouseFollowsTheirRotation) {
    display().move_mouse({40, 0});
    app.next_frame();
    EXPECT_TRUE(near(app.mouse({.centre = {100, 0}, .zoom = 2, .angle = 90}), {100, 20}));
}

}  // namespace
}  // namespace shmup::test
