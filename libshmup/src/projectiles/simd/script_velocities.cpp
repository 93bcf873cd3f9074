#include "projectiles/simd/script_velocities.hpp"

#include <bit>

// The SIMD loop that gives bullets in consecutive rows the velocities that their scripts have computed.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include "projectiles/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

/// Sets the top bit of each lane that needs the general code.
HWY_INLINE UintVec special_signs(const SteerBlock& steers, unsigned lane, const ColumnPointers& columns,
                                 Row row) {
    const FloatTag d;
    const FloatVec now_x = hn::LoadU(d, columns.vx + row), now_y = hn::LoadU(d, columns.vy + row);
    const FloatVec vx = hn::LoadU(d, steers.vx.data() + lane), vy = hn::LoadU(d, steers.vy.data() + lane);
    const LaneMask unexpected = hn::Or(now_x != hn::LoadU(d, steers.from_x.data() + lane),
                                       now_y != hn::LoadU(d, steers.from_y.data() + lane));
    // Or-ing the bits of two numbers gives a zero only if both are zeros.
    const LaneMask rests = hn::Or(hn::Or(vx, vy) == hn::Zero(d), hn::Or(now_x, now_y) == hn::Zero(d));
    return as_uints(hn::VecFromMask(d, hn::Or(unexpected, rests))) |
           hn::LoadU(UintTag(), columns.flags + row);
}

/// Does all of a block or nothing, which needs no masks.
HWY_INLINE bool put_whole_block(const SteerBlock& steers, const ColumnPointers& columns, Row row) {
    const FloatTag d;
    UintVec special = uints(0);
    for (unsigned lane = 0; lane < block_lanes; lane += lanes)
        special |= special_signs(steers, lane, columns, row + lane);
    if (!hn::AllFalse(d, signs_of(special))) return false;
    for (unsigned lane = 0; lane < block_lanes; lane += lanes) {
        hn::StoreU(hn::Load(d, steers.vx.data() + lane), d, columns.vx + row + lane);
        hn::StoreU(hn::Load(d, steers.vy.data() + lane), d, columns.vy + row + lane);
    }
    return true;
}

LaneSet put_script_velocities(const SteerBlock& steers, LaneSet set, const ColumnPointers& pointers,
                              Row row) {
    const FloatTag d;
    const ColumnPointers columns = pointers;
    if (set == ~LaneSet{0} && put_whole_block(steers, columns, row)) return set;
    const auto first = static_cast<unsigned>(std::countr_zero(set));
    const unsigned end = block_lanes - static_cast<unsigned>(std::countl_zero(set));
    LaneSet done = 0;
    for (unsigned next = first; next < end; next += lanes) {
        // A vector that would pass the block's end starts earlier, and leaves out the lanes before `next`.
        const unsigned lane = std::min(next, block_lanes - lanes);
        const Row at = row + lane - first;
        const LaneSet wanted = set >> next << (next - lane);
        const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(wanted),
                                               static_cast<std::uint8_t>(wanted >> 8)};
        const LaneMask plain =
            hn::AndNot(signs_of(special_signs(steers, lane, columns, at)), hn::LoadMaskBits(d, bits.data()));
        const auto put = [&](const LaneColumn<float>& from, float* to) HWY_ATTR {
            hn::StoreU(hn::IfThenElse(plain, hn::LoadU(d, from.data() + lane), hn::LoadU(d, to)), d, to);
        };
        put(steers.vx, columns.vx + at);
        put(steers.vy, columns.vy + at);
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
