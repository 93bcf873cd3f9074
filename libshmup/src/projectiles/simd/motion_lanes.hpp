// Brings the motions of a vector of rows into lanes. Highway includes this file once for each instruction
// set, so its include guard toggles.
#if defined(SHMUP_PROJECTILES_MOTION_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_MOTION_LANES
#undef SHMUP_PROJECTILES_MOTION_LANES
#else
#define SHMUP_PROJECTILES_MOTION_LANES
#endif

#include "projectiles/simd/lanes.hpp"
#include "projectiles/simd/steering_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

/// A `Vektor2D` in each lane.
struct VektorLanes {
    FloatVec x, y;
};

/// The four members of one part of a `StoredMotion`, in each lane.
struct MotionPartLanes {
    FloatVec first, second, third, fourth;
};

#if HWY_TARGET != HWY_SCALAR
/// Fills each block of four lanes with one record's part, taking every fourth number.
template <class Lanes, class Part>
HWY_INLINE hn::Vec<Lanes> load_blocks(Lanes d, const StoredMotion* motions, Part StoredMotion::*part,
                                      const std::uint32_t* numbers) {
    if constexpr (hn::MaxLanes(Lanes()) == 4) {
        return hn::LoadU(d, reinterpret_cast<const float*>(&(motions[*numbers].*part)));
    } else {
        const hn::Half<Lanes> half;
        return hn::Combine(d, load_blocks(half, motions, part, numbers + hn::MaxLanes(half)),
                           load_blocks(half, motions, part, numbers));
    }
}
#endif

/// It loads whole parts and transposes them, which is several times as quick as four gathers.
template <class Part>
HWY_INLINE MotionPartLanes load_part(const StoredMotion* motions, Part StoredMotion::*part,
                                     const std::uint32_t* numbers) {
    static_assert(sizeof(Part) == 4 * sizeof(float));
    const FloatTag d;
#if HWY_TARGET == HWY_SCALAR
    std::array<float, 4> members;
    hwy::CopyBytes<sizeof(Part)>(&(motions[*numbers].*part), members.data());
    return {hn::LoadU(d, members.data()), hn::LoadU(d, &members[1]), hn::LoadU(d, &members[2]),
            hn::LoadU(d, &members[3])};
#else
    const FloatVec a = load_blocks(d, motions, part, numbers), b = load_blocks(d, motions, part, numbers + 1);
    const FloatVec c = load_blocks(d, motions, part, numbers + 2),
                   e = load_blocks(d, motions, part, numbers + 3);
    const FloatVec low_ac = hn::InterleaveLower(d, a, c), low_be = hn::InterleaveLower(d, b, e);
    const FloatVec high_ac = hn::InterleaveUpper(d, a, c), high_be = hn::InterleaveUpper(d, b, e);
    return {hn::InterleaveLower(d, low_ac, low_be), hn::InterleaveUpper(d, low_ac, low_be),
            hn::InterleaveLower(d, high_ac, high_be), hn::InterleaveUpper(d, high_ac, high_be)};
#endif
}

/// The lanes that are not 0. None may have its top bit set.
HWY_INLINE LaneMask lanes_with_any(UintVec values) {
    return hn::RebindMask(FloatTag(), hn::BitCast(IntTag(), values) > hn::Zero(IntTag()));
}

/// The start of the first vector from this one on in which a row may have a motion, or a row beyond the end.
HWY_INLINE Row skip_rows_without_motion(const SteeredRows& rows, Row first) {
    while (first < rows.count &&
           hn::AllFalse(FloatTag(), lanes_with_any(hn::Load(UintTag(), rows.motion_numbers + first))))
        first += lanes;
    return first;
}

/// The motions that the last vector of rows had. The next one mostly has the same in each lane, since a
/// volley lies in neighbouring rows, and then nothing is loaded.
class MotionLanes {
public:
    // No part is default-constructed: GCC compiles an implicit constructor for the wrong instruction set.
    HWY_INLINE MotionLanes()
        : course{floats(0), floats(0), floats(0), floats(0)},
          fall(course),
          homing(course),
          numbers_(uints(0)),
          timing_(course) {}

    /// Takes the motions of the vector that starts at this row, and returns the lanes in which one acts.
    HWY_INLINE LaneMask take(const SteeredRows& rows, Row first) {
        const UintTag d;
        UintVec numbers = hn::Load(d, rows.motion_numbers + first);
        if (HWY_UNLIKELY(rows.count - first < lanes))
            numbers = hn::IfThenElseZero(hn::FirstN(d, rows.count - first), numbers);
        LaneMask acting = lanes_with_any(numbers);
        if (!hn::AllFalse(FloatTag(), hn::AndNot(hn::RebindMask(FloatTag(), numbers == numbers_), acting)))
            load(rows.motions, hn::IfThenElse(hn::RebindMask(d, acting), numbers, numbers_));
        if (any_has(motion_trait::timed)) {
            const UintVec ticks_left = hn::Load(d, rows.columns.expiry + first) - uints(rows.clock);
            const auto in_time = as_uints(timing_.first) - ticks_left < as_uints(timing_.second);
            acting = hn::And(acting, hn::RebindMask(FloatTag(), in_time));
        }
        if (rows.frozen != 0)
            acting = hn::AndNot(signs_of(sign_if_among(hn::Load(d, rows.columns.flags + first), rows.frozen)),
                                acting);
        return acting;
    }

    /// False only if no lane's motion has any of these traits.
    HWY_INLINE bool any_has(std::uint32_t traits) const { return (traits_ & traits) != 0; }
    /// Ask only if `any_has` it.
    HWY_INLINE LaneMask having(std::uint32_t trait) const {
        return lanes_with_any(as_uints(timing_.third) & uints(trait));
    }

    MotionPartLanes course, fall;
    MotionPartLanes homing;  ///< Valid if any homes.

private:
    HWY_INLINE void load(const StoredMotion* motions, UintVec wanted) {
        numbers_ = wanted;
        HWY_ALIGN std::array<std::uint32_t, lanes> numbers;
        hn::Store(wanted, UintTag(), numbers.data());
        traits_ = 0;
        for (const std::uint32_t number : numbers) traits_ |= motions[number].timing.traits;
        course = load_part(motions, &StoredMotion::course, numbers.data());
        fall = load_part(motions, &StoredMotion::fall, numbers.data());
        if (traits_ != 0) timing_ = load_part(motions, &StoredMotion::timing, numbers.data());
        if (any_has(motion_trait::homes)) homing = load_part(motions, &StoredMotion::homing, numbers.data());
    }

    UintVec numbers_;
    MotionPartLanes timing_;
    std::uint32_t traits_ = 0;
};

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
