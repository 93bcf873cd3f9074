// Looks moves up in the `WallGrid`. It is included once for each instruction set.
#if defined(SHMUP_PROJECTILES_WALL_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_WALL_LANES
#undef SHMUP_PROJECTILES_WALL_LANES
#else
#define SHMUP_PROJECTILES_WALL_LANES
#endif

#include "projectiles/simd/batch_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// The blocks of cells that the moves of a `Block` cover.
struct WallLookups {
    alignas(64) std::array<std::uint32_t, Block::rows> cells;  // First their indices, later their contents.
    // How far to shift a cell to make the block's bit the sign bit. It is negative for a move too large for a
    // block.
    alignas(64) std::array<std::uint32_t, Block::rows> shifts;
};

// A frozen projectile is taken to move too, since the box round a move holds its start.
HWY_INLINE void find_wall_cells(const WallGrid& grid, const ColumnPointers& columns, const Block& block,
                                std::size_t vectors, WallLookups& lookups) {
    const FloatTag d;
    const FloatVec bias = floats(rounding_bias);
    struct Span {
        FloatVec half_size, first;  // The second has `rounding_bias` added.
        UintVec more;
    };
    for (std::size_t row = 0; row < vectors * lanes; row += lanes) {
        const FloatVec radius = radii_of(hn::Load(UintTag(), columns.flags + row)) + floats(grid.margin);
        const auto span_along = [&](int axis, const float* velocities, int count) HWY_ATTR {
            const FloatVec half_move = hn::Load(d, velocities + row) * floats(0.5F);
            const FloatVec scale = floats(grid.scale[axis]);
            // Rounding to the nearest cell's middle, half a cell back, finds the cell that a place is in.
            const FloatVec middle = hn::MulAdd(hn::Load(d, &block.starts[axis][row]) + half_move, scale,
                                               floats(-0.5F - grid.origin[axis] * grid.scale[axis]));
            const FloatVec half_size = (hn::Abs(half_move) + radius) * scale;
            const FloatVec first = (middle - half_size) + bias, last = (middle + half_size) + bias;
            // Clamped as whole numbers, even the values in a spare row give a cell of the grid.
            const auto least = hn::BitCast(IntTag(), bias);
            const auto within =
                hn::Min(hn::Max(hn::BitCast(IntTag(), first), least), least + hn::Set(IntTag(), count - 1));
            return Span{half_size, hn::BitCast(d, within), as_uints(last) - as_uints(first)};
        };
        const Span across = span_along(0, columns.vx, grid.columns),
                   up = span_along(1, columns.vy, grid.rows);
        const FloatVec index =
            hn::MulAdd(up.first - bias, floats(static_cast<float>(grid.columns)), across.first);
        hn::Store(as_uints(index) - as_uints(bias), UintTag(), &lookups.cells[row]);
        const UintVec too_large =
            as_uints(floats(WallGrid::most_half_size) - hn::Max(across.half_size, up.half_size));
        const UintVec shift = (across.more + hn::ShiftLeft<2>(up.more)) & uints(15);
        hn::Store(hn::OrAnd(shift, too_large, uints(1U << 31)), UintTag(), &lookups.shifts[row]);
    }
}

// Makes candidates of the moves of a block that may meet a wall, and takes them out of its other lists.
template <bool with_grid>
HWY_NOINLINE void find_moves_near_walls(const WallGrid& given, const ColumnPointers& pointers, Row rows,
                                        Block& block, WallLookups& lookups) {
    const WallGrid grid = given;
    const ColumnPointers columns = pointers;
    const std::size_t vectors = (rows + lanes - 1) / lanes;
    if (grid.cells) find_wall_cells(grid, columns, block, vectors, lookups);
    for (std::size_t vector = 0; vector < vectors; ++vector) {
        const std::size_t row = vector * lanes;
        UintVec blocked = uints(~0U);
        if (grid.cells) {
            // A gather loads 32 bits, of which the lower half is the cell.
            const UintVec cells = hn::GatherOffset(
                UintTag(), reinterpret_cast<const std::uint32_t*>(grid.cells),
                hn::BitCast(IntTag(), hn::ShiftLeft<1>(hn::Load(UintTag(), &lookups.cells[row]))));
            const UintVec shifts = hn::Load(UintTag(), &lookups.shifts[row]);
            blocked = hn::ShiftLeft<16>(cells << (shifts & uints(15))) | shifts;
        }
        const std::uint32_t near =
            bits_of(FloatTag(), signs_of(hn::AndNot(hn::Load(UintTag(), columns.flags + row), blocked)));
        block.near_wall[vector] = near;
        block.candidates[vector] |= near;
        if constexpr (with_grid) block.in_grid[vector] &= ~near;
    }
    if (const std::size_t spare = vectors * lanes - rows; spare > 0)
        block.candidates[vectors - 1] &= (1U << (lanes - spare)) - 1;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
