#include <algorithm>
#include <chrono>
#include <thread>

#include <GLFW/glfw3.h>

#include "app/app_parts.hpp"

namespace shmup {
namespace {

double frames_per_second(const AppOptions& options) {
    // A little above the monitor's rate, so that where vsync works it is vsync that sets the pace.
    const int usual = detail::MainWindow::refresh_rate() + (options.vsync ? 1 : 0);
    return std::max(options.frame_limit.value_or(usual), 1);
}

}  // namespace

App::Parts::Parts(const AppOptions& options, std::unique_ptr<detail::MainWindow> opened,
                  const detail::Renderer& made)
    : window(std::move(opened)),
      renderer(made),
      graphics(window->gl(), Rect::around({0, 0}, 0.5F * options.size), options.footer_height),
      devices(window->handle(), options.full_screen_keys),
      clock(frames_per_second(options)),
      background(options.background) {
    for (int player = 0; player < max_players; ++player) bindings[player] = default_bindings(player);
    clock.set_ticks_per_frame(options.ticks_per_frame);
    measure_picture();
}

void App::Parts::show_frame() {
    if (glfwGetWindowAttrib(window->handle(), GLFW_ICONIFIED) == GLFW_TRUE) return;
    stats = renderer.draw(graphics.list(), picture, background);
    glfwSwapBuffers(window->handle());
}

void App::Parts::wait_for_frame() {
    // Gamepads send no events, so the wait is cut into short sleeps, with a poll after each.
    constexpr double longest_sleep = 0.004;
    while (true) {
        const double now = glfwGetTime();
        devices.read_pads(now);
        const double left = clock.next_frame_at() - now;
        if (left <= 0) return;
        std::this_thread::sleep_for(std::chrono::duration<double>(std::min(left, longest_sleep)));
    }
}

void App::Parts::measure_picture() {
    picture = window->picture();
    graphics.picture_size = picture.size();
    mouse = graphics.picture_area.min +
            (window->mouse() - picture.min) / picture.size() * graphics.picture_area.size();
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
    const auto closed = [&] { return glfwWindowShouldClose(parts.window->handle()) == GLFW_TRUE; };
    parts.in_tick = false;
    if (closed()) return false;
    if (parts.started) parts.show_frame();
    parts.started = true;

    parts.devices.queue().start_frame();
    parts.wait_for_frame();
    glfwPollEvents();
    if (closed()) return false;
    if (parts.devices.take_full_screen_request()) set_full_screen(!full_screen());
    if (parts.clock.stopped()) parts.devices.queue().drop_waiting();

    parts.measure_picture();
    parts.clock.start_frame(glfwGetTime());
    parts.graphics.list_is_old = true;
    return true;
}

bool App::next_tick() {
    parts_->in_tick =
        glfwWindowShouldClose(parts_->window->handle()) == GLFW_FALSE && parts_->clock.take_tick();
    if (parts_->in_tick) parts_->devices.queue().start_tick();
    return parts_->in_tick;
}

void App::quit() {
    glfwSetWindowShouldClose(parts_->window->handle(), GLFW_TRUE);
}

void App::set_speed(float speed) {
    parts_->clock.set_speed(speed);
}

void App::set_ticks_per_frame(std::optional<int> count) {
    parts_->clock.set_ticks_per_frame(count);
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
    return parts_->graphics.screen;
}

Rect App::footer() const {
    return {parts_->graphics.picture_area.min, {screen().max.x, screen().min.y}};
}

Canvas App::canvas(const Camera& camera) {
    parts_->graphics.interpolation = interpolation();
    return Canvas(parts_->graphics, camera);
}

bool App::full_screen() const {
    return parts_->window->full_screen();
}

void App::set_full_screen(bool full) {
    parts_->window->set_full_screen(full);
}

void App::set_title(const std::string& title) {
    glfwSetWindowTitle(parts_->window->handle(), title.c_str());
}

bool App::focused() const {
    return glfwGetWindowAttrib(parts_->window->handle(), GLFW_FOCUSED) == GLFW_TRUE;
}

FrameStats App::stats() const {
    return {parts_->stats.draw_calls, parts_->stats.quads, parts_->clock.elapsed()};
}

}  // namespace shmup
