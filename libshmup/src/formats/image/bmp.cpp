#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "formats/image/stb.hpp"

// Prepares a BMP for stb_image: it reads any of the format's headers, checks that the pixels are all there,
// and writes them out again, uncompressed, under a version 4 header.

namespace shmup::detail {
namespace {

constexpr std::size_t bmp_file_header = 14;
constexpr std::uint32_t bmp_uncompressed = 0;
constexpr std::uint32_t bmp_runs_of_8_bits = 1;
constexpr std::uint32_t bmp_runs_of_4_bits = 2;
constexpr std::uint32_t bmp_bit_fields = 3;
constexpr std::uint32_t bmp_alpha_bit_fields = 6;

struct BmpHeader {
    std::size_t size = 0;
    std::size_t pixels_at = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;  ///< Negative when the top row comes first.
    std::uint32_t depth = 0;
    std::uint32_t compression = 0;
    std::array<std::uint32_t, 4> masks{};

    bool has_runs() const {
        return (compression == bmp_runs_of_8_bits && depth == 8) ||
               (compression == bmp_runs_of_4_bits && depth == 4);
    }
    std::size_t rows() const { return static_cast<std::size_t>(std::abs(height)); }
    std::size_t row_bytes() const { return (static_cast<std::size_t>(width) * depth + 7) / 8; }
    std::size_t stride() const { return (row_bytes() + 3) / 4 * 4; }
};

/// Reads a number. Bytes past the end of the file count as 0.
std::uint32_t little_endian(std::string_view bytes, std::size_t offset, std::size_t size = 4) {
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < size && offset + index < bytes.size(); ++index) {
        number |= std::uint32_t{static_cast<unsigned char>(bytes[offset + index])} << (8 * index);
    }
    return number;
}

void put_little_endian(std::string& bytes, std::size_t offset, std::uint32_t number) {
    for (std::size_t index = 0; index < 4; ++index)
        bytes[offset + index] = static_cast<char>(number >> (8 * index));
}

BmpHeader bmp_header_of(std::string_view bytes) {
    BmpHeader header{.size = little_endian(bytes, 14), .pixels_at = little_endian(bytes, 10)};
    if (header.size == 12) {
        header.width = little_endian(bytes, 18, 2);
        header.height = little_endian(bytes, 20, 2);
        header.depth = little_endian(bytes, 24, 2);
        return header;
    }
    header.width = static_cast<std::int32_t>(little_endian(bytes, 18));
    header.height = static_cast<std::int32_t>(little_endian(bytes, 22));
    header.depth = little_endian(bytes, 28, 2);
    header.compression = little_endian(bytes, 30);
    if (header.compression == bmp_bit_fields || header.compression == bmp_alpha_bit_fields) {
        const std::size_t count = header.size >= 56 || header.compression == bmp_alpha_bit_fields ? 4 : 3;
        for (std::size_t index = 0; index < count; ++index)
            header.masks[index] = little_endian(bytes, 54 + 4 * index);
        header.compression = bmp_bit_fields;
    }
    return header;
}

Result<void> check_bmp(const BmpHeader& header, std::size_t file_size) {
    const auto refuse = [](std::string cause) { return failure({.cause = std::move(cause)}); };
    if (file_size < 26 || (header.size <= 124 && file_size < bmp_file_header + header.size)) {
        return refuse("the BMP is truncated: it ends inside its header");
    }
    if ((header.size != 12 && header.size < 40) || header.size > 124 ||
        header.pixels_at < bmp_file_header + header.size) {
        return refuse("the BMP's header is damaged");
    }
    if (header.compression != bmp_uncompressed && header.compression != bmp_bit_fields &&
        !header.has_runs()) {
        return refuse(
            "the BMP is compressed in a way that cannot be read: save it as a PNG, or uncompressed");
    }
    constexpr std::array<std::uint32_t, 7> depths{1, 2, 4, 8, 16, 24, 32};
    if (std::find(depths.begin(), depths.end(), header.depth) == depths.end()) {
        return refuse("the BMP has " + std::to_string(header.depth) + " bits a pixel: save it with 1 to 32");
    }
    if (auto fits = check_image_size(header.width, std::abs(header.height)); !fits) return fits;
    if (header.has_runs()) {
        return file_size > header.pixels_at ? Result<void>()
                                            : refuse("the BMP is truncated: it has no pixels");
    }
    // Some programs leave out the last row's padding.
    const std::size_t needed = header.pixels_at + (header.rows() - 1) * header.stride() + header.row_bytes();
    if (file_size < needed) {
        return refuse("the BMP is truncated: it has " + std::to_string(file_size) + " of its " +
                      std::to_string(needed) + " bytes");
    }
    return {};
}

/// Converts 2 bits a pixel to 8, since stb reads only 1, 4 and 8.
std::string widened_to_bytes(std::string_view pixels, BmpHeader& header) {
    const std::size_t narrow_stride = header.stride();
    header.depth = 8;
    std::string wide(header.rows() * header.stride(), '\0');
    for (std::size_t row = 0; row < header.rows(); ++row) {
        for (std::size_t column = 0; column < header.row_bytes(); ++column) {
            const auto packed = static_cast<unsigned char>(pixels[row * narrow_stride + column / 4]);
            wide[row * header.stride() + column] = static_cast<char>(packed >> (6 - column % 4 * 2) & 3);
        }
    }
    return wide;
}

}  // namespace

Result<std::string> normalised_bmp(std::string_view bytes) {
    BmpHeader header = bmp_header_of(bytes);
    if (auto valid = check_bmp(header, bytes.size()); !valid) return failure(valid.error());

    constexpr std::size_t palette_at = bmp_file_header + 108;
    std::string plain(palette_at + (header.depth <= 8 ? 4 * 256 : 0), '\0');
    if (header.depth <= 8) {
        const std::size_t entry = header.size == 12 ? 3 : 4;
        const std::size_t first = bmp_file_header + header.size;
        const std::size_t count = std::min<std::size_t>((header.pixels_at - first) / entry, 256);
        if (count == 0) return failure({.cause = "the BMP's palette is missing"});
        for (std::size_t index = 0; index < count; ++index) {
            plain.replace(palette_at + 4 * index, 3, bytes.substr(first + entry * index, 3));
        }
    }
    const std::size_t pixels_at = plain.size();
    const std::string_view pixels = bytes.substr(header.pixels_at, header.rows() * header.stride());
    if (header.has_runs()) {
        const bool nibbles = std::exchange(header.depth, 8) == 4;
        const Result<std::string> expanded = expanded_bmp_runs(
            bytes.substr(header.pixels_at), {header.row_bytes(), header.rows(), header.stride(), nibbles});
        if (!expanded) return failure(expanded.error());
        plain += *expanded;
    } else if (header.depth == 2) {
        plain += widened_to_bytes(pixels, header);
    } else {
        plain += pixels;
    }

    plain.replace(0, 2, "BM");
    put_little_endian(plain, 10, static_cast<std::uint32_t>(pixels_at));
    put_little_endian(plain, 14, 108);
    put_little_endian(plain, 18, static_cast<std::uint32_t>(header.width));
    put_little_endian(plain, 22, static_cast<std::uint32_t>(header.height));
    put_little_endian(plain, 26, 1U | header.depth << 16U);  // One plane.
    put_little_endian(plain, 30,
                      header.depth == 16 || header.depth == 32 ? header.compression : bmp_uncompressed);
    for (std::size_t index = 0; index < 4 && header.depth != 24; ++index) {
        put_little_endian(plain, 54 + 4 * index, header.masks[index]);
    }
    return plain;
}

}  // namespace shmup::detail
