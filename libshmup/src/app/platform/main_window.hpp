#pragma once

#include <memory>

#include <shmup/app/app.hpp>

#include "app/platform/screen_layout.hpp"
#include "app/render/gl_functions.hpp"

struct GLFWmonitor;

namespace shmup::detail {

/// Owns GLFW, its one window, and that window's OpenGL context.
class MainWindow {
public:
    static Result<std::unique_ptr<MainWindow>> open(const AppOptions& options);
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;
    ~MainWindow();

    GLFWwindow* handle() const { return handle_; }
    const GlFunctions& gl() const { return gl_; }

    ScreenLayout layout() const;
    /// The pointer's position, in pixels from the window's bottom left.
    Vektor2D mouse() const;
    /// The refresh rate of the fastest monitor, and at least 60.
    static int refresh_rate();

    bool full_screen() const;
    void set_full_screen(bool full);
    /// In the desktop's pixels, when it is not full screen.
    Vektor2D size() const;
    void set_size(Vektor2D size);
    static std::vector<std::string> monitor_names();
    int monitor() const;
    void set_monitor(int index);
    int quarter_turns() const { return quarter_turns_; }
    void set_quarter_turns(int turns);

private:
    struct Place {
        int x = 0, y = 0, width = 0, height = 0;
    };

    explicit MainWindow(const AppOptions& options);
    /// Where the window is or, while it is full screen, where it will return to.
    Place place() const;
    GLFWmonitor* current_monitor() const;
    void resize(Vektor2D size);
    void fit_to_desktop(GLFWmonitor* monitor);
    void centre_on(GLFWmonitor* monitor);
    void fill(GLFWmonitor* monitor);

    GLFWwindow* handle_ = nullptr;
    GlFunctions gl_{};
    Vektor2D screen_size_;
    bool vsync_, pixel_art_;
    bool size_chosen_;  ///< Whether the game has asked for a size.
    int quarter_turns_;
    Place before_full_screen_;
};

}  // namespace shmup::detail
