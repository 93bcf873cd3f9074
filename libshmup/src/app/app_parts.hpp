#pragma once

#include <shmup/app/app.hpp>

#include "app/input/devices.hpp"
#include "app/platform/frame_clock.hpp"
#include "app/platform/main_window.hpp"
#include "app/render/compositor.hpp"

namespace shmup {

/// The private state of an `App`, whose methods are spread over the folders of their jobs.
struct App::Parts {
    Parts(const AppOptions& options, std::unique_ptr<detail::MainWindow> opened,
          const detail::Renderer& made);

    const detail::DeviceSnapshot& snapshot() {
        return in_tick ? devices.queue().tick() : devices.queue().frame();
    }
    Result<detail::SharedTexture> upload(const Image& image, detail::Sampling sampling) const;
    void show_frame();
    /// Reads the gamepads meanwhile. Returns the time, in seconds. Each platform defines it.
    double wait_for_frame();
    void measure_picture();

    std::unique_ptr<detail::MainWindow> window;  ///< First, so that the GL context outlives all textures.
    detail::Graphics graphics;
    detail::Compositor compositor;
    detail::Devices devices;
    detail::FrameClock clock;
    std::array<Bindings, max_players> bindings;
    Vektor2D mouse{};  ///< In screen units.
    FrameStats stats{};
    bool started = false;
    bool in_tick = false;
};

}  // namespace shmup
