#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <shmup/app/text_style.hpp>

#include "app/text/line_breaks.hpp"
#include "app/text/typeface.hpp"

namespace shmup::detail {

/// The typefaces that a text may use.
struct FontChain {
    std::span<Typeface* const> faces;  ///< The style's font, and then its fallbacks.
    Typeface* built_in = nullptr;

    Typeface& face_for(char32_t letter) const;
};

/// The width of the built-in font's strokes, as a multiple of their usual width.
float stroke_weight(const TextStyle& style);

/// A text as lines of placed glyphs. Lengths are in ems. It keeps its memory from one text to the next.
class TextLayout {
public:
    struct Glyph {
        char32_t code = 0;  ///< As its face knows it, which may be with accents.
        Typeface* face = nullptr;
        int number = 0;         ///< How many letters must be revealed for it to show.
        std::size_t index = 0;  ///< Of its character, in `LineBreaks`.
        float gap = 0;          ///< Spacing and kerning, after the glyph before it on its line.
        float advance = 0;
        float inset = 0;    ///< Centres a narrow letter of monospaced text.
        float squeeze = 1;  ///< A horizontal scale, below 1 for a wide letter of monospaced text.
        float left = 0;     ///< Its pen, from the line's start.
    };
    struct Line {
        std::size_t first = 0, end = 0;
        float width = 0;
    };

    void set(std::string_view text, const TextStyle& style, const FontChain& fonts);

    const std::vector<Line>& lines() const { return lines_; }
    std::span<const Glyph> glyphs(const Line& line) const {
        return std::span(glyphs_).subspan(line.first, line.end - line.first);
    }
    /// That of the style's font, whatever the letters.
    float cap_height() const { return cap_height_; }
    /// The distance from the first baseline to the last.
    float depth() const { return depth_; }

private:
    void add_glyphs(std::string_view paragraph, const TextStyle& style, const FontChain& fonts);
    /// The glyph that starts the next line, or the paragraph's end.
    std::size_t next_break(std::size_t first, const TextStyle& style);
    void add_line(std::size_t first, std::size_t end);

    std::vector<Glyph> glyphs_;
    std::vector<Line> lines_;
    LineBreaks breaks_;
    int letters_ = 0;
    float cap_height_ = 0, depth_ = 0;
};

}  // namespace shmup::detail
