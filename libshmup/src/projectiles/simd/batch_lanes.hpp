// Fills a batch of candidates, and lists them by the test that each needs. It is included once for each
// instruction set.
#if defined(SHMUP_PROJECTILES_BATCH_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_BATCH_LANES
#undef SHMUP_PROJECTILES_BATCH_LANES
#else
#define SHMUP_PROJECTILES_BATCH_LANES
#endif

#include <algorithm>
#include <bit>

#include "projectiles/simd/kernels.hpp"
#include "projectiles/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// A vector of projectiles, before their move.
struct BulletLanes {
    FloatVec x, y, vx, vy;
    UintVec flags;
};

// Rows that have just been moved, and what the loop found among them.
struct Block {
    static constexpr Row rows = std::min(CandidateBatch::most_beyond, 64 * lanes);
    static constexpr Row vectors = rows / lanes;
    using Bits = std::conditional_t<(lanes > 8), std::uint16_t, std::uint8_t>;  // One for each lane.
    using LaneBits = std::array<Bits, vectors>;

    alignas(64) std::array<std::array<float, rows>, 2> starts;
    alignas(64) LaneBits candidates;
    alignas(64) LaneBits in_grid;    // Those that must be looked up in the grid.
    alignas(64) LaneBits near_wall;  // Some of the candidates. It is set only if there is terrain.
};

// Returns a bit for each vector of a block, set if any of its lanes is chosen.
HWY_INLINE std::uint64_t vectors_with_any(const Block::LaneBits& masks) {
    const hn::CappedTag<Block::Bits, 32> d;
    constexpr std::size_t width = hn::MaxLanes(d);
    std::uint64_t none = 0;
    for (std::size_t first = 0; first < Block::vectors; first += width) {
        using Some = std::conditional_t<(width > 16), std::uint32_t,
                                        std::conditional_t<(width > 8), std::uint16_t, std::uint8_t>>;
        std::array<Some, 8> some{};
        hn::StoreMaskBits(d, hn::Load(d, &masks[first]) == hn::Zero(d),
                          reinterpret_cast<std::uint8_t*>(some.data()));
        none |= std::uint64_t{some[0]} << first;
    }
    return ~none & (~std::uint64_t{0} >> (64 - Block::vectors));
}

HWY_INLINE Block::Bits lane_bits(LaneMask mask) {
    return static_cast<Block::Bits>(bits_of(FloatTag(), mask));
}

HWY_INLINE LaneMask lanes_of(std::uint64_t bits) {
    return hn::LoadMaskBits(FloatTag(), reinterpret_cast<const std::uint8_t*>(&bits));
}

// The columns must start where the block does.
HWY_INLINE BulletLanes bullets_of(const Block& block, const ColumnPointers& columns, std::size_t vector) {
    const FloatTag d;
    const std::size_t first = vector * lanes;
    return {hn::Load(d, &block.starts[0][first]), hn::Load(d, &block.starts[1][first]),
            hn::Load(d, columns.vx + first), hn::Load(d, columns.vy + first),
            hn::Load(UintTag(), columns.flags + first)};
}

// As `flag::radius_of`.
HWY_INLINE FloatVec radii_of(UintVec flags) {
    const UintVec bits =
        hn::ShiftLeft<flag::dropped_digits - flag::radius_shift>(flags & uints(flag::radius_bits));
    return hn::BitCast(FloatTag(), bits + uints(flag::smallest_radius << flag::dropped_digits));
}

HWY_INLINE UintVec rows_from(Row first) {
    return hn::Iota(UintTag(), 0) + uints(first);
}

HWY_INLINE void append(UintVec words, LaneMask chosen, std::uint32_t* list, Row& count) {
    store_chosen(words, chosen, list + count);
    count += static_cast<Row>(hn::CountTrue(FloatTag(), chosen));
}

HWY_INLINE void add_candidates(const BulletLanes& bullets, Row first, UintVec numbers, LaneMask chosen,
                               CandidateBatch& batch, Row& count) {
    store_chosen(as_uints(bullets.x), chosen, &batch.starts[0][count]);
    store_chosen(as_uints(bullets.y), chosen, &batch.starts[1][count]);
    store_chosen(as_uints(bullets.vx), chosen, &batch.moves[0][count]);
    store_chosen(as_uints(bullets.vy), chosen, &batch.moves[1][count]);
    store_chosen(bullets.flags, chosen, &batch.flags[count]);
    store_chosen(numbers, chosen, &batch.numbers[count]);
    append(rows_from(first), chosen, batch.rows.data(), count);
}

// Sets the sign bit of each lane that is outside the safe region along this axis.
HWY_INLINE UintVec outside_signs(const BroadPhasePlan& plan, int axis, FloatVec place) {
    const FloatVec apart = place - floats(plan.safe_centre[axis]);
    return as_uints(hn::NegMulAdd(apart, apart, floats(plan.safe_half_squared[axis])));
}

// As `IndexLayout::slices_of`, for one axis.
HWY_INLINE UintVec slices_along(const IndexLayout& layout, int axis, FloatVec start, FloatVec end,
                                FloatVec radius) {
    const auto slice = [&](FloatVec place) HWY_ATTR {
        const FloatVec scaled = hn::MulAdd(place, floats(layout.scale[axis]), floats(layout.bias[axis]));
        return as_uints(hn::Min(hn::Max(scaled, floats(rounding_bias)), floats(layout.last)));
    };
    return hn::OrAnd(hn::ShiftLeft<16>(slice(hn::Max(start, end) + radius)),
                     slice(hn::Min(start, end) - radius), uints(255));
}

inline void classify_candidates(const BroadPhasePlan& given, CandidateBatch& batch) {
    const FloatTag d;
    const BroadPhasePlan plan = given;
    const Row count = batch.count;
    Row specials = 0, paired = 0, queries = 0, outside = 0, displaced = 0;
    for (Row slot = 0; slot < count; slot += lanes) {
        const UintVec flags = hn::Load(UintTag(), &batch.flags[slot]);
        const LaneMask used = hn::FirstN(d, count - slot);
        const UintVec numbers = hn::Load(UintTag(), &batch.numbers[slot]);
        const LaneMask special = hn::And(
            used, hn::RebindMask(d, hn::Or((flags & uints(flag::laser | flag::not_entered)) != uints(0),
                                           numbers == uints(CandidateBatch::near_wall))));
        const LaneMask plain = hn::AndNot(special, used);
        const LaneMask has_proxy = hn::And(plain, hn::RebindMask(d, numbers != uints(ProxyGrid::several)));
        const LaneMask asks_index = hn::AndNot(has_proxy, plain);
        const FloatVec radius = radii_of(flags);
        const LaneMask stays = signs_of(sign_if_among(flags, plan.frozen));
        UintVec is_outside = uints(0);
        const auto slices_on = [&](int axis) HWY_ATTR {
            const FloatVec start = hn::Load(d, &batch.starts[axis][slot]);
            const FloatVec move = hn::IfThenZeroElse(stays, hn::Load(d, &batch.moves[axis][slot]));
            hn::Store(move, d, &batch.moves[axis][slot]);
            is_outside |= outside_signs(plan, axis, start + move);
            return slices_along(plan.index, axis, start, start + move, radius);
        };
        const UintVec across = slices_on(0);
        store_chosen(across | hn::ShiftLeft<8>(slices_on(1)), asks_index, &batch.slices[queries]);
        append(rows_from(slot), asks_index, batch.queries.data(), queries);
        append(hn::Load(UintTag(), &batch.rows[slot]), hn::And(asks_index, signs_of(is_outside)),
               batch.outside.data(), outside);
        if (plan.grid.cells) append(rows_from(slot), has_proxy, batch.paired.data(), paired);
        const LaneMask was_displaced =
            hn::And(used, hn::RebindMask(d, hn::TestBit(flags, uints(flag::displaced))));
        if (hn::AllFalse(d, hn::Or(special, was_displaced))) continue;
        append(rows_from(slot), special, batch.specials.data(), specials);
        append(hn::Load(UintTag(), &batch.rows[slot]), was_displaced, batch.displaced.data(), displaced);
    }
    batch.special_count = specials;
    batch.paired_count = paired;
    batch.query_count = queries;
    batch.outside_count = outside;
    batch.displaced_count = displaced;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
