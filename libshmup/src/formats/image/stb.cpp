#include "formats/image/stb.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace {

// stb inflates a PNG's data without regard to the size in its header; these limit how far its buffer may
// grow.
thread_local std::size_t largest_stb_block = 0;
thread_local bool stb_block_refused = false;

void* grow_stb_block(void* block, std::size_t size) {
    stb_block_refused = size > largest_stb_block;
    return stb_block_refused ? nullptr : std::realloc(block, size);
}

}  // namespace

// Static, so that a program may have a copy of stb of its own.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MALLOC std::malloc
#define STBI_REALLOC grow_stb_block
#define STBI_FREE std::free
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>
#include <stb_image_write.h>

namespace shmup::detail {

static_assert(sizeof(Pixel) == 4);

Result<Image> decode_with_stb(std::string_view bytes) {
    const auto damaged = [] {
        const char* reason = stb_block_refused ? "it unpacks to more than its size" : stbi_failure_reason();
        return failure({.cause = std::string("the image is damaged or truncated (") +
                                 (reason != nullptr ? reason : "unreadable") + ")"});
    };
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    Image image;
    int channels = 0;
    stb_block_refused = false;
    if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) == 0) return damaged();
    image.height = std::abs(image.height);  // A top-down BMP has a negative height.
    if (auto fits = check_image_size(image.width, image.height); !fits) return failure(fits.error());

    const std::size_t count = static_cast<std::size_t>(image.width) * image.height;
    largest_stb_block =
        2 * (8 * count + bytes.size()) + mebibyte;  // A pixel is at most 8 bytes, and stb's buffers double.
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4), stbi_image_free);
    if (!decoded) return damaged();
    image.pixels.resize(count);
    std::memcpy(static_cast<void*>(image.pixels.data()), decoded.get(), 4 * count);
    return image;
}

std::string encode_png(const Image& image) {
    const bool opaque =
        std::all_of(image.pixels.begin(), image.pixels.end(), [](Pixel pixel) { return pixel.alpha == 255; });
    const int channels = opaque ? 3 : 4;
    std::vector<unsigned char> packed(image.pixels.size() * channels);
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        std::memcpy(&packed[index * channels], &image.pixels[index], channels);
    }
    std::string png;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, image.width, image.height, channels, packed.data(), 0);
    return png;
}

}  // namespace shmup::detail
