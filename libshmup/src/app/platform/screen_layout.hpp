#pragma once

#include <algorithm>

#include <shmup/math/rect.hpp>

namespace shmup::detail {

/// From 0 to 3.
inline int quarter_turns_in(int degrees) {
    return (degrees / 90 % 4 + 4) % 4;
}

inline Vektor2D turned_size(Vektor2D size, int quarter_turns) {
    return quarter_turns % 2 == 0 ? size : Vektor2D(size.y, size.x);
}

/// How the screen is shown in the window. All sizes are in whole pixels, and none is zero.
struct ScreenLayout {
    Vektor2D window{1, 1};
    Rect picture{{0, 0}, {1, 1}};  ///< The letterboxed region, from the window's bottom left.
    Vektor2D resolution{1, 1};     ///< The size at which the screen is drawn, before it is turned and scaled.
    int quarter_turns = 0;         ///< Anticlockwise.

    /// The picture's size before it is turned.
    Vektor2D upright_size() const { return turned_size(picture.size(), quarter_turns); }

    /// What a pixel of the window shows, as a fraction of the screen from its bottom left.
    Vektor2D share_at(Vektor2D pixel) const {
        Vektor2D share = (pixel - picture.min) / picture.size();
        for (int turn = 0; turn < quarter_turns; ++turn) share = {share.y, 1 - share.x};
        return share;
    }
};

/// Makes the screen as large as fits. Pixel art grows by a whole number, and shrinks only if it must.
inline ScreenLayout lay_out_screen(Vektor2D window, Vektor2D screen, int quarter_turns, bool pixel_art) {
    window = glm::max(window, 1.0F);
    if (pixel_art) screen = glm::round(screen);
    const Vektor2D turned = turned_size(screen, quarter_turns), room = window / turned;
    float scale = std::min(room.x, room.y);
    if (pixel_art && scale > 1) scale = std::floor(scale);
    const Vektor2D size = glm::max(glm::round(turned * scale), 1.0F);
    const Vektor2D corner = glm::floor(0.5F * (window - size));
    return {window,
            {corner, corner + size},
            pixel_art ? screen : turned_size(size, quarter_turns),
            quarter_turns};
}

}  // namespace shmup::detail
