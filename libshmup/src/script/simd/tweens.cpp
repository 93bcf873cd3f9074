#include <bit>

#include "script/vm/tween_block.hpp"

// The SIMD loops that advance a block's tweens. They wait for memory more than they compute, so each reads
// only the columns that its lanes need, and prefetches the same ones of the next block.

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "script/simd/tweens.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {
namespace {

#if HWY_HAVE_FLOAT64 && HWY_TARGET != HWY_SCALAR

namespace hn = hwy::HWY_NAMESPACE;

using DoubleTag = hn::CappedTag<double, 8>;
using Doubles = hn::Vec<DoubleTag>;
/// Selects as many lanes of another type.
template <class T>
using TagOf = hn::Rebind<T, DoubleTag>;

constexpr unsigned vector_lanes = hn::MaxLanes(DoubleTag());
constexpr LaneSet first_vector = (1U << vector_lanes) - 1;

HWY_INLINE Doubles doubles(double value) {
    return hn::Set(DoubleTag(), value);
}

template <class T>
HWY_INLINE hn::Vec<TagOf<T>> load(const LaneColumn<T>& column, unsigned first) {
    return hn::Load(TagOf<T>(), column.data() + first);
}

template <class T>
HWY_INLINE hn::Mask<TagOf<T>> mask_of(LaneSet set, unsigned first) {
    const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(set >> first & first_vector)};
    return hn::LoadMaskBits(TagOf<T>(), bits.data());
}

/// Stores only the lanes of the set, which are all of the block's if it is `whole`.
template <bool whole, class T>
HWY_INLINE void store(hn::Vec<TagOf<T>> values, LaneColumn<T>& column, unsigned first, LaneSet set) {
    if constexpr (!whole) values = hn::IfThenElse(mask_of<T>(set, first), values, load(column, first));
    hn::Store(values, TagOf<T>(), column.data() + first);
}

HWY_INLINE hn::Vec<TagOf<float>> narrowed(Doubles values) {
    return hn::DemoteTo(TagOf<float>(), values);
}

/// Visits the first lane of each vector that has a lane of the set.
template <bool whole, class Visit>
HWY_INLINE void for_each_vector(LaneSet set, Visit visit) {
    if constexpr (whole) {
        for (unsigned first = 0; first < block_lanes; first += vector_lanes) visit(first);
    } else {
        while (set != 0) {
            const unsigned first = static_cast<unsigned>(std::countr_zero(set)) & ~(vector_lanes - 1);
            visit(first);
            set &= ~(first_vector << first);
        }
    }
}

template <class... Column>
HWY_INLINE void prefetch_lane(unsigned lane, const Column&... columns) {
    (hwy::Prefetch(columns.data() + lane), ...);
}

HWY_INLINE Doubles elapsed_at(const TweenColumns& tweens, unsigned first, std::uint32_t tick) {
    const auto ticks = hn::Set(TagOf<std::uint32_t>(), tick) - load(tweens.began, first);
    return hn::PromoteTo(DoubleTag(), hn::BitCast(TagOf<std::int32_t>(), ticks));
}

/// Computes `TweenColumns::value`. Without `eases`, that is right only for the linear lanes.
HWY_INLINE Doubles values_at(const TweenColumns& tweens, unsigned first, std::uint32_t tick, bool eases) {
    Doubles share = elapsed_at(tweens, first, tick);
    if (eases) {
        const Doubles one = doubles(1), two = doubles(2);
        const Doubles time = share / hn::PromoteTo(DoubleTag(), load(tweens.ticks, first));
        const Doubles in_out =
            hn::IfThenElse(time < doubles(0.5), two * time * time, one - two * (one - time) * (one - time));
        const auto out = mask_of<double>(tweens.eases_out, first);
        share = hn::IfThenElse(mask_of<double>(tweens.eases_in, first), hn::IfThenElse(out, in_out, time * time),
                               hn::IfThenElse(out, time * (two - time), share));
    }
    return load(tweens.from, first) + load(tweens.factor, first) * share;
}

/// Computes `float_angle`.
HWY_INLINE hn::Vec<TagOf<float>> float_angles(Doubles degrees) {
    const auto large = hn::Abs(degrees) > doubles(max_unwrapped_angle);
    if (hn::AllFalse(DoubleTag(), large)) return narrowed(degrees);
    const Doubles turns = hn::Trunc(degrees * doubles(1.0 / 360));
    return narrowed(hn::IfThenElse(large, degrees - doubles(360) * turns, degrees));
}

template <bool whole>
HWY_NOINLINE void turn_vectors(TweenBlock& block, LaneSet set, std::uint32_t tick, const TweenBlock& next) {
    for_each_vector<whole>(set, [&](unsigned first) HWY_ATTR {
        prefetch_lane(first, next.direction.began, next.direction.from, next.direction.factor, next.step_sine,
                      next.step_cosine, next.steers.direction, next.steers.turn);
        const Doubles direction = values_at(block.direction, first, tick, false);
        const Doubles before = values_at(block.direction, first, tick - 1, false);
        const Doubles sine = load(block.sine, first), cosine = load(block.cosine, first);
        const Doubles step_sine = load(block.step_sine, first), step_cosine = load(block.step_cosine, first);
        store<whole>(sine * step_cosine + cosine * step_sine, block.sine, first, set);
        store<whole>(cosine * step_cosine - sine * step_sine, block.cosine, first, set);
        store<whole>(float_angles(direction), block.steers.direction, first, set);
        store<whole>(narrowed(direction - before), block.steers.turn, first, set);
    });
}

template <bool whole>
HWY_NOINLINE void move_vectors(TweenBlock& block, const DriftBlock* drift, LaneSet set, std::uint32_t tick,
                               const TweenBlock& next) {
    SteerBlock& steers = block.steers;
    const LaneSet drifting = block.drifting & set;
    const bool eases = (block.speed.eased_lanes() & set) != 0;
    for_each_vector<whole>(set, [&](unsigned first) HWY_ATTR {
        prefetch_lane(first, next.speed.began, next.speed.from, next.speed.factor, next.sine, next.cosine,
                      next.steers.vx, next.steers.vy, next.steers.from_x, next.steers.from_y);
        const auto drift_along = [&](std::size_t axis) HWY_ATTR {
            if (drifting == 0) return doubles(0);
            const TweenColumns& tweens = (*drift)[axis];
            const Doubles values = values_at(tweens, first, tick, (tweens.eased_lanes() & drifting) != 0);
            return hn::IfThenElseZero(mask_of<double>(drifting, first), values + doubles(0));
        };
        const Doubles speed = values_at(block.speed, first, tick, eases);
        const auto vx = narrowed(load(block.cosine, first) * speed + drift_along(0));
        const auto vy = narrowed(load(block.sine, first) * speed + drift_along(1));
        store<whole>(load(steers.vx, first), steers.from_x, first, set);
        store<whole>(load(steers.vy, first), steers.from_y, first, set);
        store<whole>(vx, steers.vx, first, set);
        store<whole>(vy, steers.vy, first, set);
    });
}

void advance_block(TweenBlock& block, const DriftBlock* drift, LaneSet set, std::uint32_t tick,
                   const TweenBlock& next) {
    constexpr LaneSet all = ~LaneSet{0};
    // An eased turn cannot rotate its facing by a fixed step, so it takes a sine on every tick.
    const LaneSet eased = set & block.turning & block.direction.eased_lanes();
    for (LaneSet left = eased; left != 0; left &= left - 1) {
        turn_lane(block, static_cast<unsigned>(std::countr_zero(left)), tick);
    }
    if (const LaneSet linear = set & block.turning & ~eased; linear != 0)
        (linear == all ? turn_vectors<true> : turn_vectors<false>)(block, linear, tick, next);
    (set == all ? move_vectors<true> : move_vectors<false>)(block, drift, set, tick, next);
}

#else

// This instruction set has no vectors of doubles.
void advance_block(TweenBlock& block, const DriftBlock* drift, LaneSet set, std::uint32_t tick,
                   const TweenBlock& /*next*/) {
    for (; set != 0; set &= set - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(set));
        if (has_lane(block.turning, lane)) turn_lane(block, lane, tick);
        move_lane(block, drift, lane, tick);
    }
}

#endif

}  // namespace
}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(advance_block);

void advance_lanes(TweenBlock& block, const DriftBlock* drift, LaneSet lanes, std::uint32_t tick,
                   const TweenBlock& next) {
    HWY_DYNAMIC_DISPATCH(advance_block)(block, drift, lanes, tick, next);
}

}  // namespace shmup::detail
#endif
