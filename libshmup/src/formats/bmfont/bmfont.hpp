#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include <shmup/base/function_ref.hpp>
#include <shmup/formats/image.hpp>
#include <shmup/math/vektor2d.hpp>

// Bitmap fonts in AngelCode's BMFont format. Lengths are in the pixels of the font's pages.

namespace shmup::detail {

struct BmGlyph {
    std::size_t page = 0;
    PixelRect rect{};       ///< Inside its page, or else empty.
    Vektor2D corner{0, 0};  ///< Its bottom left, from the pen on the baseline, with y up.
    float advance = 0;
};

struct BmFont {
    /// The code of the glyph that stands for all missing ones. The files write it as -1.
    static constexpr char32_t missing = 0xFFFFFFFF;

    float size = 1;  ///< One em. It is at least 1.
    bool smooth = true;
    /// Ready to draw: a page that the file keeps as one channel, or as white on black, is white with alpha.
    std::vector<Image> pages{};
    std::map<char32_t, BmGlyph> glyphs{};
    std::map<std::pair<char32_t, char32_t>, float> kerning{};
};

/// Whether the bytes begin as some form of BMFont file does.
bool is_bmfont(std::string_view bytes);

/// Reads the text, XML or binary form. `load_page` gives the picture that the file names.
Result<BmFont> parse_bmfont(std::string_view bytes, FunctionRef<Result<Image>(std::string_view)> load_page);

}  // namespace shmup::detail
