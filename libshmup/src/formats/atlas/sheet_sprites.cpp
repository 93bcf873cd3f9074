#include <algorithm>
#include <array>

#include "base/internal.hpp"
#include "formats/atlas/json_sheet.hpp"

namespace shmup::detail {

void SheetSprites::count_frames(const JsonValue& source, std::size_t frames) {
    frames_ += frames;
    if (frames_ > 500'000)
        source.refuse("the sheet's sprites and clips are over the limit of 500,000 frames");
}

void SheetSprites::add(const JsonValue& source, AtlasSprite sprite) {
    if (sprite.name.empty()) source.refuse("the sprite has no name");
    if (sprite.name.size() > 512) source.refuse("a sprite's name is longer than the limit of 512 bytes");
    if (sprites_.size() == 65536) source.refuse("the sheet has more than the limit of 65,536 sprites");
    if (!names_.insert(sprite.name).second) source.refuse("two sprites are named " + in_quotes(sprite.name));
    // A renderer that knows only strips can still show the first frame.
    const AtlasSprite::Frame& first = sprite.packed_frames.front();
    sprite.rect = first.rect;
    sprite.ticks_per_frame = first.ticks;
    sprite.origin = first.origin;
    sprite.frames = static_cast<int>(sprite.packed_frames.size());
    sprites_.push_back(std::move(sprite));
}

SheetFrameName sheet_frame_name(std::string_view name) {
    constexpr std::array<std::string_view, 13> extensions{".ase", ".aseprite", ".bmp", ".gif", ".jpeg",
                                                          ".jpg", ".png",      ".psd", ".svg", ".tga",
                                                          ".tif", ".tiff",     ".webp"};
    if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos && dot > 0) {
        if (std::find(extensions.begin(), extensions.end(), lower_case(name.substr(dot))) != extensions.end())
            name = name.substr(0, dot);
    }
    const std::string_view digits = name.substr(name.find_last_not_of("0123456789") + 1);
    if (digits.empty() || digits.size() > 9) return {name, name};
    const std::string_view before = name.substr(0, name.size() - digits.size());
    return {name, before.substr(0, before.find_last_not_of(" _-./") + 1),
            static_cast<int>(*integer_from(digits))};
}

PixelRect read_sheet_rect(const JsonValue& value) {
    return {value["x"].integer({}, -65536, 65536), value["y"].integer({}, -65536, 65536),
            value["w"].integer({}, 0, 65536), value["h"].integer({}, 0, 65536)};
}

AtlasSprite::Borders borders_around(const JsonValue& centre, int width, int height) {
    const PixelRect rect = read_sheet_rect(centre);
    const AtlasSprite::Borders borders{rect.x, rect.y, width - rect.x - rect.width,
                                       height - rect.y - rect.height};
    if (std::min({borders.left, borders.top, borders.right, borders.bottom}) < 0)
        centre.refuse("the nine-slice centre leaves its frame");
    return borders;
}

Vektor2D origin_at(double x, double y, const AtlasSprite::Frame& frame) {
    return {static_cast<float>(x / frame.width), static_cast<float>(1 - y / frame.height)};
}

SpriteClip clip_of_frames(std::string_view name, const std::vector<AtlasSprite::Frame>& frames,
                          std::size_t first, std::size_t count) {
    SpriteClip clip{.name = Name(name)};
    for (std::size_t index = first; index < first + count; ++index)
        clip.frames.push_back({static_cast<int>(index), frames[index].ticks});
    return clip;
}

}  // namespace shmup::detail
