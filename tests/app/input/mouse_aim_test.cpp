#include <shmup/math/angles.hpp>

#include "app/fake_gamepads.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

/// Runs frames as a game does: a tick, and then the drawing, which says where the ship is.
struct AimingGame {
    /// The mouse stops aiming two frames after the last call.
    ~AimingGame() {
        app.next_frame();
        app.next_frame();
    }

    Input frame() {
        app.next_frame();
        app.next_tick();
        const Input input = app.input();
        while (app.next_tick()) continue;
        if (alive) mouse_aims = app.aim_with_mouse(app.canvas(camera), ship);
        return input;
    }

    Vektor2D aim_with_pointer_at(Vektor2D place) {
        display().move_mouse(place);
        EXPECT_TRUE(eventually([&] {
            frame();
            return glm::distance(app.mouse(), place) < 0.1F;
        }));
        return frame().aim();
    }

    App& app = shared_app();
    Camera camera{.centre = {5000, 0}, .zoom = 2};
    Vektor2D ship{5010, 10};  ///< It shows at (20, 20).
    bool alive = true;
    bool mouse_aims = false;
};

TEST(Window, TheMouseAimsFromTheShipOnlyWhileTheGameAsks) {
    AimingGame game;
    game.aim_with_pointer_at({-70, 0});
    EXPECT_TRUE(near(game.aim_with_pointer_at({50, -20}), {0.6F, -0.8F}, 0.005F));
    EXPECT_TRUE(game.mouse_aims);
    EXPECT_EQ(game.app.input(1), Input{});
    EXPECT_EQ(game.aim_with_pointer_at({20, 20}), Vektor2D(0, 0));

    game.ship = {5010, 40};
    game.frame();
    EXPECT_EQ(game.frame().aim(), Vektor2D(0, -1)) << "it follows the ship, though the mouse lies still";
    game.alive = false;
    game.frame();
    EXPECT_EQ(game.frame(), Input{});
    EXPECT_FALSE(game.app.aim_with_mouse(game.app.canvas(), {0, 0}, max_players));
}

TEST(Window, TheMouseAimsInTheWorldOfARotatedCamera) {
    AimingGame game;
    game.camera.angle = 30;
    game.aim_with_pointer_at({-70, 0});
    const Vektor2D aim = game.aim_with_pointer_at({-40, 50});
    EXPECT_NEAR(angle_between(aim, game.app.mouse(game.camera) - game.ship), 0, 0.33F);
    EXPECT_NEAR(glm::length(aim), 1, 0.01F);
}

TEST(Window, AGamepadAndTheMouseTakeTurnsToAim) {
    AimingGame game;
    game.aim_with_pointer_at({-70, 0});
    game.aim_with_pointer_at({60, 20});
    const auto flick_the_stick = [&] {
        fake_pads[0] = resting_pad;
        fake_pads[0].axes[GLFW_GAMEPAD_AXIS_RIGHT_X] = -1;
        EXPECT_EQ(game.frame().aim(), Vektor2D(-1, 0));
        fake_pads.clear();
        EXPECT_EQ(game.frame().aim(), Vektor2D(0, 0)) << "it does not snap back to the pointer";
        EXPECT_FALSE(game.mouse_aims);
    };
    flick_the_stick();
    EXPECT_EQ(game.aim_with_pointer_at({62, 20}), Vektor2D(0, 0)) << "a knock on the desk";
    EXPECT_EQ(game.aim_with_pointer_at({70, 20}), Vektor2D(1, 0));
    flick_the_stick();
    display().run("xdotool click 1");
    EXPECT_TRUE(eventually([&] { return game.frame().aim() == Vektor2D(1, 0); }));
}

}  // namespace
}  // namespace shmup::test
