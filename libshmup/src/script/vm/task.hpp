#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <shmup/base/field_access.hpp>
#include <shmup/math/angles.hpp>

#include "script/program.hpp"

// The state of a task, which is one of a script's cooperative threads. The `fields` functions here list the
// members that mean the same wherever they are stored, and task_fields.hpp lists the rest.

namespace shmup::detail {

inline constexpr std::int32_t no_index = -1;

/// A direction, speed or drift that changes towards a goal over some ticks.
struct Tween {
    double from = 0;
    double to = 0;
    double rate = 0;          ///< The change per tick, if the easing is linear.
    std::uint32_t began = 0;  ///< The low 32 bits of the script's age when the tween began.
    std::int32_t ticks = 0;

    std::int32_t elapsed(std::int64_t age) const {
        return static_cast<std::int32_t>(static_cast<std::uint32_t>(age) - began);
    }
    void fields(auto& field) {
        field("from", from)("to", to)("rate", rate)("ticks", ticks);
        not_listed(field, began);
    }
};

enum class TaskState : std::uint8_t {
    running,
    joining,
    joined,            ///< A task that it waits for has just ended, so it runs its `join` again.
    finishing_tweens,  ///< Its code has ended, but some of its tweens have not.
    dead,
};

inline constexpr std::size_t channel_count = static_cast<std::size_t>(Channel::count);

constexpr unsigned bit_for(Channel channel) {
    return 1U << static_cast<unsigned>(channel);
}

/// The values that are stored just before a frame's slots, each numbered by its distance from the first slot.
/// `forks` counts the living tasks that the frame has forked.
enum class FrameHeader { return_address = 3, caller_frame = 2, forks = 1 };
inline constexpr std::int32_t frame_header_size = 3;

/// One thread of a script. The tweens of drift come last, because few tasks need them in the cache.
struct alignas(64) Task {
    /// The script's age at which it runs next. It keeps fractions of a tick, and may lag in BulletML.
    double clock = 0;
    double last_run_age = -1;  ///< The script's age when it last ran.
    /// The script's next task, or the next free one. A child always comes after its parent.
    std::int32_t next = no_index;
    TaskState state = TaskState::running;
    std::array<Easing, channel_count> easings{};
    /// A bit for each Channel that it is tweening. It is kept apart from `state`: the compiler would read the
    /// two in one load, which stalls the processor after a write to either.
    std::uint8_t active_tweens = 0;

    std::int32_t address = 0;
    std::int32_t progress = 0;    ///< The ticks done of an instruction that takes many.
    std::int32_t stack = 0;       ///< The index of its first frame in the pool's variables.
    std::int32_t room = 0;        ///< How many variables are reserved for it there.
    std::int32_t spare_room = 0;  ///< For a free task, the size of the unused block at `stack`.
    std::int32_t frame = 0;       ///< The current frame's first slot. It and `top` count from `stack`.
    std::int32_t top = 0;
    std::int32_t parent = no_index;
    std::int32_t parent_frame = 0;
    std::uint16_t calls = 0;         ///< How many frames lie under the current one.
    std::uint16_t parent_calls = 0;  ///< How many frames lie under `parent_frame`.
    std::uint32_t serial = 0;        ///< Its number among the tasks that its script has started.

    /// The previous shot, for BulletML's `sequence`. The direction is in BulletML's degrees.
    std::optional<double> last_direction{};
    std::optional<double> last_speed{};

    SineCosine turn_step{};  ///< The rotation by one tick of its direction tween.
    std::array<Tween, channel_count> tweens{};

    void fields(auto& field) {
        field("serial", serial)("parent_calls", parent_calls)("calls", calls)("progress", progress);
        field("last_direction", last_direction)("last_speed", last_speed);
        not_listed(field, clock, last_run_age, state, easings, active_tweens, tweens, address, parent);
        not_listed(field, next, stack, room, spare_room, frame, top, parent_frame, turn_step);
    }
};

}  // namespace shmup::detail
