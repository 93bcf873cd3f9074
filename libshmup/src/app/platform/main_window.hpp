#pragma once

#include <memory>

#include <shmup/app/app.hpp>

#include "app/platform/screen_layout.hpp"
#include "app/render/gl_functions.hpp"

namespace shmup::detail {

class Devices;

/// The one window and its OpenGL context: GLFW's on the desktop, and a canvas in the browser.
class MainWindow {
public:
    static Result<std::unique_ptr<MainWindow>> open(const AppOptions& options);
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;
    virtual ~MainWindow() = default;

    /// Null in the browser.
    virtual GLFWwindow* handle() const = 0;
    const GlFunctions& gl() const { return gl_; }
    ScreenLayout layout() const { return lay_out_screen(pixels(), screen_size_, quarter_turns_, pixel_art_); }
    /// The most frames a second for a game that sets no limit.
    virtual int usual_frame_limit() const = 0;
    virtual void swap_buffers() = 0;

    /// Passes on what the keys and the mouse did since the last call.
    virtual void poll_events(Devices& devices) = 0;
    /// Notes that the game uses a button, so that the browser does not also act on it.
    virtual void claim(Button /*button*/) {}
    /// The pointer's position, in pixels from the window's bottom left.
    virtual Vektor2D mouse() const = 0;
    virtual bool focused() const = 0;
    virtual bool minimised() const = 0;
    virtual bool closed() const = 0;
    virtual void close() = 0;

    virtual void set_title(const std::string& title) = 0;
    virtual bool full_screen() const = 0;
    virtual void set_full_screen(bool full) = 0;
    /// In the desktop's pixels, when it is not full screen.
    virtual Vektor2D size() const = 0;
    virtual void set_size(Vektor2D size) = 0;
    virtual std::vector<std::string> monitor_names() const = 0;
    virtual int monitor() const = 0;
    virtual void set_monitor(int index) = 0;
    int quarter_turns() const { return quarter_turns_; }
    virtual void set_quarter_turns(int turns) { quarter_turns_ = turns; }

protected:
    static constexpr Rect allowed_sizes{{1, 1}, {16384, 16384}};

    explicit MainWindow(const AppOptions& options);
    /// The size of what is drawn into.
    virtual Vektor2D pixels() const = 0;
    GlFunctions& gl_to_load() { return gl_; }
    Vektor2D screen_size() const { return screen_size_; }
    bool pixel_art() const { return pixel_art_; }

private:
    /// Each platform defines it. The options are sound.
    static Result<std::unique_ptr<MainWindow>> open_on_platform(const AppOptions& options);

    GlFunctions gl_{};
    Vektor2D screen_size_;
    bool pixel_art_;
    int quarter_turns_;
};

}  // namespace shmup::detail
