#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/app/bindings.hpp>
#include <shmup/app/canvas.hpp>
#include <shmup/base/result.hpp>
#include <shmup/formats/atlas.hpp>

struct GLFWwindow;

namespace shmup {

struct AppOptions {
    std::string title = "libshmup";
    /// The size of the screen, in screen units, whose origin is its centre. The screen is scaled to fit any
    /// window, between black bars. A new window has one pixel for each unit, times the desktop's scale, or
    /// less if that would not fit.
    Vektor2D size{960, 720};
    Colour background = rgb(0x080A14);
    bool full_screen = false;
    /// Whether F11 and Alt+Enter switch full screen.
    bool full_screen_keys = true;
    bool vsync = true;
    /// The most frames a second, which holds even where vsync does nothing. Default: the monitor's rate.
    std::optional<int> frame_limit{};
    /// See `App::set_ticks_per_frame`.
    std::optional<int> ticks_per_frame{};
    /// Adds a strip of this many screen units below the screen, for controls that must not cover the game.
    float footer_height = 0;
    /// The size of a new window, in the desktop's pixels. Default: as `size` says.
    std::optional<Vektor2D> window_size{};
    int monitor = 0;          ///< See `App::set_monitor`.
    int screen_rotation = 0;  ///< See `App::set_screen_rotation`.
    /// Draws at a fixed resolution of one pixel for each screen unit, which is scaled up by a whole number.
    /// Cameras and sprites snap to those pixels, and pictures are not smoothed.
    bool pixel_art = false;
    bool low_latency = false;  ///< See `App::set_low_latency`.
};

/// A picture that a game draws into.
struct RenderTargetSpec {
    Vektor2D size{256, 256};  ///< In units, whose origin is its centre.
    float pixels_per_unit = 1;
    bool smooth = true;  ///< False asks for nearest-pixel sampling.
};

/// What it took to draw one frame.
struct FrameStats {
    int draw_calls = 0;
    int quads = 0;       ///< Sprites, bullets, shapes and letters.
    double seconds = 0;  ///< The time from the previous frame's start to this one's.
};

/// A window, its input devices and a fixed timestep of 60 ticks a second. You write the game loop:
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

    /// Shows what was drawn, waits until the next frame is due, and reads the devices.
    /// False once the window is closed or `quit` was called.
    bool next_frame();
    /// True once for each tick that is due. After a stall, at most a quarter of a second is caught up.
    bool next_tick();
    void quit();

    /// Scales the rate of ticks, from 0 to 1000: 2 is twice as fast.
    void set_speed(float speed);
    /// With a count, the clock is ignored: every frame has that many ticks, nothing waits and nothing is
    /// interpolated. This is meant for screenshots and tests.
    void set_ticks_per_frame(std::optional<int> count);
    /// With low latency, a press shows in the very next frame. Each frame waits for a tick and reads the
    /// devices just before it, nothing is interpolated, and the driver queues no frames.
    void set_low_latency(bool low);
    bool low_latency() const;

    /// Where this frame lies between the last tick's start (0) and its end (1).
    float interpolation() const;
    Vektor2D interpolated(Vektor2D previous, Vektor2D current) const;
    /// Call it in a tick on which the game did not step, as when paused: until the next tick,
    /// `interpolation` is 1. Otherwise things jitter between their last two positions.
    void hold_still();

    // Inside the loop of ticks, these report on that tick, and outside it on the whole frame. Either way each
    // tap is seen once, however short, and taps that follow each other come on separate ticks, in order. A
    // `PadButton` means that button on any gamepad, unless `pad` names one.

    /// A player's input, made by their bindings. It is empty for a player outside 0 to `max_players` - 1.
    Input input(int player = 0) const;
    bool held(Button button, std::optional<int> pad = {}) const;
    bool pressed(Button button, std::optional<int> pad = {}) const;
    bool released(Button button, std::optional<int> pad = {}) const;
    /// True when the button is pressed, and then at intervals while it is held, as menus need.
    bool repeated(Button button, std::optional<int> pad = {}) const;
    /// A button that has just been pressed, for "press any key" and for rebinding.
    std::optional<Button> any_pressed() const;
    /// The text that was typed, as UTF-8. It follows the user's keyboard layout, with key repeat and without
    /// control characters.
    std::string_view typed() const;
    /// How many notches the mouse wheel turned. Away from the user is positive.
    float wheel() const;
    /// The pointer's position in the camera's world or, with no camera, in screen units.
    Vektor2D mouse(const Camera& camera = {}) const;
    /// Lets the mouse aim for a player: `Input::aim` is then the direction from `origin`, a point of the
    /// canvas's world, to the pointer. Call it on every frame. The player's aiming stick or keys take over
    /// when they are used, until the mouse moves or clicks. Returns whether the mouse is aiming.
    bool aim_with_mouse(const Canvas& field, Vektor2D origin, int player = 0);
    bool pad_connected(int pad) const;
    bool focused() const;
    /// Whether a game should pause: the window has just lost the focus, or the player's gamepad has just been
    /// unplugged after they had used it. Like a press, each is seen on exactly one tick.
    bool interrupted(int player = 0) const;
    /// Adds the mappings of a gamecontrollerdb.txt, which connected gamepads take up too. The error names the
    /// first bad line, and all good lines apply in spite of it. `open` loads one that lies beside the
    /// program.
    Result<void> load_gamepad_mappings(const FilePath& path);

    /// A player's key bindings, which you may change at any time. `player` is 0 to `max_players` - 1.
    Bindings& bindings(int player = 0);

    /// The whole screen, in screen units.
    Rect screen() const;
    /// The strip that `AppOptions::footer_height` adds. Draw in it with `Camera::framing(footer, footer)`.
    Rect footer() const;
    /// A canvas that draws through the camera or, with no camera, in screen units.
    Canvas canvas(const Camera& camera = {});
    /// A camera that follows the world's playfield, and fits it into `space` or else into the whole screen.
    Camera camera_on(const World& world, std::optional<Rect> space = {}) const;
    /// Draws the playfield as large as fits, with a border, and under it the world's `last_fault`.
    /// Returns the playfield's canvas, for drawing more.
    Canvas draw(const World& world, ActorRule rule = {});
    Canvas draw(const World& world, ActorRule rule, BulletRule bullet_rule);

    /// Adds a render target, which starts clear and keeps what is drawn into it. It is also a sprite of that
    /// name, and replaces any earlier one.
    Result<void> add_render_target(Name target, const RenderTargetSpec& spec = {});
    /// A canvas that draws into a render target, or nowhere if there is none of that name. A frame's targets
    /// are drawn before its screen, in the order in which their first canvases were made.
    Canvas canvas_on(Name target, const Camera& camera = {});
    /// Compiles a fragment shader for `ShaderEffect`, as docs/shaders.md describes. It replaces an earlier
    /// one of its name, unless it fails.
    Result<void> load_shader(Name shader, const FilePath& path);
    /// The same, from text. Errors name `file`.
    Result<void> add_shader(Name shader, std::string_view source, const FilePath& file = {});
    /// Passes this frame's finished screen through a shader, at the window's resolution even in pixel art.
    void post_process(const ShaderEffect& effect);
    /// Has `draw` called over this frame's finished window, bars included, for an overlay such as Dear ImGui.
    /// See `Canvas::draw_gl`.
    void draw_gl(std::function<void()> draw);
    /// For other libraries' GLFW backends. Its user pointer is taken, and a callback that replaces one of
    /// its own must call that one too.
    GLFWwindow* glfw_window() const;

    /// Makes an atlas's sprites drawable by their names. A sprite replaces an earlier one of its name.
    Result<void> load_atlas(const FilePath& path);
    Result<void> add_atlas(const Atlas& atlas);
    /// Adds a whole picture as one sprite, with one pixel for each unit. `load_image` and `load_masked_image`
    /// give one.
    Result<void> add_sprite(std::string_view look, Image image);
    /// Loads, or loads again, the pictures that `Canvas::draw` needs for the level.
    Result<void> load_pictures(const Level& level, bool smooth = true);
    /// Loads a TrueType, OpenType or BMFont font for `TextStyle::font`. A TrueType or OpenType file must be
    /// one that you trust.
    Result<void> load_font(Name font, const FilePath& path);
    Result<void> load_font(Name font, const FilePath& path, const FontOptions& options);
    /// A letter that `font` lacks is taken from the first of `fallbacks` that has it. The empty name stands
    /// for the built-in font. Fails if one of the fonts has not been loaded.
    Result<void> set_font_fallbacks(Name font, const std::vector<Name>& fallbacks);

    bool full_screen() const;
    void set_full_screen(bool full);
    void set_title(const std::string& title);
    /// The window's size when it is not full screen, in the desktop's pixels. Each side is 1 to 16384.
    Vektor2D window_size() const;
    void set_window_size(Vektor2D size);
    /// The monitors that are connected. The first is the primary one.
    std::vector<std::string> monitor_names() const;
    /// The monitor that the window is on, as an index into `monitor_names`.
    int monitor() const;
    /// Moves the window to that monitor or, if there is no such monitor, to the primary one.
    void set_monitor(int index);
    int screen_rotation() const;
    /// From the next frame on, turns the picture anticlockwise by 0, 90, 180 or 270 degrees, for a monitor
    /// that stands on its side (TATE). The mouse turns to match, and so does a window of no chosen size.
    void set_screen_rotation(int degrees);

    /// What the window shows, without its bars: this frame or, if nothing has been drawn, the frame before.
    Image screenshot();
    /// Saves `screenshot()` as a PNG.
    Result<void> save_screenshot(const FilePath& path);
    /// The cost of the last frame that was shown or captured.
    FrameStats stats() const;

private:
    struct Parts;
    explicit App(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace shmup
