#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <shmup/base/result.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup::detail {

struct GlyphBitmap {
    int width = 0, height = 0;
    std::vector<std::uint8_t> values;  ///< The top row first.
    Vektor2D corner{0, 0};             ///< Its bottom left, in texels from the pen on the baseline.
};

/// A source of glyphs and their metrics. Lengths are in ems.
class Typeface {
public:
    virtual ~Typeface() = default;

    virtual float cap_height() const = 0;
    /// If `mark` is an accent that this face can draw on letters, a code for the accented letter. Otherwise
    /// 0.
    virtual char32_t combined(char32_t /*letter*/, char32_t /*mark*/) const { return 0; }
    virtual float advance(char32_t letter) = 0;
    virtual float kerning(char32_t left, char32_t right) = 0;
    virtual GlyphBitmap render(char32_t letter, int texels_per_em) = 0;
};

/// A TrueType or OpenType face. Its bitmaps hold the opacity of each pixel.
Result<std::unique_ptr<Typeface>> parse_truetype(std::string bytes);

/// The built-in face. Its bitmaps are distance fields: 255 on the middle line of a stroke, and 0 at
/// `stroke_font_range` from it. One bitmap then serves for every size, weight and halo.
std::unique_ptr<Typeface> make_stroke_font();

inline constexpr float stroke_font_range = 0.25F;
inline constexpr float stroke_font_width = 0.08F;  ///< A stroke's width in ems, at weight 1.
inline constexpr float stroke_font_pitch = 0.62F;  ///< A digit's advance, in ems.

}  // namespace shmup::detail
