#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <glm/vec2.hpp>

#include <shmup/base/field_access.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/script/script_events.hpp>

#include "script/program.hpp"
#include "script/vm/task.hpp"

// The state of one running script. It is an Instance, which holds the owner's motion, and a linked list of
// Tasks, which are the script's cooperative threads.
//
// The `fields` functions here list the members that mean the same wherever they are stored. They take any
// kind of list, so that machine_fields.cpp can also pack them for a quick hash. That file lists the rest:
// addresses and slots as places and variables of the source, and ticks as ages.

namespace shmup::detail {

/// Converts to a float within 1e9 either way, so that the game's own arithmetic on it stays finite.
inline float bounded_float(double value) {
    constexpr double limit = 1e9;
    return static_cast<float>(value < -limit ? -limit : value > limit ? limit : value);
}

inline constexpr double max_unwrapped_angle = 7200;

/// Converts degrees to a float. A large angle loses its whole turns, so that it keeps its precision.
inline float float_angle(double degrees) {
    if (std::abs(degrees) <= max_unwrapped_angle) [[likely]]
        return static_cast<float>(degrees);
    // This is exact, and much quicker than `fmod`. Angles are `bounded`, so the number of turns fits.
    const auto turns = static_cast<std::int64_t>(degrees * (1.0 / 360));
    return static_cast<float>(degrees - 360 * static_cast<double>(turns));
}

inline double finite_or_zero(double value) {
    return std::isfinite(value) ? value : 0;
}

/// Clamps to 1e15 either way, so that sums and differences cannot overflow. Infinities and NaN become 0.
inline double bounded(double value) {
    if (std::abs(value) <= 1e15) [[likely]]
        return value;
    return std::isfinite(value) ? std::copysign(1e15, value) : 0;
}

inline SineCosine rotated_by(SineCosine facing, SineCosine turn) {
    return {facing.sine * turn.cosine + facing.cosine * turn.sine,
            facing.cosine * turn.cosine - facing.sine * turn.sine};
}

/// Repeated rotation misses an axis by a rounding error, so a turn that ends near one recomputes its facing.
inline bool near_an_axis(SineCosine facing) {
    return std::abs(facing.sine * facing.cosine) < 1e-6;
}

/// One running script, in two cache lines.
struct alignas(64) Instance {
    std::uint64_t key = 0;
    /// Its tweens advance in `TweenLanes`, and until it leaves, its motion here is stale.
    bool in_lanes = false;
    /// The lanes have taken its tweens to their goals. Its tasks mark them as active until they next run.
    bool tweens_ended = false;
    bool projectile = false;
    bool live = true;
    bool busy = false;    ///< It tweens or moves its owner, so it cannot sleep.
    bool frozen = false;  ///< The host holds it still for this tick.
    bool facing_stale = false;
    bool on_path = false;               ///< Its velocity includes a step along a path.
    std::uint32_t leaves_lanes_at = 0;  ///< The low bits of the age at which it does so.
    Vektor2D velocity{0, 0};  ///< The velocity that the projectile was last given, or was last seen to have.
    /// The sine and cosine of the direction. A linear turn rotates it, which is far cheaper than computing a
    /// sine on every tick.
    SineCosine facing{};
    /// The direction, speed and drift, indexed by Channel.
    std::array<double, channel_count> motion{};

    std::int64_t born = 0;  ///< The machine's tick at age 0. Each frozen tick adds 1 to it.
    double wake = 0;        ///< The earliest `clock` of its tasks.
    std::int32_t first_task = no_index;
    std::int32_t last_task = no_index;
    std::int32_t routine = 0;
    std::uint32_t tasks_made = 0;
    ScriptId id{};
    const Program* program = nullptr;  ///< The machine keeps it alive.

    ScriptOwner owner() const { return {key, projectile}; }
    double& operator[](Channel channel) { return motion[static_cast<std::size_t>(channel)]; }
    double operator[](Channel channel) const { return motion[static_cast<std::size_t>(channel)]; }
    /// The velocity from its direction, speed and drift. `facing` must not be stale.
    glm::dvec2 own_velocity() const {
        const Instance& instance = *this;
        return {facing.cosine * instance[Channel::speed] + instance[Channel::drift_x],
                facing.sine * instance[Channel::speed] + instance[Channel::drift_y]};
    }
    Script script() const { return ScriptAccess::make(program->shared_from_this(), routine); }

    void fields(auto& field) {
        field("id", id)("owner", key)("projectile", projectile)("tasks_made", tasks_made);
        field("direction", motion[0])("speed", motion[1])("drift_x", motion[2])("drift_y", motion[3]);
        field("velocity", velocity)("on_path", on_path)("busy", busy)("facing_stale", facing_stale);
        // A facing that has been rotated differs in its last bits from one computed from the direction.
        if (!facing_stale) field("facing_x", facing.cosine)("facing_y", facing.sine);
        not_listed(field, born, routine, program, first_task, last_task);
        not_listed(field, live, frozen, wake, in_lanes, leaves_lanes_at, tweens_ended);
    }
};

}  // namespace shmup::detail
