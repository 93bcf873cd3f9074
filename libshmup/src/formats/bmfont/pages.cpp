#include "formats/bmfont/pages.hpp"

#include <algorithm>

namespace shmup::detail {

Image bmfont_page(Image page) {
    bool opaque = true, alike = true;
    for (const Pixel& pixel : page.pixels) {
        if (pixel.red != pixel.green || pixel.red != pixel.blue) return page;
        opaque = opaque && pixel.alpha == 255;
        alike = alike && pixel.alpha == pixel.red;
    }
    if (!opaque && !alike) return page;
    return bmfont_channel(std::move(page), 4, false);
}

Image bmfont_channel(Image page, int channel, bool outlined) {
    const auto member = channel == 1   ? &Pixel::blue
                        : channel == 2 ? &Pixel::green
                        : channel == 4 ? &Pixel::red
                                       : &Pixel::alpha;
    for (Pixel& pixel : page.pixels) {
        const int value = pixel.*member;
        const auto light = static_cast<std::uint8_t>(outlined ? std::max(2 * value - 255, 0) : 255);
        pixel = {light, light, light, static_cast<std::uint8_t>(outlined ? std::min(2 * value, 255) : value)};
    }
    return page;
}

}  // namespace shmup::detail
