#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <shmup/app/colour.hpp>
#include <shmup/base/name.hpp>
#include <shmup/math/vektor2d.hpp>

// Lengths are in the units of the canvas that draws them.

namespace shmup {

enum class Align : std::uint8_t { left, centre, right };

/// A text's vertical alignment. `top` is the top of the first line's capitals, `baseline` is the first line's
/// baseline, `bottom` is the last line's baseline, and `middle` is half way from `top` to `bottom`.
enum class Anchor : std::uint8_t { top, middle, baseline, bottom };

struct TextStyle {
    float size = 20;  ///< The font size, which is one em. The built-in font's capitals are 0.7 em high.
    Colour colour{};
    Align align = Align::left;
    Anchor anchor = Anchor::middle;
    Name font{};  ///< A name given to `App::load_font`. Default: the built-in font.
    /// Keeps lines within this width. They break at spaces, and in Japanese and Chinese where those
    /// languages allow. '\n' always breaks.
    std::optional<float> wrap{};
    float spacing = 0;         ///< Added between letters, in ems.
    float line_height = 1.3F;  ///< In ems.
    float slant = 0;           ///< How far letters lean; 0.2 looks italic.
    float weight = 1;          ///< Built-in font: the strokes' width, from 0.4 to 2.
    float glow = 0;            ///< Built-in font: the strength of a halo, from 0 to 1.
    bool monospaced = false;   ///< Built-in font: every letter is 0.62 em wide, as its digits always are.
    /// The width of a border round the letters, up to a quarter of an em. It moves no letter.
    float outline = 0;
    Colour outline_colour{0, 0, 0};  ///< The alpha of `colour` fades this too.
    /// The offset of a drop shadow, which has the shape of the letters and their outline.
    Vektor2D shadow{0, 0};
    Colour shadow_colour{0, 0, 0, 0.6F};  ///< The alpha of `colour` fades this too.
    /// Draws only this many letters, each where it is in the whole text. See `count_letters`.
    std::optional<int> revealed{};
};

/// The least `TextStyle::revealed` that reveals all of a UTF-8 text. Spaces count. Line ends, combining
/// accents and invisible characters do not.
int count_letters(std::string_view text);

struct FontOptions {
    /// Which font of a collection (.ttc) to load, from 0.
    int index = 0;
    /// Whether a bitmap font is filtered when it is scaled; pixel art is not. Default: as its file says.
    std::optional<bool> smooth{};
};

}  // namespace shmup
