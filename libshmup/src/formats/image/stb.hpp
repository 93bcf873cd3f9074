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

struct BmpRuns {
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::size_t stride = 0;  ///< The bytes in each row of the result.
    bool nibbles = false;    ///< RLE4, and not RLE8.
};
/// Decodes run-length data to a byte for each pixel. Pixels that it skips have the palette's first colour.
Result<std::string> expanded_bmp_runs(std::string_view data, const BmpRuns& layout);

}  // namespace shmup::detail
