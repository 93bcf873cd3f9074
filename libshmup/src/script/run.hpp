#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include <shmup/math/angles.hpp>
#include <shmup/script/script_events.hpp>

#include "script/program.hpp"

// The state of one running script: a Run, and its list of Tasks.

namespace shmup::detail {

inline constexpr std::int32_t no_index = -1;

/// Doubles become floats only within this, so that nothing a script computes is infinite outside it.
inline float narrowed(double value) {
    constexpr double limit = 1e9;
    return static_cast<float>(value < -limit ? -limit : value > limit ? limit : value);
}

inline double finite_or_zero(double value) {
    return std::isfinite(value) ? value : 0;
}

/// A direction, speed or drift on its way to a goal.
struct Change {
    double from = 0;
    double to = 0;
    double rate = 0;  ///< A tick, when it is linear.
    std::int32_t elapsed = 0;
    std::int32_t ticks = 0;

    void fields(Fields& field) const { field("from", from)("to", to)("elapsed", elapsed)("ticks", ticks); }
};

enum class TaskState : std::uint8_t {
    running,
    joining,
    rejoining,  ///< A task that it waits for has just ended.
    lingering,  ///< Its code has ended, and some of its changes have not.
    dead,
};

inline constexpr std::size_t channel_count = static_cast<std::size_t>(Channel::count);

/// What lies before a frame's slots, by its distance from them.
enum class FrameHeader { return_address = 3, caller_frame = 2, forks = 1 };
inline constexpr std::int32_t frame_header_size = 3;

/// One thread of a script. What a changing, sleeping task needs each tick comes first.
struct Task {
    double clock = 0;    ///< The age at which it runs next. It keeps fractions, and in BulletML may lag.
    double ticked = -1;  ///< The age at which it last had its turn.
    std::int32_t next = no_index;  ///< In its run, after its parent; or in the free list.
    TaskState state = TaskState::running;
    std::uint8_t changing = 0;  ///< A bit for each Channel.
    std::array<Easing, channel_count> easings{};
    SineCosine turn_step{};  ///< Of the direction's rate.
    std::array<Change, channel_count> changes{};

    std::int32_t address = 0;
    std::int32_t progress = 0;  ///< Ticks done of an instruction that takes many.
    std::int32_t stack = 0;     ///< Where its frames lie among the machine's variables.
    std::int32_t room = 0;
    std::int32_t frame = 0;  ///< This and `top` count from `stack`.
    std::int32_t top = 0;
    std::int32_t parent = no_index;
    std::int32_t parent_frame = 0;
    std::uint64_t serial = 0;  ///< Within its run.

    /// BulletML's previous shot, in BulletML's degrees.
    std::optional<double> last_direction{};
    std::optional<double> last_speed{};
};

struct Run {
    std::uint64_t key = 0;
    std::int64_t born = 0;  ///< The machine's tick at age 0. A frozen tick moves it on.
    double wake = 0;        ///< The least clock of its tasks.
    std::int32_t first_task = no_index;
    bool projectile = false;
    bool live = true;
    bool busy = false;    ///< It changes or moves, so it needs every tick.
    bool frozen = false;  ///< For this tick.
    /// By Channel.
    std::array<double, channel_count> motion{};
    /// Of the direction. A linear turn rotates it, which is far cheaper than a sine a tick.
    SineCosine facing{};
    Vektor2D velocity{0, 0};  ///< What a projectile was last told.
    bool facing_stale = false;
    bool on_path = false;  ///< That velocity includes a path's step.

    std::int32_t last_task = no_index;
    std::int32_t next_sleeper = no_index;
    std::int32_t routine = 0;
    ScriptId id{};
    std::uint64_t tasks_made = 0;
    const Program* program = nullptr;  ///< The machine keeps it alive.

    ScriptOwner owner() const { return {key, projectile}; }
    double& operator[](Channel channel) { return motion[static_cast<std::size_t>(channel)]; }
    double operator[](Channel channel) const { return motion[static_cast<std::size_t>(channel)]; }
    Script script() const { return ScriptAccess::make(program->shared_from_this(), routine); }
};

}  // namespace shmup::detail
