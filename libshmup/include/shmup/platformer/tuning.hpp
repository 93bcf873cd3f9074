#pragma once

#include <limits>

#include <shmup/base/fields.hpp>

namespace shmup {

/// How a platform body moves, in units and ticks. The defaults are the modern tuning, for a body about
/// 24 by 32 among tiles of 32: it jumps a little over three tiles high.
struct PlatformTuning {
    /// An acceleration that reaches any speed at once.
    static constexpr float instant = std::numeric_limits<float>::infinity();

    float walk_speed = 4;
    float air_share = 1;        ///< The share of `walk_speed` in the air, from the tick of a jump on.
    float acceleration = 0.5F;  ///< On the ground, towards the speed that the intent asks for.
    /// On the ground, when the intent asks for less speed or the other direction.
    float deceleration = 0.7F;
    float air_acceleration = 0.35F;

    float jump_speed = 10;
    int jump_ticks = 1;  ///< How long a jump keeps its speed before gravity acts.
    /// The share of its speed that a jump keeps when the button is let go. With 1 all jumps are alike.
    float jump_cut = 0.45F;
    float gravity = 0.5F;
    float fall_speed = 11;  ///< Terminal velocity: gravity gives no more speed than this.

    int coyote_ticks = 6;         ///< A jump still works on this many ticks after leaving a ledge.
    int jump_buffer_ticks = 6;    ///< A press that cannot jump yet is kept for this many more ticks.
    float corner_correction = 6;  ///< How far a rising body is moved sideways, round a ceiling's corner.

    float foot_inset = 0;      ///< How far each foot is set in from its side of the body.
    float hard_drop = 256;     ///< A longer drop is a hard landing.
    float steepest_slope = 2;  ///< Rise over run. A body cannot walk up a steeper slope, and slides down it.

    float climb_speed = 2.5F;  ///< On a ladder. With 0 it cannot climb.
    /// The fastest that it falls while it pushes against a wall. With 0 it clings. By default it does not
    /// slide.
    float wall_slide_speed = std::numeric_limits<float>::infinity();
    float wall_jump_speed = 0;  ///< Upwards. With 0 there is no wall jump.
    float wall_jump_push = 4;   ///< The speed of a wall jump away from the wall.
    int wall_jump_ticks = 8;    ///< How long a wall jump keeps that speed before it can be steered.
    int air_jumps = 0;          ///< 1 gives a double jump. A floor, a ladder or a wall jump restores them.
    float step_height = 0;      ///< It walks up and down ledges of this height or less.
    /// The share of a moving platform's or a conveyor's speed that it keeps when it jumps or walks off.
    float platform_momentum = 0;
    /// Whether it goes into a gap of just its size, in a floor or a wall, that it would pass between two
    /// ticks.
    bool slips_into_gaps = false;

    bool operator==(const PlatformTuning&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

inline constexpr PlatformTuning modern_tuning{};

/// Steady speeds and one height of jump, for a body of 190 by 250.
inline constexpr PlatformTuning classic_tuning{.walk_speed = 9.5F,
                                               .air_share = 0.65F,
                                               .acceleration = PlatformTuning::instant,
                                               .deceleration = PlatformTuning::instant,
                                               .air_acceleration = PlatformTuning::instant,
                                               .jump_speed = 9.5F,
                                               .jump_ticks = 22,
                                               .jump_cut = 1,
                                               .gravity = PlatformTuning::instant,
                                               .fall_speed = 9.5F,
                                               .coyote_ticks = 0,
                                               .jump_buffer_ticks = 0,
                                               .corner_correction = 0,
                                               .foot_inset = 30,
                                               .hard_drop = 427.5F};

}  // namespace shmup
