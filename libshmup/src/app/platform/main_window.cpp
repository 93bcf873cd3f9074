#include "app/platform/main_window.hpp"

#include <algorithm>
#include <span>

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

Vektor2D pixels_in(GLFWwindow* window) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    return {width, height};
}

}  // namespace

Result<std::unique_ptr<MainWindow>> MainWindow::open(const AppOptions& options) {
    if (!Rect{{1, 1}, {16384, 16384}}.contains(options.size))
        return failure({.cause = "the screen's width and height must be from 1 to 16384"});
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE) return window_failure("no display");
    if (glfwGetCurrentContext() != nullptr) return failure({.cause = "a window is open already"});
    std::unique_ptr<MainWindow> window(new MainWindow(options.size, options.vsync));

    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    window->handle_ = glfwCreateWindow(static_cast<int>(options.size.x), static_cast<int>(options.size.y),
                                       options.title.c_str(), nullptr, nullptr);
    if (window->handle_ == nullptr) return window_failure("no window with OpenGL 3.3");
    glfwMakeContextCurrent(window->handle_);
    if (gladLoadGLContext(&window->gl_, glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
        return window_failure("no OpenGL 3.3");
    glfwSwapInterval(options.vsync ? 1 : 0);

    window->fit_to_desktop();
    glfwShowWindow(window->handle_);
    window->set_full_screen(options.full_screen);
    return window;
}

MainWindow::~MainWindow() {
    glfwTerminate();
}

void MainWindow::fit_to_desktop() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return;
    Place desk;
    glfwGetMonitorWorkarea(monitor, &desk.x, &desk.y, &desk.width, &desk.height);
    const Place now = place();
    const Vektor2D room = Vektor2D(desk.width, desk.height) / Vektor2D(now.width, now.height);
    const float fit = std::min(room.x, room.y);
    if (!(fit > 0 && fit < 1)) return;
    const Vektor2D size = glm::max(glm::round(Vektor2D(now.width, now.height) * (0.9F * fit)), 1.0F);
    glfwSetWindowSize(handle_, static_cast<int>(size.x), static_cast<int>(size.y));
}

MainWindow::Place MainWindow::place() const {
    Place now;
    glfwGetWindowPos(handle_, &now.x, &now.y);
    glfwGetWindowSize(handle_, &now.width, &now.height);
    return now;
}

Rect MainWindow::picture() const {
    const Vektor2D pixels = pixels_in(handle_);
    const Vektor2D room = pixels / screen_size_;
    const Vektor2D size = glm::max(glm::round(screen_size_ * std::min(room.x, room.y)), 1.0F);
    const Vektor2D corner = glm::floor(0.5F * (pixels - size));
    return {corner, corner + size};
}

Vektor2D MainWindow::mouse() const {
    double x = 0, y = 0;
    glfwGetCursorPos(handle_, &x, &y);
    int width = 0, height = 0;
    glfwGetWindowSize(handle_, &width, &height);
    return Vektor2D(x, height - y) * pixels_in(handle_) / glm::max(Vektor2D(width, height), 1.0F);
}

int MainWindow::refresh_rate() {
    int fastest = 60;
    for (GLFWmonitor* monitor : all_monitors())
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor))
            fastest = std::max(fastest, mode->refreshRate);
    return fastest;
}

bool MainWindow::full_screen() const {
    return glfwGetWindowMonitor(handle_) != nullptr;
}

void MainWindow::set_full_screen(bool full) {
    if (full == full_screen()) return;
    Place& old = before_full_screen_;
    if (full) {
        old = place();
        GLFWmonitor* monitor = monitor_at(old.x + old.width / 2, old.y + old.height / 2);
        const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        if (mode == nullptr) return;
        glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    } else {
        glfwSetWindowMonitor(handle_, nullptr, old.x, old.y, old.width, old.height, GLFW_DONT_CARE);
    }
    // Some drivers forget the vsync setting when the window changes mode.
    glfwSwapInterval(vsync_ ? 1 : 0);
}

}  // namespace shmup::detail
