#include <algorithm>
#include <cassert>
#include <cmath>

#include <shmup/collision/pixel_mask.hpp>

namespace shmup {

PixelMask::PixelMask(int width, int height)
    : width_(width), height_(height), words_per_row_((width + 63) / 64) {
    assert(width >= 0 && height >= 0);
    words_.resize(static_cast<std::size_t>(words_per_row_) * height);
}

bool PixelMask::opaque(int column, int row) const {
    return column >= 0 && column < width_ && row >= 0 && row < height_ && (run(column, row) & 1U) != 0;
}

void PixelMask::set_opaque(int column, int row, bool opaque) {
    assert(column >= 0 && column < width_ && row >= 0 && row < height_);
    std::uint64_t& word = words_[static_cast<std::size_t>(row) * words_per_row_ + column / 64];
    const std::uint64_t bit = std::uint64_t{1} << (column % 64);
    word = opaque ? word | bit : word & ~bit;
}

std::uint64_t PixelMask::run(int column, int row) const {
    const std::uint64_t* words = &words_[static_cast<std::size_t>(row) * words_per_row_];
    const int index = column / 64;
    const int shift = column % 64;
    const bool straddles = shift != 0 && index + 1 < words_per_row_;
    return (words[index] >> shift) | (straddles ? words[index + 1] << (64 - shift) : 0);
}

bool overlaps(const PixelMask& a, Vektor2D a_centre, const PixelMask& b, Vektor2D b_centre) {
    // Where b's top left pixel lies among a's. Rounding halves away from zero keeps the test symmetric.
    const double across = std::round(double{b_centre.x} - a_centre.x + 0.5 * (a.width_ - b.width_));
    const double down = std::round(double{a_centre.y} - b_centre.y + 0.5 * (a.height_ - b.height_));
    const bool boxes_overlap =
        across > -b.width_ && across < a.width_ && down > -b.height_ && down < a.height_;
    if (!boxes_overlap) return false;

    const auto left = static_cast<int>(across);
    const auto top = static_cast<int>(down);
    for (int row = std::max(top, 0); row < std::min(a.height_, top + b.height_); ++row) {
        for (int column = std::max(left, 0); column < std::min(a.width_, left + b.width_); column += 64) {
            if ((a.run(column, row) & b.run(column - left, row - top)) != 0) return true;
        }
    }
    return false;
}

}  // namespace shmup
