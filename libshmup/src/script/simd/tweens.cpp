#include <bit>
#include <cstddef>
#include <cstring>

#include "script/vm/tween_block.hpp"

// The SIMD loops that advance a block's tweens. They wait for memory more than they compute, so each reads
// only the columns that its lanes need, and prefetches the same ones of the next block.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Returns the lanes of the set whose tweens end on this tick.
HWY_INLINE LaneSet lanes_that_end(const TweenBlock& block, LaneSet set, std::uint32_t tick) {
    if ((block.ending & set) == 0) return 0;
    const hn::CappedTag<std::uint8_t, 16> d;
    const auto now = hn::Set(d, static_cast<std::uint8_t>(tick));
    LaneSet ends = 0;
    for (std::size_t first = 0; first < block_lanes; first += hn::MaxLanes(d)) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, hn::Load(d, block.last_tick.data() + first) == now, bits.data());
        ends |= (LaneSet{bits[0]} | LaneSet{bits[1]} << 8) << first;
    }
    return ends & block.ending & set;
}

template <class Visit>
HWY_INLINE void for_each_lane(LaneSet set, Visit visit) {
    for (; set != 0; set &= set - 1) visit(static_cast<unsigned>(std::countr_zero(set)));
}

#if HWY_HAVE_FLOAT64 && HWY_TARGET != HWY_SCALAR

using DoubleTag = hn::CappedTag<double, 8>;
using Doubles = hn::Vec<DoubleTag>;
/// Selects as many lanes of another type.
template <class T>
using TagOf = hn::Rebind<T, DoubleTag>;

constexpr unsigned vector_lanes = hn::MaxLanes(DoubleTag());
constexpr LaneSet first_vector = (1U << vector_lanes) - 1;
constexpr int max_shared_speeds = 6;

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

/// Called for each vector, it prefetches those columns of another block, a little at a time.
template <class... Column>
HWY_INLINE void prefetch_lanes(unsigned first, const Column&... columns) {
    if (first % 8 == 0) (hwy::Prefetch(&columns[first]), ...);
}

HWY_INLINE Doubles elapsed_at(const TweenColumns& tweens, unsigned first, std::uint32_t tick) {
    const auto ticks = hn::Set(TagOf<std::uint32_t>(), tick) - load(tweens.began, first);
    return hn::PromoteTo(DoubleTag(), hn::BitCast(TagOf<std::int32_t>(), ticks));
}

/// Computes `TweenColumns::value`. Without `eases`, that is right only for the linear lanes.
HWY_INLINE Doubles values_at(const TweenColumns& tweens, unsigned first, std::uint32_t tick, bool eases,
                             LaneSet ends) {
    Doubles share = elapsed_at(tweens, first, tick);
    if (eases) {
        const Doubles one = doubles(1), two = doubles(2);
        const Doubles time = share / hn::PromoteTo(DoubleTag(), load(tweens.ticks, first));
        const Doubles in_out =
            hn::IfThenElse(time < doubles(0.5), two * time * time, one - two * (one - time) * (one - time));
        const auto out = mask_of<double>(tweens.eases_out, first);
        share =
            hn::IfThenElse(mask_of<double>(tweens.eases_in, first), hn::IfThenElse(out, in_out, time * time),
                           hn::IfThenElse(out, time * (two - time), share));
    }
    const Doubles values = load(tweens.from, first) + load(tweens.factor, first) * share;
    return ends == 0 ? values : hn::IfThenElse(mask_of<double>(ends, first), load(tweens.to, first), values);
}

/// Computes `float_angle`.
HWY_INLINE hn::Vec<TagOf<float>> float_angles(Doubles degrees) {
    const auto large = hn::Abs(degrees) > doubles(max_unwrapped_angle);
    if (hn::AllFalse(DoubleTag(), large)) return narrowed(degrees);
    const Doubles turns = hn::Trunc(degrees * doubles(1.0 / 360));
    return narrowed(hn::IfThenElse(large, degrees - doubles(360) * turns, degrees));
}

template <bool whole>
HWY_NOINLINE void turn_vectors(TweenBlock& block, LaneSet set, LaneSet ends, std::uint32_t tick,
                               const TweenBlock& next) {
    for_each_vector<whole>(set, [&](unsigned first) HWY_ATTR {
        prefetch_lanes(first, next.direction.began, next.direction.from, next.direction.factor,
                       next.step_sine, next.step_cosine, next.steers.direction, next.steers.turn);
        const Doubles direction = values_at(block.direction, first, tick, false, ends);
        const Doubles before = values_at(block.direction, first, tick - 1, false, 0);
        const Doubles sine = load(block.sine, first), cosine = load(block.cosine, first);
        const Doubles step_sine = load(block.step_sine, first), step_cosine = load(block.step_cosine, first);
        store<whole>(sine * step_cosine + cosine * step_sine, block.sine, first, set);
        store<whole>(cosine * step_cosine - sine * step_sine, block.cosine, first, set);
        store<whole>(float_angles(direction), block.steers.direction, first, set);
        store<whole>(narrowed(direction - before), block.steers.turn, first, set);
    });
}

template <bool whole>
HWY_INLINE void set_velocities(SteerBlock& steers, unsigned first, LaneSet set, Doubles x, Doubles y) {
    store<whole>(load(steers.vx, first), steers.from_x, first, set);
    store<whole>(load(steers.vy, first), steers.from_y, first, set);
    store<whole>(narrowed(x), steers.vx, first, set);
    store<whole>(narrowed(y), steers.vy, first, set);
}

/// A `plain` set is the whole block, with no lane that eases its speed, drifts or ends.
template <bool plain>
HWY_NOINLINE void move_vectors(TweenBlock& block, const DriftBlock* drift, LaneSet set, LaneSet ends,
                               std::uint32_t tick, const TweenBlock& next) {
    SteerBlock& steers = block.steers;
    const LaneSet drifting = plain ? 0 : block.drifting & set;
    const bool eases = !plain && (block.speed.eased_lanes() & set) != 0;
    for_each_vector<plain>(set, [&](unsigned first) HWY_ATTR {
        prefetch_lanes(first, next.speed.began, next.speed.from, next.speed.factor, next.sine, next.cosine,
                       next.steers.vx, next.steers.vy, next.steers.from_x, next.steers.from_y);
        const auto drift_along = [&](std::size_t axis) HWY_ATTR {
            if (drifting == 0) return doubles(0);
            const TweenColumns& tweens = (*drift)[axis];
            const Doubles values =
                values_at(tweens, first, tick, (tweens.eased_lanes() & drifting) != 0, ends);
            return hn::IfThenElseZero(mask_of<double>(drifting, first), values + doubles(0));
        };
        const Doubles speed = values_at(block.speed, first, tick, eases, plain ? 0 : ends);
        set_velocities<plain>(steers, first, set, load(block.cosine, first) * speed + drift_along(0),
                              load(block.sine, first) * speed + drift_along(1));
    });
}

/// Returns whether a full block has only a few speed tweens, as when it holds the shots of volleys.
HWY_INLINE bool shares_speeds(TweenBlock& block) {
    if (block.new_speeds == 0) {
        const TweenColumns& speed = block.speed;
        // Eased lanes also need equal curves and lengths.
        LaneSet differing =
            1 | (speed.eases_in ^ speed.eases_in << 1) | (speed.eases_out ^ speed.eases_out << 1);
        const LaneSet eased_lanes = speed.eased_lanes();
        for (unsigned lane = 1; lane < block_lanes && std::popcount(differing) <= max_shared_speeds; ++lane) {
            const auto differs = [&](const auto& column) { return column[lane] != column[lane - 1]; };
            if (differs(speed.from) || differs(speed.factor) || differs(speed.began) ||
                (has_lane(eased_lanes, lane) && differs(speed.ticks)))
                differing |= only_lane(lane);
        }
        block.new_speeds = differing;
    }
    return std::popcount(block.new_speeds) <= max_shared_speeds;
}

/// Moves a full block in which no lane drifts or ends. It works out each of the few speeds once, and so reads
/// little of their columns.
HWY_NOINLINE void move_at_shared_speeds(TweenBlock& block, std::uint32_t tick, const TweenBlock& next) {
    std::array<double, block_lanes + vector_lanes> speeds;
    for (LaneSet starts = block.new_speeds; starts != 0;) {
        auto lane = static_cast<unsigned>(std::countr_zero(starts));
        const Doubles speed = doubles(block.speed.value(lane, tick, false));
        starts &= starts - 1;
        for (const auto end = static_cast<unsigned>(std::countr_zero(starts)); lane < end;
             lane += vector_lanes) {
            hn::StoreU(speed, DoubleTag(), &speeds[lane]);
        }
    }
    if (std::popcount(next.new_speeds) <= max_shared_speeds) {
        for_each_lane(next.new_speeds, [&](unsigned lane) {
            prefetch_lanes(lane & ~7U, next.speed.began, next.speed.from, next.speed.factor);
        });
    }
    SteerBlock& steers = block.steers;
    for (unsigned first = 0; first < block_lanes; first += vector_lanes) {
        prefetch_lanes(first, next.sine, next.cosine, next.steers.vx, next.steers.vy, next.steers.from_x,
                       next.steers.from_y);
        const Doubles speed = hn::LoadU(DoubleTag(), &speeds[first]);
        set_velocities<true>(steers, first, 0, load(block.cosine, first) * speed + doubles(0),
                             load(block.sine, first) * speed + doubles(0));
    }
}

void advance_block(TweenBlock& block, const DriftBlock* drift, LaneSet set, std::uint32_t tick,
                   const TweenBlock& next) {
    constexpr LaneSet all = ~LaneSet{0};
    prefetch_lanes(0, next.last_tick, next.steers.keys);
    for (const LaneSet* sets : {&next.speed.eases_in, &next.direction.eases_in}) hwy::Prefetch(sets);
    const LaneSet ends = lanes_that_end(block, set, tick);
    if (const LaneSet turning = set & block.turning; turning != 0) {
        // An eased turn cannot rotate its facing by a fixed step, so it takes a sine on every tick.
        const LaneSet linear = turning & ~block.direction.eased_lanes();
        for_each_lane(turning & ~linear,
                      [&](unsigned lane) { turn_lane(block, lane, tick, has_lane(ends, lane)); });
        (linear == all ? turn_vectors<true> : turn_vectors<false>)(block, linear, ends, tick, next);
        for_each_lane(linear & ends, [&](unsigned lane) { correct_last_facing(block, lane); });
    }
    const bool full = (set & ~(block.drifting | ends)) == all;
    if (full && shares_speeds(block)) {
        move_at_shared_speeds(block, tick, next);
    } else {
        const bool plain = full && block.speed.eased_lanes() == 0;
        (plain ? move_vectors<true> : move_vectors<false>)(block, drift, set, ends, tick, next);
    }
    block.running &= ~ends;
}

// An event is four words, so a vector of events is four vectors interleaved.
ScriptSteer* list_block(const SteerBlock& steers, ScriptSteer* events) {
    static_assert(sizeof(ScriptSteer) == 32 && offsetof(ScriptSteer, velocity) == 8 &&
                  offsetof(ScriptSteer, direction) == 16 && offsetof(ScriptSteer, from) == 20);
    const TagOf<std::uint64_t> d;
    const auto pairs = [&](auto low, auto high) HWY_ATTR {
        const TagOf<std::uint32_t> halves;
        return hn::PromoteTo(d, hn::BitCast(halves, low)) |
               hn::ShiftLeft<32>(hn::PromoteTo(d, hn::BitCast(halves, high)));
    };
    const LaneSet steered = steers.steered, turned = steers.turned;
    for (unsigned first = 0; first < block_lanes; first += vector_lanes) {
        if (const LaneSet set = steered >> first & first_vector; set != first_vector) {
            for_each_lane(set, [&](unsigned lane) { steers.read(first + lane, *events++); });
            continue;
        }
        auto turn = load(steers.turn, first);
        if (turned != steered) turn = hn::IfThenElseZero(mask_of<float>(turned, first), turn);
        hn::StoreInterleaved4(load(steers.keys, first), pairs(load(steers.vx, first), load(steers.vy, first)),
                              pairs(load(steers.direction, first), load(steers.from_x, first)),
                              pairs(load(steers.from_y, first), turn), d, &events->key);
        events += vector_lanes;
    }
    return events;
}

#else

// This instruction set has no vectors of doubles.
void advance_block(TweenBlock& block, const DriftBlock* drift, LaneSet set, std::uint32_t tick,
                   const TweenBlock& /*next*/) {
    const LaneSet ends = lanes_that_end(block, set, tick);
    for_each_lane(set, [&](unsigned lane) {
        if (has_lane(block.turning, lane)) turn_lane(block, lane, tick, has_lane(ends, lane));
        move_lane(block, drift, lane, tick, has_lane(ends, lane));
    });
    block.running &= ~ends;
}

ScriptSteer* list_block(const SteerBlock& steers, ScriptSteer* events) {
    for_each_lane(steers.steered, [&](unsigned lane) { steers.read(lane, *events++); });
    return events;
}

#endif

}  // namespace
}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(advance_block);
HWY_EXPORT(list_block);

ScriptSteer* list_block_steers(const SteerBlock& steers, ScriptSteer* events) {
    return HWY_DYNAMIC_DISPATCH(list_block)(steers, events);
}

void advance_lanes(TweenBlock& block, const DriftBlock* drift, LaneSet lanes, std::uint32_t tick,
                   const TweenBlock& next) {
    HWY_DYNAMIC_DISPATCH(advance_block)(block, drift, lanes, tick, next);
}

}  // namespace shmup::detail
#endif
