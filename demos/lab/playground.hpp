#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "view_session.hpp"

namespace lab {

/// The state of the lab's web page: a pattern that is being typed, or that came in a link. It shares the
/// page's thread, so no call plays the pattern for long. Seeks and changes only set a goal, and `advance`
/// works towards that for a few milliseconds of each frame.
class Playground {
public:
    /// Gives the time in seconds.
    using Clock = std::function<double()>;
    /// Why it plays no further than the present tick.
    enum class Stop {
        none,
        overflow,  ///< The tick filled a pool, or went over the limit of work.
        stalls,    ///< Several recent ticks each held the page up noticeably.
    };
    /// `advance` starts no tick after this many seconds.
    static constexpr double frame_budget = 0.008;

    /// `table` has the shots that patterns know by name.
    Playground(shmup::Catalogue table, Clock clock);

    /// Plays this version to the same tick. If it has an error, this returns false and the last good version
    /// plays on.
    bool set_text(std::string_view text);
    void set_chance(double rank, std::uint64_t seed);
    void set_length(std::int64_t ticks);
    void seek(std::int64_t goal);

    /// Call it every frame. It works towards the goal, and from there plays up to `ticks` more with the ship
    /// at `target`. Ticks for which the frame has no time are dropped.
    void advance(int ticks, shmup::Vektor2D target);

    const ViewSession& session() const { return session_; }
    std::int64_t goal() const { return goal_; }
    std::int64_t length() const { return length_; }
    const std::optional<shmup::Error>& error() const { return error_; }

    Stop stop() const { return stop_; }
    /// Whether each of the last few ticks took longer than a tick lasts.
    bool slow() const;
    /// Whether the shots cover the playfield so many times over that drawing them could stall the browser.
    /// The limit falls where frames turn out slow, as they do without a graphics card.
    bool too_much_to_draw() const { return overdraw() > overdraw_limit_; }

private:
    void play(int ticks, shmup::Vektor2D target, double start);
    float overdraw() const;
    void step(std::optional<shmup::Vektor2D> target);
    void go_back(std::int64_t tick);

    shmup::Catalogue table_;
    Clock clock_;
    ViewSession session_;
    std::optional<shmup::Error> error_;
    std::int64_t goal_ = 0;
    std::int64_t length_ = default_length;
    Stop stop_ = Stop::none;
    float overdraw_limit_;
    int slow_drawings_ = 0;             ///< How many frames in a row were slow outside `advance`.
    double last_end_ = 0;               ///< When `advance` last returned.
    std::vector<double> tick_seconds_;  ///< What each tick so far took.
    double resume_time_ = 0;            ///< After a long frame, nothing is played until this time.
};

}  // namespace lab
