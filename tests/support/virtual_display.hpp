#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <shmup/math/rect.hpp>

#include "command.hpp"
#include "scratch_folder.hpp"

// For tests that play a program by real keys:
//
//     VirtualDisplay display;
//     WindowedProgram game(display, shell_word(program) + " --mute");
//     ASSERT_TRUE(game.wait_for_window());
//     display.hold("Left");
//     EXPECT_TRUE(eventually([&] { return game.screenshot().count(ship_colour, left_half) > 0; }));

namespace shmup::test {

/// Asks until the answer is yes, or for `seconds`: long enough for a loaded machine.
bool eventually(const std::function<bool()>& condition, int seconds = 60);

/// Places count from its centre, with y up: a window at its own size has screen units for pixels.
struct Screenshot {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels{};  ///< 0xRRGGBB, the top row first.

    std::uint32_t at(Vektor2D place) const;
    /// The places in the region whose red, green and blue are each within `tolerance` of the colour's.
    std::vector<Vektor2D> find(std::uint32_t colour, std::optional<Rect> region = {},
                               int tolerance = 16) const;
    int count(std::uint32_t colour, std::optional<Rect> region = {}, int tolerance = 16) const;
    /// The mean of those places. Nothing if there are none.
    std::optional<Vektor2D> centre_of(std::uint32_t colour, std::optional<Rect> region = {},
                                      int tolerance = 16) const;
    /// As a PPM, to look at.
    void save(const std::filesystem::path& file) const;
};

/// A line of shell that runs beside the test, and ends with this object or with the test's process.
class Background {
public:
    explicit Background(const std::string& line);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

    bool running();
    /// So far.
    std::string out() const;
    std::string err() const;
    /// Waits for its end. The status is -1 if that does not come in time.
    Finished finish(int seconds = 60);

private:
    ScratchFolder folder_;
    int process_ = 0;
    std::optional<int> status_;
};

/// An Xvfb of its own. Keys have xdotool's names: "z", "Left", "Return", "Escape", "Shift_R", "alt+Return".
/// Whatever goes wrong here fails the test.
class VirtualDisplay {
public:
    explicit VirtualDisplay(int width = 1600, int height = 1000);

    /// For `DISPLAY`.
    const std::string& name() const { return name_; }
    /// Runs a line of shell on this display, and returns its output.
    std::string run(const std::string& line) const;

    /// One after another: "Down Down Return".
    void tap(const std::string& keys) const;
    void hold(const std::string& keys) const;
    void release(const std::string& keys) const;
    /// Letters that the layout lacks can be lost on a busy machine: `run("setxkbmap de")` first.
    void type(const std::string& text) const;

    /// Of the window that shows. Nothing while there is none.
    std::optional<std::string> window() const;
    /// Of that window; empty if there is none. It may be half of one frame and half of the next.
    Screenshot screenshot() const;
    /// To a place in that window, as in its screenshot.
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

    /// Until its window has the keyboard and has drawn something. False if the program ends first.
    bool wait_for_window();
    Screenshot screenshot() const { return display_.screenshot(); }

private:
    const VirtualDisplay& display_;
};

}  // namespace shmup::test
