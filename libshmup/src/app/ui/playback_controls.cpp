#include <algorithm>
#include <cmath>
#include <string>

#include <shmup/app/app.hpp>
#include <shmup/app/playback_controls.hpp>
#include <shmup/base/version.hpp>

namespace shmup {
namespace {

/// Where the controls lie: in the app's footer if it has one, and otherwise over the foot of the screen.
struct PlaybackLayout {
    float unit;  ///< The controls are designed for a panel of 960 by 48 of these.
    Rect panel;
    Rect bar;
};

PlaybackLayout playback_layout(const App& app) {
    const bool in_footer = app.footer().size().y > 0;
    const Rect space = in_footer ? app.footer() : app.screen();
    const float unit = std::min(space.size().x / 960, space.size().y / (in_footer ? 48.0F : 540.0F));
    const Rect panel{space.min, {space.max.x, space.min.y + 48 * unit}};
    return {unit, panel, {panel.min + unit * Vektor2D(16, 33), panel.max - unit * Vektor2D(16, 11)}};
}

std::string clock_text(std::int64_t tick) {
    const std::int64_t seconds = tick / ticks_per_second;
    return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") + std::to_string(seconds % 60);
}

std::string speed_text(float speed) {
    return speed < 1 ? "1/" + std::to_string(std::lround(1 / speed)) + " speed"
                     : std::to_string(std::lround(speed)) + "x";
}

}  // namespace

std::int64_t PlaybackControls::step(App& app, std::int64_t tick, std::int64_t length) {
    const auto tapped = [&](Key key, PadButton button) { return app.pressed(key) || app.pressed(button); };
    const auto count = [&](Key key, PadButton button) {
        return app.repeated(key) || app.repeated(button) ? 1 : 0;
    };
    if (tapped(Key::space, PadButton::south)) paused_ = !paused_;
    if (tapped(Key::up, PadButton::up)) speed_ = std::min(speed_ * 2, 16.0F);
    if (tapped(Key::down, PadButton::down)) speed_ = std::max(speed_ / 2, 0.125F);
    const int single_step =
        count(Key::period, PadButton::right_bumper) - count(Key::comma, PadButton::left_bumper);
    const int skip = count(Key::right, PadButton::right) - count(Key::left, PadButton::left);
    paused_ = paused_ || single_step != 0;

    std::int64_t goal = tick + (paused_ ? single_step : 1) + skip * 5 * ticks_per_second;
    if (app.pressed(Key::home)) goal = 0;
    if (app.pressed(Key::end)) goal = length;

    const PlaybackLayout layout = playback_layout(app);
    dragging_ = app.pressed(MouseButton::left) ? layout.bar.grown(12 * layout.unit).contains(app.mouse())
                                               : dragging_ && app.held(MouseButton::left);
    if (dragging_) {
        const double share = (app.mouse().x - layout.bar.min.x) / layout.bar.size().x;
        goal = std::llround(std::clamp(share, 0.0, 1.0) * static_cast<double>(length));
    }

    goal = std::clamp<std::int64_t>(goal, 0, std::max<std::int64_t>(length, 0));
    // Keys are read once a tick, so the speed goes back to 1 while nothing plays, to keep them responsive.
    const bool playing = !paused_ && !dragging_ && tick < length;
    app.set_speed(playing ? speed_ : 1);
    if (!playing || goal != tick + 1) app.hold_still();
    return goal;
}

void PlaybackControls::draw(App& app, std::int64_t tick, std::int64_t length, std::string_view note) const {
    constexpr Colour accent = rgb(0x6FD3FF);
    const auto [unit, panel, bar] = playback_layout(app);
    const float share = static_cast<float>(tick) / static_cast<float>(std::max<std::int64_t>(length, 1));
    const Vektor2D handle{bar.min.x + std::clamp(share, 0.0F, 1.0F) * bar.size().x, bar.centre().y};

    const Canvas canvas = app.canvas({.centre = panel.centre(), .viewport = panel}).on_layer(1000);
    canvas.rect(panel, {.colour = rgb(0x05070D, 0.82F)});
    canvas.rect(bar, {.colour = rgb(0x39425A)});
    canvas.rect({bar.min, {handle.x, bar.max.y}}, {.colour = accent});
    canvas.circle(handle, (dragging_ ? 8.0F : 6.0F) * unit);

    const float line = panel.min.y + 15 * unit;
    canvas.text(clock_text(tick) + " / " + clock_text(length) + "   tick " + std::to_string(tick) + "   " +
                    (paused_ ? "paused" : speed_text(speed_)),
                {bar.min.x, line}, {.size = 14 * unit, .colour = accent});
    canvas.text(
        note.empty() ? "space: pause    left, right: seek    comma, period: step    up, down: speed" : note,
        {bar.max.x, line},
        {.size = 13 * unit, .colour = rgb(note.empty() ? 0x98A2BC : 0xFFC857), .align = Align::right});
}

}  // namespace shmup
