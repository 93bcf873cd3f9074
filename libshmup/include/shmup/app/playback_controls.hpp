#pragma once

#include <cstdint>
#include <string_view>

namespace shmup {

class App;

/// A player's hold on anything that can be watched and sought, such as a replay: keys, and a bar to drag.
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
    /// It sets the app's speed, and holds it still on any other.
    std::int64_t step(App& app, std::int64_t tick, std::int64_t length);

    /// Draws the bar along the foot of the screen, on layer 1000, with `note` in place of the keys' help.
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
