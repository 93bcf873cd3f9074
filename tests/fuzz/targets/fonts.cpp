#include <cmath>

#include "formats/bmfont/bmfont.hpp"
#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/targets.hpp"

namespace shmup::fuzz {

bool try_bmfont(std::string_view bytes) {
    const auto font = detail::parse_bmfont(bytes, [](std::string_view name) -> Result<Image> {
        if (!name.ends_with(".png")) return failure({.cause = "no such file"});
        return Image{16, 16, std::vector<Pixel>(256)};
    });
    if (!font) {
        check_error(font.error(), bytes);
        return false;
    }
    require(font->size >= 1 && std::isfinite(font->size), "a font has a size");
    for (const auto& [code, glyph] : font->glyphs) {
        require(is_finite(glyph.corner) && std::isfinite(glyph.advance), "a glyph's metrics are finite");
        const PixelRect& rect = glyph.rect;
        require(rect == PixelRect() ||
                    (glyph.page < font->pages.size() && rect.x >= 0 && rect.y >= 0 && rect.width > 0 &&
                     rect.height > 0 && rect.x + rect.width <= 16 && rect.y + rect.height <= 16),
                "a glyph is empty or lies inside its page");
    }
    return true;
}

}  // namespace shmup::fuzz
