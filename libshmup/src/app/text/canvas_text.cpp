#include <algorithm>
#include <cmath>

#include <shmup/app/canvas.hpp>

#include "app/render/graphics.hpp"

// A text is drawn in up to three passes: its shadow, its outline and its letters. So no letter's outline
// covers its neighbour. The built-in font's outline is its distance field drawn with wider strokes, and any
// other font's is a bitmap of its own.

namespace shmup {
namespace {

constexpr int stroke_texels_per_em = 64;
constexpr float max_texels_per_em = 256;
constexpr float max_outline_ems = 0.25F;

/// How bitmaps map to pixels, for one size of one font.
struct GlyphScale {
    int texels_per_em = 1;
    Vektor2D pixels_per_texel{1, 1};
    float lift = 0;    ///< A shift upwards, in pixels.
    float margin = 0;  ///< Texels at a bitmap's edge that would draw nothing.
    detail::ShaderDetail detail{};
};

GlyphScale coverage_scale(float em) {
    const float texels = std::clamp(std::round(em), 1.0F, max_texels_per_em);
    return {static_cast<int>(texels), Vektor2D(em > max_texels_per_em ? em / texels : 1)};
}

/// Fits the strokes at the baseline and at the capitals' top to whole pixels, which keeps small text crisp.
GlyphScale stroke_scale(float em, float cap_height, float weight, float glow, float outline) {
    const float half_width = std::max(0.5F * detail::stroke_font_width * weight * em, 0.55F);
    const float plain_half_width = 0.5F * detail::stroke_font_width * em;
    const float between = cap_height * em - 2 * plain_half_width;
    const float fitted = em < 8 ? between : std::round(between + 2 * half_width) - 2 * half_width;
    const float texel = em / stroke_texels_per_em;
    const float range = std::max(detail::stroke_font_range * em, half_width + 0.5F);
    const float drawn = outline > 0 ? std::min(half_width + outline, range - 0.5F) : half_width;
    return {
        .texels_per_em = stroke_texels_per_em,
        .pixels_per_texel = {texel, texel * fitted / between},
        .lift = half_width + std::round(plain_half_width - half_width) - plain_half_width * fitted / between,
        .margin = glow > 0 ? 0 : std::max(range - drawn - 1, 0.0F) / texel,
        .detail = {range, drawn, 0.7F * std::min(std::max(0.0F, glow), 1.0F)}};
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

/// One pass over a text. Lengths are in pixels.
struct TextPass {
    Colour colour{};
    bool silhouette = false;  ///< Whether it is in one flat colour, with no halo.
    float outline = 0;
    Vektor2D offset{0, 0};
};

class TextPainter {
public:
    TextPainter(detail::Graphics& graphics, const detail::Placement& place, const detail::TextLayout& layout,
                const TextStyle& style, const TextPass& pass)
        : list_(graphics.list()),
          fonts_(graphics.fonts),
          place_(place),
          layout_(layout),
          style_(style),
          pass_(pass),
          em_(style.size * place.scale),
          colour_(detail::packed_colour(pass.colour)),
          coverage_(coverage_scale(em_)),
          strokes_(stroke_scale(em_, fonts_.built_in().cap_height(), detail::stroke_weight(style),
                                pass.silhouette ? 0 : style.glow, pass.outline)) {}

    void draw(Vektor2D start) const {
        start.y -= em_ * first_baseline(style_.anchor, layout_.cap_height(), layout_.depth());
        const float share = style_.align == Align::left ? 0 : style_.align == Align::centre ? 0.5F : 1;
        const Rect room = place_.clip.grown(2 * em_);
        for (const detail::TextLayout::Line& line : layout_.lines()) {
            const Vektor2D origin = glm::round(start - Vektor2D(share * em_ * line.width, 0)) + pass_.offset;
            start.y -= em_ * style_.line_height;
            for (const detail::TextLayout::Glyph& glyph : layout_.glyphs(line)) {
                if (style_.revealed && glyph.number > *style_.revealed) return;
                const Vektor2D pen = origin + Vektor2D(em_ * glyph.left, 0);
                if (room.contains(pen)) draw_glyph(glyph, pen);
            }
        }
    }

private:
    void draw_glyph(const detail::TextLayout::Glyph& glyph, Vektor2D pen) const {
        detail::Typeface& face = *glyph.face;
        if (&face == &fonts_.built_in()) {
            add(fonts_.glyphs().glyph(face, glyph.code, strokes_.texels_per_em), strokes_,
                detail::Shader::glyph, pen, glyph.squeeze);
            return;
        }
        pen.x = std::round(pen.x);
        const int texels = coverage_.texels_per_em;
        const auto picture = pass_.silhouette ? std::nullopt : face.picture(glyph.code, texels);
        const float outline = pass_.outline / coverage_.pixels_per_texel.x;
        add(picture ? *picture : fonts_.glyphs().glyph(face, glyph.code, texels, outline), coverage_,
            detail::Shader::sprite, pen, 1);
    }

    void add(const detail::CachedGlyph& glyph, const GlyphScale& scale, detail::Shader shader, Vektor2D pen,
             float squeeze) const {
        if (!glyph.page) return;
        const Vektor2D used = glyph.texels.half_size() - scale.margin;
        const Vektor2D stretch = scale.pixels_per_texel * Vektor2D(squeeze, 1);
        const Vektor2D centre = glyph.texels.centre() * stretch, half_size = used * stretch;
        const float lean = style_.slant * (centre.y - layout_.cap_height() * em_ / 2);
        list_.add(
            place_, shader,
            {.centre = pen + centre + Vektor2D(lean, scale.lift),
             .across = {half_size.x, 0},
             .up = {style_.slant * half_size.y, half_size.y},
             .uv = Rect::around(glyph.uv.centre(), glyph.uv.half_size() * used / glyph.texels.half_size()),
             .colour = colour_,
             .detail = scale.detail},
            glyph.page);
    }

    detail::DrawList& list_;
    detail::Fonts& fonts_;
    const detail::Placement& place_;
    const detail::TextLayout& layout_;
    const TextStyle& style_;
    TextPass pass_;
    float em_;  ///< In pixels.
    detail::PackedColour colour_;
    GlyphScale coverage_, strokes_;
};

}  // namespace

void Canvas::text(std::string_view text, Vektor2D position, const TextStyle& style) const {
    const float em = style.size * place_.scale;
    if (!(em >= 1) || !std::isfinite(em)) return;
    const detail::TextLayout& layout = graphics_->fonts.lay_out(text, style);
    const auto draw_pass = [&](const TextPass& pass) {
        TextPainter(*graphics_, place_, layout, style, pass).draw(place_.pixel(position));
    };
    const float outline =
        style.outline > 0 ? std::min(style.outline * place_.scale, max_outline_ems * em) : 0;
    if (style.shadow != Vektor2D(0, 0))
        draw_pass({style.shadow_colour.faded(style.colour.alpha), true, outline,
                   glm::round(style.shadow * place_.scale)});
    if (outline > 0) draw_pass({style.outline_colour.faded(style.colour.alpha), true, outline});
    draw_pass({style.colour});
}

Vektor2D Canvas::measure(std::string_view text, const TextStyle& style) const {
    const detail::TextLayout& layout = graphics_->fonts.lay_out(text, style);
    float widest = 0;
    for (const detail::TextLayout::Line& line : layout.lines()) widest = std::max(widest, line.width);
    return style.size * Vektor2D(widest, layout.cap_height() + layout.depth());
}

}  // namespace shmup
