#pragma once

#include <map>
#include <tuple>

#include <shmup/base/name.hpp>
#include <shmup/math/rect.hpp>

#include "app/render/texture.hpp"
#include "app/text/typeface.hpp"

namespace shmup::detail {

/// A letter's bitmap on the GPU.
struct CachedLetter {
    SharedTexture page;  ///< Null for a blank.
    Rect texels{};       ///< From the pen on the baseline.
    Rect uv{};
};

/// The typefaces, and the letters that have been drawn so far, packed in rows on pages.
class Fonts {
public:
    explicit Fonts(const GladGLContext& gl) : gl_(gl), built_in_(make_stroke_font()) {}

    void add(Name name, std::unique_ptr<Typeface> face);
    /// The built-in one, for a name that was never added.
    Typeface& face(Name name);
    bool is_built_in(const Typeface& face) const { return &face == built_in_.get(); }

    /// Valid until `add` or `trim`.
    const CachedLetter& letter(Typeface& face, char32_t code, int texels_per_em);
    /// Forgets every letter if there are too many, as when text keeps changing size.
    void trim();

private:
    CachedLetter store(const LetterBitmap& bitmap);
    void forget_letters();

    const GladGLContext& gl_;
    std::unique_ptr<Typeface> built_in_;
    std::map<std::uint64_t, std::unique_ptr<Typeface>> faces_;  ///< By name.
    std::map<std::tuple<const Typeface*, char32_t, int>, CachedLetter> letters_;
    SharedTexture page_;
    int pages_ = 0;
    int left_ = 0, top_ = 0, row_height_ = 0;  ///< Where the next letter goes.
};

}  // namespace shmup::detail
