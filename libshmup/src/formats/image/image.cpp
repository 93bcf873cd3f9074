#include <algorithm>

#include <shmup/formats/image.hpp>

#include "formats/image/stb.hpp"

namespace shmup {
namespace {

constexpr std::size_t largest_image_file = 300 * mebibyte;  // Enough for the largest picture, uncompressed.

std::string size_as_text(std::int64_t width, std::int64_t height) {
    return std::to_string(width) + " by " + std::to_string(height);
}

bool has_all_pixels(const Image& image) {
    return image.width >= 0 && image.height >= 0 &&
           image.pixels.size() == static_cast<std::size_t>(image.width) * image.height;
}

/// Checks that every chunk fits in the file, since stb would allocate whatever length a chunk claims.
bool png_reaches_its_end(std::string_view bytes) {
    constexpr std::size_t frame = 12;  // A chunk's length, type and checksum.
    for (std::uint64_t at = 8; at + frame <= bytes.size();) {
        if (bytes.substr(static_cast<std::size_t>(at) + 4, 4) == "IEND") return true;
        std::uint64_t length = 0;
        for (const char byte : bytes.substr(static_cast<std::size_t>(at), 4))
            length = length << 8U | static_cast<unsigned char>(byte);
        at += frame + length;
    }
    return false;
}

/// Follows the markers from the start, since a thumbnail before the picture, and a video or a second picture
/// after it, have markers of their own. A segment is passed over by its length. A scan's data has no length,
/// but each 0xFF in it is followed by 0 or by a restart marker.
bool jpeg_reaches_its_end(std::string_view bytes) {
    const auto byte_at = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    for (std::size_t at = 2; (at = bytes.find('\xFF', at)) < bytes.size() - 1;) {
        const unsigned char marker = byte_at(++at);
        if (marker == 0xD9) return true;
        const bool has_length = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD8);
        if (has_length && at + 2 < bytes.size()) at += 1 + 256 * byte_at(at + 1) + byte_at(at + 2);
    }
    return false;
}

}  // namespace

Result<void> detail::check_image_size(std::int64_t width, std::int64_t height) {
    const std::string size = "the image is " + size_as_text(width, height) + " pixels";
    if (width <= 0 || height <= 0) return failure({.cause = size + ", and so empty"});
    if (width > 16384 || height > 16384 || width * height > 8192 * 8192) {
        return failure({.cause = size + ": the limit is 16384 a side, and 8192 by 8192 in all"});
    }
    return {};
}

Result<Image> parse_image(std::string_view bytes) {
    if (bytes.empty()) return failure({.cause = "the file is empty"});
    if (bytes.size() > largest_image_file)
        return failure({.cause = "the image is over the limit of 300 MiB"});
    if (bytes.starts_with("BM")) return detail::normalised_bmp(bytes).and_then(detail::decode_with_stb);
    if (bytes.starts_with("\x89PNG")) {
        if (!png_reaches_its_end(bytes)) return failure({.cause = "the PNG is truncated"});
    } else if (bytes.starts_with("\xFF\xD8")) {
        if (!jpeg_reaches_its_end(bytes)) return failure({.cause = "the JPEG is truncated"});
    } else {
        return failure({.cause = "the file is not a PNG, BMP or JPEG image"});
    }
    return detail::decode_with_stb(bytes);
}

Result<Image> load_image(const FilePath& path) {
    return in_file(path, read_file(path, largest_image_file).and_then(parse_image));
}

Result<Image> masked(Image image, const Image& mask) {
    if (mask.width != image.width || mask.height != image.height ||
        mask.pixels.size() != image.pixels.size()) {
        return failure({.cause = "the mask is " + size_as_text(mask.width, mask.height) +
                                 " pixels, but its image is " + size_as_text(image.width, image.height)});
    }
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        const Pixel shade = mask.pixels[index];
        const int darkness = 255 - (shade.red + shade.green + shade.blue) / 3;
        std::uint8_t& alpha = image.pixels[index].alpha;
        alpha = static_cast<std::uint8_t>(alpha * darkness * shade.alpha / (255 * 255));
    }
    return image;
}

Result<Image> load_masked_image(const FilePath& image, const FilePath& mask) {
    Result<Image> colours = load_image(image);
    if (!colours) return colours;
    Result<Image> shades = load_image(mask);
    if (!shades) return shades;
    return in_file(mask, masked(std::move(*colours), *shades));
}

PixelMask pixel_mask_of(const Image& image) {
    return pixel_mask_of(image, {0, 0, image.width, image.height});
}

PixelMask pixel_mask_of(const Image& image, const PixelRect& part) {
    PixelMask mask(std::max(part.width, 0), std::max(part.height, 0));
    for (int row = std::max(part.y, 0); row < image.height && row - part.y < part.height; ++row) {
        for (int column = std::max(part.x, 0); column < image.width && column - part.x < part.width;
             ++column) {
            if (image.at(column, row).alpha >= 128) mask.set_opaque(column - part.x, row - part.y);
        }
    }
    return mask;
}

Result<void> save_png(const FilePath& path, const Image& image) {
    if (auto fits = in_file(path, detail::check_image_size(image.width, image.height)); !fits) return fits;
    if (!has_all_pixels(image))
        return failure({.cause = "the image's pixels do not match its size", .file = path.text()});
    const std::string png = detail::encode_png(image);
    if (png.empty()) return failure({.cause = "there is no memory to encode the PNG", .file = path.text()});
    return write_file(path, png);
}

}  // namespace shmup
