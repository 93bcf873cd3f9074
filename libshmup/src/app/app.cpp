#include <algorithm>

#include "app/app_parts.hpp"

namespace shmup {

App::Parts::Parts(const AppOptions& options, std::unique_ptr<detail::MainWindow> opened,
                  const detail::Renderer& made)
    : window(std::move(opened)),
      graphics(window->gl(), Rect::around({0, 0}, 0.5F * options.size), options.footer_height,
               options.pixel_art),
      compositor(graphics, made, options.background),
      devices(window->handle(), options.full_screen_keys),
      clock(std::max(options.frame_limit.value_or(window->usual_frame_limit()), 1)) {
    for (int player = 0; player < max_players; ++player) bindings[player] = default_bindings(player);
    clock.set_ticks_per_frame(options.ticks_per_frame);
    clock.set_low_latency(options.low_latency);
    measure_picture();
}

void App::Parts::show_frame() {
    if (!started || window->minimised()) return compositor.draw_targets(graphics.list());
    stats = compositor.draw(graphics.list(), graphics.layout);
    window->swap_buffers();
    // Drivers otherwise queue up to three frames, each of which delays a press by one more.
    if (clock.low_latency()) graphics.gl.Finish();
}

void App::Parts::measure_picture() {
    graphics.layout = window->layout();
    graphics.screen.pixels = graphics.layout.resolution;
    mouse =
        graphics.screen.area.min + graphics.layout.share_at(window->mouse()) * graphics.screen.area.size();
}

Result<App> App::open(const AppOptions& options) {
    if (!(options.footer_height >= 0)) return failure({.cause = "the footer's height must be 0 or more"});
    AppOptions with_footer = options;
    with_footer.size.y += options.footer_height;
    auto window = detail::MainWindow::open(with_footer);
    if (!window) return failure(window.error());
    const auto renderer = detail::Renderer::create((*window)->gl());
    if (!renderer) return failure(renderer.error());
    return App(std::make_unique<Parts>(options, std::move(*window), *renderer));
}

App::App(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
App::App(App&& other) noexcept = default;
App& App::operator=(App&& other) noexcept = default;
App::~App() = default;

bool App::next_frame() {
    Parts& parts = *parts_;
    parts.in_tick = false;
    if (parts.window->closed()) return false;
    parts.show_frame();
    parts.started = true;

    parts.devices.queue().start_frame();
    const double now = parts.wait_for_frame();
    parts.window->poll_events(parts.devices);
    if (parts.window->closed()) return false;
    if (parts.devices.take_full_screen_request()) set_full_screen(!full_screen());
    if (parts.clock.stopped()) parts.devices.queue().drop_waiting();

    parts.measure_picture();
    parts.clock.start_frame(now);
    parts.graphics.list_is_old = true;
    return true;
}

bool App::next_tick() {
    parts_->in_tick = !parts_->window->closed() && parts_->clock.take_tick();
    if (parts_->in_tick) parts_->devices.queue().start_tick();
    return parts_->in_tick;
}

void App::quit() {
    parts_->window->close();
}

void App::set_speed(float speed) {
    parts_->clock.set_speed(speed);
}

void App::set_ticks_per_frame(std::optional<int> count) {
    parts_->clock.set_ticks_per_frame(count);
}

void App::set_low_latency(bool low) {
    parts_->clock.set_low_latency(low);
}

bool App::low_latency() const {
    return parts_->clock.low_latency();
}

float App::interpolation() const {
    return parts_->clock.interpolation();
}

Vektor2D App::interpolated(Vektor2D previous, Vektor2D current) const {
    return current + (1 - interpolation()) * (previous - current);
}

void App::hold_still() {
    parts_->clock.hold_still();
}

Rect App::screen() const {
    return parts_->graphics.screen.screen;
}

Rect App::footer() const {
    return {parts_->graphics.screen.area.min, {screen().max.x, screen().min.y}};
}

Canvas App::canvas(const Camera& camera) {
    parts_->graphics.interpolation = interpolation();
    return Canvas(parts_->graphics, camera);
}

FrameStats App::stats() const {
    return {parts_->stats.draw_calls, parts_->stats.quads, parts_->clock.elapsed()};
}

}  // namespace shmup
