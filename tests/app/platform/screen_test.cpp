#include "app/platform/screen_layout.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

TEST(ScreenLayout, PixelArtGrowsByWholeNumbersAndTurns) {
    EXPECT_EQ(detail::lay_out_screen({1001, 751}, {320, 240}, 0, true).picture, (Rect{{20, 15}, {980, 735}}));
    EXPECT_EQ(detail::lay_out_screen({300, 200}, {320, 240}, 0, true).picture.size(), Vektor2D(267, 200));
    EXPECT_EQ(detail::lay_out_screen({1920, 1080}, {240, 320}, 1, true).picture.size(), Vektor2D(1280, 960));
    EXPECT_EQ(detail::lay_out_screen({1920, 1080}, {240, 320}, 3, false).picture.size(),
              Vektor2D(1440, 1080));
    EXPECT_EQ(detail::lay_out_screen({0, 0}, {240, 320}, 0, true).picture.size(), Vektor2D(1, 1));
}

TEST(Window, TurnsAnticlockwiseWithTheMouseAndTheScreenshot) {
    App app = own_app({.size = {60, 80}, .window_size = Vektor2D(160, 160)});
    const std::vector<Vektor2D> places{{20, 60}, {-60, 20}, {-20, -60}, {60, -20}};
    for (int turns = 0; turns < 4; ++turns) {
        app.set_screen_rotation(90 * turns - 360);
        EXPECT_EQ(app.screen_rotation(), 90 * turns);
        display().move_mouse(places[turns]);
        app.next_frame();
        EXPECT_TRUE(near(app.mouse(), {10, 30})) << turns;

        app.canvas().rect(Rect::around({10, 30}, {4, 2}), {.colour = rgb(red)});
        const Screenshot shot = screenshot_of(app), window = shown_by(app);
        EXPECT_EQ(Vektor2D(shot.width, shot.height), detail::turned_size({120, 160}, turns));
        EXPECT_EQ(lit_region(shot), Rect::around(places[turns], detail::turned_size({8, 4}, turns)));
        EXPECT_EQ(lit_region(window), lit_region(shot));
        EXPECT_EQ(window.count(red, {}, 0), 16 * 8);
    }
    EXPECT_EQ(app.window_size(), Vektor2D(160, 160));
}

TEST(Window, HasTheSizeThatIsAskedForOrElseTurnsWithTheScreen) {
    App app = own_app({.size = {60, 80}, .screen_rotation = 270});
    EXPECT_EQ(app.window_size(), Vektor2D(80, 60));
    app.set_screen_rotation(180);
    EXPECT_EQ(app.window_size(), Vektor2D(60, 80));

    app.set_full_screen(true);
    app.set_window_size({300, 100});
    EXPECT_EQ(app.window_size(), Vektor2D(300, 100));
    EXPECT_EQ(shown_by(app).width, 800);
    app.set_full_screen(false);
    app.set_screen_rotation(90);
    EXPECT_TRUE(eventually([&] { return shown_by(app).width == 300; }));
}

TEST(Window, RefusesABadSizeOrRotationAndTakesThePrimaryMonitorForAnAbsentOne) {
    close_shared_app();
    EXPECT_NE(App::open({.window_size = Vektor2D(0, 100)}).error().cause.find("window's width"),
              std::string::npos);
    EXPECT_NE(App::open({.screen_rotation = 45}).error().cause.find("rotation"), std::string::npos);
    App app = own_app({.size = {40, 40}, .full_screen = true, .monitor = 5});
    EXPECT_EQ(app.monitor_names().size(), 1U);
    app.set_monitor(-1);
    EXPECT_EQ(app.monitor(), 0);
    EXPECT_TRUE(app.full_screen());
}

}  // namespace
}  // namespace shmup::test
