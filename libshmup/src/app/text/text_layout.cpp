#include "app/text/text_layout.hpp"

#include <algorithm>

#include "app/text/characters.hpp"
#include "base/internal.hpp"

// Each paragraph becomes glyphs, each from the first typeface that has it, and is then cut into lines. A line
// takes glyphs until one does not fit, and breaks at the last of the best places that it has passed.

namespace shmup {

int count_letters(std::string_view text) {
    int count = 0;
    while (!text.empty()) {
        const char32_t character = detail::take_character(text);
        if (!detail::is_invisible(character) && !detail::is_combining(character)) ++count;
    }
    return count;
}

namespace detail {

Typeface& FontChain::face_for(char32_t letter) const {
    if (faces.size() == 1 && faces[0]->draws_missing()) return *faces[0];
    for (Typeface* face : faces)
        if (face->has(letter)) return *face;
    return faces[0]->draws_missing() ? *faces[0] : *built_in;
}

float stroke_weight(const TextStyle& style) {
    return std::min(std::max(0.4F, style.weight), 2.0F);
}

void TextLayout::set(std::string_view text, const TextStyle& style, const FontChain& fonts) {
    glyphs_.clear();
    lines_.clear();
    letters_ = 0;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t stop = std::min(text.find('\n', start), text.size());
        std::size_t first = glyphs_.size();
        add_glyphs(text.substr(start, stop - start), style, fonts);
        do {
            const std::size_t next = next_break(first, style);
            std::size_t end = next;
            while (next < glyphs_.size() && is_breaking_space(glyphs_[end - 1].code)) --end;
            add_line(first, end);
            first = next;
        } while (first < glyphs_.size());
        start = stop + 1;
    }
    cap_height_ = fonts.faces[0]->cap_height();
    depth_ = static_cast<float>(lines_.size() - 1) * style.line_height;
}

void TextLayout::add_glyphs(std::string_view paragraph, const TextStyle& style, const FontChain& fonts) {
    breaks_.clear();
    const std::size_t first = glyphs_.size();
    while (!paragraph.empty()) {
        char32_t code = take_character(paragraph);
        if (code == '\t') code = ' ';
        if (code < ' ' || code == 0xFEFF) continue;
        const std::size_t index = breaks_.add(code);
        if (is_invisible(code)) continue;
        if (!is_combining(code)) ++letters_;
        Typeface& face = fonts.face_for(code);
        for (std::string_view rest = paragraph; !rest.empty(); paragraph = rest) {
            const char32_t mark = take_character(rest);
            const char32_t marked = is_combining(mark) ? face.combined(code, mark) : 0;
            if (marked == 0) break;
            code = marked;
        }

        const bool strokes = &face == fonts.built_in, fixed = strokes && style.monospaced;
        Glyph glyph{.code = code, .face = &face, .number = letters_, .index = index};
        glyph.gap = style.spacing + (strokes && !fixed ? (stroke_weight(style) - 1) * stroke_font_width : 0);
        if (!fixed && glyphs_.size() > first && glyphs_.back().face == &face)
            glyph.gap += face.kerning(glyphs_.back().code, code);
        const float natural = face.advance(code);
        glyph.advance = fixed ? stroke_font_pitch : natural;
        glyph.squeeze = natural > glyph.advance ? glyph.advance / natural : 1;
        glyph.inset = (glyph.advance - natural * glyph.squeeze) / 2;
        glyphs_.push_back(glyph);
    }
}

std::size_t TextLayout::next_break(std::size_t first, const TextStyle& style) {
    if (!style.wrap) return glyphs_.size();
    const Glyph* before = nullptr;  // The last glyph that is no space.
    BreakRank best = BreakRank::last_resort;
    std::size_t place = first;
    float pen = 0;
    for (std::size_t i = first; i < glyphs_.size(); ++i) {
        const Glyph& glyph = glyphs_[i];
        if (i > first) pen += glyph.gap;
        pen += glyph.advance;
        if (is_breaking_space(glyph.code)) continue;
        const BreakRank rank =
            before != nullptr ? breaks_.rank(before->index, glyph.index) : BreakRank::never;
        if (rank >= best) {
            best = rank;
            place = i;
        }
        if (place > first && pen * style.size > *style.wrap) return place;
        before = &glyph;
    }
    return glyphs_.size();
}

void TextLayout::add_line(std::size_t first, std::size_t end) {
    float pen = 0;
    for (std::size_t i = first; i < end; ++i) {
        Glyph& glyph = glyphs_[i];
        if (i > first) pen += glyph.gap;
        glyph.left = pen + glyph.inset;
        pen += glyph.advance;
    }
    lines_.push_back({first, end, pen});
}

}  // namespace detail
}  // namespace shmup
