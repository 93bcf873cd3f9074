#pragma once

#include <array>
#include <cstdint>

#include <hwy/base.h>

#include "script/vm/easing.hpp"
#include "script/vm/instance.hpp"
#include "script/vm/steer_block.hpp"

// The columns in which the tweens of a block of scripts advance, and the arithmetic of one lane. It is that
// of an interpreted tick, in the same order, so it gives the same bits. Ticks here are the low 32 bits of the
// machine's.

namespace shmup::detail {

/// One channel of each lane. Its value is `from + factor * share`: a linear tween has the rate and the ticks
/// elapsed there, and an eased one has the whole change and the eased fraction.
struct alignas(64) TweenColumns {
    LaneSet eases_in = 0, eases_out = 0;  ///< `Easing::in_out` is in both.

    alignas(64) LaneColumn<std::uint32_t> began{};
    LaneColumn<double> from{}, factor{}, to{};
    LaneColumn<std::int32_t> ticks{};  ///< Valid only for an eased lane.

    LaneSet eased_lanes() const { return eases_in | eases_out; }
    Easing easing(unsigned lane) const {
        if (has_lane(eases_in, lane)) return has_lane(eases_out, lane) ? Easing::in_out : Easing::in;
        return has_lane(eases_out, lane) ? Easing::out : Easing::linear;
    }
    void set_easing(unsigned lane, Easing easing) {
        if (easing == Easing::linear && !has_lane(eased_lanes(), lane)) return;
        set_lane(eases_in, lane, easing == Easing::in || easing == Easing::in_out);
        set_lane(eases_out, lane, easing == Easing::out || easing == Easing::in_out);
    }
    HWY_INLINE double value(unsigned lane, std::uint32_t tick, bool ended) const {
        if (ended) return to[lane];
        const double elapsed = static_cast<std::int32_t>(tick - began[lane]);
        const bool linear = !has_lane(eased_lanes(), lane);
        return from[lane] + factor[lane] * (linear ? elapsed : eased(easing(lane), elapsed, ticks[lane]));
    }
};

/// The drift of a block's lanes, along x and y. Few games need it, so it is stored apart.
using DriftBlock = std::array<TweenColumns, 2>;

struct alignas(64) TweenBlock {
    LaneSet occupied = 0;  ///< The lanes whose scripts have joined.
    LaneSet running = 0;   ///< Those of them whose tweens have not ended.
    LaneSet ending = 0;    ///< Those whose tweens all end here, on `last_tick`.
    LaneSet resting = 0;   ///< Those that skip this tick, because they have just joined or are frozen.
    LaneSet turning = 0;   ///< Those for which `direction` and the turn's step are valid.
    LaneSet drifting = 0;  ///< Those for which the `DriftBlock` is valid.
    LaneSet written = 0;   ///< The lanes, occupied or not, whose steer of this tick is already in `steers`.
    /// The lanes whose speed tween differs from that of the lane before. It is 0 until it is worked out.
    LaneSet new_speeds = 0;

    alignas(64) LaneColumn<std::uint8_t> last_tick{};  ///< Its low 8 bits.
    SteerBlock steers{};                  ///< It also holds the last velocity of each occupied lane.
    LaneColumn<double> cosine{}, sine{};  ///< The facing.
    TweenColumns speed{};
    TweenColumns direction{};
    LaneColumn<double> step_cosine{}, step_sine{};  ///< The rotation by one tick of a linear turn.

    SineCosine facing(unsigned lane) const { return {sine[lane], cosine[lane]}; }
    SineCosine turn_step(unsigned lane) const { return {step_sine[lane], step_cosine[lane]}; }
    void set_facing(unsigned lane, SineCosine facing) {
        sine[lane] = facing.sine;
        cosine[lane] = facing.cosine;
    }
};

/// Sets the facing of a lane whose linear turn has just ended near an axis from its exact direction.
inline void correct_last_facing(TweenBlock& block, unsigned lane) {
    if (near_an_axis(block.facing(lane)) && block.direction.factor[lane] != 0)
        block.set_facing(lane, sine_cosine(block.direction.to[lane]));
}

/// Takes a tick of a turning lane's direction, which is the last if it `ends`.
inline void turn_lane(TweenBlock& block, unsigned lane, std::uint32_t tick, bool ends) {
    const double direction = block.direction.value(lane, tick, ends);
    if (has_lane(block.direction.eased_lanes(), lane)) {
        block.set_facing(lane, sine_cosine(direction));
    } else {
        block.set_facing(lane, rotated_by(block.facing(lane), block.turn_step(lane)));
        if (ends) correct_last_facing(block, lane);
    }
    block.steers.direction[lane] = float_angle(direction);
    block.steers.turn[lane] = static_cast<float>(direction - block.direction.value(lane, tick - 1, false));
}

/// Gives a lane the velocity of this tick, once it has turned.
inline void move_lane(TweenBlock& block, const DriftBlock* drift, unsigned lane, std::uint32_t tick,
                      bool ends) {
    const double speed = block.speed.value(lane, tick, ends);
    // Adding zero turns -0 into 0, as adding an empty path step does in an interpreted tick.
    const auto drift_along = [&](std::size_t axis) {
        return has_lane(block.drifting, lane) ? (*drift)[axis].value(lane, tick, ends) + 0.0 : 0.0;
    };
    SteerBlock& steers = block.steers;
    steers.from_x[lane] = steers.vx[lane];
    steers.from_y[lane] = steers.vy[lane];
    steers.vx[lane] = static_cast<float>(block.cosine[lane] * speed + drift_along(0));
    steers.vy[lane] = static_cast<float>(block.sine[lane] * speed + drift_along(1));
}

/// Does `turn_lane` and `move_lane` for a set of running lanes, in SIMD, and stops those that end. `drift`
/// may be null if none of them drifts. `next` is the block that comes next, to prefetch.
void advance_lanes(TweenBlock& block, const DriftBlock* drift, LaneSet lanes, std::uint32_t tick,
                   const TweenBlock& next);

/// Writes a block's steers as events, and returns the end of those.
ScriptSteer* list_block_steers(const SteerBlock& steers, ScriptSteer* events);

}  // namespace shmup::detail
