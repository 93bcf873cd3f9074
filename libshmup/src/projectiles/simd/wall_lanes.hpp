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
    alignas(64) std::array<std::uint32_t, Block::rows> cells;   // First their indices, later their contents.
    alignas(64) std::array<std::uint32_t, Block::rows> shifts;  // Each makes the bit of its block bit 15.
};

// Works out the block of each move in a vector. One that is too large for a block gets a negative shift. A
// frozen projectile is taken to move too, since the box round a move holds its start.
class WallCellFinder {
public:
    HWY_INLINE explicit WallCellFinder(const WallGrid& grid)
        : grid_(grid),
          half_scale_(0.5F * grid.scale),
          offset_(-0.5F - grid.origin * grid.scale),
          margin_(grid.margin * grid.scale) {}

    HWY_INLINE void find(const BulletLanes& bullets, std::uint32_t* cells, std::uint32_t* shifts) const {
        const FloatVec radius = radii_of(bullets.flags);
        const Span across = span_along(0, bullets.x, bullets.vx, radius, grid_.columns);
        const Span up = span_along(1, bullets.y, bullets.vy, radius, grid_.rows);
        const UintVec too_large =
            as_uints(floats(WallGrid::most_half_size) - hn::Max(across.half_size, up.half_size));
        hn::Store(up.first * uints(grid_.columns) + across.first, UintTag(), cells);
        hn::Store(
            hn::OrAnd((across.more + hn::ShiftLeft<2>(up.more)) & uints(15), too_large, uints(1U << 31)),
            UintTag(), shifts);
    }

private:
    struct Span {
        FloatVec half_size;
        UintVec first, more;
    };

    HWY_INLINE Span span_along(int axis, FloatVec start, FloatVec move, FloatVec radius, int count) const {
        const FloatVec scale = floats(grid_.scale[axis]), half_scale = floats(half_scale_[axis]);
        // Rounding to the nearest cell's middle, half a cell back, finds the cell that a place is in.
        const FloatVec middle = hn::MulAdd(move, half_scale, hn::MulAdd(start, scale, floats(offset_[axis])));
        const FloatVec half_size =
            hn::MulAdd(hn::Abs(move), half_scale, hn::MulAdd(radius, scale, floats(margin_[axis])));
        const auto first = hn::BitCast(IntTag(), (middle - half_size) + floats(rounding_bias));
        const auto last = hn::BitCast(IntTag(), (middle + half_size) + floats(rounding_bias));
        // Clamped as whole numbers, even the values in a spare row give a cell of the grid.
        const auto least = hn::BitCast(IntTag(), floats(rounding_bias));
        return {half_size, hn::Min(as_uints(hn::Max(first, least) - least), uints(count - 1)),
                as_uints(last) - as_uints(first)};
    }

    WallGrid grid_;
    Vektor2D half_scale_, offset_, margin_;
};

// Each of its three stages runs some vectors behind the one before, so that none waits. Scalar loads are no
// slower than a gather instruction, and on some processors much quicker.
HWY_NOINLINE inline void look_up_walls(const WallGrid& grid, const ColumnPointers& pointers,
                                       std::size_t vectors, Block& block, WallLookups& lookups) {
    const ColumnPointers columns = pointers;
    const WallCellFinder finder(grid);
    const std::uint16_t* const words = grid.cells;
    const auto find = [&](std::size_t vector) HWY_ATTR {
        finder.find(bullets_of(block, columns, vector), &lookups.cells[vector * lanes],
                    &lookups.shifts[vector * lanes]);
    };
    const auto fetch = [&](std::size_t vector) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            // Without the qualifier, g++ would assemble the vector in registers, which is slower.
            volatile std::uint32_t& cell = lookups.cells[vector * lanes + lane];
            cell = words[cell];
        }
    };
    const auto test = [&](std::size_t vector) HWY_ATTR {
        const UintVec cells = hn::Load(UintTag(), &lookups.cells[vector * lanes]);
        const UintVec shifts = hn::Load(UintTag(), &lookups.shifts[vector * lanes]);
        const UintVec blocked = hn::ShiftLeft<16>(cells << (shifts & uints(15))) | shifts;
        block.near_wall[vector] =
            lane_bits(signs_of(hn::AndNot(hn::Load(UintTag(), columns.flags + vector * lanes), blocked)));
    };
    constexpr std::size_t lag = 4;
    for (std::size_t vector = 0; vector < vectors + 2 * lag; ++vector) {
        if (vector - lag < vectors) fetch(vector - lag);
        if (vector - 2 * lag < vectors) test(vector - 2 * lag);
        if (vector < vectors) find(vector);
    }
}

// Makes candidates of the moves of a block that may meet a wall, and takes them out of its other list.
template <bool with_grid>
HWY_INLINE void find_moves_near_walls(const WallGrid& grid, const ColumnPointers& columns, Row rows,
                                      Block& block, WallLookups& lookups) {
    const std::size_t vectors = (rows + lanes - 1) / lanes;
    if (rows < Block::rows) block.near_wall = {};
    if (grid.cells) {
        look_up_walls(grid, columns, vectors, block, lookups);
    } else {
        for (std::size_t vector = 0; vector < vectors; ++vector)
            block.near_wall[vector] =
                lane_bits(hn::Not(signs_of(hn::Load(UintTag(), columns.flags + vector * lanes))));
    }
    if (rows % lanes != 0) block.near_wall[vectors - 1] &= lane_bits(hn::FirstN(FloatTag(), rows % lanes));
    for (std::size_t vector = 0; vector < Block::vectors; ++vector) {
        block.candidates[vector] |= block.near_wall[vector];
        if constexpr (with_grid) block.in_grid[vector] &= static_cast<Block::Bits>(~block.near_wall[vector]);
    }
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
