// Looking moves up on the map of victims. Included once for each instruction set.
#if defined(SHMUP_PROJECTILES_MAP_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_MAP_LANES
#undef SHMUP_PROJECTILES_MAP_LANES
#else
#define SHMUP_PROJECTILES_MAP_LANES
#endif

#include "projectiles/batch_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// A field of a cell, in cells, plus a power of two. Given that exponent, the field's own bits are the float.
constexpr float field_base(int shift) {
    return static_cast<float>(1 << (20 - shift));
}

HWY_INLINE Real field_of(Word cells, int shift, std::uint32_t mask) {
    return hn::BitCast(Reals(), hn::OrAnd(as_word(real(field_base(shift))), cells, word(mask << shift)));
}

// The moves of a block that ask the map, side by side.
struct Places {
    alignas(64) std::array<std::uint32_t, Block::rows> cells;  // Their indices, and then their words.
    std::array<std::array<float, Block::rows>, 2> middles;     // From the cells' corners.
    std::array<std::uint32_t, Block::vectors> vectors;         // Of the block.
};

// Returns how many vectors there are.
HWY_INLINE std::size_t find_places(const VictimMap& given, const ColumnPointers& columns, const Block& block,
                                   Places& places) {
    const VictimMap map = given;
    const Reals d;
    const Real half_scale = real(0.5F * map.scale);
    const Vektor2D bias = rounder - map.first;
    const Vektor2D corner_bias = bias +
                                 Vektor2D(field_base(VictimMap::x_shift), field_base(VictimMap::y_shift)) +
                                 VictimMap::place_of_middle / VictimMap::eighths;
    std::size_t count = 0;
    for (std::uint64_t left = vectors_with_any(block.asking); left != 0; left &= left - 1, ++count) {
        const std::size_t vector = std::countr_zero(left);
        const auto index = [&](int axis, const float* ends, int size) HWY_ATTR {
            const Real sum =
                hn::Load(d, &block.starts[axis][vector * lanes]) + hn::Load(d, ends + vector * lanes);
            const Real cell = hn::MulAdd(sum, half_scale, real(bias[axis]));
            hn::Store(hn::MulSub(sum, half_scale, cell - real(corner_bias[axis])), d,
                      &places.middles[axis][count * lanes]);
            // A place beyond the map comes to its border.
            return hn::Min(as_word(cell) - as_word(real(rounder)), word(size - 1));
        };
        const Word row = index(1, columns.y, map.rows);
        hn::Store(row * word(map.columns) + index(0, columns.x, map.columns), Words(),
                  &places.cells[count * lanes]);
        places.vectors[count] = static_cast<std::uint32_t>(vector);
    }
    return count;
}

// Tests each move of the block at `first` against the circle in its cell. Returns the batch's new count.
// Were `places` its own, g++ would vectorise the fetching, which is slower.
HWY_NOINLINE inline Row consult_map(const VictimMap& map, const ColumnPointers& pointers, Row first,
                                    const Block& block, Places& places, Batch& batch, Row count) {
    const Reals d;
    const ColumnPointers columns = pointers;
    const std::uint32_t* const words = map.cells;
    const Real scale = real(map.scale);
    const std::size_t vectors = find_places(map, columns, block, places);
    // No slower than a gather instruction, and on some processors much quicker.
    const auto fetch = [&](std::size_t index) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            std::uint32_t& cell = places.cells[index * lanes + lane];
            cell = words[cell];
        }
    };
    constexpr std::size_t ahead = 3;
    for (std::size_t index = 0; index < std::min(ahead, vectors); ++index) fetch(index);
    alignas(64) Block::Choices near{};
    for (std::size_t index = 0; index < vectors; ++index) {
        if (index + ahead < vectors) fetch(index + ahead);
        const Word cells = hn::Load(Words(), &places.cells[index * lanes]);
        const Real dx = hn::Load(d, &places.middles[0][index * lanes]) -
                        field_of(cells, VictimMap::x_shift, VictimMap::place_mask);
        const Real dy = hn::Load(d, &places.middles[1][index * lanes]) -
                        field_of(cells, VictimMap::y_shift, VictimMap::place_mask);
        const Real radius = field_of(cells, 0, VictimMap::radius_mask) - real(field_base(0));
        // As in `may_meet`. A frozen one's velocity only makes the test looser.
        const std::size_t vector = places.vectors[index];
        const Real gain = hn::Abs(hn::MulAdd(dx, hn::Load(d, columns.vx + vector * lanes),
                                             dy * hn::Load(d, columns.vy + vector * lanes)));
        near[index] = block.asking[vector] &
                      bits_of(d, hn::MulAdd(dx, dx, dy * dy) <= hn::MulAdd(gain, scale, radius * radius));
    }
    for (std::uint64_t left = vectors_with_any(near); left != 0; left &= left - 1) {
        const std::size_t index = std::countr_zero(left);
        const Row vector = places.vectors[index];
        add_suspects(flock_of(block, columns, vector), first + vector * lanes,
                     hn::ShiftRight<VictimMap::number_shift>(hn::Load(Words(), &places.cells[index * lanes])),
                     lanes_of(near[index]), batch, count);
    }
    return count;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
