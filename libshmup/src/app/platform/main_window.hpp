#pragma once

#include <memory>

#include <glad/gl.h>

#include <shmup/app/app.hpp>

struct GLFWwindow;

namespace shmup::detail {

/// Owns GLFW, its one window, and that window's OpenGL context.
class MainWindow {
public:
    static Result<std::unique_ptr<MainWindow>> open(const AppOptions& options);
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;
    ~MainWindow();

    GLFWwindow* handle() const { return handle_; }
    const GladGLContext& gl() const { return gl_; }

    /// The letterboxed region that shows the screen, in whole pixels from the window's bottom left. It is
    /// never empty.
    Rect picture() const;
    /// The pointer's position, in pixels from the window's bottom left.
    Vektor2D mouse() const;
    /// The refresh rate of the fastest monitor, and at least 60.
    static int refresh_rate();

    bool full_screen() const;
    void set_full_screen(bool full);

private:
    struct Place {
        int x = 0, y = 0, width = 0, height = 0;
    };

    MainWindow(Vektor2D screen_size, bool vsync) : screen_size_(screen_size), vsync_(vsync) {}
    Place place() const;
    void fit_to_desktop();

    GLFWwindow* handle_ = nullptr;
    GladGLContext gl_{};
    Vektor2D screen_size_;
    bool vsync_;
    Place before_full_screen_;
};

}  // namespace shmup::detail
