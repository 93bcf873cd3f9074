#pragma once

#include <cstdint>
#include <vector>

#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// A picture's opaque pixels, each one unit square. Rows count from the top, as in an image.
/// Masks neither turn nor sweep.
class PixelMask {
public:
    PixelMask() = default;
    /// Every pixel starts transparent. The sizes are in pixels, and must not be negative.
    PixelMask(int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }
    /// False outside the mask.
    bool opaque(int column, int row) const;
    /// The pixel must be inside the mask.
    void set_opaque(int column, int row, bool opaque = true);

    friend bool overlaps(const PixelMask& a, Vektor2D a_centre, const PixelMask& b, Vektor2D b_centre);

private:
    /// 64 pixels from `column` on, the first in the lowest bit.
    std::uint64_t run(int column, int row) const;

    int width_ = 0, height_ = 0, words_per_row_ = 0;
    std::vector<std::uint64_t> words_;
};

/// Whether an opaque pixel of one covers one of the other, with their offset rounded to whole pixels.
bool overlaps(const PixelMask& a, Vektor2D a_centre, const PixelMask& b, Vektor2D b_centre);

}  // namespace shmup
