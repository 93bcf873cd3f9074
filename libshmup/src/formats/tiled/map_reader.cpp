#include "formats/tiled/map_reader.hpp"

#include <algorithm>
#include <cmath>

#include "formats/level/readers.hpp"
#include "formats/text_values.hpp"

// Reads a Tiled map in two passes. The first flattens the tree of groups into a list of layers, and decodes
// their tiles (tile_layers.cpp, tilesets.cpp). Only then is the size of an infinite map known, and with it
// the conversion from Tiled's pixels, y down, to world units, y up. The second pass places each layer in the
// world, and adds its objects (objects.cpp) and its walls (tile_walls.cpp, collision_shapes.cpp).

namespace shmup::detail {
namespace {

std::uint8_t scaled_byte(std::uint8_t byte, double share) {
    return static_cast<std::uint8_t>(std::lround(byte * std::clamp(share, 0.0, 1.0)));
}

TiledLayer layer_within(const TiledLayer& group, const TiledElement& element) {
    TiledLayer layer{
        .element = element, .marks = group.marks, .rules = group.rules.inside(element.text("name"))};
    layer.offset = group.offset + MapPoint(element.real("offsetx"), element.real("offsety"));
    LevelLayer& output = layer.output;
    output.name = element.text("name");
    output.type = element.type();
    output.properties = element.properties(group.output.properties);
    output.visible = element.flag("visible", true) && group.output.visible;
    const Vektor2D parallax(element.real("parallaxx", 1), element.real("parallaxy", 1));
    output.parallax = glm::clamp(group.output.parallax * parallax, -1e6F, 1e6F);
    const Pixel own = element.colour("tintcolor").value_or(Pixel{255, 255, 255});
    const Pixel outer = group.output.tint;
    output.tint = {scaled_byte(outer.red, own.red / 255.0), scaled_byte(outer.green, own.green / 255.0),
                   scaled_byte(outer.blue, own.blue / 255.0),
                   scaled_byte(outer.alpha, own.alpha / 255.0 * element.real("opacity", 1))};
    element.count_memory(2 * sizeof layer + output.name.size() + output.type.size());
    if (const std::string_view mode = element.text("mode"); !mode.empty() && mode != "normal")
        element.warn("the layer " + in_quotes(output.name) + " is drawn without its blend mode, " +
                     in_quotes(mode));

    layer.marks.override_with(marks_of(element));
    if (output.parallax != Vektor2D(1, 1) || layer.is_scenery()) layer.rules.drop_unnamed();
    if (const WallRule* rule = layer.rules.for_layer(output.name, output.type, element.properties()))
        layer.marks.override_with(WallMarks::of_tile(rule->tile));
    return layer;
}

class TiledMapReader {
public:
    /// `open` returns the map's root element.
    explicit TiledMapReader(FunctionRef<TiledElement(TiledFiles&)> open)
        : map_(open(files_)),
          cell_(map_.integer("tilewidth", {}, 1, 16384), map_.integer("tileheight", {}, 1, 16384)),
          infinite_(map_.flag("infinite", false)),
          tilesets_(files_, pictures_, cell_) {}

    Result<Level> read(const LevelOptions& options) {
        if (auto valid = check_wall_rules(options); !valid) return failure(valid.error());
        const std::string_view orientation = map_.text("orientation");
        if (!orientation.empty() && orientation != "orthogonal") {
            map_.refuse("the map is " + std::string(orientation.substr(0, 40)) +
                        ", and only orthogonal maps can be read");
        }
        const std::optional<int> default_size = infinite_ ? std::optional(1) : std::nullopt;
        size_ = {map_.integer("width", default_size), map_.integer("height", default_size)};
        if (!infinite_) check_map_size(map_, size_);
        tilesets_.read(map_);
        read_group({.element = map_, .rules = LayerRules(options)}, 0);

        if (!infinite_ || filled_.empty()) filled_ = {{0, 0}, infinite_ ? glm::max(size_, 1) : size_};
        check_map_size(map_, filled_.size());
        Result<Level> level = blank_level(filled_.size().x, filled_.size().y, options, cell_);
        if (!level) return level;
        fill(*level);
        level->warnings = log_.take_warnings();
        warn_of_missing_layers(*level, options, names_, map_.file().path);
        return level;
    }

private:
    void read_group(const TiledLayer& group, int depth) {
        if (depth > 64) group.element.refuse("groups are nested more than 64 deep");
        for (TiledElement element = group.element.first_child(); element; element = element.next_sibling()) {
            const std::string_view tag = element.tag();
            if (tag == "group") {
                names_.emplace_back(element.text("name"));
                read_group(layer_within(group, element), depth + 1);
            } else if (tag == "layer" || tag == "imagelayer" || tag == "objectgroup") {
                layers_.push_back(layer_within(group, element));
                names_.emplace_back(element.text("name"));
                if (tag != "layer") continue;
                const CellRange range = read_tile_layer(layers_.back(), map_, size_, tilesets_);
                if (!range.empty()) filled_.add(range.low, range.size());
            }
        }
    }

    void place_tiles(TiledLayer& layer) const {
        LevelLayer& output = layer.output;
        output.bounds = transform_.region(layer.offset + MapPoint(layer.first_cell) * cell_,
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
        output.image = pictures_.whole(image);
        // Before Tiled 0.15 its place was in x and y. They count only where there is no offset.
        const bool has_offset = layer.element.real("offsetx") != 0 || layer.element.real("offsety") != 0;
        const MapPoint old_place =
            has_offset ? MapPoint(0, 0) : MapPoint(layer.element.real("x"), layer.element.real("y"));
        output.bounds = transform_.region(layer.offset + old_place,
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

        WallPainter painter(level.terrain);
        TiledBuild build{level, painter, map_, transform_, files_, tilesets_};
        TileWalls tile_walls(build);
        for (TiledLayer& layer : layers_) {
            if (layer.element.tag() == "layer") {
                place_tiles(layer);
                tile_walls.add(layer);
            } else if (layer.element.tag() == "imagelayer") {
                place_image(layer);
            } else {
                layer.output.kind = LevelLayer::Kind::objects;
                add_tiled_objects(build, layer);
            }
            level.layers.push_back(std::move(layer.output));
        }
        tile_walls.finish();
        tilesets_.move_into(level, transform_);
        level.pictures = pictures_.take();
        level.files = files_.followed();
    }

    LevelLog log_;
    TiledFiles files_{log_};
    TiledPictures pictures_;
    TiledElement map_;
    MapPoint cell_;
    bool infinite_;
    TiledTilesets tilesets_;
    glm::ivec2 size_{0, 0};
    CellRange filled_;
    MapTransform transform_;
    std::vector<TiledLayer> layers_;
    std::vector<std::string> names_;  ///< Of the layers and the groups.
};

}  // namespace

Result<Level> read_tiled_json(const JsonDocument& document, const LevelOptions& options) {
    return TiledMapReader([&](TiledFiles& files) { return files.adopt(document, "map"); }).read(options);
}

}  // namespace shmup::detail

namespace shmup {

Result<Level> parse_tiled_level(std::string_view text, const FilePath& file, const LevelOptions& options) {
    const auto open = [&](detail::TiledFiles& files) { return files.parse(text, file, "map"); };
    return detail::catching_level_faults([&] { return detail::TiledMapReader(open).read(options); });
}

}  // namespace shmup
