#pragma once

#include <cstdint>
#include <optional>

#include <shmup/app/colour.hpp>
#include <shmup/base/name.hpp>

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
    /// Breaks lines between words to keep within this width. '\n' always breaks.
    std::optional<float> wrap{};
    float spacing = 0;         ///< Added between letters, in ems.
    float line_height = 1.3F;  ///< In ems.
    float slant = 0;           ///< How far letters lean; 0.2 looks italic.
    float weight = 1;          ///< Built-in font: the strokes' width, from 0.4 to 2.
    float glow = 0;            ///< Built-in font: the strength of a halo, from 0 to 1.
    bool monospaced = false;   ///< Built-in font: every letter is 0.62 em wide, as its digits always are.
};

}  // namespace shmup
