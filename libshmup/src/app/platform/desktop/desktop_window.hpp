#pragma once

#include "app/platform/main_window.hpp"

struct GLFWmonitor;

namespace shmup::detail {

/// Owns GLFW and its one window.
class DesktopWindow final : public MainWindow {
public:
    /// GLFW must have been initialised.
    explicit DesktopWindow(const AppOptions& options);
    ~DesktopWindow() override;
    Result<void> create(const AppOptions& options);

    GLFWwindow* handle() const override { return handle_; }
    int usual_frame_limit() const override;
    void swap_buffers() override;

    void poll_events(Devices& devices) override;
    Vektor2D mouse() const override;
    bool focused() const override;
    bool minimised() const override;
    bool closed() const override;
    void close() override;

    void set_title(const std::string& title) override;
    bool full_screen() const override;
    void set_full_screen(bool full) override;
    Vektor2D size() const override;
    void set_size(Vektor2D size) override;
    std::vector<std::string> monitor_names() const override;
    int monitor() const override;
    void set_monitor(int index) override;
    void set_quarter_turns(int turns) override;

private:
    struct Place {
        int x = 0, y = 0, width = 0, height = 0;
    };

    Vektor2D pixels() const override;
    /// Where the window is or, while it is full screen, where it will return to.
    Place place() const;
    GLFWmonitor* current_monitor() const;
    void resize(Vektor2D size);
    void fit_to_desktop(GLFWmonitor* monitor);
    void centre_on(GLFWmonitor* monitor);
    void fill(GLFWmonitor* monitor);

    GLFWwindow* handle_ = nullptr;
    bool vsync_;
    bool size_chosen_;  ///< Whether the game has asked for a size.
    Place before_full_screen_;
};

}  // namespace shmup::detail
