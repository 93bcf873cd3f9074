#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>
#include <shmup/math/rect.hpp>

#include "app/render/texture.hpp"

namespace shmup::detail {

struct BmFont;

struct GlyphBitmap {
    int width = 0, height = 0;
    std::vector<std::uint8_t> values;  ///< The top row first.
    Vektor2D corner{0, 0};             ///< Its bottom left, in texels from the pen on the baseline.
};

/// A glyph's picture on the GPU.
struct CachedGlyph {
    SharedTexture page;  ///< Null for a glyph with no picture, such as a space.
    Rect texels{};       ///< Its bounds, relative to the pen on the baseline.
    Rect uv{};
};

/// A source of glyphs and their metrics. Lengths are in ems.
class Typeface {
public:
    virtual ~Typeface() = default;

    virtual float cap_height() const = 0;
    virtual bool has(char32_t letter) = 0;
    /// Whether it has something to draw, such as a box, for the letters that it lacks.
    virtual bool draws_missing() const { return true; }
    /// Whether it is pixel art, whose outline has square corners.
    virtual bool blocky() const { return false; }
    /// If `mark` is an accent that this face can draw on letters, a code for the accented letter. Otherwise
    /// 0.
    virtual char32_t combined(char32_t /*letter*/, char32_t /*mark*/) const { return 0; }
    virtual float advance(char32_t letter) = 0;
    virtual float kerning(char32_t left, char32_t right) = 0;
    virtual GlyphBitmap render(char32_t letter, int texels_per_em) = 0;
    /// A bitmap font's own picture of a letter, in colour. `render` gives only its silhouette.
    virtual std::optional<CachedGlyph> picture(char32_t /*letter*/, int /*texels_per_em*/) const {
        return {};
    }
};

/// Whether the bytes begin as a TrueType or OpenType font, or a collection of them, does.
bool is_truetype(std::string_view bytes);
/// A TrueType or OpenType face, which is the one at `index` in a collection. Its bitmaps hold the opacity of
/// each pixel.
Result<std::unique_ptr<Typeface>> parse_truetype(std::string bytes, int index = 0);

/// `pages` has a texture for each of the font's pages.
std::unique_ptr<Typeface> make_bitmap_font(BmFont font, std::vector<SharedTexture> pages);

/// The built-in face. Its bitmaps are distance fields: 255 on the middle line of a stroke, and 0 at
/// `stroke_font_range` from it. One bitmap then serves for every size, weight and halo.
std::unique_ptr<Typeface> make_stroke_font();

inline constexpr float stroke_font_range = 0.25F;
inline constexpr float stroke_font_width = 0.08F;  ///< A stroke's width in ems, at weight 1.
inline constexpr float stroke_font_pitch = 0.62F;  ///< A digit's advance, in ems.

}  // namespace shmup::detail
