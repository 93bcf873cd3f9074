#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>
#include <shmup/collision/pixel_mask.hpp>
#include <shmup/formats/file.hpp>

namespace shmup {

/// A colour of four bytes, which is not premultiplied by its alpha.
struct Pixel {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;
    bool operator==(const Pixel&) const = default;
};

/// Part of an image, in pixels from its top left.
struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    bool operator==(const PixelRect&) const = default;
};

struct Image {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels{};  ///< `width * height` of them, the top row first.

    /// The pixel must be inside the image.
    Pixel& at(int column, int row) { return pixels[static_cast<std::size_t>(row) * width + column]; }
    const Pixel& at(int column, int row) const {
        return pixels[static_cast<std::size_t>(row) * width + column];
    }

    bool operator==(const Image&) const = default;
};

/// Reads a PNG, BMP or JPEG, whatever its name: at most 16,384 pixels a side, and 8,192 squared in all.
Result<Image> load_image(const FilePath& path);
Result<Image> parse_image(std::string_view bytes);

/// Gives an image the alpha that a mask of the same size describes: black is opaque, and white is clear.
Result<Image> load_masked_image(const FilePath& image, const FilePath& mask);
Result<Image> masked(Image image, const Image& mask);

/// A collision mask of the pixels that are at least half opaque. Where `part` leaves the image, it is clear.
PixelMask pixel_mask_of(const Image& image);
PixelMask pixel_mask_of(const Image& image, const PixelRect& part);

/// Writes RGB when every pixel is opaque, and otherwise RGBA.
Result<void> save_png(const FilePath& path, const Image& image);

}  // namespace shmup
