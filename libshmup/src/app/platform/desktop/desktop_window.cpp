#include "app/platform/desktop/desktop_window.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <GLFW/glfw3.h>

namespace shmup::detail {
namespace {

tl::unexpected<Error> window_failure(const std::string& what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return failure({.cause = reason != nullptr ? what + " (" + reason + ")" : what});
}

std::span<GLFWmonitor*> all_monitors() {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    return {monitors, static_cast<std::size_t>(count)};
}

GLFWmonitor* monitor_at(int x, int y) {
    for (GLFWmonitor* monitor : all_monitors()) {
        int left = 0, top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

GLFWmonitor* monitor_numbered(int index) {
    const std::span<GLFWmonitor*> monitors = all_monitors();
    return index >= 0 && index < std::ssize(monitors) ? monitors[index] : glfwGetPrimaryMonitor();
}

}  // namespace

DesktopWindow::DesktopWindow(const AppOptions& options)
    : MainWindow(options), vsync_(options.vsync), size_chosen_(options.window_size.has_value()) {}

Result<std::unique_ptr<MainWindow>> MainWindow::open_on_platform(const AppOptions& options) {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE) return window_failure("no display");
    if (glfwGetCurrentContext() != nullptr) return failure({.cause = "a window is open already"});
    auto window = std::make_unique<DesktopWindow>(options);
    if (const Result<void> made = window->create(options); !made) return failure(made.error());
    return window;
}

Result<void> DesktopWindow::create(const AppOptions& options) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.window_size ? GLFW_FALSE : GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    const Vektor2D size = options.window_size.value_or(turned_size(options.size, quarter_turns()));
    handle_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), options.title.c_str(),
                               nullptr, nullptr);
    if (handle_ == nullptr) return window_failure("no window with OpenGL 3.3");
    glfwMakeContextCurrent(handle_);
    if (!gl_to_load().load(glfwGetProcAddress)) return window_failure("no OpenGL 3.3");
    glfwSwapInterval(options.vsync ? 1 : 0);

    GLFWmonitor* monitor = monitor_numbered(options.monitor);
    if (!options.window_size) fit_to_desktop(monitor);
    if (monitor != glfwGetPrimaryMonitor()) centre_on(monitor);
    glfwShowWindow(handle_);
    if (options.full_screen) fill(options.monitor != 0 ? monitor : current_monitor());
    return {};
}

DesktopWindow::~DesktopWindow() {
    glfwTerminate();
}

void DesktopWindow::fit_to_desktop(GLFWmonitor* monitor) {
    if (monitor == nullptr) return;
    Place desk;
    glfwGetMonitorWorkarea(monitor, &desk.x, &desk.y, &desk.width, &desk.height);
    const Vektor2D now = pixel_art() ? turned_size(glm::round(screen_size()), quarter_turns()) : size();
    const Vektor2D room = Vektor2D(desk.width, desk.height) / now;
    const float fit = std::min(room.x, room.y);
    if (fit > 0 && fit < 1)
        resize(now * (0.9F * fit));
    else if (pixel_art())
        resize(now * std::max(std::floor(0.9F * fit), 1.0F));
}

void DesktopWindow::centre_on(GLFWmonitor* monitor) {
    Place desk, now = place();
    glfwGetMonitorWorkarea(monitor, &desk.x, &desk.y, &desk.width, &desk.height);
    now.x = desk.x + (desk.width - now.width) / 2;
    now.y = desk.y + (desk.height - now.height) / 2;
    before_full_screen_ = now;
    if (!full_screen()) glfwSetWindowPos(handle_, now.x, now.y);
}

DesktopWindow::Place DesktopWindow::place() const {
    if (full_screen()) return before_full_screen_;
    Place now;
    glfwGetWindowPos(handle_, &now.x, &now.y);
    glfwGetWindowSize(handle_, &now.width, &now.height);
    return now;
}

Vektor2D DesktopWindow::size() const {
    const Place now = place();
    return {now.width, now.height};
}

void DesktopWindow::set_size(Vektor2D size) {
    if (!is_finite(size)) return;
    size_chosen_ = true;
    resize(size);
}

void DesktopWindow::resize(Vektor2D size) {
    size = glm::clamp(glm::round(size), allowed_sizes.min, allowed_sizes.max);
    Place& windowed = before_full_screen_;
    windowed.width = static_cast<int>(size.x);
    windowed.height = static_cast<int>(size.y);
    if (!full_screen()) glfwSetWindowSize(handle_, windowed.width, windowed.height);
}

void DesktopWindow::set_quarter_turns(int turns) {
    const int change = turns - quarter_turns();
    MainWindow::set_quarter_turns(turns);
    if (size_chosen_ || change % 2 == 0) return;
    resize(turned_size(size(), 1));
    fit_to_desktop(current_monitor());
}

Vektor2D DesktopWindow::pixels() const {
    int width = 0, height = 0;
    glfwGetFramebufferSize(handle_, &width, &height);
    return {width, height};
}

Vektor2D DesktopWindow::mouse() const {
    double x = 0, y = 0;
    glfwGetCursorPos(handle_, &x, &y);
    int width = 0, height = 0;
    glfwGetWindowSize(handle_, &width, &height);
    return Vektor2D(x, height - y) * pixels() / glm::max(Vektor2D(width, height), 1.0F);
}

int DesktopWindow::usual_frame_limit() const {
    int fastest = 60;
    for (GLFWmonitor* monitor : all_monitors())
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor))
            fastest = std::max(fastest, mode->refreshRate);
    // A little above the monitor's rate, so that where vsync works it is vsync that sets the pace.
    return fastest + (vsync_ ? 1 : 0);
}

void DesktopWindow::swap_buffers() {
    glfwSwapBuffers(handle_);
}

void DesktopWindow::poll_events(Devices& devices) {
    glfwPollEvents();  // The devices have their own callbacks.
    // Polled, since X reports a loss and a gain when the focus passes to a window from the pointer over it.
    devices.on_focus(focused());
}

bool DesktopWindow::focused() const {
    return glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE;
}

bool DesktopWindow::minimised() const {
    return glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
}

bool DesktopWindow::closed() const {
    return glfwWindowShouldClose(handle_) == GLFW_TRUE;
}

void DesktopWindow::close() {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
}

void DesktopWindow::set_title(const std::string& title) {
    glfwSetWindowTitle(handle_, title.c_str());
}

bool DesktopWindow::full_screen() const {
    return glfwGetWindowMonitor(handle_) != nullptr;
}

void DesktopWindow::set_full_screen(bool full) {
    if (full == full_screen()) return;
    if (full) return fill(current_monitor());
    const Place& old = before_full_screen_;
    glfwSetWindowMonitor(handle_, nullptr, old.x, old.y, old.width, old.height, GLFW_DONT_CARE);
    // Some drivers forget the vsync setting when the window changes mode.
    glfwSwapInterval(vsync_ ? 1 : 0);
}

void DesktopWindow::fill(GLFWmonitor* monitor) {
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) return;
    before_full_screen_ = place();
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    glfwSwapInterval(vsync_ ? 1 : 0);
}

std::vector<std::string> DesktopWindow::monitor_names() const {
    std::vector<std::string> names;
    for (GLFWmonitor* monitor : all_monitors()) {
        const char* name = glfwGetMonitorName(monitor);
        names.emplace_back(name != nullptr ? name : "");
    }
    return names;
}

GLFWmonitor* DesktopWindow::current_monitor() const {
    if (full_screen()) return glfwGetWindowMonitor(handle_);
    const Place now = place();
    return monitor_at(now.x + now.width / 2, now.y + now.height / 2);
}

int DesktopWindow::monitor() const {
    const std::span<GLFWmonitor*> monitors = all_monitors();
    return static_cast<int>(std::find(monitors.begin(), monitors.end(), current_monitor()) -
                            monitors.begin());
}

void DesktopWindow::set_monitor(int index) {
    GLFWmonitor* monitor = monitor_numbered(index);
    if (monitor == current_monitor()) return;
    centre_on(monitor);
    if (full_screen()) fill(monitor);
}

}  // namespace shmup::detail
