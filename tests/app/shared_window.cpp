#include "shared_window.hpp"

#include <algorithm>
#include <cstdlib>

namespace shmup::test {
namespace {

/// Closes the window before its display, and both before the graphics driver unloads.
struct SharedWindow : testing::Environment {
    void TearDown() override {
        app.reset();
        display.reset();
    }

    std::optional<VirtualDisplay> display;
    std::optional<App> app;
};

SharedWindow& shared_window =
    *static_cast<SharedWindow*>(testing::AddGlobalTestEnvironment(new SharedWindow));

}  // namespace

const VirtualDisplay& display() {
    if (!shared_window.display) {
        shared_window.display.emplace(800, 600).run("setxkbmap de");
        setenv("DISPLAY", shared_window.display->name().c_str(), 1);
        unsetenv("WAYLAND_DISPLAY");
    }
    return *shared_window.display;
}

App& shared_app() {
    display();
    if (!shared_window.app)
        shared_window.app =
            App::open({.size = {200, 160}, .background = rgb(black), .ticks_per_frame = 1}).value();
    return *shared_window.app;
}

void close_shared_app() {
    display();
    shared_window.app.reset();
}

App own_app(AppOptions options) {
    close_shared_app();
    options.ticks_per_frame = 1;
    App app = App::open(options).value();
    app.next_frame();
    return app;
}

Screenshot shown_by(App& app) {
    // The next frame's poll of the mouse waits for the server, which has then drawn this one.
    app.next_frame();
    return display().screenshot();
}

int pixels_that_differ(const Screenshot& a, const Screenshot& b, int tolerance) {
    if (a.width != b.width || a.height != b.height) return std::max(a.width * a.height, b.width * b.height);
    int count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        if (a.pixels[i] != b.pixels[i] && !same_colour(a.pixels[i], b.pixels[i], tolerance)) ++count;
    return count;
}

Screenshot screenshot_of(App& app) {
    const Image image = app.screenshot();
    Screenshot shot{image.width, image.height};
    for (const Pixel pixel : image.pixels)
        shot.pixels.push_back(pixel.red << 16 | pixel.green << 8 | pixel.blue);
    return shot;
}

Rect lit_region(const Screenshot& shot) {
    Screenshot lit = shot;
    for (std::uint32_t& pixel : lit.pixels) pixel = same_colour(pixel, black, 40) ? black : white;
    std::optional<Rect> region;
    for (const Vektor2D place : lit.find(white)) {
        const Rect pixel = Rect::around(place, {0.5F, 0.5F});
        region = region.value_or(pixel).joined(pixel);
    }
    return region.value_or(Rect{});
}

testing::AssertionResult same_colour(std::uint32_t actual, std::uint32_t expected, int tolerance) {
    for (const int shift : {0, 8, 16}) {
        if (std::abs(static_cast<int>(actual >> shift & 255) - static_cast<int>(expected >> shift & 255)) >
            tolerance)
            return testing::AssertionFailure()
                   << (testing::Message() << std::hex << actual << " is not " << expected);
    }
    return testing::AssertionSuccess();
}

Image image_of(const std::vector<std::string>& rows) {
    Image image{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
    for (const std::string& row : rows) {
        for (const char letter : row) {
            const auto among = [&](std::string_view letters) -> std::uint8_t {
                return letters.find(letter) != std::string_view::npos ? 255 : 0;
            };
            image.pixels.push_back({among("ryw."), among("gyw"), among("bw"), among("rgbyw")});
        }
    }
    return image;
}

}  // namespace shmup::test
