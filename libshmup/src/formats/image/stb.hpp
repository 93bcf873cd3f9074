#pragma once

#include <string>
#include <string_view>

#include <shmup/formats/image.hpp>

namespace shmup::detail {

/// Refuses a size beyond the limits of `load_image`.
Result<void> check_image_size(std::int64_t width, std::int64_t height);

Result<Image> decode_with_stb(std::string_view bytes);
/// The bytes of a PNG file, or nothing when memory runs out.
std::string encode_png(const Image& image);

/// Checks a BMP, and rewrites it with the one kind of header that stb_image always reads correctly. stb
/// accepts a truncated file, and misreads or refuses several headers that paint programs write.
Result<std::string> normalised_bmp(std::string_view bytes);

}  // namespace shmup::detail
