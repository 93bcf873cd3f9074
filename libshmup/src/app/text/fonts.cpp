#include "app/text/fonts.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

constexpr int glyph_page_side = 1024;
constexpr int max_glyph_pages = 16;

}  // namespace

void Fonts::add(Name name, std::unique_ptr<Typeface> face) {
    faces_[name.bits()] = std::move(face);
    clear_glyphs();
}

Typeface& Fonts::face(Name name) {
    const auto found = faces_.find(name.bits());
    return found == faces_.end() ? *built_in_ : *found->second;
}

const CachedGlyph& Fonts::glyph(Typeface& face, char32_t code, int texels_per_em) {
    const auto [entry, fresh] = glyphs_.try_emplace({&face, code, texels_per_em});
    if (fresh) entry->second = store(face.render(code, texels_per_em));
    return entry->second;
}

CachedGlyph Fonts::store(const GlyphBitmap& bitmap) {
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

void Fonts::trim() {
    if (pages_ > max_glyph_pages) clear_glyphs();
}

void Fonts::clear_glyphs() {
    glyphs_.clear();
    page_.reset();
    pages_ = 0;
}

}  // namespace shmup::detail
