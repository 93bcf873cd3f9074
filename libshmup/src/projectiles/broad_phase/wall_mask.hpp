#pragma once

#include <array>
#include <cstdint>

#include <shmup/base/scratch.hpp>
#include <shmup/collision/terrain.hpp>

namespace shmup::detail {

struct BulletSample;

/// A uniform grid that says with one load whether a small box may touch a wall. A cell has a bit for each
/// block of up to 4 by 4 cells that has it at the bottom left, which is set if a wall reaches into the block.
/// The cells of the border stand for all that lies beyond them.
struct WallGrid {
    static constexpr int widest = 4;
    /// A box whose half size is below this many cells lies within a block.
    static constexpr float most_half_size = 1.49F;
    /// The bit of the block that has this many more columns and rows than one.
    static constexpr std::uint16_t bit_of(int columns, int rows) {
        return 0x8000U >> (columns + widest * rows);
    }

    /// The box round the walls within one cell, in 255ths of the cell: left, bottom, right and top.
    using Extent = std::array<std::uint8_t, 4>;

    const std::uint16_t* cells = nullptr;  ///< Row by row. Null for no grid.
    int columns = 0, rows = 0;
    Vektor2D origin{0, 0};  ///< The bottom left corner of the first cell.
    Vektor2D scale{1, 1};   ///< Cells to a unit.
    float margin = 0;       ///< A box must be grown by this many units, for rounding.
    /// For each cell. Null if all walls are tiles, which fill their cells.
    const Extent* extents = nullptr;

    /// It looks at the `extents` too. True if there is no grid, or if the box is too large for it.
    bool may_touch(const Rect& box) const;
};

/// Keeps a `WallGrid` from step to step, and fills it afresh only when the walls that stand still have
/// changed, or the projectiles have moved on. It is not state: a copy is empty.
class WallMask {
public:
    /// The result has no cells if filling them would cost more than it saves. It lasts until the next call.
    WallGrid update(const Terrain& terrain, const BulletSample& bullets);

private:
    /// Both ends are included.
    struct CellRange {
        glm::ivec2 first{0, 0}, last{0, 0};
    };

    struct Layer {
        Scratch<std::uint16_t> cells;
        Scratch<WallGrid::Extent> extents;
    };

    bool suits(const Terrain& terrain, const BulletSample& bullets) const;
    bool lay_out(const Terrain& terrain, const BulletSample& bullets);
    void enter_still_walls(const Terrain& terrain);
    void enter_moving_walls(const Terrain& terrain);
    CellRange enter(const Rect& wall);
    void extend(const Rect& wall, const CellRange& range);

    WallGrid grid_;
    Rect window_{};               ///< What the cells within the border cover.
    float too_coarse_below_ = 0;  ///< If cells of a smaller side than this would do, it is laid out afresh.
    std::uint64_t fingerprint_ = 0;
    Layer all_;
    Layer still_;                 ///< Without the moving walls.
    Scratch<CellRange> changed_;  ///< Where the two differ.
};

}  // namespace shmup::detail
