#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include <glm/vec2.hpp>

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

/// Far enough from overflow that sums and differences of them are safe.
inline double within_reach(double value) {
    if (std::abs(value) <= 1e15) [[likely]]
        return value;
    return std::isfinite(value) ? std::copysign(1e15, value) : 0;
}

/// A direction, speed or drift on its way to a goal.
struct Change {
    double from = 0;
    double to = 0;
    double rate = 0;          ///< A tick, when it is linear.
    std::uint32_t began = 0;  ///< The low bits of the run's age.
    std::int32_t ticks = 0;

    std::int32_t elapsed(std::int64_t age) const {
        return static_cast<std::int32_t>(static_cast<std::uint32_t>(age) - began);
    }
};

inline SineCosine turned_by(SineCosine way, SineCosine turn) {
    return {way.sine * turn.cosine + way.cosine * turn.sine, way.cosine * turn.cosine - way.sine * turn.sine};
}

/// A turn that ends on an axis must end exactly on it, which rotating does not.
inline bool near_an_axis(SineCosine way) {
    return std::abs(way.sine * way.cosine) < 1e-6;
}

enum class TaskState : std::uint8_t {
    running,
    joining,
    rejoining,  ///< A task that it waits for has just ended.
    lingering,  ///< Its code has ended, and some of its changes have not.
    dead,
};

inline constexpr std::size_t channel_count = static_cast<std::size_t>(Channel::count);

constexpr unsigned bit_for(Channel channel) {
    return 1U << static_cast<unsigned>(channel);
}

/// What lies before a frame's slots, by its distance from them.
enum class FrameHeader { return_address = 3, caller_frame = 2, forks = 1 };
inline constexpr std::int32_t frame_header_size = 3;

/// One thread of a script. What few tasks need, the changes of drift, comes last.
struct alignas(64) Task {
    double clock = 0;    ///< The age at which it runs next. It keeps fractions, and in BulletML may lag.
    double ticked = -1;  ///< The age at which it last had its turn.
    std::int32_t next = no_index;  ///< In its run, after its parent; or in the free list.
    TaskState state = TaskState::running;
    std::array<Easing, channel_count> easings{};
    /// A bit for each Channel. Next to `state`, it would be read with it, which stalls after writing either.
    std::uint8_t changing = 0;

    std::int32_t address = 0;
    std::int32_t progress = 0;  ///< Ticks done of an instruction that takes many.
    std::int32_t stack = 0;     ///< Where its frames lie among the machine's variables.
    std::int32_t room = 0;
    std::int32_t spare_room = 0;  ///< What a task in the free list has left behind at `stack`.
    std::int32_t frame = 0;       ///< This and `top` count from `stack`.
    std::int32_t top = 0;
    std::int32_t parent = no_index;
    std::int32_t parent_frame = 0;
    std::uint64_t serial = 0;  ///< Within its run.

    /// BulletML's previous shot, in BulletML's degrees.
    std::optional<double> last_direction{};
    std::optional<double> last_speed{};

    SineCosine turn_step{};  ///< Of the direction's rate.
    std::array<Change, channel_count> changes{};
};

/// Whether a cruise takes the last tick of its changes.
enum class Arrival : std::uint8_t {
    none,
    planned,
    made,  ///< The tasks still list those changes, until their next turn.
};

/// A projectile cruises through ticks in which it only turns or changes speed at an even rate. Those need
/// neither its tasks nor its host, and give the same bits as a full tick would. These are copies of its
/// changes of direction (x) and speed (y). What does not change has a rate of -0, which adds nothing.
struct Cruise {
    SineCosine turn_step{};
    glm::dvec2 from{0, 0};
    glm::dvec2 rate{0, 0};
    glm::dvec2 to{0, 0};
};

/// Three cache lines, of which a tick in mid-cruise reads two and writes one.
struct alignas(64) Run {
    std::uint64_t key = 0;
    std::uint8_t cruise_ticks = 0;
    Arrival arrival = Arrival::none;
    bool projectile = false;
    bool live = true;
    bool busy = false;    ///< It changes or moves, so it needs every tick.
    bool frozen = false;  ///< For this tick.
    bool facing_stale = false;
    bool on_path = false;      ///< Its velocity includes a path's step.
    Vektor2D velocity{0, 0};   ///< What a projectile was last told, or seen to have.
    glm::ivec2 elapsed{0, 0};  ///< Ticks of the changes in its cruise.
    /// Of the direction. A linear turn rotates it, which is far cheaper than a sine a tick.
    SineCosine facing{};
    /// By Channel.
    std::array<double, channel_count> motion{};
    Cruise cruise{};

    std::int64_t born = 0;  ///< The machine's tick at age 0. A frozen tick moves it on.
    double wake = 0;        ///< The least clock of its tasks.
    std::int32_t first_task = no_index;
    std::int32_t last_task = no_index;
    std::int32_t routine = 0;
    std::uint32_t tasks_made = 0;
    ScriptId id{};
    const Program* program = nullptr;  ///< The machine keeps it alive.

    ScriptOwner owner() const { return {key, projectile}; }
    double& operator[](Channel channel) { return motion[static_cast<std::size_t>(channel)]; }
    double operator[](Channel channel) const { return motion[static_cast<std::size_t>(channel)]; }
    /// Its direction, speed and drift, added up. The facing must not be stale.
    glm::dvec2 own_velocity() const {
        const Run& run = *this;
        return {facing.cosine * run[Channel::speed] + run[Channel::drift_x],
                facing.sine * run[Channel::speed] + run[Channel::drift_y]};
    }
    Script script() const { return ScriptAccess::make(program->shared_from_this(), routine); }
};

}  // namespace shmup::detail
