#include <shmup/math/random.hpp>

#include "app/platform/frame_clock.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

TEST(FrameClock, WithLowLatencyEveryFrameHasATickOnAnyMonitor) {
    for (const double monitor : {59.94, 60.0, 75.0, 144.0}) {
        detail::FrameClock clock(std::round(monitor) + 1);
        clock.set_low_latency(true);
        Random random(1);
        double now = 100;
        int ticks = 0, frames = 0;
        for (; now < 160; ++frames) {
            clock.start_frame(now);
            ASSERT_TRUE(clock.take_tick()) << monitor;
            for (++ticks; clock.take_tick();) ++ticks;
            ASSERT_EQ(clock.interpolation(), 1);
            const double shown = std::ceil((now + 0.002) * monitor) / monitor;
            now = std::max(shown, clock.next_frame_at()) + random.real(0.0F, 0.0003F);
        }
        EXPECT_NEAR(ticks, 3600, 1) << monitor;
        EXPECT_GE(frames, 3590) << monitor;
    }
}

TEST(FrameClock, WithLowLatencyFramesGoOnInSlowMotionAndWhenStopped) {
    for (const double speed : {0.0, 0.01}) {
        detail::FrameClock clock(60);
        clock.set_low_latency(true);
        clock.set_speed(speed);
        clock.start_frame(5);
        clock.take_tick();
        EXPECT_NEAR(clock.next_frame_at(), 5 + 1.0 / 60, 1e-4);
    }
}

/// A square that jumps to the right while space is held. Returns how many frames the window shows, after a
/// real press, up to the first with the square all the way there.
int frames_from_press_to_pixel(App& app) {
    Vektor2D previous{-30, 0}, position = previous;
    const auto run_frame = [&] {
        while (app.next_tick()) previous = std::exchange(position, {app.held(Key::space) ? 30 : -30, 0});
        app.canvas().rect(Rect::around(app.interpolated(previous, position), {1, 1}));
    };
    display().release("space");
    for (int frame = 0; frame < 5; ++frame) {
        app.next_frame();
        run_frame();
    }
    // The press comes while a frame is being made. That frame cannot show it.
    display().hold("space");
    EXPECT_EQ(shown_by(app).at({30, 0}), black);
    int frames = 0;
    do run_frame();
    while (++frames < 10 && shown_by(app).at({30, 0}) != white);
    display().release("space");
    return frames;
}

TEST(Window, WithLowLatencyARealPressShowsInTheVeryNextFrame) {
    close_shared_app();
    App app =
        App::open({.size = {100, 40}, .background = rgb(black), .frame_limit = 1000, .low_latency = true})
            .value();
    display().run("xdotool windowfocus --sync " + display().window().value());
    EXPECT_TRUE(app.low_latency());
    for (int press = 0; press < 3; ++press) EXPECT_EQ(frames_from_press_to_pixel(app), 1);

    for (int frame = 0; frame < 10; ++frame) {
        app.next_frame();
        EXPECT_TRUE(app.next_tick()) << "though the limit allows 16 frames a tick";
        while (app.next_tick()) continue;
        EXPECT_EQ(app.interpolation(), 1);
    }
    app.set_low_latency(false);
    EXPECT_TRUE(eventually([&] { return app.next_frame() && app.interpolation() < 0.9F; }));
}

}  // namespace
}  // namespace shmup::test
