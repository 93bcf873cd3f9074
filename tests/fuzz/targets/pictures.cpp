#include "fuzz/targets/pictures.hpp"

#include <algorithm>
#include <cmath>

#include <shmup/formats/atlas.hpp>

#include "fuzz/targets/invariants.hpp"

namespace shmup::fuzz {
namespace {

/// A run-length BMP of 64 by 64 pixels, which ends at once and so is all of one colour.
std::string blank_bmp() {
    std::string bytes(60, '\0');
    bytes.replace(0, 2, "BM");
    bytes[10] = 58;              // Where the pixels start.
    bytes[14] = 40;              // The header's size.
    bytes[18] = bytes[22] = 64;  // The width and height.
    bytes[28] = 8;               // Bits a pixel.
    bytes[30] = bytes[59] = 1;   // Run-length encoding, and its end.
    return bytes;
}

void check_sheet_sprite(const AtlasSprite& sprite, const Image& image) {
    require(sprite.frames > 0, "a sprite has frames");
    for (int number = 0; number < sprite.frames; ++number) {
        const AtlasSprite::Frame frame = sprite.frame(number);
        const PixelRect& rect = frame.rect;
        require(rect.x >= 0 && rect.y >= 0 && rect.width >= 0 && rect.height >= 0 &&
                    rect.x + rect.width <= image.width && rect.y + rect.height <= image.height,
                "a frame lies inside the picture");
        require(frame.width > 0 && frame.height > 0 && frame.trimmed_left >= 0 && frame.trimmed_top >= 0 &&
                    frame.trimmed_left + (frame.rotated ? rect.height : rect.width) <= frame.width &&
                    frame.trimmed_top + (frame.rotated ? rect.width : rect.height) <= frame.height,
                "a frame's pixels lie inside its untrimmed size");
        require(std::isfinite(frame.origin.x) && std::isfinite(frame.origin.y), "a pivot is finite");
        require(number > 8 || sprite.frame_at(sprite.age_at(number)) == number, "a frame shows at its age");
    }
    for (const SpriteClip& clip : sprite.clips.all()) {
        require(!clip.frames.empty(), "a clip has frames");
        for (const SpriteClip::Frame& shown : clip.frames)
            require(shown.frame >= 0 && shown.frame < sprite.frames && shown.ticks > 0,
                    "a clip shows its sprite");
    }
}

bool same_sheet_sprite(const AtlasSprite& one, const AtlasSprite& other) {
    return one.name == other.name && one.packed_frames == other.packed_frames && one.clips == other.clips;
}

}  // namespace

bool try_sheet(std::string_view text) {
    const FilePath file =
        FilePath(VirtualFileSystem{.read = [](const std::string&, std::size_t) { return blank_bmp(); }}) /
        "sheet";
    const Result<Atlas> atlas = parse_atlas(text, file);
    if (!atlas) {
        check_error(atlas.error(), text);
        return false;
    }
    for (const AtlasSprite& sprite : atlas->sprites) check_sheet_sprite(sprite, atlas->image);
    if (const auto saved = as_saved_on_windows(text)) {
        const Result<Atlas> again = parse_atlas(*saved, file);
        require(again && std::ranges::equal(atlas->sprites, again->sprites, same_sheet_sprite),
                "a byte-order mark and CRLF change nothing");
    }
    return true;
}

bool try_bmp(std::string_view bytes) {
    // Sides stay under 256: a few bytes of runs can make a picture that takes seconds to fill.
    const auto is_small = [&](std::size_t at) {
        return bytes.size() < at + 4 || bytes[at + 1] == bytes[at + 3];
    };
    if (!bytes.starts_with("BM") || !is_small(18) || !is_small(22)) return false;
    const Result<Image> image = parse_image(bytes);
    if (!image) {
        require(!image.error().cause.empty(), "an error has a cause");
        return false;
    }
    require(image->pixels.size() == static_cast<std::size_t>(image->width) * image->height,
            "a picture has all its pixels");
    return true;
}

}  // namespace shmup::fuzz
