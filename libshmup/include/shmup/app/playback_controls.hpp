#pragma once

#include <cstdint>
#include <string_view>

namespace shmup {

class App;

/// Keys and a seek bar for watching a replay, or anything else that can go to any tick.
///
///     while (app.next_tick()) playback.seek(game, controls.step(app, playback.tick(), length));
///     controls.draw(app, playback.tick(), length);
///
/// | | keys | gamepad |
/// |---|---|---|
/// | pause | space | south |
/// | five seconds back, on | left, right | left, right |
/// | one tick back, on | comma, period | bumpers |
/// | half, twice the speed | down, up | down, up |
/// | start, end | home, end | |
class PlaybackControls {
public:
    /// Call it once a tick. Returns the tick to show, from 0 to `length`: while playing, the next one.
    /// It sets the app's speed, and calls `App::hold_still` unless the result is the next tick.
    std::int64_t step(App& app, std::int64_t tick, std::int64_t length);

    /// Draws the bar on layer 1000, with `note` in place of the keys' help. It lies over the foot of the
    /// screen, unless the app has a footer: make `AppOptions::footer_height` a twentieth of the width.
    void draw(App& app, std::int64_t tick, std::int64_t length, std::string_view note = {}) const;

    bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }
    /// From 1/8 to 16.
    float speed() const { return speed_; }

private:
    bool paused_ = false;
    bool dragging_ = false;
    float speed_ = 1;
};

}  // namespace shmup
