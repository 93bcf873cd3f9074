#include "formats/tiled/map_reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/text_values.hpp"

// Reads a Tiled map in two passes. The first flattens the tree of groups into a list of layers, and decodes
// their tiles (layer_data.cpp, tilesets.cpp). Only then is the size of an infinite map known, and with it the
// conversion from Tiled's pixels, y down, to world units, y up. The second pass places each layer in the
// world, and adds its objects (objects.cpp) and its walls (walls.cpp).

namespace shmup::detail {
namespace {

/// A rectangle of a map's cells, with rows counted from the top. `high` is just past the last cell.
struct CellRange {
    glm::ivec2 low{std::numeric_limits<int>::max()};
    glm::ivec2 high{std::numeric_limits<int>::min()};

    bool empty() const { return low.x >= high.x || low.y >= high.y; }
    glm::ivec2 size() const { return empty() ? glm::ivec2(0, 0) : high - low; }
    std::size_t area() const { return static_cast<std::size_t>(size().x) * size().y; }
    void add(glm::ivec2 first, glm::ivec2 count) {
        low = glm::min(low, first);
        high = glm::max(high, first + count);
    }
};

struct TiledChunk {
    CellRange range{};
    std::vector<std::uint32_t> gids{};

    glm::ivec2 cell(std::size_t index) const {
        return range.low + glm::ivec2(index % range.size().x, index / range.size().x);
    }
};

void check_map_size(const TiledElement& element, glm::ivec2 size) {
    if (auto fits = check_level_size(size.x, size.y); !fits) element.refuse(fits.error().cause);
}

TiledChunk read_chunk(const TiledElement& data, const TiledElement& holder, const TiledElement& sized,
                      glm::ivec2 default_size) {
    constexpr int reach = 100'000'000;
    const glm::ivec2 size(sized.integer("width", default_size.x), sized.integer("height", default_size.y));
    check_map_size(sized, size);
    TiledChunk chunk;
    chunk.range.add({sized.integer("x", 0, -reach, reach), sized.integer("y", 0, -reach, reach)}, size);
    holder.count_memory(sizeof(std::uint32_t) * chunk.range.area());
    chunk.gids = decode_tiled_cells(data, holder, chunk.range.area());
    return chunk;
}

std::uint8_t scaled_byte(std::uint8_t byte, double share) {
    return static_cast<std::uint8_t>(std::lround(byte * std::clamp(share, 0.0, 1.0)));
}

TiledLayer layer_within(const TiledLayer& group, const TiledElement& element) {
    TiledLayer layer{.element = element, .wall_properties = group.wall_properties};
    layer.wall_properties.read(element);
    layer.offset = group.offset + MapPoint(element.real("offsetx"), element.real("offsety"));
    LevelLayer& output = layer.output;
    output.name = element.text("name");
    output.properties = element.properties(group.output.properties);
    output.visible = element.flag("visible", true) && group.output.visible;
    const Vektor2D parallax(element.real("parallaxx", 1), element.real("parallaxy", 1));
    output.parallax = glm::clamp(group.output.parallax * parallax, -1e6F, 1e6F);
    const Pixel own = element.colour("tintcolor").value_or(Pixel{255, 255, 255});
    const Pixel outer = group.output.tint;
    output.tint = {scaled_byte(outer.red, own.red / 255.0), scaled_byte(outer.green, own.green / 255.0),
                   scaled_byte(outer.blue, own.blue / 255.0),
                   scaled_byte(outer.alpha, own.alpha / 255.0 * element.real("opacity", 1))};
    element.count_memory(2 * sizeof layer);
    return layer;
}

class TiledMapReader {
public:
    TiledMapReader(std::string_view text, const FilePath& file)
        : map_(files_.parse(std::string(text), file, "map")),
          cell_(map_.integer("tilewidth", {}, 1, 16384), map_.integer("tileheight", {}, 1, 16384)),
          infinite_(map_.flag("infinite", false)),
          tilesets_(files_, cell_) {}

    Result<Level> read(const LevelOptions& options) {
        const std::string_view orientation = map_.text("orientation");
        if (!orientation.empty() && orientation != "orthogonal") {
            map_.refuse("the map is " + std::string(orientation.substr(0, 40)) +
                        ", and only orthogonal maps can be read");
        }
        const std::optional<int> default_size = infinite_ ? std::optional(1) : std::nullopt;
        size_ = {map_.integer("width", default_size), map_.integer("height", default_size)};
        if (!infinite_) check_map_size(map_, size_);
        tilesets_.read(map_);
        read_group({.element = map_}, 0);

        if (!infinite_ || filled_.empty()) filled_ = {{0, 0}, infinite_ ? glm::max(size_, 1) : size_};
        check_map_size(map_, filled_.size());
        Result<Level> level = blank_level(filled_.size().x, filled_.size().y, options, cell_);
        if (level) fill(*level);
        return level;
    }

private:
    void read_group(const TiledLayer& group, int depth) {
        if (depth > 64) group.element.refuse("groups are nested more than 64 deep");
        for (TiledElement element = group.element.first_child(); element; element = element.next_sibling()) {
            const std::string_view tag = element.tag();
            if (tag == "group") {
                read_group(layer_within(group, element), depth + 1);
            } else if (tag == "layer" || tag == "imagelayer" || tag == "objectgroup") {
                layers_.push_back(layer_within(group, element));
                if (tag == "layer") read_tiles(layers_.back());
            }
        }
    }

    void read_tiles(TiledLayer& layer) {
        const TiledElement data = layer.element.child("data");
        if (!data) layer.element.refuse("the layer " + in_quotes(layer.output.name) + " has no <data>");
        std::vector<TiledChunk> chunks;
        for (TiledElement chunk = data.child("chunk"); chunk; chunk = chunk.next()) {
            chunks.push_back(read_chunk(data, chunk, chunk, {16, 16}));
        }
        const bool unpainted = infinite_ && trimmed(data.content()).empty() && !data.child("tile");
        if (chunks.empty() && !unpainted) chunks.push_back(read_chunk(data, data, layer.element, size_));

        CellRange range;
        for (const TiledChunk& chunk : chunks) {
            if (!infinite_) range.add(chunk.range.low, chunk.range.size());
            for (std::size_t index = 0; infinite_ && index < chunk.gids.size(); ++index) {
                if (chunk.gids[index] != 0) range.add(chunk.cell(index), {1, 1});
            }
        }
        if (range.empty()) return;
        check_map_size(layer.element, range.size());
        if (chunks.size() > 1) layer.element.count_memory(sizeof(PlacedTile) * range.area());
        filled_.add(range.low, range.size());

        layer.first_cell = range.low;
        layer.output.columns = range.size().x;
        layer.output.rows = range.size().y;
        layer.output.tiles.resize(range.area());
        for (const TiledChunk& chunk : chunks) {
            for (std::size_t index = 0; index < chunk.gids.size(); ++index) {
                if (chunk.gids[index] == 0) continue;
                const glm::ivec2 cell = chunk.cell(index);
                const auto row = static_cast<std::size_t>(range.high.y - 1 - cell.y);
                layer.output.tiles[row * layer.output.columns + (cell.x - range.low.x)] =
                    tilesets_.place(chunk.gids[index], map_, layer.element);
            }
        }
    }

    Rect region(MapPoint top_left, MapPoint size) const {
        return {transform_.point({top_left.x, top_left.y + size.y}),
                transform_.point({top_left.x + size.x, top_left.y})};
    }

    void place_tiles(TiledLayer& layer) const {
        LevelLayer& output = layer.output;
        output.bounds = region(layer.offset + MapPoint(layer.first_cell) * cell_,
                               MapPoint(output.columns, output.rows) * cell_);
        output.right_to_left = map_.text("renderorder").starts_with("left");
        output.bottom_to_top = map_.text("renderorder").ends_with("up");
        double overhang = 0;
        for (const PlacedTile tile : output.tiles) {
            if (tile.kind == 0) continue;
            const TileKind& kind = tilesets_.kind(tile).output;
            const MapPoint size =
                tile.flip_diagonal != 0 ? MapPoint(kind.size.y, kind.size.x) : MapPoint(kind.size);
            const MapPoint beyond = glm::max(size + MapPoint(kind.offset) - cell_, -MapPoint(kind.offset));
            overhang = std::max({overhang, beyond.x * transform_.scale.x, beyond.y * transform_.scale.y});
        }
        output.overhang = static_cast<float>(overhang);
    }

    void place_image(TiledLayer& layer) {
        LevelLayer& output = layer.output;
        output.kind = LevelLayer::Kind::image;
        const TiledElement image = layer.element.child("image");
        if (image.text("source").empty() && !image.child("data")) return;
        output.image = tilesets_.picture(image);
        output.bounds = region(layer.offset + MapPoint(layer.element.real("x"), layer.element.real("y")),
                               {output.image->rect.width, output.image->rect.height});
        output.repeat_x = layer.element.flag("repeatx", false);
        output.repeat_y = layer.element.flag("repeaty", false);
    }

    void fill(Level& level) {
        const TerrainGrid& grid = level.terrain.grid;
        transform_ = {MapPoint(filled_.low.x, filled_.high.y) * cell_, grid.origin,
                      glm::dvec2(grid.cell_size) / cell_};
        level.properties = map_.properties();
        level.background = map_.colour("backgroundcolor");
        level.parallax_origin =
            transform_.point({map_.real("parallaxoriginx"), map_.real("parallaxoriginy")});

        TilePalette palette(level.terrain.grid);
        for (TiledLayer& layer : layers_) {
            if (layer.element.tag() == "layer") {
                place_tiles(layer);
                add_tile_walls(level, palette, layer, tilesets_);
            } else if (layer.element.tag() == "imagelayer") {
                place_image(layer);
            } else {
                layer.output.kind = LevelLayer::Kind::objects;
                add_tiled_objects(level, layer, map_, transform_, files_, tilesets_);
            }
            level.layers.push_back(std::move(layer.output));
        }
        tilesets_.move_into(level, transform_);
        level.files = files_.followed();
    }

    TiledFiles files_;
    TiledElement map_;
    MapPoint cell_;
    bool infinite_;
    TiledTilesets tilesets_;
    glm::ivec2 size_{0, 0};
    CellRange filled_;
    MapTransform transform_;
    std::vector<TiledLayer> layers_;
};

}  // namespace
}  // namespace shmup::detail

namespace shmup {

Result<Level> parse_tiled_level(std::string_view text, const FilePath& file, const LevelOptions& options) {
    try {
        return detail::TiledMapReader(text, file).read(options);
    } catch (detail::TiledFault& fault) {
        return failure(std::move(fault.error));
    }
}

}  // namespace shmup
