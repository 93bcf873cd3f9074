// Looks moves up in the `ProxyGrid`. It is included once for each instruction set.
#if defined(SHMUP_PROJECTILES_GRID_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_GRID_LANES
#undef SHMUP_PROJECTILES_GRID_LANES
#else
#define SHMUP_PROJECTILES_GRID_LANES
#endif

#include "projectiles/simd/batch_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// A cell's bit fields are read without a conversion. Masking one into the mantissa of this power of two gives
// a float that is the power plus the field's value, in cells.
constexpr float field_base(int shift) {
    return static_cast<float>(1 << (20 - shift));
}

HWY_INLINE FloatVec field_of(UintVec cells, int shift, std::uint32_t mask) {
    return hn::BitCast(FloatTag(),
                       hn::OrAnd(as_uints(floats(field_base(shift))), cells, uints(mask << shift)));
}

// The moves of a block that are looked up in the grid, packed together.
struct GridLookups {
    alignas(64) std::array<std::uint32_t, Block::rows> cells;  // First their indices, later their contents.
    std::array<std::array<float, Block::rows>, 2> middles;     // Of the moves, relative to their cells.
    std::array<std::uint32_t, Block::vectors> vectors;         // Which of the block's vectors each came from.
    alignas(64) Block::LaneBits near{};                        // Those that may touch their cell's circle.
};

// Works out the cell of each move that is looked up. Returns how many vectors of them there are.
HWY_INLINE std::size_t find_cells(const ProxyGrid& given, const ColumnPointers& columns, const Block& block,
                                  GridLookups& lookups) {
    const ProxyGrid grid = given;
    const FloatTag d;
    const FloatVec half_scale = floats(0.5F * grid.scale);
    const Vektor2D bias = rounding_bias - grid.first;
    const Vektor2D corner_bias = bias +
                                 Vektor2D(field_base(ProxyGrid::x_shift), field_base(ProxyGrid::y_shift)) +
                                 ProxyGrid::place_of_middle / ProxyGrid::eighths;
    std::size_t count = 0;
    for (std::uint64_t left = vectors_with_any(block.in_grid); left != 0; left &= left - 1, ++count) {
        const std::size_t vector = std::countr_zero(left);
        const auto index = [&](int axis, const float* ends, int size) HWY_ATTR {
            const FloatVec sum =
                hn::Load(d, &block.starts[axis][vector * lanes]) + hn::Load(d, ends + vector * lanes);
            const FloatVec cell = hn::MulAdd(sum, half_scale, floats(bias[axis]));
            hn::Store(hn::MulSub(sum, half_scale, cell - floats(corner_bias[axis])), d,
                      &lookups.middles[axis][count * lanes]);
            // A place beyond the grid is taken to its border.
            return hn::Min(as_uints(cell) - as_uints(floats(rounding_bias)), uints(size - 1));
        };
        const UintVec row = index(1, columns.y, grid.rows);
        hn::Store(row * uints(grid.columns) + index(0, columns.x, grid.columns), UintTag(),
                  &lookups.cells[count * lanes]);
        lookups.vectors[count] = static_cast<std::uint32_t>(vector);
    }
    return count;
}

// Tests each move of the block at `first` against the circle in its cell. Returns the batch's new count.
// The caller owns `lookups`, because g++ would vectorise the fetching from a local one, which is slower.
HWY_NOINLINE inline Row look_up_in_grid(const ProxyGrid& grid, const ColumnPointers& pointers, Row first,
                                        const Block& block, GridLookups& lookups, CandidateBatch& batch,
                                        Row count) {
    const FloatTag d;
    const ColumnPointers columns = pointers;
    const std::uint32_t* const words = grid.cells;
    const FloatVec scale = floats(grid.scale);
    const std::size_t vectors = find_cells(grid, columns, block, lookups);
    if (vectors == 0) return count;
    // Scalar loads are no slower than a gather instruction, and on some processors much quicker.
    const auto fetch = [&](std::size_t index) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            std::uint32_t& cell = lookups.cells[index * lanes + lane];
            cell = words[cell];
        }
    };
    constexpr std::size_t ahead = 3;
    for (std::size_t index = 0; index < std::min(ahead, vectors); ++index) fetch(index);
    Block::LaneBits& near = lookups.near;
    for (std::size_t index = 0; index < vectors; ++index) {
        if (index + ahead < vectors) fetch(index + ahead);
        const UintVec cells = hn::Load(UintTag(), &lookups.cells[index * lanes]);
        const FloatVec dx = hn::Load(d, &lookups.middles[0][index * lanes]) -
                            field_of(cells, ProxyGrid::x_shift, ProxyGrid::place_mask);
        const FloatVec dy = hn::Load(d, &lookups.middles[1][index * lanes]) -
                            field_of(cells, ProxyGrid::y_shift, ProxyGrid::place_mask);
        const FloatVec radius = field_of(cells, 0, ProxyGrid::radius_mask) - floats(field_base(0));
        // This is the test of `may_meet`. A frozen projectile's velocity only makes it pass more often.
        const std::size_t vector = lookups.vectors[index];
        const FloatVec gain = hn::Abs(hn::MulAdd(dx, hn::Load(d, columns.vx + vector * lanes),
                                                 dy * hn::Load(d, columns.vy + vector * lanes)));
        near[index] = block.in_grid[vector] &
                      lane_bits(hn::MulAdd(dx, dx, dy * dy) <= hn::MulAdd(gain, scale, radius * radius));
    }
    for (std::uint64_t left = vectors_with_any(near) & ~(~std::uint64_t{1} << (vectors - 1)); left != 0;
         left &= left - 1) {
        const std::size_t index = std::countr_zero(left);
        const Row vector = lookups.vectors[index];
        add_candidates(
            bullets_of(block, columns, vector), first + vector * lanes,
            hn::ShiftRight<ProxyGrid::number_shift>(hn::Load(UintTag(), &lookups.cells[index * lanes])),
            lanes_of(near[index]), batch, count);
    }
    return count;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
