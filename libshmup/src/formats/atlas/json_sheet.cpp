#include "formats/atlas/json_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "base/internal.hpp"
#include "formats/image/stb.hpp"

namespace shmup::detail {
namespace {

int rounded_pixels(const JsonValue& value, int fallback) {
    return static_cast<int>(std::lround(value.real(fallback, -65536, 65536)));
}

/// Where the frame's pixels lie in the picture, and whether they are rotated.
AtlasSprite::Frame read_packed_pixels(const JsonValue& entry, const Image& picture, bool aseprite) {
    AtlasSprite::Frame frame{.rect = read_sheet_rect(entry["frame"].required()),
                             .rotated = entry["rotated"].flag(false)};
    PixelRect& rect = frame.rect;
    // Aseprite's "inner padding" is part of `frame`, though not of the art.
    const int padding = rect.width - rounded_pixels(entry["spriteSourceSize"]["w"], rect.width);
    if (aseprite && padding > 0 && padding % 2 == 0 && padding <= std::min(rect.width, rect.height) &&
        padding == rect.height - rounded_pixels(entry["spriteSourceSize"]["h"], rect.height)) {
        rect = {rect.x + padding / 2, rect.y + padding / 2, rect.width - padding, rect.height - padding};
    }
    // The file gives the upright size, even of a rotated frame.
    if (frame.rotated) std::swap(rect.width, rect.height);
    if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > picture.width ||
        rect.y + rect.height > picture.height) {
        entry["frame"].refuse("the frame leaves the image, which is " + std::to_string(picture.width) +
                              " by " + std::to_string(picture.height) + " pixels");
    }
    return frame;
}

std::optional<AtlasSprite::Borders> read_frame_borders(const JsonValue& entry, int width, int height) {
    if (const JsonValue centre = entry["scale9Borders"]) return borders_around(centre, width, height);
    const JsonValue sides = entry["borders"];  // As TexturePacker writes them for PixiJS.
    if (!sides) return std::nullopt;
    const int left = sides["left"].integer({}, 0, width);
    const int top = sides["top"].integer({}, 0, height);
    return AtlasSprite::Borders{left, top, sides["right"].integer({}, 0, width - left),
                                sides["bottom"].integer({}, 0, height - top)};
}

SheetFrame read_sheet_frame(const JsonValue& entry, const Image& picture, bool aseprite) {
    AtlasSprite::Frame frame = read_packed_pixels(entry, picture, aseprite);
    const int kept_width = frame.rotated ? frame.rect.height : frame.rect.width;
    const int kept_height = frame.rotated ? frame.rect.width : frame.rect.height;
    PixelRect source{0, 0, kept_width, kept_height};  // The untrimmed frame, from the kept pixels' top left.
    if (entry["trimmed"].flag(true)) {
        source = {-rounded_pixels(entry["spriteSourceSize"]["x"], 0),
                  -rounded_pixels(entry["spriteSourceSize"]["y"], 0),
                  rounded_pixels(entry["sourceSize"]["w"], kept_width),
                  rounded_pixels(entry["sourceSize"]["h"], kept_height)};
    }
    // A packer's "crop" or "extrude" can leave pixels outside the source, so the frame grows to hold them.
    frame.trimmed_left = std::max(-source.x, 0);
    frame.trimmed_top = std::max(-source.y, 0);
    frame.width = frame.trimmed_left + std::max({source.x + source.width, kept_width, 1});
    frame.height = frame.trimmed_top + std::max({source.y + source.height, kept_height, 1});
    if (const auto fits = check_image_size(frame.width, frame.height); !fits)
        entry["sourceSize"].refuse("untrimmed, " + fits.error().cause);

    const JsonValue pivot = entry["pivot"] ? entry["pivot"] : entry["anchor"];
    frame.origin =
        origin_at(frame.trimmed_left + source.x + pivot["x"].real(0.5, -1000, 1000) * source.width,
                  frame.trimmed_top + source.y + pivot["y"].real(0.5, -1000, 1000) * source.height, frame);
    // Milliseconds, at 60 ticks a second. The default is Aseprite's.
    frame.ticks = std::max(static_cast<int>(std::lround(entry["duration"].real(100, 0, 1e7) * 60 / 1000)), 1);
    return {.entry = entry, .frame = frame, .borders = read_frame_borders(entry, frame.width, frame.height)};
}

/// Reads one picture and its frames. `page` describes the picture.
void read_sheet_page(const JsonValue& page, const JsonValue& list, bool aseprite, Image& image,
                     std::vector<SheetFrame>& frames) {
    const bool hash = list.required().type() == JsonType::object;
    const JsonRange entries = hash ? list.members() : list.items();
    if (entries.empty()) list.refuse("the sheet has no frames");
    if (frames.size() + entries.size() > 32768)
        list.refuse("the sheet has more than the limit of 32,768 frames");
    // Sheets of other makers have `frames` too. Those are told so before their picture is looked for.
    (*entries)["frame"].required();
    Image picture = load_sheet_picture(page);
    for (const JsonValue& entry : entries) {
        SheetFrame& read = frames.emplace_back(read_sheet_frame(entry, picture, aseprite));
        read.name = hash ? entry.key() : entry["filename"].spelling();
        read.frame.rect.y += image.height;
    }
    if (image.pixels.empty()) {
        image = std::move(picture);
    } else {
        append_sheet_picture(page, picture, image);
    }
}

/// TexturePacker writes its scale as a number or as text.
float read_sheet_scale(const JsonValue& scale) {
    const std::optional<double> number = scale ? real_from(scale.spelling()) : 1;
    if (!number || *number < 0.0001 || *number > 10000) scale.refuse_needing("a number from 0.0001 to 10000");
    return static_cast<float>(*number);
}

/// Whether the frames are one drawing's, or else are grouped by tags: either way, their names mean little.
bool has_a_timeline(const JsonValue& root, const std::vector<SheetFrame>& frames, bool aseprite) {
    if (!root["meta"]["frameTags"].items().empty() || !root["meta"]["slices"].items().empty()) return true;
    if (!aseprite && !frames.front().entry["duration"]) return false;
    const std::string_view first = sheet_frame_name(frames.front().name).sequence;
    return std::all_of(frames.begin(), frames.end(), [&](const SheetFrame& frame) {
        return sheet_frame_name(frame.name).sequence == first;
    });
}

Atlas read_json_sheet(const JsonValue& root) {
    if (!root.has("frames") && !root.has("textures"))
        root.refuse("the file is not a sprite sheet from Aseprite or TexturePacker: it has no 'frames'");
    const bool aseprite = is_from_aseprite(root["meta"]);
    Atlas atlas{.smooth = !aseprite};
    std::vector<SheetFrame> frames;
    JsonValue first_page = root["meta"];
    if (root.has("frames")) {
        read_sheet_page(first_page, root["frames"], aseprite, atlas.image, frames);
    } else {
        const JsonRange pages = root["textures"].items();  // As TexturePacker writes them for Phaser.
        if (pages.empty() || pages.size() > 16)
            root["textures"].refuse("a sheet must have from 1 to 16 pages");
        for (const JsonValue& page : pages)
            read_sheet_page(page, page["frames"], aseprite, atlas.image, frames);
        first_page = *pages;
    }
    atlas.pixels_per_unit = read_sheet_scale(first_page["scale"]);

    const FilePath named = root.path().text().empty() ? FilePath(first_page["image"].text()) : root.path();
    SheetSprites sprites;
    const auto add_sprites =
        has_a_timeline(root, frames, aseprite) ? add_aseprite_sprites : add_packer_sprites;
    add_sprites(root, frames, named.stem(), sprites);
    atlas.sprites = sprites.take();
    return atlas;
}

}  // namespace

bool is_from_aseprite(const JsonValue& meta) {
    const std::string app = lower_case(meta["app"].text(""));
    return app.find("aseprite") != std::string::npos || app.find("libresprite") != std::string::npos;
}

Result<Atlas> parse_json_atlas(std::string_view text, const FilePath& file) {
    try {
        const JsonDocument document(text, file, {.mebibytes = 16, .values = 2'000'000, .depth = 32});
        return read_json_sheet(document.root());
    } catch (const JsonFault& fault) {
        return failure(fault.error);
    }
}

}  // namespace shmup::detail
