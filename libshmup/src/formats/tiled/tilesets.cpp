#include <algorithm>

#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

namespace shmup::detail {
namespace {

constexpr int largest_tile = 16384;
/// The fourth flip bit turns hexagonal tiles. It means nothing in an orthogonal map, but may still be set.
constexpr std::uint32_t tile_number_bits = 0x0FFFFFFFU;

MapPoint object_anchor_of(const TiledElement& tileset) {
    const std::string_view word = tileset.text("objectalignment");
    if (word.empty() || word == "unspecified") return {0, 1};
    const double x = word.ends_with("left") ? 0 : word.ends_with("right") ? 1 : 0.5;
    const double y = word.starts_with("top") ? 0 : word.starts_with("bottom") ? 1 : 0.5;
    return {x, y};
}

bool names_a_picture(const TiledElement& image) {
    return !image.text("source").empty() || image.child("data");
}

/// How a sheet is cut into tiles, in pixels.
struct SheetLayout {
    explicit SheetLayout(const TiledElement& tileset)
        : tile(tileset.integer("tilewidth", {}, 1, largest_tile),
               tileset.integer("tileheight", {}, 1, largest_tile)),
          margin(tileset.integer("margin", 0, 0, largest_tile)),
          spacing(tileset.integer("spacing", 0, 0, largest_tile)) {}

    glm::ivec2 tile;
    int margin;
    int spacing;
};

std::string no_such_tile(const TiledElement& tileset, std::int64_t id) {
    return "the tileset " + in_quotes(tileset.text("name")) + " has no tile " + std::to_string(id);
}

}  // namespace

void TiledTilesets::read(const TiledElement& root) {
    const auto [place, added] = first_gids_.try_emplace(root);
    if (!added) return;
    for (TiledElement entry = root.child("tileset"); entry; entry = entry.next())
        place->second[entry.integer("firstgid", {}, 1)] = &tileset_of(entry);
}

TiledTilesets::Tileset& TiledTilesets::tileset_of(const TiledElement& entry) {
    // Maps often go on naming a tileset that they no longer use. That it is gone matters only in `place`.
    const bool external = !entry.text("source").empty();
    const bool missing = external && !file_exists(entry.file_named("source"));
    if (missing)
        entry.warn("the tileset " + in_quotes(entry.text("source")) +
                   " is missing, but no tile of it is used");
    const TiledElement element = external && !missing ? files_.follow(entry, "source", "tileset") : entry;

    Tileset& tileset = tilesets_[element];
    if (tileset.element) return tileset;
    element.count_memory(sizeof tileset);
    tileset = {.element = element,
               .missing = missing,
               .image = element.child("image"),
               .offset = {element.child("tileoffset").real("x"), element.child("tileoffset").real("y")},
               .properties = element.properties(),
               .marks = marks_of(element)};
    for (TiledElement tile = element.child("tile"); tile; tile = tile.next()) {
        tileset.tiles[tile.integer("id", {}, 0)] = tile;
        tileset.is_collection = tileset.is_collection || tile.child("image");
    }
    return tileset;
}

void TiledTilesets::read_sheet(Tileset& tileset) {
    const TiledElement& element = tileset.element;
    if (tileset.sheet || !names_a_picture(tileset.image)) return;
    tileset.sheet = pictures_.whole(tileset.image);
    const SheetLayout layout(element);
    const glm::ivec2 size(tileset.sheet->rect.width, tileset.sheet->rect.height);
    tileset.sheet_tiles =
        glm::max((size - layout.margin + layout.spacing) / (layout.tile + layout.spacing), 0);

    const int stated = element.integer("columns", 0, 0, largest_tile);
    if (tileset.sheet_tiles.x == 0) tileset.sheet_tiles.x = stated;
    if (stated != 0 && stated != tileset.sheet_tiles.x) {
        element.warn("the tileset " + in_quotes(element.text("name")) + " was saved with " +
                     std::to_string(stated) + " columns, but its picture has " +
                     std::to_string(tileset.sheet_tiles.x) + ": its tiles are counted by the picture");
    }
}

std::optional<TileFrame> TiledTilesets::frame_of(Tileset& tileset, int id) {
    const auto own = tileset.tiles.find(id);
    if (own != tileset.tiles.end() && names_a_picture(own->second.child("image"))) {
        const TiledElement& tile = own->second;
        TileFrame frame = pictures_.whole(tile.child("image"));
        frame.rect = {tile.integer("x", 0, 0, largest_tile), tile.integer("y", 0, 0, largest_tile),
                      tile.integer("width", frame.rect.width, 0, largest_tile),
                      tile.integer("height", frame.rect.height, 0, largest_tile)};
        return frame;
    }
    read_sheet(tileset);
    if (!tileset.sheet) return std::nullopt;
    const SheetLayout layout(tileset.element);
    const glm::ivec2 tiles = tileset.sheet_tiles;
    const glm::ivec2 cell = tiles.x > 0 ? glm::ivec2(id % tiles.x, id / tiles.x) : glm::ivec2(0, 0);
    if (cell.y >= (tiles.y > 0 ? tiles.y : largest_tile)) return std::nullopt;
    const glm::ivec2 corner = layout.margin + cell * (layout.tile + layout.spacing);
    return TileFrame{{corner.x, corner.y, layout.tile.x, layout.tile.y}, tileset.sheet->picture};
}

std::optional<TiledTilesets::Kind> TiledTilesets::kind_of(Tileset& tileset, int id) {
    const TiledElement& element = tileset.element;
    const auto own = tileset.tiles.find(id);
    const TiledElement tile = own != tileset.tiles.end() ? own->second : element.absent();
    const std::optional<TileFrame> still = frame_of(tileset, id);
    // Tiled writes a count of 0 when it could not find the picture.
    const int count = element.integer("tilecount", 0, 0);
    if (!tile && count > 0 && id >= count && (!still || tileset.sheet_tiles.y == 0)) return std::nullopt;
    if (!still && (tileset.sheet || tileset.is_collection)) {
        // A tile that the tileset still lists is kept, so that walls do not depend on the art.
        if (!tile && (count == 0 || !tileset.sheet)) return std::nullopt;
        element.warn("tile " + std::to_string(id) + " of the tileset " + in_quotes(element.text("name")) +
                     " has no picture, and is not drawn");
    }

    Kind kind{.output = {.tileset = std::string(element.text("name")),
                         .id = id,
                         .type = std::string(tile.type()),
                         .properties = tile.properties(tileset.properties)},
              .tileset = element,
              .element = tile,
              .tileset_marks = tileset.marks,
              .anchor = object_anchor_of(element),
              .keeps_aspect = element.text("fillmode") == "preserve-aspect-fit"};
    for (TiledElement step = tile.child("animation").child("frame"); step; step = step.next()) {
        const int shown = step.integer("tileid", {}, 0);
        if (std::optional<TileFrame> frame = frame_of(tileset, shown)) {
            frame->milliseconds = step.integer("duration", 0, 0);
            kind.output.frames.push_back(*frame);
        } else {
            step.warn("the frame is left out: " + no_such_tile(element, shown));
        }
    }
    if (still && kind.output.frames.empty()) kind.output.frames = {*still};

    const bool sized = still && still->rect.width > 0 && still->rect.height > 0;
    kind.picture_size = sized ? MapPoint(still->rect.width, still->rect.height) : cell_;
    kind.picture_offset = tileset.offset;
    MapPoint size = kind.picture_size;
    MapPoint offset(kind.picture_offset.x, -kind.picture_offset.y);
    if (element.text("tilerendersize") == "grid") {
        MapPoint stretch = cell_ / size;
        if (kind.keeps_aspect) stretch = MapPoint(std::min(stretch.x, stretch.y));
        size *= stretch;
        offset = offset * stretch + 0.5 * (cell_ - size);
    }
    kind.output.size = size;
    kind.output.offset = offset;
    element.count_memory(sizeof kind + kind.output.tileset.size() + kind.output.type.size());
    return kind;
}

std::optional<PlacedTile> TiledTilesets::place(std::uint32_t gid, const TiledElement& root,
                                               const TiledElement& user) {
    const std::uint32_t number = gid & tile_number_bits;
    if (number == 0) return PlacedTile{};
    const auto& tilesets = first_gids_[root];
    if (tilesets.empty())
        user.refuse("tile " + std::to_string(number) + " is used, but its tileset is missing");
    auto found = tilesets.upper_bound(number);
    if (found == tilesets.begin()) return std::nullopt;
    --found;

    Tileset& tileset = *found->second;
    if (tileset.missing)
        files_.follow(tileset.element, "source", "tileset");  // This throws, naming the file.
    const auto id = static_cast<int>(number - found->first);
    const auto [place, added] = tileset.kinds.try_emplace(id, 0);
    if (added) {
        user.count_memory(64);
        if (std::optional<Kind> kind = kind_of(tileset, id)) {
            place->second = static_cast<std::uint32_t>(kinds_.size());
            kinds_.push_back(std::move(*kind));
        }
    }
    if (place->second == 0) return std::nullopt;
    return PlacedTile{place->second & 0x1FFFFFFFU, (gid & 0x80000000U) != 0, (gid & 0x40000000U) != 0,
                      (gid & 0x20000000U) != 0};
}

std::string TiledTilesets::why_stray(std::uint32_t gid, const TiledElement& root) {
    const std::uint32_t number = gid & tile_number_bits;
    const auto& tilesets = first_gids_[root];
    auto found = tilesets.upper_bound(number);
    if (found == tilesets.begin()) return "no tileset has tile " + std::to_string(number);
    --found;
    return no_such_tile(found->second->element, number - found->first);
}

void TiledTilesets::move_into(Level& level, const MapTransform& transform) {
    level.tile_kinds.clear();
    for (Kind& kind : kinds_) {
        kind.output.size = transform.size(kind.output.size);
        kind.output.offset = transform.size(kind.output.offset);
        level.tile_kinds.push_back(std::move(kind.output));
    }
}

}  // namespace shmup::detail
