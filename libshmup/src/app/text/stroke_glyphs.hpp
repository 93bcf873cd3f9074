#pragma once

#include <span>
#include <string_view>

// The built-in font's drawings.
//
// A drawing is the middle lines of its strokes, with `|` between them. A stroke is points, `x,y`, and a `z`
// closes it. A corner is rounded if a letter follows its point: from tightest to widest, `t`, `s`, `r`, `R`.
// The baseline is at 0, small letters reach 9, capitals 12 and ascenders 13, and descenders go to -4.

namespace shmup::detail {

struct GlyphDrawing {
    char32_t letter;
    std::string_view strokes;
};

enum class MarkPlace { above, below, right_foot, right_shoulder };

/// Each of `letters` is the one at the same place in `bases`, with the mark. A mark is drawn about x = 0.
struct MarkedLetters {
    char32_t combining;  ///< The letter that stands for the mark alone, or 0.
    std::string_view mark;
    std::u32string_view letters, bases;
    MarkPlace place = MarkPlace::above;
};

std::span<const GlyphDrawing> glyph_drawings();
std::span<const MarkedLetters> marked_letters();

}  // namespace shmup::detail
