#include "projectiles/broad_phase/proxy_index.hpp"
#include "projectiles/broad_phase/target_filter.hpp"

// The SIMD loop that looks every target up in the `ReachMap`.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include "projectiles/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

std::size_t choose_targets(const ReachMap& given, const TargetColumns& targets, std::uint32_t* chosen) {
    const FloatTag d;
    const ReachMap map = given;
    const auto* const positions = reinterpret_cast<const float*>(targets.positions.data());
    const auto* const moves = reinterpret_cast<const float*>(targets.moves.data());
    const float* const radii = targets.radii.data();
    const auto cell_at = [&](FloatVec place, int axis) HWY_ATTR {
        const FloatVec cell =
            hn::MulAdd(place - floats(map.origin[axis]), floats(map.scale), floats(rounding_bias));
        const auto least = hn::BitCast(IntTag(), floats(rounding_bias));
        return as_uints(hn::Min(hn::Max(hn::BitCast(IntTag(), cell), least) - least,
                                hn::Set(IntTag(), ReachMap::side - 1)));
    };
    const auto all = static_cast<std::uint32_t>(targets.radii.size());
    std::size_t count = 0;
    std::uint32_t first = 0;
    for (; first + lanes <= all; first += lanes) {
        FloatVec x, y, move_x, move_y;
        hn::LoadInterleaved2(d, positions + 2 * std::size_t{first}, x, y);
        hn::LoadInterleaved2(d, moves + 2 * std::size_t{first}, move_x, move_y);
        const FloatVec reach =
            hn::Abs(hn::LoadU(d, radii + first)) + hn::Max(hn::Abs(move_x), hn::Abs(move_y));
        const UintVec column = cell_at(x, 0);
        static_assert(ReachMap::words_a_row == 1 << 3);
        const UintVec word = hn::ShiftLeft<3>(cell_at(y, 1)) + hn::ShiftRight<5>(column);
        const UintVec bits = hn::GatherIndex(UintTag(), map.words, hn::BitCast(IntTag(), word));
        const LaneMask wanted =
            hn::Or(signs_of(bits << hn::AndNot(column, uints(31))), hn::Not(reach <= floats(map.usual)));
        store_chosen(hn::Iota(UintTag(), 0) + uints(first), wanted, chosen + count);
        count += hn::CountTrue(d, wanted);
    }
    while (first < all) chosen[count++] = first++;
    return count;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(choose_targets);

std::size_t choose_targets(const ReachMap& map, const TargetColumns& targets, std::uint32_t* chosen) {
    return HWY_DYNAMIC_DISPATCH(choose_targets)(map, targets, chosen);
}

}  // namespace shmup::detail
#endif
