#include <bit>

#include "projectiles/simd/script_velocities.hpp"

// The SIMD loop that gives bullets in consecutive rows the velocities that their scripts have computed.

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "projectiles/simd/script_velocities.cpp"
#include <hwy/foreach_target.h>

#include "projectiles/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

LaneSet put_script_velocities(const SteerBlock& steers, LaneSet set, const ColumnPointers& pointers, Row row) {
    const FloatTag d;
    const ColumnPointers columns = pointers;
    const auto first = static_cast<unsigned>(std::countr_zero(set));
    const unsigned end = block_lanes - static_cast<unsigned>(std::countl_zero(set));
    const auto at_rest = [&](FloatVec x, FloatVec y) HWY_ATTR { return hn::Or(x, y) == hn::Zero(d); };
    LaneSet done = 0;
    for (unsigned next = first; next < end; next += lanes) {
        // A vector that would pass the block's end starts earlier, and leaves out the lanes before `next`.
        const unsigned lane = std::min(next, block_lanes - lanes);
        const Row at = row + lane - first;
        const LaneSet wanted = set >> next << (next - lane);
        const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(wanted), static_cast<std::uint8_t>(wanted >> 8)};
        const FloatVec vx = hn::LoadU(d, steers.vx.data() + lane), vy = hn::LoadU(d, steers.vy.data() + lane);
        const FloatVec now_x = hn::LoadU(d, columns.vx + at), now_y = hn::LoadU(d, columns.vy + at);
        const LaneMask as_expected = hn::And(now_x == hn::LoadU(d, steers.from_x.data() + lane),
                                             now_y == hn::LoadU(d, steers.from_y.data() + lane));
        const LaneMask special = hn::Or(signs_of(hn::LoadU(UintTag(), columns.flags + at)),
                                        hn::Or(at_rest(vx, vy), at_rest(now_x, now_y)));
        const LaneMask plain = hn::AndNot(special, hn::And(as_expected, hn::LoadMaskBits(d, bits.data())));
        hn::StoreU(hn::IfThenElse(plain, vx, now_x), d, columns.vx + at);
        hn::StoreU(hn::IfThenElse(plain, vy, now_y), d, columns.vy + at);
        done |= LaneSet{bits_of(d, plain)} << lane;
    }
    return done;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(put_script_velocities);

LaneSet put_script_velocities(const SteerBlock& steers, LaneSet set, const ColumnPointers& columns, Row row) {
    return HWY_DYNAMIC_DISPATCH(put_script_velocities)(steers, set, columns, row);
}

}  // namespace shmup::detail
#endif
