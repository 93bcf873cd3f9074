#include "app/render/sheet_packing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace shmup::detail {
namespace {

using SheetFrame = AtlasSprite::Frame;
using SheetFrames = std::vector<std::vector<SheetFrame>>;

constexpr int coarsest_texel = 4;
/// A sheet that would grow past this keeps most of its trimming.
constexpr std::int64_t largest_untrimmed_sheet = std::int64_t{4096} * 4096;
constexpr std::int64_t largest_sheet = 2 * std::int64_t{8192} * 8192;

/// Orders frames by the pixels that they show, the tallest first.
struct TallestFirst {
    bool operator()(const SheetFrame& a, const SheetFrame& b) const { return key(a) > key(b); }
    static std::array<int, 9> key(const SheetFrame& frame) {
        const PixelRect& rect = frame.rect;
        return {frame.height, frame.width, frame.trimmed_left, frame.trimmed_top, frame.rotated ? 1 : 0,
                rect.x,       rect.y,      rect.width,         rect.height};
    }
};

struct ShelfLayout {
    std::map<SheetFrame, PixelRect, TallestFirst> places;  ///< Without their gutters.
    std::int64_t width = 0, height = 0;
};

int whole_texels(int pixels) {
    return (pixels + coarsest_texel - 1) / coarsest_texel * coarsest_texel;
}

int with_gutters(int pixels) {
    return whole_texels(pixels) + 2 * coarsest_texel;
}

bool is_plain(const SheetFrame& frame) {
    return !frame.rotated && frame.rect.width == frame.width && frame.rect.height == frame.height &&
           frame.trimmed_left == 0 && frame.trimmed_top == 0;
}

bool all_frames(const SheetFrames& sprites, const auto& test) {
    return std::all_of(sprites.begin(), sprites.end(),
                       [&](const auto& frames) { return std::all_of(frames.begin(), frames.end(), test); });
}

/// Empty if the frames do not fit in a picture of that side and area.
std::optional<ShelfLayout> on_shelves(const SheetFrames& sprites, int largest_side,
                                      std::int64_t largest_area) {
    ShelfLayout layout;
    std::int64_t area = 0;
    for (const std::vector<SheetFrame>& frames : sprites) {
        for (const SheetFrame& frame : frames) {
            if (!layout.places.try_emplace(frame).second) continue;
            area += std::int64_t{with_gutters(frame.width)} * with_gutters(frame.height);
            if (area > largest_area) return {};
            layout.width = std::max<std::int64_t>(layout.width, with_gutters(frame.width));
        }
    }
    const int shelf = std::min(static_cast<int>(1.1 * std::sqrt(static_cast<double>(area))), largest_side);
    int left = 0, top = 0;
    for (auto& [frame, place] : layout.places) {
        if (left > 0 && left + with_gutters(frame.width) > std::max<std::int64_t>(shelf, layout.width)) {
            left = 0;
            top = static_cast<int>(layout.height);
        }
        place = {left + coarsest_texel, top + coarsest_texel, frame.width, frame.height};
        left += with_gutters(frame.width);
        layout.width = std::max<std::int64_t>(layout.width, left);
        layout.height = std::max<std::int64_t>(layout.height, top + with_gutters(frame.height));
    }
    if (std::max(layout.width, layout.height) > largest_side) return {};
    return layout;
}

/// The frame without its clear margins, but for as much as filtering reaches. Its pivot stays where it was.
SheetFrame cropped(SheetFrame frame) {
    const auto crop = [](int& side, int& margin, int content) {
        const int start = std::max(margin / coarsest_texel - 1, 0) * coarsest_texel;
        side = std::max(std::min(whole_texels(margin + content) + coarsest_texel, side) - start, 1);
        margin -= start;
        return start;
    };
    const Vektor2D from_top_left =
        Vektor2D(frame.origin.x, 1 - frame.origin.y) * Vektor2D(frame.width, frame.height);
    const int left =
        crop(frame.width, frame.trimmed_left, frame.rotated ? frame.rect.height : frame.rect.width);
    const int top =
        crop(frame.height, frame.trimmed_top, frame.rotated ? frame.rect.width : frame.rect.height);
    const Vektor2D share = (from_top_left - Vektor2D(left, top)) / Vektor2D(frame.width, frame.height);
    frame.origin = {share.x, 1 - share.y};
    return frame;
}

void copy_with_gutters(const Image& frame, const PixelRect& place, Image& sheet) {
    for (int y = -coarsest_texel; y < whole_texels(frame.height) + coarsest_texel; ++y) {
        const Pixel* from = &frame.at(0, std::clamp(y, 0, frame.height - 1));
        Pixel* to = std::fill_n(&sheet.at(place.x - coarsest_texel, place.y + y), coarsest_texel, from[0]);
        to = std::copy_n(from, frame.width, to);
        std::fill_n(to, whole_texels(frame.width) - frame.width + coarsest_texel, from[frame.width - 1]);
    }
}

}  // namespace

Result<PackedSheet> pack_sheet(const Atlas& atlas, bool smooth, int largest_side) {
    PackedSheet sheet;
    for (const AtlasSprite& sprite : atlas.sprites) {
        std::vector<SheetFrame>& frames = sheet.frames.emplace_back();
        for (int number = 0; number < sprite.frames; ++number) frames.push_back(sprite.frame(number));
    }
    const bool plain = all_frames(sheet.frames, is_plain);
    const PixelRect whole{0, 0, atlas.image.width, atlas.image.height};
    if (plain &&
        (!smooth || all_frames(sheet.frames, [&](const SheetFrame& frame) { return frame.rect == whole; })))
        return sheet;

    auto layout = on_shelves(sheet.frames, largest_side, plain ? largest_sheet : largest_untrimmed_sheet);
    if (!layout && plain) {
        sheet.mipmaps = false;
        return sheet;
    }
    if (!layout) {
        for (std::vector<SheetFrame>& frames : sheet.frames)
            std::transform(frames.begin(), frames.end(), frames.begin(), cropped);
        layout = on_shelves(sheet.frames, largest_side, largest_sheet);
    }
    if (!layout) return failure({.cause = "the sheet's frames, set upright, do not fit in one picture"});

    // What no frame covers is opaque, so that an opaque sheet can still be drawn without blending.
    sheet.image = {static_cast<int>(layout->width), static_cast<int>(layout->height),
                   std::vector<Pixel>(static_cast<std::size_t>(layout->width * layout->height))};
    for (const auto& [frame, place] : layout->places)
        copy_with_gutters(atlas.image_of(frame), place, *sheet.image);
    for (std::vector<SheetFrame>& frames : sheet.frames)
        for (SheetFrame& frame : frames)
            frame = {.rect = layout->places.at(frame),
                     .width = frame.width,
                     .height = frame.height,
                     .origin = frame.origin};
    return sheet;
}

}  // namespace shmup::detail
