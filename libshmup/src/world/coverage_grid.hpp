#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <shmup/math/rect.hpp>

#include "base/internal.hpp"

namespace shmup::detail {

/// Which of 64 by 64 cells some boxes cover, as a word for each row. It tells in a few instructions that
/// something is nowhere near them. It errs only towards saying that it may be, whatever the numbers.
class CoverageGrid {
public:
    /// The region must hold all the boxes.
    explicit CoverageGrid(const Rect& region)
        : centre_(region.centre()),
          rounding_(1e-5F * (std::abs(centre_.x) + std::abs(centre_.y) + region.size().x + region.size().y) +
                    1e-20F),
          half_size_(region.half_size() + rounding_),
          scale_(Vektor2D(0.5F * side) / half_size_) {}

    void cover(const Rect& box) {
        const Cells cells = cells_of(box.grown(rounding_));
        for (int row = cells.first_row; row <= cells.last_row; ++row) rows_[row] |= cells.columns;
    }

    /// Whether a square with that centre and half side is clear of the whole region. It has no branch, so a
    /// loop over it can be vectorised.
    SHMUP_INLINE bool is_outside(Vektor2D centre, float reach) const {
        const float across = std::abs(centre.x - centre_.x) - half_size_.x;
        const float up = std::abs(centre.y - centre_.y) - half_size_.y;
        return (across > up ? across : up) > reach;
    }

    /// Whether such a square may touch a box.
    SHMUP_INLINE bool may_touch(Vektor2D centre, float reach) const {
        if (is_outside(centre, reach)) return false;
        const Cells cells = cells_of(Rect::around(centre, Vektor2D(reach)));
        std::uint64_t covered = 0;
        for (int row = cells.first_row; row <= cells.last_row; ++row) covered |= rows_[row];
        return (covered & cells.columns) != 0;
    }

private:
    static constexpr int side = 64;

    struct Cells {
        int first_row, last_row;
        std::uint64_t columns;
    };

    /// A side that is NaN counts as being at the far end of the grid.
    SHMUP_INLINE Cells cells_of(const Rect& box) const {
        constexpr float last = side - 1;
        const auto lower = [=](float at) { return static_cast<int>(std::min(last, std::max(0.0F, at))); };
        const auto upper = [=](float at) { return static_cast<int>(std::max(0.0F, std::min(last, at))); };
        const Vektor2D low = (box.min - centre_) * scale_ + 0.5F * side,
                       high = (box.max - centre_) * scale_ + 0.5F * side;
        constexpr std::uint64_t all = ~std::uint64_t{0};
        return {lower(low.y), upper(high.y), (all << lower(low.x)) & (all >> (side - 1 - upper(high.x)))};
    }

    Vektor2D centre_;
    float rounding_;  ///< Far more than any coordinate in the region is rounded by.
    Vektor2D half_size_, scale_;
    std::array<std::uint64_t, side> rows_{};
};

}  // namespace shmup::detail
