#include "app/text/glyph_outline.hpp"

#include <algorithm>
#include <cmath>

// Each texel on the glyph's edge stamps a disc, and the result is the most that any stamp gives. A texel's
// opacity says how far the edge reaches into it, so it widens its disc by that much, which keeps the outline
// as smooth as the glyph.

namespace shmup::detail {
namespace {

/// For each texel within `reach` of the centre, the opacity that it gains from a centre that is just clear.
std::vector<int> outline_stamp(float radius, int reach, bool square) {
    std::vector<int> stamp;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const float distance = square ? static_cast<float>(std::max(std::abs(x), std::abs(y)))
                                          : std::sqrt(static_cast<float>(x * x + y * y));
            stamp.push_back(static_cast<int>(std::lround(255 * (radius - distance))));
        }
    }
    return stamp;
}

}  // namespace

GlyphBitmap dilated(const GlyphBitmap& bitmap, float radius, bool square) {
    if (bitmap.values.empty()) return {};
    const int reach = static_cast<int>(std::ceil(radius)), side = 2 * reach + 1;
    const std::vector<int> stamp = outline_stamp(radius, reach, square);
    GlyphBitmap grown{
        bitmap.width + 2 * reach, bitmap.height + 2 * reach, {}, bitmap.corner - static_cast<float>(reach)};
    grown.values.resize(static_cast<std::size_t>(grown.width) * grown.height);

    const auto source = [&](int x, int y) -> int {
        const bool inside = x >= 0 && y >= 0 && x < bitmap.width && y < bitmap.height;
        return inside ? bitmap.values[static_cast<std::size_t>(y) * bitmap.width + x] : 0;
    };
    const auto target = [&](int x, int y) {
        return &grown.values[static_cast<std::size_t>(y) * grown.width + x];
    };
    const auto stamp_at = [&](int x, int y, int opacity) {
        for (int row = 0; row < side; ++row) {
            std::uint8_t* out = target(x, y + row);
            const int* gain = &stamp[static_cast<std::size_t>(row) * side];
            for (int i = 0; i < side; ++i)
                out[i] = static_cast<std::uint8_t>(std::clamp<int>(gain[i] + opacity, out[i], 255));
        }
    };
    for (int y = 0; y < bitmap.height; ++y) {
        for (int x = 0; x < bitmap.width; ++x) {
            const int opacity = source(x, y);
            if (std::min({opacity, source(x - 1, y), source(x + 1, y), source(x, y - 1), source(x, y + 1)}) ==
                255)
                *target(x + reach, y + reach) = 255;
            else if (opacity > 0)
                stamp_at(x, y, opacity);
        }
    }
    return grown;
}

}  // namespace shmup::detail
