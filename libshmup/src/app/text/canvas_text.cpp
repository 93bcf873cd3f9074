#include <algorithm>

#include <shmup/app/canvas.hpp>

#include "app/render/graphics.hpp"
#include "base/internal.hpp"

namespace shmup {
namespace {

constexpr int stroke_texels_per_em = 64;
constexpr float max_texels_per_em = 256;

/// Lays text out: it breaks lines, combines accents and places glyphs. Lengths are in ems.
class TextLayout {
public:
    TextLayout(detail::Fonts& fonts, const TextStyle& style)
        : face_(fonts.face(style.font)), style_(style), strokes_(fonts.is_built_in(face_)) {}

    detail::Typeface& face() const { return face_; }
    bool strokes() const { return strokes_; }

    /// Calls `visit(letter, slot, rest of the line)` for each glyph while it returns true. Returns the width.
    float set(std::string_view line, const auto& visit) const {
        const bool fixed = strokes_ && style_.monospaced;
        const float spacing =
            style_.spacing + (strokes_ && !fixed ? (weight() - 1) * detail::stroke_font_width : 0);
        float pen = 0;
        char32_t before = 0;
        while (!line.empty()) {
            char32_t letter = detail::take_character(line);
            if (letter == '\t') letter = ' ';
            if (letter < ' ' || letter == 0xFEFF) continue;
            for (std::string_view rest = line; !rest.empty(); line = rest) {
                const char32_t marked = face_.combined(letter, detail::take_character(rest));
                if (marked == 0) break;
                letter = marked;
            }
            if (before != 0) pen += spacing + (fixed ? 0 : face_.kerning(before, letter));
            const float natural = face_.advance(letter);
            const float advance = fixed ? detail::stroke_font_pitch : natural;
            const float squeeze = natural > advance ? advance / natural : 1;
            if (!visit(letter, Slot{pen + (advance - natural * squeeze) / 2, pen + advance, squeeze}, line))
                break;
            pen += advance;
            before = letter;
        }
        return pen;
    }

    float width(std::string_view line) const {
        return set(line, [](char32_t, const Slot&, std::string_view) { return true; });
    }

    void for_each_line(std::string_view text, const auto& visit) const {
        for (bool more = true; more;) {
            const std::size_t end = text.find('\n');
            std::string_view paragraph = text.substr(0, end);
            do visit(take_line(paragraph));
            while (!paragraph.empty());
            more = end != std::string_view::npos;
            if (more) text.remove_prefix(end + 1);
        }
    }

    /// The distance from the first baseline to the last.
    float depth(std::string_view text) const {
        float lines = 0;
        for_each_line(text, [&](std::string_view) { lines += 1; });
        return (lines - 1) * style_.line_height;
    }

    float weight() const { return std::min(std::max(0.4F, style_.weight), 2.0F); }

    struct Slot {
        float left, right;
        float squeeze;  ///< A horizontal scale, below 1 for a wide letter in monospaced text.
    };

private:
    /// Breaks after the last word that fits or, in a word wider than a line, after the last letter.
    std::string_view take_line(std::string_view& paragraph) const {
        std::size_t end = paragraph.size();
        if (style_.wrap) {
            std::size_t after_word = 0, after_letter = 0;
            set(paragraph, [&](char32_t letter, const Slot& slot, std::string_view rest) {
                if (letter == ' ') {
                    after_word = after_letter;
                } else if (after_letter > 0 && slot.right * style_.size > *style_.wrap) {
                    end = after_word > 0 ? after_word : after_letter;
                    return false;
                } else {
                    after_letter = paragraph.size() - rest.size();
                }
                return true;
            });
        }
        const std::string_view line = paragraph.substr(0, end);
        paragraph.remove_prefix(std::min(paragraph.find_first_not_of(' ', end), paragraph.size()));
        return line;
    }

    detail::Typeface& face_;
    const TextStyle& style_;
    bool strokes_;
};

/// How bitmaps map to pixels, for one size of one font.
struct GlyphScale {
    int texels_per_em = 1;
    Vektor2D pixels_per_texel{1, 1};
    float lift = 0;    ///< A shift upwards, in pixels.
    float margin = 0;  ///< Texels at a bitmap's edge that would draw nothing.
    detail::ShaderDetail detail{};
};

GlyphScale truetype_scale(float em) {
    const float texels = std::clamp(std::round(em), 1.0F, max_texels_per_em);
    return {static_cast<int>(texels), Vektor2D(em > max_texels_per_em ? em / texels : 1)};
}

/// Fits the strokes at the baseline and at the capitals' top to whole pixels, which keeps small text crisp.
GlyphScale stroke_scale(float em, float cap_height, float weight, float glow) {
    const float half_width = std::max(0.5F * detail::stroke_font_width * weight * em, 0.55F);
    const float plain_half_width = 0.5F * detail::stroke_font_width * em;
    const float between = cap_height * em - 2 * plain_half_width;
    const float fitted = em < 8 ? between : std::round(between + 2 * half_width) - 2 * half_width;
    const float texel = em / stroke_texels_per_em;
    const float range = std::max(detail::stroke_font_range * em, half_width + 0.5F);
    return {
        .texels_per_em = stroke_texels_per_em,
        .pixels_per_texel = {texel, texel * fitted / between},
        .lift = half_width + std::round(plain_half_width - half_width) - plain_half_width * fitted / between,
        .margin = glow > 0 ? 0 : std::max(range - half_width - 1, 0.0F) / texel,
        .detail = {range, half_width, 0.7F * std::min(std::max(0.0F, glow), 1.0F)}};
}

/// How far the first baseline lies below a text's position, in ems.
float first_baseline(Anchor anchor, float cap_height, float depth) {
    switch (anchor) {
        case Anchor::top: return cap_height;
        case Anchor::middle: return (cap_height - depth) / 2;
        case Anchor::bottom: return -depth;
        default: return 0;
    }
}

}  // namespace

void Canvas::text(std::string_view text, Vektor2D position, const TextStyle& style) const {
    const float em = style.size * place_.scale;
    if (!(em >= 1) || !std::isfinite(em)) return;
    detail::DrawList& list = graphics_->list();
    const TextLayout layout(graphics_->fonts, style);
    const float cap_height = layout.face().cap_height();
    const GlyphScale scale =
        layout.strokes() ? stroke_scale(em, cap_height, layout.weight(), style.glow) : truetype_scale(em);
    const detail::PackedColour colour = detail::packed_colour(style.colour);

    const auto add_glyph = [&](char32_t code, Vektor2D pen, float squeeze) {
        const detail::CachedGlyph& glyph = graphics_->fonts.glyph(layout.face(), code, scale.texels_per_em);
        if (!glyph.page) return;
        const Vektor2D used = glyph.texels.half_size() - scale.margin;
        const Vektor2D stretch = scale.pixels_per_texel * Vektor2D(squeeze, 1);
        const Vektor2D centre = glyph.texels.centre() * stretch, half_size = used * stretch;
        if (!layout.strokes()) pen.x = std::round(pen.x);
        list.add(
            place_, layout.strokes() ? detail::Shader::glyph : detail::Shader::sprite,
            {.centre = pen + centre + Vektor2D(style.slant * (centre.y - cap_height * em / 2), scale.lift),
             .across = {half_size.x, 0},
             .up = {style.slant * half_size.y, half_size.y},
             .uv = Rect::around(glyph.uv.centre(), glyph.uv.half_size() * used / glyph.texels.half_size()),
             .colour = colour,
             .detail = scale.detail},
            glyph.page);
    };

    Vektor2D start = place_.pixel(position);
    start.y -= em * first_baseline(style.anchor, cap_height, layout.depth(text));
    layout.for_each_line(text, [&](std::string_view line) {
        const float share = style.align == Align::left ? 0 : style.align == Align::centre ? 0.5F : 1;
        const Vektor2D origin =
            glm::round(start - Vektor2D(share > 0 ? share * em * layout.width(line) : 0, 0));
        start.y -= em * style.line_height;
        const Rect room = place_.clip.grown(2 * em);
        layout.set(line, [&](char32_t code, const TextLayout::Slot& slot, std::string_view /*rest*/) {
            const Vektor2D pen = origin + Vektor2D(em * slot.left, 0);
            if (room.contains(pen)) add_glyph(code, pen, slot.squeeze);
            return true;
        });
    });
}

Vektor2D Canvas::measure(std::string_view text, const TextStyle& style) const {
    const TextLayout layout(graphics_->fonts, style);
    float widest = 0;
    layout.for_each_line(text, [&](std::string_view line) { widest = std::max(widest, layout.width(line)); });
    return style.size * Vektor2D(widest, layout.face().cap_height() + layout.depth(text));
}

}  // namespace shmup
