#include <algorithm>

#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

namespace shmup::detail {
namespace {

constexpr int largest_tile = 16384;

MapPoint object_anchor_of(const TiledElement& tileset) {
    const std::string_view word = tileset.text("objectalignment");
    if (word.empty() || word == "unspecified") return {0, 1};
    const double x = word.ends_with("left") ? 0 : word.ends_with("right") ? 1 : 0.5;
    const double y = word.starts_with("top") ? 0 : word.starts_with("bottom") ? 1 : 0.5;
    return {x, y};
}

[[noreturn]] void refuse_tile(const TiledElement& tileset, int id, const TiledElement& user) {
    user.refuse("the tileset " + in_quotes(tileset.text("name")) + " has no tile " + std::to_string(id));
}

}  // namespace

void TiledTilesets::read(const TiledElement& root) {
    const auto [place, added] = first_gids_.try_emplace(root);
    if (!added) return;
    for (TiledElement entry = root.child("tileset"); entry; entry = entry.next()) {
        const TiledElement element = entry.has("source") ? files_.follow(entry, "source", "tileset") : entry;
        place->second[entry.integer("firstgid", {}, 1)] = &tileset_of(element);
    }
}

TiledTilesets::Tileset& TiledTilesets::tileset_of(const TiledElement& element) {
    Tileset& tileset = tilesets_[element];
    if (tileset.element) return tileset;
    element.count_memory(sizeof tileset);
    tileset.element = element;
    tileset.properties = element.properties();
    tileset.wall_properties.read(element);
    for (TiledElement tile = element.child("tile"); tile; tile = tile.next())
        tileset.tiles[tile.integer("id", {}, 0)] = tile;
    return tileset;
}

TileFrame TiledTilesets::picture(const TiledElement& image) {
    if (image.text("source").empty())
        image.refuse("an image inside the map cannot be read: keep it in a file");
    const LevelPicture picture{image.file_named("source"), image.colour("trans")};
    const auto [place, added] =
        whole_pictures_.try_emplace(picture.path.text() + '\n' + std::string(image.text("trans")));
    TileFrame& whole = place->second;
    if (!added) return whole;

    whole = {{0, 0, image.integer("width", 0, 0, largest_tile), image.integer("height", 0, 0, largest_tile)},
             pictures_.size()};
    pictures_.push_back(picture);
    if (whole.rect.width == 0 || whole.rect.height == 0) {
        // If this fails the size stays 0. The game's rules can still run, and `load_pictures` reports the
        // error.
        if (const Result<Image> loaded = load_image(picture.path)) {
            image.count_memory(loaded->pixels.size());
            whole.rect = {0, 0, loaded->width, loaded->height};
        }
    }
    return whole;
}

std::optional<TileFrame> TiledTilesets::frame_of(Tileset& tileset, int id, const TiledElement& user) {
    const TiledElement& element = tileset.element;
    const auto own = tileset.tiles.find(id);
    if (own != tileset.tiles.end() && own->second.child("image")) {
        const TiledElement& tile = own->second;
        TileFrame frame = picture(tile.child("image"));
        frame.rect = {tile.integer("x", 0, 0, largest_tile), tile.integer("y", 0, 0, largest_tile),
                      tile.integer("width", frame.rect.width, 0, largest_tile),
                      tile.integer("height", frame.rect.height, 0, largest_tile)};
        return frame;
    }
    // Tiled writes a count of 0 when it could not find the picture.
    const int count = element.integer("tilecount", 0, 0);
    if (count > 0 && id >= count && own == tileset.tiles.end()) refuse_tile(element, id, user);
    if (!tileset.sheet) {
        if (!element.child("image")) return std::nullopt;
        tileset.sheet = picture(element.child("image"));
    }

    const int width = element.integer("tilewidth", {}, 1, largest_tile);
    const int height = element.integer("tileheight", {}, 1, largest_tile);
    const int margin = element.integer("margin", 0, 0, largest_tile);
    const int spacing = element.integer("spacing", 0, 0, largest_tile);
    int columns = element.integer("columns", 0, 0, largest_tile);
    if (columns == 0) columns = (tileset.sheet->rect.width - margin + spacing) / (width + spacing);
    if (columns <= 0) return TileFrame{{0, 0, width, height}, tileset.sheet->picture};
    if (id / columns > largest_tile) refuse_tile(element, id, user);
    return TileFrame{{margin + id % columns * (width + spacing), margin + id / columns * (height + spacing),
                      width, height},
                     tileset.sheet->picture};
}

TiledTilesets::Kind TiledTilesets::kind_of(Tileset& tileset, int id, const TiledElement& user) {
    const TiledElement& element = tileset.element;
    Kind kind{.output = {.tileset = std::string(element.text("name")), .id = id},
              .wall_properties = tileset.wall_properties,
              .anchor = object_anchor_of(element)};
    const auto own = tileset.tiles.find(id);
    const TiledElement tile = own != tileset.tiles.end() ? own->second : element.absent();
    kind.output.type = tile.type();
    kind.output.properties = tile.properties(tileset.properties);
    kind.wall_properties.read(tile);

    const std::optional<TileFrame> still = frame_of(tileset, id, user);
    for (TiledElement step = tile.child("animation").child("frame"); step; step = step.next()) {
        if (std::optional<TileFrame> frame = frame_of(tileset, step.integer("tileid", {}, 0), step)) {
            frame->milliseconds = step.integer("duration", {}, 0);
            kind.output.frames.push_back(*frame);
        }
    }
    if (still && kind.output.frames.empty()) kind.output.frames = {*still};

    const bool sized = still && still->rect.width > 0 && still->rect.height > 0;
    MapPoint size = sized ? MapPoint(still->rect.width, still->rect.height) : cell_;
    MapPoint offset(element.child("tileoffset").real("x"), -element.child("tileoffset").real("y"));
    if (element.text("tilerendersize") == "grid") {
        MapPoint stretch = cell_ / size;
        if (element.text("fillmode") == "preserve-aspect-fit")
            stretch = MapPoint(std::min(stretch.x, stretch.y));
        size *= stretch;
        offset = offset * stretch + 0.5 * (cell_ - size);
    }
    kind.output.size = size;
    kind.output.offset = offset;
    user.count_memory(sizeof kind + kind.output.tileset.size() + kind.output.type.size());
    return kind;
}

PlacedTile TiledTilesets::place(std::uint32_t gid, const TiledElement& root, const TiledElement& user) {
    // The fourth bit turns hexagonal tiles. It means nothing in an orthogonal map, but may still be set.
    const std::uint32_t number = gid & 0x0FFFFFFFU;
    if (number == 0) return {};
    const auto& tilesets = first_gids_[root];
    auto found = tilesets.upper_bound(number);
    if (found == tilesets.begin())
        user.refuse("tile " + std::to_string(number) + " is used, but its tileset is missing");
    --found;

    Tileset& tileset = *found->second;
    const auto id = static_cast<int>(number - found->first);
    std::uint32_t& index = tileset.kinds[id];
    if (index == 0) {
        kinds_.push_back(kind_of(tileset, id, user));
        index = static_cast<std::uint32_t>(kinds_.size() - 1);
    }
    return {index & 0x1FFFFFFFU, (gid & 0x80000000U) != 0, (gid & 0x40000000U) != 0,
            (gid & 0x20000000U) != 0};
}

void TiledTilesets::move_into(Level& level, const MapTransform& transform) {
    level.tile_kinds.clear();
    for (Kind& kind : kinds_) {
        kind.output.size = transform.size(kind.output.size);
        kind.output.offset = transform.size(kind.output.offset);
        level.tile_kinds.push_back(std::move(kind.output));
    }
    level.pictures = std::move(pictures_);
}

}  // namespace shmup::detail
