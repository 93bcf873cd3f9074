#include <algorithm>
#include <cmath>

#include "app/text/typeface.hpp"
#include "formats/internal.hpp"

namespace shmup::detail {
namespace {

class BitmapFace final : public Typeface {
public:
    BitmapFace(BmFont font, std::vector<SharedTexture> pages)
        : font_(std::move(font)), pages_(std::move(pages)) {
        for (const char32_t letter : {U'H', U'0', U'A'}) {
            const float top = font_.glyphs.contains(letter) ? ink_top(glyph_of(letter)) : 0;
            if (top <= 0) continue;
            cap_height_ = top / font_.size;
            break;
        }
    }

    float cap_height() const override { return cap_height_; }
    bool has(char32_t letter) override { return font_.glyphs.contains(letter); }
    bool draws_missing() const override { return font_.glyphs.contains(BmFont::missing); }
    bool blocky() const override { return !font_.smooth; }
    float advance(char32_t letter) override { return glyph_of(letter).advance / font_.size; }

    float kerning(char32_t left, char32_t right) override {
        const auto found = font_.kerning.find({left, right});
        return found == font_.kerning.end() ? 0 : found->second / font_.size;
    }

    std::optional<CachedGlyph> picture(char32_t letter, int texels_per_em) const override {
        const BmGlyph& glyph = glyph_of(letter);
        if (glyph.rect.width == 0) return CachedGlyph{};
        const SharedTexture& page = pages_[glyph.page];
        const Vektor2D bottom_left(glyph.rect.x, glyph.rect.y + glyph.rect.height);
        const Vektor2D top_right(glyph.rect.x + glyph.rect.width, glyph.rect.y);
        return CachedGlyph{
            page, bounds_of(glyph, texels_per_em), {bottom_left / page->size(), top_right / page->size()}};
    }

    /// Samples the glyph's alpha as the GPU samples its picture.
    GlyphBitmap render(char32_t letter, int texels_per_em) override {
        const BmGlyph& glyph = glyph_of(letter);
        const Rect bounds = bounds_of(glyph, texels_per_em);
        const Vektor2D corner = glm::floor(bounds.min) - 1.0F, size = glm::ceil(bounds.max) + 1.0F - corner;
        if (glyph.rect.width == 0 || std::max(size.x, size.y) > 1024) return {};
        GlyphBitmap bitmap{static_cast<int>(size.x), static_cast<int>(size.y), {}, corner};
        const Vektor2D density = Vektor2D(glyph.rect.width, glyph.rect.height) / bounds.size();
        // An enlarged edge is blurred over several texels, and would make the outline that much wider.
        const float contrast = std::max(1 / density.x, 1.0F);
        for (int row = bitmap.height - 1; row >= 0; --row) {
            for (int column = 0; column < bitmap.width; ++column) {
                const Vektor2D point = corner + Vektor2D(column, row) + 0.5F;
                const Vektor2D from_top_left(point.x - bounds.min.x, bounds.max.y - point.y);
                const float alpha = bounds.contains(point) ? sample(glyph, from_top_left * density) : 0;
                const float sharpened = std::clamp(64 + (alpha - 64) * contrast, 0.0F, 255.0F);
                bitmap.values.push_back(static_cast<std::uint8_t>(std::lround(sharpened)));
            }
        }
        return bitmap;
    }

private:
    const BmGlyph& glyph_of(char32_t letter) const {
        static const BmGlyph blank;
        auto found = font_.glyphs.find(letter);
        if (found == font_.glyphs.end()) found = font_.glyphs.find(BmFont::missing);
        return found == font_.glyphs.end() ? blank : found->second;
    }

    /// In texels from the pen. Pixel art covers whole texels, and at least one.
    Rect bounds_of(const BmGlyph& glyph, int texels_per_em) const {
        const float scale = static_cast<float>(texels_per_em) / font_.size;
        const Rect exact{scale * glyph.corner,
                         scale * (glyph.corner + Vektor2D(glyph.rect.width, glyph.rect.height))};
        if (font_.smooth) return exact;
        return {glm::round(exact.min), glm::max(glm::round(exact.max), glm::round(exact.min) + 1.0F)};
    }

    /// Counts from the glyph's top left. A place beyond its edge gives the nearest pixel.
    float alpha_at(const BmGlyph& glyph, int column, int row) const {
        const PixelRect& rect = glyph.rect;
        return font_.pages[glyph.page]
            .at(rect.x + std::clamp(column, 0, rect.width - 1), rect.y + std::clamp(row, 0, rect.height - 1))
            .alpha;
    }

    float sample(const BmGlyph& glyph, Vektor2D place) const {
        if (!font_.smooth) return alpha_at(glyph, static_cast<int>(place.x), static_cast<int>(place.y));
        const Vektor2D first = glm::floor(place - 0.5F), share = place - 0.5F - first;
        const int x = static_cast<int>(first.x), y = static_cast<int>(first.y);
        return glm::mix(glm::mix(alpha_at(glyph, x, y), alpha_at(glyph, x + 1, y), share.x),
                        glm::mix(alpha_at(glyph, x, y + 1), alpha_at(glyph, x + 1, y + 1), share.x), share.y);
    }

    /// The height of the highest pixel that is half opaque, since a glyph's rectangle may be padded.
    float ink_top(const BmGlyph& glyph) const {
        for (int row = 0; row < glyph.rect.height; ++row)
            for (int column = 0; column < glyph.rect.width; ++column)
                if (alpha_at(glyph, column, row) >= 128)
                    return glyph.corner.y + static_cast<float>(glyph.rect.height - row);
        return 0;
    }

    BmFont font_;
    std::vector<SharedTexture> pages_;
    float cap_height_ = 0.7F;
};

}  // namespace

std::unique_ptr<Typeface> make_bitmap_font(BmFont font, std::vector<SharedTexture> pages) {
    return std::make_unique<BitmapFace>(std::move(font), std::move(pages));
}

}  // namespace shmup::detail
