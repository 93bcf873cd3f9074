#include <algorithm>

#include <shmup/formats/atlas.hpp>
#include <shmup/formats/toml.hpp>

#include "base/internal.hpp"
#include "formats/atlas/clip_table.hpp"
#include "formats/atlas/json_sheet.hpp"

namespace shmup {
namespace {

AtlasSprite::Borders read_atlas_borders(const TomlTable& table, const PixelRect& frame) {
    const std::vector<int> sides = table.type_of("borders") == TomlTable::Type::list
                                       ? table.integers("borders")
                                       : std::vector(4, table.integer("borders"));
    if (sides.size() != 4 || *std::min_element(sides.begin(), sides.end()) < 0) {
        table.refuse("borders", "'borders' must be one count of pixels, or four: [left, top, right, bottom]");
        return {};
    }
    if (std::int64_t{sides[0]} + sides[2] > frame.width || std::int64_t{sides[1]} + sides[3] > frame.height)
        table.refuse("borders", "the borders are wider than the frame");
    return {sides[0], sides[1], sides[2], sides[3]};
}

AtlasSprite read_atlas_sprite(const std::string& name, const TomlTable& table, const Image& image) {
    AtlasSprite sprite{.name = name};
    sprite.frames = table.integer("frames", sprite.frames, 1, 16384);
    sprite.ticks_per_frame = table.integer("ticks_per_frame", sprite.ticks_per_frame, 1);
    sprite.loop = table.flag("loop", sprite.loop);
    sprite.origin = table.vektor("origin", sprite.origin);
    if (table.has("facing")) sprite.facing = table.real("facing");
    sprite.additive = table.choice("blend", {"alpha", "additive"}) == 1;
    sprite.clips = detail::read_clip_table(table.table("clips"), sprite.frames, sprite.ticks_per_frame);

    const std::vector<int> rect = table.integers("rect");
    if (rect.size() == 4) {
        sprite.rect = {rect[0], rect[1], rect[2], rect[3]};
    } else if (table.has("rect")) {
        table.refuse("rect", "'rect' must be four whole numbers, [x, y, width, height]");
    } else {
        sprite.rect = {0, 0, image.width / sprite.frames, image.height};
    }

    if (table.has("borders")) sprite.borders = read_atlas_borders(table, sprite.rect);

    const auto [x, y, width, height] = sprite.rect;
    if (image.pixels.empty()) return sprite;  // The picture failed to load, and that error is recorded.
    if (width < 1 || height < 1) {
        table.refuse("rect", "the frames of " + detail::in_quotes(name) + " are empty");
    } else if (x < 0 || y < 0 || x + std::int64_t{width} * sprite.frames > image.width ||
               y + std::int64_t{height} > image.height) {
        table.refuse("rect", "the frames of " + detail::in_quotes(name) + " leave the image, which is " +
                                 std::to_string(image.width) + " by " + std::to_string(image.height) +
                                 " pixels");
    }
    return sprite;
}

Image read_atlas_image(const FilePath& path, const TomlTable& table) {
    if (!table.require("image")) return {};
    const FilePath image = path.beside(table.text("image"));
    const FilePath mask = path.beside(table.text("mask"));
    Result<Image> loaded = table.has("mask") ? load_masked_image(image, mask) : load_image(image);
    if (loaded) return std::move(*loaded);
    table.refuse(loaded.error().file == image.text() ? "image" : "mask", to_string(loaded.error()));
    return {};
}

Result<Atlas> read_atlas(const Result<TomlTable>& table, const FilePath& path) {
    if (!table) return failure(table.error());
    Atlas atlas{.image = read_atlas_image(path, *table)};
    atlas.pixels_per_unit = table->real("pixels_per_unit", atlas.pixels_per_unit, 0.0001F);
    atlas.smooth = table->flag("smooth", atlas.smooth);
    const TomlTable sprites = table->table("sprites");
    for (const std::string& name : sprites.keys()) {
        atlas.sprites.push_back(read_atlas_sprite(name, sprites.table(name), atlas.image));
    }
    if (auto read = table->finish(); !read) return failure(read.error());
    return atlas;
}

}  // namespace

Result<Atlas> detail::parse_toml_atlas(std::string_view text, const FilePath& file) {
    return read_atlas(parse_toml(text, file), file);
}

}  // namespace shmup
