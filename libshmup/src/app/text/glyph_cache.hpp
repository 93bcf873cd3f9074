#pragma once

#include <map>
#include <tuple>

#include "app/text/typeface.hpp"

namespace shmup::detail {

/// The glyphs that have been drawn so far, packed in rows on textures (pages). A font may have tens of
/// thousands, so each is rendered when it is first seen.
class GlyphCache {
public:
    explicit GlyphCache(const GlFunctions& gl) : gl_(gl) {}

    /// The glyph, grown on every side by `outline` texels. The result is valid until `clear` or `trim`.
    const CachedGlyph& glyph(Typeface& face, char32_t code, int texels_per_em, float outline = 0);
    /// Call it between frames. It empties the cache if that has too many pages, as when text keeps changing
    /// size.
    void trim();
    void clear();

private:
    CachedGlyph store(const GlyphBitmap& bitmap);

    static constexpr int usual_page_limit = 16;

    const GlFunctions& gl_;
    std::map<std::tuple<const Typeface*, char32_t, int, int>, CachedGlyph> glyphs_;
    SharedTexture page_;
    int pages_ = 0;
    int page_limit_ = usual_page_limit;
    bool just_cleared_ = true;
    int left_ = 0, top_ = 0, row_height_ = 0;  ///< Where the next glyph goes on `page_`.
};

}  // namespace shmup::detail
