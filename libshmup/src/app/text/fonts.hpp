#pragma once

#include <map>
#include <tuple>

#include <shmup/base/name.hpp>
#include <shmup/math/rect.hpp>

#include "app/render/texture.hpp"
#include "app/text/typeface.hpp"

namespace shmup::detail {

/// A glyph's bitmap on the GPU.
struct CachedGlyph {
    SharedTexture page;  ///< Null for a glyph with no picture, such as a space.
    Rect texels{};       ///< Its bounds, relative to the pen on the baseline.
    Rect uv{};
};

/// The typefaces, and a cache of the glyphs that have been drawn so far, packed in rows on textures (pages).
class Fonts {
public:
    explicit Fonts(const GladGLContext& gl) : gl_(gl), built_in_(make_stroke_font()) {}

    void add(Name name, std::unique_ptr<Typeface> face);
    /// The typeface of that name, or the built-in one if it was never added.
    Typeface& face(Name name);
    bool is_built_in(const Typeface& face) const { return &face == built_in_.get(); }

    /// Renders the glyph if it is not yet cached. The result is valid until `add` or `trim`.
    const CachedGlyph& glyph(Typeface& face, char32_t code, int texels_per_em);
    /// Empties the cache if it has too many pages, as when text keeps changing size.
    void trim();

private:
    CachedGlyph store(const GlyphBitmap& bitmap);
    void clear_glyphs();

    const GladGLContext& gl_;
    std::unique_ptr<Typeface> built_in_;
    std::map<std::uint64_t, std::unique_ptr<Typeface>> faces_;  ///< By name.
    std::map<std::tuple<const Typeface*, char32_t, int>, CachedGlyph> glyphs_;
    SharedTexture page_;
    int pages_ = 0;
    int left_ = 0, top_ = 0, row_height_ = 0;  ///< Where the next glyph goes on `page_`.
};

}  // namespace shmup::detail
