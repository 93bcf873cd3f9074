#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <shmup/app/bindings.hpp>
#include <shmup/app/canvas.hpp>
#include <shmup/base/result.hpp>
#include <shmup/formats/atlas.hpp>

namespace shmup {

struct AppOptions {
    std::string title = "libshmup";
    /// The screen, in screen units, whose origin is its centre. It is scaled to fit any window, between
    /// black bars. A new window has a pixel a unit, times the desktop's scale, or less if that would not fit.
    Vektor2D size{960, 720};
    Colour background = rgb(0x080A14);
    bool full_screen = false;
    /// Whether F11 and Alt+Enter switch full screen.
    bool full_screen_keys = true;
    bool vsync = true;
    /// Frames a second, kept even where vsync does nothing. Default: the monitor's rate.
    std::optional<int> frame_limit{};
    /// See `App::set_ticks_per_frame`.
    std::optional<int> ticks_per_frame{};
    /// Adds a strip of this many screen units below the screen, for controls that must not cover the game.
    float footer_height = 0;
};

/// What it took to draw one frame.
struct FrameStats {
    int draw_calls = 0;
    int quads = 0;       ///< Sprites, bullets, shapes and letters.
    double seconds = 0;  ///< From the start of the frame before it to its own start.
};

/// A window, its input devices and a clock of 60 ticks a second. The loop is yours:
///
///     while (app.next_frame()) {
///         while (app.next_tick()) game.step(app.input());
///         app.draw(game.world);
///     }
///
/// Use it from the main thread. One may be open at a time.
class App {
public:
    /// Fails where there is no display or no OpenGL 3.3.
    static Result<App> open(const AppOptions& options = {});
    App(App&& other) noexcept;
    App& operator=(App&& other) noexcept;
    ~App();

    /// Shows what was drawn, waits for the next frame's turn and reads the devices.
    /// False once the window is closed or `quit` was called.
    bool next_frame();
    /// True once for each tick that is due. After a stall, at most a quarter of a second is made up.
    bool next_tick();
    void quit();

    /// 2 runs ticks twice as fast. From 0 to 1000.
    void set_speed(float speed);
    /// With a count, the clock is ignored: every frame has that many ticks, nothing waits and nothing is
    /// interpolated. For screenshots and tests.
    void set_ticks_per_frame(std::optional<int> count);

    /// Where this frame lies between the last tick's start (0) and its end (1).
    float interpolation() const;
    Vektor2D interpolated(Vektor2D previous, Vektor2D current) const;
    /// Call it in a tick on which the game did not step, as when paused: until the next tick,
    /// `interpolation` is 1. Otherwise things shiver between their last two positions.
    void hold_still();

    // Inside the loop of ticks, these tell of that tick; outside it, of the frame. Either way each tap is
    // seen once, however short, and taps that follow each other come on separate ticks, in order.
    // A `PadButton` means that of any gamepad, unless `pad` names one.

    /// Empty for a player outside 0 to `max_players` - 1.
    Input input(int player = 0) const;
    bool held(Button button, std::optional<int> pad = {}) const;
    bool pressed(Button button, std::optional<int> pad = {}) const;
    bool released(Button button, std::optional<int> pad = {}) const;
    /// When pressed, and again and again while it is held: for menus.
    bool repeated(Button button, std::optional<int> pad = {}) const;
    /// For "press any key", and for rebinding.
    std::optional<Button> any_pressed() const;
    /// UTF-8, in the user's layout, with key repeat and without control characters.
    std::string_view typed() const;
    /// Notches, positive away from the user.
    float wheel() const;
    /// In the camera's world; by default, in screen units.
    Vektor2D mouse(const Camera& camera = {}) const;
    bool pad_connected(int pad) const;
    bool focused() const;

    /// Yours to change at any time. `player` is 0 to `max_players` - 1.
    Bindings& bindings(int player = 0);

    /// The whole screen, in screen units.
    Rect screen() const;
    /// The strip that `AppOptions::footer_height` adds. Draw in it with `Camera::framing(footer, footer)`.
    Rect footer() const;
    /// With no camera, for drawing in screen units.
    Canvas canvas(const Camera& camera = {});
    /// Frames the world's playfield, as it scrolls, in a part of the screen; by default, in all of it.
    Camera camera_on(const World& world, std::optional<Rect> space = {}) const;
    /// The playfield, as large as fits, with a line round it, and under it the world's `last_fault`.
    /// Returns its canvas, for drawing more.
    Canvas draw(const World& world, ActorRule rule = {});

    /// Makes an atlas's sprites drawable by their names. A name that is in use changes its meaning.
    Result<void> load_atlas(const FilePath& path);
    Result<void> add_atlas(const Atlas& atlas);
    /// A whole picture as one sprite, at a pixel a unit. `load_image` and `load_masked_image` give one.
    Result<void> add_sprite(std::string_view look, Image image);
    /// Loads, or loads again, the pictures that `Canvas::draw` needs for the level.
    Result<void> load_pictures(const Level& level, bool smooth = true);
    /// A TrueType or OpenType file that you trust, for `TextStyle::font`.
    Result<void> load_font(Name font, const FilePath& path);

    bool full_screen() const;
    void set_full_screen(bool full);
    void set_title(const std::string& title);

    /// The screen without its bars: what has been drawn in this frame or, if nothing has, the frame before.
    Image screenshot();
    /// As a PNG.
    Result<void> save_screenshot(const FilePath& path);
    /// Of the last frame shown or captured.
    FrameStats stats() const;

private:
    struct Parts;
    explicit App(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace shmup
