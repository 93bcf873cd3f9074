#include "app/text/glyph_cache.hpp"

#include <algorithm>
#include <cmath>

#include "app/text/glyph_outline.hpp"

namespace shmup::detail {
namespace {

constexpr int glyph_page_side = 1024;
constexpr float outline_steps_per_texel = 4;

}  // namespace

const CachedGlyph& GlyphCache::glyph(Typeface& face, char32_t code, int texels_per_em, float outline) {
    if (face.blocky() && outline > 0) outline = std::max(std::round(outline), 1.0F);
    const float steps = std::round(outline * outline_steps_per_texel);
    const auto [entry, fresh] = glyphs_.try_emplace({&face, code, texels_per_em, static_cast<int>(steps)});
    if (fresh) {
        const GlyphBitmap plain = face.render(code, texels_per_em);
        entry->second =
            steps > 0 ? store(dilated(plain, steps / outline_steps_per_texel, face.blocky())) : store(plain);
    }
    return entry->second;
}

CachedGlyph GlyphCache::store(const GlyphBitmap& bitmap) {
    if (bitmap.values.empty() || std::max(bitmap.width, bitmap.height) > glyph_page_side) return {};
    if (left_ + bitmap.width > glyph_page_side) {
        top_ += row_height_;
        left_ = row_height_ = 0;
    }
    if (!page_ || top_ + bitmap.height > glyph_page_side) {
        page_ = std::make_shared<const Texture>(gl_, glyph_page_side);
        pages_ += 1;
        left_ = top_ = row_height_ = 0;
    }
    page_->write(left_, top_, bitmap.width, bitmap.height, bitmap.values);
    const Rect uv{Vektor2D(left_, top_ + bitmap.height) / page_->size(),
                  Vektor2D(left_ + bitmap.width, top_) / page_->size()};
    left_ += bitmap.width + 1;
    row_height_ = std::max(row_height_, bitmap.height + 1);
    return {page_, {bitmap.corner, bitmap.corner + Vektor2D(bitmap.width, bitmap.height)}, uv};
}

void GlyphCache::trim() {
    // With a limit below what one frame needs, every frame would render all its glyphs again.
    if (just_cleared_) page_limit_ = std::max(usual_page_limit, 2 * pages_);
    just_cleared_ = just_cleared_ && pages_ == 0;
    if (pages_ > page_limit_) clear();
}

void GlyphCache::clear() {
    glyphs_.clear();
    page_.reset();
    pages_ = 0;
    just_cleared_ = true;
}

}  // namespace shmup::detail
