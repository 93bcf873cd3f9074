#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <shmup/math/rect.hpp>

#include "command.hpp"
#include "scratch_folder.hpp"

// For tests that play a program with real key presses:
//
//     VirtualDisplay display;
//     WindowedProgram game(display, shell_word(program) + " --mute");
//     ASSERT_TRUE(game.wait_for_window());
//     display.hold("Left");
//     EXPECT_TRUE(eventually([&] { return game.screenshot().count(ship_colour, left_half) > 0; }));

namespace shmup::test {

/// Polls until the condition holds, and returns false after `seconds`. The default allows for a busy machine.
bool eventually(const std::function<bool()>& condition, int seconds = 60);

/// Positions are in pixels from the centre, with y up. They equal the game's screen units while the window
/// has its original size.
struct Screenshot {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels{};  ///< 0xRRGGBB, the top row first.

    std::uint32_t at(Vektor2D place) const;
    /// The places in the region whose red, green and blue are each within `tolerance` of the colour's.
    std::vector<Vektor2D> find(std::uint32_t colour, std::optional<Rect> region = {},
                               int tolerance = 16) const;
    int count(std::uint32_t colour, std::optional<Rect> region = {}, int tolerance = 16) const;
    /// The mean of the places that `find` returns, if there are any.
    std::optional<Vektor2D> centre_of(std::uint32_t colour, std::optional<Rect> region = {},
                                      int tolerance = 16) const;
    /// Writes a PPM image, for debugging.
    void save(const std::filesystem::path& file) const;
};

/// A shell command that runs beside the test, and ends with this object or with the test's process.
class Background {
public:
    explicit Background(const std::string& line);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

    bool running();
    /// What it has written so far to standard output and standard error.
    std::string out() const;
    std::string err() const;
    /// Waits for it to exit. The status is -1 if it does not exit in time.
    Finished finish(int seconds = 60);

private:
    ScratchFolder folder_;
    int process_ = 0;
    std::optional<int> status_;
};

/// A private X server (Xvfb). Keys have xdotool's names: "z", "Left", "Return", "Escape", "Shift_R",
/// "alt+Return". Whatever goes wrong here fails the test.
class VirtualDisplay {
public:
    explicit VirtualDisplay(int width = 1600, int height = 1000);

    /// The value for the `DISPLAY` environment variable.
    const std::string& name() const { return name_; }
    /// Runs a shell command on this display, and returns its output.
    std::string run(const std::string& line) const;

    /// Presses and releases keys one after another: "Down Down Return".
    void tap(const std::string& keys) const;
    void hold(const std::string& keys) const;
    void release(const std::string& keys) const;
    /// Letters that the layout lacks can be lost on a busy machine: `run("setxkbmap de")` first.
    void type(const std::string& text) const;

    /// Takes the keyboard focus from whichever window has it.
    void lose_focus() const { run("xdotool windowfocus $(xdotool search --maxdepth 0 --name '')"); }

    /// The X id of the visible window, if there is one.
    std::optional<std::string> window() const;
    /// A picture of that window, empty if there is none. It may show half of one frame and half of the next.
    Screenshot screenshot() const;
    /// Moves the pointer to a position in that window, measured as in a `Screenshot`.
    void move_mouse(Vektor2D place) const;

private:
    struct Area {
        int left = 0, top = 0, width = 0, height = 0;
    };
    Area window_area() const;

    ScratchFolder folder_;
    Background server_;
    std::string name_;
};

/// A program on a virtual display. `line` is one command, which may start with `NAME=value`.
class WindowedProgram : public Background {
public:
    WindowedProgram(const VirtualDisplay& display, const std::string& line);

    /// Waits until its window has drawn something, and gives it the keyboard. Returns false if the program
    /// ends first.
    bool wait_for_window();
    Screenshot screenshot() const { return display_.screenshot(); }

private:
    const VirtualDisplay& display_;
};

}  // namespace shmup::test
