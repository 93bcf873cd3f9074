#pragma once

#include <gtest/gtest.h>

#include <shmup/app/app.hpp>

#include "support/near.hpp"
#include "support/virtual_display.hpp"

namespace shmup::test {

inline constexpr std::uint32_t black = 0x000000, white = 0xFFFFFF, red = 0xFF0000, green = 0x00FF00,
                               blue = 0x0000FF, yellow = 0xFFFF00, magenta = 0xFF00FF;

/// The process's one display, of 800 by 600, with a German keyboard.
const VirtualDisplay& display();

/// The window that tests share, which opens on first use. It is black, 200 by 160 in both pixels and units,
/// and runs one tick a frame.
App& shared_app();
void close_shared_app();

/// Closes the shared window, and opens one that runs one tick a frame and has started its first.
App own_app(AppOptions options);

Screenshot screenshot_of(App& app);
/// Shows what was drawn, and returns the whole window as the X server has it.
Screenshot shown_by(App& app);
/// How many pixels differ by more than `tolerance` in some channel. Pictures of two sizes differ in all.
int pixels_that_differ(const Screenshot& a, const Screenshot& b, int tolerance = 2);

/// The region that holds every pixel that is not black.
Rect lit_region(const Screenshot& shot);

testing::AssertionResult same_colour(std::uint32_t actual, std::uint32_t expected, int tolerance = 2);

/// Each letter is a pixel: r, g, b, y, w, or `.` for a clear one.
Image image_of(const std::vector<std::string>& rows);

/// Starts each test on a new frame of the shared window.
class Drawing : public testing::Test {
protected:
    Drawing() { finish_frame(); }

    /// Captures what was drawn, and starts another frame.
    Screenshot finish_frame() {
        Screenshot shot = screenshot_of(app);
        stats = app.stats();
        app.next_frame();
        app.next_frame();  // This shows an empty frame, so the old picture cannot be captured again.
        return shot;
    }

    App& app = shared_app();
    Canvas canvas = app.canvas();
    FrameStats stats;
};

}  // namespace shmup::test
