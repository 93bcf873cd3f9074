#include "formats/atlas/aseprite_slices.hpp"

#include <algorithm>
#include <map>

#include "base/internal.hpp"
#include "formats/image/stb.hpp"

// A slice is a named rectangle of the canvas. Each of its keys holds from that key's frame until the next
// key. A key's `center` and `pivot` are in pixels from the top left of its `bounds`.

namespace shmup::detail {
namespace {

struct SliceKey {
    PixelRect bounds{};  ///< Empty while the slice is hidden.
    std::optional<Vektor2D> pivot{};
    std::optional<AtlasSprite::Borders> borders{};
};

/// The key of each of the drawing's frames.
std::vector<SliceKey> slice_keys_by_frame(const JsonValue& slice, std::size_t frames, SheetSprites& sprites) {
    sprites.count_frames(slice, frames + slice["keys"].items().size());
    std::map<std::size_t, SliceKey> keys{{0, {}}};
    for (const JsonValue& key : slice["keys"].items()) {
        SliceKey read{.bounds = read_sheet_rect(key["bounds"].required())};
        const PixelRect& bounds = read.bounds;
        if (bounds.width == 0 || bounds.height == 0) {
            read = {};
        } else {
            if (const auto fits = check_image_size(bounds.width, bounds.height); !fits)
                key.refuse(fits.error().cause);
            if (const JsonValue pivot = key["pivot"])
                read.pivot = Vektor2D(pivot["x"].real(), pivot["y"].real());
            if (const JsonValue centre = key["center"])
                read.borders = borders_around(centre, bounds.width, bounds.height);
        }
        keys[static_cast<std::size_t>(key["frame"].integer(0, 0))] = read;
    }
    std::vector<SliceKey> by_frame;
    for (std::size_t frame = 0; frame < frames; ++frame)
        by_frame.push_back(std::prev(keys.upper_bound(frame))->second);
    return by_frame;
}

/// The part of a frame that a key bounds.
AtlasSprite::Frame sliced_frame(const AtlasSprite::Frame& whole, const SliceKey& key) {
    const PixelRect& bounds = key.bounds;
    AtlasSprite::Frame part{
        .width = std::max(bounds.width, 1), .height = std::max(bounds.height, 1), .ticks = whole.ticks};
    if (key.pivot) part.origin = origin_at(key.pivot->x, key.pivot->y, part);

    // The overlap of the bounds and the pixels that trimming kept, from the top left of those, upright.
    const PixelRect& rect = whole.rect;
    const int x = bounds.x - whole.trimmed_left;
    const int y = bounds.y - whole.trimmed_top;
    const int left = std::max(x, 0);
    const int top = std::max(y, 0);
    const int width = std::min(x + bounds.width, whole.rotated ? rect.height : rect.width) - left;
    const int height = std::min(y + bounds.height, whole.rotated ? rect.width : rect.height) - top;
    if (width <= 0 || height <= 0) return part;
    part.rotated = whole.rotated;
    part.rect = whole.rotated ? PixelRect{rect.x + rect.width - top - height, rect.y + left, height, width}
                              : PixelRect{rect.x + left, rect.y + top, width, height};
    part.trimmed_left = left - x;
    part.trimmed_top = top - y;
    return part;
}

}  // namespace

void apply_aseprite_slices(const JsonValue& slices, AtlasSprite& drawing, SheetSprites& sprites) {
    std::vector<AtlasSprite::Frame>& frames = drawing.packed_frames;
    std::vector<bool> has_pivot(frames.size());
    for (const JsonValue& slice : slices.items()) {
        const std::vector<SliceKey> keys = slice_keys_by_frame(slice, frames.size(), sprites);
        if (keys[0].borders && keys[0].bounds == PixelRect{0, 0, frames[0].width, frames[0].height})
            drawing.borders = keys[0].borders;
        const std::string name = lower_case(slice["name"].text());
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const SliceKey& key = keys[index];
            if (!key.pivot || (has_pivot[index] && name != "pivot" && name != "origin")) continue;
            has_pivot[index] = true;
            frames[index].origin = origin_at(key.bounds.x + double{key.pivot->x},
                                             key.bounds.y + double{key.pivot->y}, frames[index]);
        }
    }
}

void add_aseprite_slices(const JsonValue& slices, const AtlasSprite& drawing, SheetSprites& sprites) {
    for (const JsonValue& slice : slices.items()) {
        AtlasSprite sprite{.name = std::string(drawing.name).append("/").append(slice["name"].text()),
                           .clips = drawing.clips};
        if (sprites.has(sprite.name)) continue;
        for (const SliceKey& key : slice_keys_by_frame(slice, drawing.packed_frames.size(), sprites)) {
            sprite.packed_frames.push_back(
                sliced_frame(drawing.packed_frames[sprite.packed_frames.size()], key));
            if (!sprite.borders) sprite.borders = key.borders;
        }
        sprites.add(slice, std::move(sprite));
    }
}

}  // namespace shmup::detail
