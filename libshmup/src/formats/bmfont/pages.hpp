#pragma once

#include <shmup/formats/image.hpp>

// BMFont tools keep a glyph's opacity in several ways. These turn each into an ordinary picture.

namespace shmup::detail {

/// A grey page with no alpha, or with the same value in all four channels, becomes white with that value as
/// its alpha. Any other page is returned as it is.
Image bmfont_page(Image page);

/// One channel of a packed page, as white with alpha. `channel` is 1 for blue, 2 for green, 4 for red and 8
/// for alpha. With `outlined`, the lower half of the values is a black outline, and the upper half the glyph.
Image bmfont_channel(Image page, int channel, bool outlined);

}  // namespace shmup::detail
