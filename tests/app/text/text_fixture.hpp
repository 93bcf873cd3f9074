#pragma once

#include "app/shared_window.hpp"

namespace shmup::test {

/// From Debian's fonts-noto-cjk: a collection of ten fonts with CFF outlines, of 65,535 glyphs each.
inline constexpr const char* noto_cjk = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

class Text : public Drawing {
protected:
    /// The built-in font is shared with other tests, so its fallbacks are undone.
    void TearDown() override { EXPECT_TRUE(succeeded(app.set_font_fallbacks({}, {}))); }

    Screenshot picture_of(std::string_view text, const TextStyle& style = {}, Vektor2D position = {0, 0}) {
        canvas.text(text, position, style);
        return finish_frame();
    }
};

}  // namespace shmup::test
