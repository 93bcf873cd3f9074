#pragma once

#include <string_view>

#include <shmup/app/canvas.hpp>

namespace shmup::detail {

/// The style for one line of text, centred on its height, and smaller if it would be wider than `width`.
inline TextStyle fitted(const Canvas& canvas, std::string_view text, TextStyle style, Align align,
                        float width) {
    style.align = align;
    style.anchor = Anchor::middle;
    style.wrap.reset();
    const float needed = canvas.measure(text, style).x;
    if (needed > width && width > 0) style.size *= width / needed;
    return style;
}

}  // namespace shmup::detail
