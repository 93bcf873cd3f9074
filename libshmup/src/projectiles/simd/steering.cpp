#include <cmath>

#include "projectiles/simd/steering_kernels.hpp"

// The SIMD loop that applies motions. Each lane makes the operations of `steer_one`, in the same order, so
// the bits are the same. Homing and gravity cost only the vectors in which some motion has them.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include "projectiles/simd/motion_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// The vectors of 32-bit Arm only estimate a quotient and a square root.
constexpr bool lanes_divide_exactly = HWY_ARCH_ARM_V7 == 0;

HWY_INLINE VektorLanes load_vektors(const float* x, const float* y, Row first) {
    return {hn::Load(FloatTag(), x + first), hn::Load(FloatTag(), y + first)};
}

HWY_INLINE void store_vektors(const VektorLanes& values, float* x, float* y, Row first) {
    hn::Store(values.x, FloatTag(), x + first);
    hn::Store(values.y, FloatTag(), y + first);
}

HWY_INLINE VektorLanes choose(LaneMask mask, const VektorLanes& yes, const VektorLanes& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

HWY_INLINE FloatVec dot_of(const VektorLanes& a, const VektorLanes& b) {
    return a.x * b.x + a.y * b.y;
}

HWY_INLINE VektorLanes turned_by(const VektorLanes& heading, FloatVec cosine, FloatVec sine) {
    return {cosine * heading.x - sine * heading.y, cosine * heading.y + sine * heading.x};
}

// A motion that does not home has a negative range.
HWY_INLINE VektorLanes homed(const VektorLanes& heading, const SteeredRows& rows, Row first,
                             const MotionPartLanes& homing) {
    const auto& [cosine, sine, direct_cosine, range] = homing;
    const FloatVec zero = hn::Zero(FloatTag());
    const VektorLanes goal = load_vektors(rows.steering.goal_x, rows.steering.goal_y, first);
    const VektorLanes position = load_vektors(rows.columns.x, rows.columns.y, first);
    const VektorLanes to_goal{goal.x - position.x, goal.y - position.y};
    const FloatVec distance = hn::Sqrt(dot_of(to_goal, to_goal));
    const VektorLanes way{to_goal.x / distance, to_goal.y / distance};
    const LaneMask clockwise = heading.x * way.y - heading.y * way.x < zero;
    const VektorLanes turned = turned_by(heading, cosine, hn::IfThenElse(clockwise, hn::Neg(sine), sine));
    return choose(hn::And(distance > zero, distance <= range),
                  choose(dot_of(heading, way) >= direct_cosine, way, turned), heading);
}

// As `unit`, in doubles, for the lanes that are not zero. Not every target of Highway has those, so the loop
// is left to the compiler.
HWY_INLINE VektorLanes units_of(const VektorLanes& vektors) {
    HWY_ALIGN std::array<float, lanes> x;
    HWY_ALIGN std::array<float, lanes> y;
    store_vektors(vektors, x.data(), y.data(), 0);
    for (Row lane = 0; lane < lanes; ++lane) {
        const double wide_x = x[lane], wide_y = y[lane];
        const double length = std::sqrt(wide_x * wide_x + wide_y * wide_y);
        x[lane] = static_cast<float>(wide_x / length);
        y[lane] = static_cast<float>(wide_y / length);
    }
    return load_vektors(x.data(), y.data(), 0);
}

HWY_INLINE VektorLanes fallen(const VektorLanes& velocity, LaneMask falls, const MotionPartLanes& fall) {
    const FloatVec fastest = fall.third;
    const VektorLanes faster = choose(falls, {velocity.x + fall.first, velocity.y + fall.second}, velocity);
    const LaneMask too_fast = hn::And(falls, dot_of(faster, faster) > fastest * fastest);
    if (hn::AllFalse(FloatTag(), too_fast)) return faster;
    const VektorLanes way = units_of(faster);
    return choose(too_fast, {fastest * way.x, fastest * way.y}, faster);
}

// Steers the lanes that are `acting`, and returns those of them that it has left unchanged instead.
template <bool with_traits>
HWY_INLINE LaneMask steer_vector(const SteeredRows& rows, Row first, const MotionLanes& motions,
                                 LaneMask acting, bool shapes_turn) {
    const auto& [cosine, sine, acceleration, slowest] = motions.course;
    const SteeringColumns& noted = rows.steering;
    const VektorLanes before = load_vektors(rows.columns.vx, rows.columns.vy, first);
    const FloatVec old_speed = hn::Sqrt(dot_of(before, before));
    VektorLanes heading = turned_by({before.x / old_speed, before.y / old_speed}, cosine, sine);
    if (with_traits && motions.any_has(motion_trait::homes)) {
        if (shapes_turn) store_vektors(heading, noted.unhomed_x, noted.unhomed_y, first);
        heading = homed(heading, rows, first, motions.homing);
    }
    if (with_traits && shapes_turn && motions.any_has(motion_trait::homes | motion_trait::falls))
        store_vektors(heading, noted.heading_x, noted.heading_y, first);
    const FloatVec speed = hn::Min(hn::Max(old_speed + acceleration, slowest), motions.fall.third);
    VektorLanes after{speed * heading.x, speed * heading.y};
    LaneMask left = hn::Min(old_speed, speed) <= floats(least_speed_with_heading);
    if (with_traits && motions.any_has(motion_trait::falls)) {
        after = fallen(after, hn::And(acting, motions.having(motion_trait::falls)), motions.fall);
        left = hn::Or(left, hn::And(after.x == hn::Zero(FloatTag()), after.y == hn::Zero(FloatTag())));
    }
    if (with_traits && motions.any_has(motion_trait::one_by_one))
        left = hn::Or(left, motions.having(motion_trait::one_by_one));
    if (!lanes_divide_exactly) return acting;
    store_vektors(choose(hn::AndNot(left, acting), after, before), rows.columns.vx, rows.columns.vy, first);
    return hn::And(left, acting);
}

Row steer_in_lanes(const SteeredRows& given, bool shapes_turn) {
    const SteeredRows rows = given;  // No store can change this copy.
    MotionLanes motions;
    Row left_over = 0;
    for (Row first = 0; first < rows.count; first += lanes) {
        const LaneMask acting = motions.take(rows, first);
        if (hn::AllFalse(FloatTag(), acting)) {
            first = skip_rows_without_motion(rows, first + lanes) - lanes;
            continue;
        }
        const LaneMask left = motions.any_has(~motion_trait::timed)
                                  ? steer_vector<true>(rows, first, motions, acting, shapes_turn)
                                  : steer_vector<false>(rows, first, motions, acting, shapes_turn);
        if (HWY_LIKELY(hn::AllFalse(FloatTag(), left))) continue;
        store_chosen(hn::Iota(UintTag(), 0) + uints(first), left, rows.steering.left_over + left_over);
        left_over += static_cast<Row>(hn::CountTrue(FloatTag(), left));
    }
    return left_over;
}

void drop_gone_motions(const PackedFlags* flags, std::uint32_t* motion_numbers, Row rows) {
    Row kept = 0;
    for (Row row = 0; row < rows; row += lanes) {
        const LaneMask alive = hn::Not(signs_of(hn::Load(UintTag(), flags + row)));
        store_chosen(hn::Load(UintTag(), motion_numbers + row), alive, motion_numbers + kept);
        kept += static_cast<Row>(hn::CountTrue(FloatTag(), alive));
    }
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(steer_in_lanes);
HWY_EXPORT(drop_gone_motions);

Row steer_in_lanes(const SteeredRows& rows, bool shapes_turn) {
    return HWY_DYNAMIC_DISPATCH(steer_in_lanes)(rows, shapes_turn);
}

void drop_gone_motions(const PackedFlags* flags, std::uint32_t* motion_numbers, Row rows) {
    HWY_DYNAMIC_DISPATCH(drop_gone_motions)(flags, motion_numbers, rows);
}

}  // namespace shmup::detail
#endif
