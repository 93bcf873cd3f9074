#include <chrono>
#include <cstdlib>

#include "app/platform/frame_clock.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

int ticks_in_frame(detail::FrameClock& clock, double now) {
    clock.start_frame(now);
    int ticks = 0;
    while (clock.take_tick()) ++ticks;
    return ticks;
}

TEST(FrameClock, TicksAndInterpolationFollowTheClockAtAnyFrameRate) {
    for (const int rate : {25, 60, 144}) {
        for (const double speed : {0.25, 1.0, 8.0}) {
            detail::FrameClock clock(rate);
            clock.set_speed(speed);
            int ticks = 0;
            for (int frame = 0; frame <= 2 * rate; ++frame) {
                const double seconds = static_cast<double>(frame) / rate;
                ticks += ticks_in_frame(clock, 100 + seconds);
                ASSERT_NEAR(ticks - 1 + double{clock.interpolation()}, 60 * speed * seconds, 1e-4) << rate;
            }
        }
    }
}

TEST(FrameClock, MakesUpOnlyAQuarterOfASecond) {
    detail::FrameClock clock(60);
    ticks_in_frame(clock, 0);
    EXPECT_EQ(ticks_in_frame(clock, 30), 16);
    EXPECT_GT(clock.next_frame_at(), 30) << "nor does it rush the frames that it missed";
}

TEST(FrameClock, LateWakingsDoNotLowerTheFrameRate) {
    detail::FrameClock clock(50);
    clock.start_frame(5);
    for (int frame = 1; frame < 100; ++frame) clock.start_frame(clock.next_frame_at() + 0.003);
    EXPECT_NEAR(clock.next_frame_at(), 7, 0.011);
}

TEST(FrameClock, HoldsStillUntilTheNextTick) {
    detail::FrameClock clock(240);
    ticks_in_frame(clock, 0);
    clock.hold_still();
    EXPECT_EQ(ticks_in_frame(clock, 0.5 / 60), 0);
    EXPECT_EQ(clock.interpolation(), 1);
    EXPECT_EQ(ticks_in_frame(clock, 1.25 / 60), 1);
    EXPECT_FLOAT_EQ(clock.interpolation(), 0.25F);
}

TEST(FrameClock, ACountOfTicksIgnoresTheClock) {
    detail::FrameClock clock(60);
    clock.set_ticks_per_frame(500);
    EXPECT_EQ(ticks_in_frame(clock, 1), 500);
    EXPECT_EQ(ticks_in_frame(clock, 1), 500);
    EXPECT_LT(clock.next_frame_at(), 1);
    EXPECT_EQ(clock.interpolation(), 1);
}

TEST(Window, OpeningFailsCleanly) {
    shared_app();
    EXPECT_EQ(App::open().error().cause, "a window is open already");
    EXPECT_TRUE(shared_app().next_frame());
    close_shared_app();
    EXPECT_FALSE(App::open({.size = {0, 100}}));

    unsetenv("DISPLAY");
    const Result<App> app = App::open();
    setenv("DISPLAY", display().name().c_str(), 1);
    ASSERT_FALSE(app);
    EXPECT_TRUE(app.error().cause.starts_with("no display")) << app.error().cause;
}

TEST(Window, LimitsItsFramesAndKeepsTheLastForAScreenshot) {
    close_shared_app();
    App app = App::open({.size = {2000, 1000}, .frame_limit = 20}).value();
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; app.next_frame(); ++frame) {
        app.canvas().fill(rgb(frame == 5 ? green : red));
        if (frame == 5) app.quit();
    }
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(220));
    EXPECT_FALSE(app.next_tick());

    const ScratchFolder folder;
    ASSERT_TRUE(succeeded(app.save_screenshot(folder.path() / "last.png")));
    const Image image = load_image(folder.path() / "last.png").value();
    EXPECT_EQ(image.at(9, 9), (Pixel{0, 255, 0}));
    EXPECT_EQ(image.width, 720) << "shrunk to fit the desktop";
    EXPECT_FALSE(app.save_screenshot(folder.path() / "absent" / "last.png"));
}

TEST(Window, ScalesToTheDesktopLetterboxesAndFillsTheScreen) {
    close_shared_app();
    display().run("xprop -root -format RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192'");
    App app = App::open({.size = {100, 100}, .background = rgb(blue)}).value();
    display().run("xprop -root -remove RESOURCE_MANAGER");
    const auto shows = [&](Vektor2D window, float side) {
        return eventually([&] {
            app.next_frame();
            app.canvas().rect({{0, 0}, {500, 500}}, {.colour = rgb(red)});
            const Screenshot shot = display().screenshot();
            return Vektor2D(shot.width, shot.height) == window && shot.centre_of(red) == Vektor2D(side / 4) &&
                   lit_region(shot) == Rect::around({0, 0}, Vektor2D(side / 2));
        });
    };
    EXPECT_TRUE(shows({200, 200}, 200));

    display().run("xdotool windowsize " + display().window().value() + " 400 120");
    EXPECT_TRUE(shows({400, 120}, 120));
    EXPECT_EQ(app.screenshot().width, 120);
    display().move_mouse({60, 30});
    app.next_frame();
    EXPECT_TRUE(near(app.mouse(), {50, 25}));

    display().tap("F11");
    EXPECT_TRUE(shows({800, 600}, 600));
    EXPECT_TRUE(app.full_screen());
    app.set_full_screen(false);
    EXPECT_TRUE(shows({400, 120}, 120));
}

}  // namespace
}  // namespace shmup::test
