#include <algorithm>

#include <shmup/math/angles.hpp>

#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

namespace shmup::detail {
namespace {

/// Reads one object of a layer. Whatever it does not say itself comes from its template, and then its tile.
class TiledObjectReader {
public:
    TiledObjectReader(TiledBuild& build, const TiledLayer& layer, const TiledElement& element)
        : build_(build), layer_(layer), source_(element, build.files) {}

    LevelObject read() {
        const TiledElement& element = source_.own;
        object_ = {.name = std::string(source_.element_with("name").text("name")),
                   .tile = read_tile(),
                   .visible = source_.element_with("visible").flag("visible", true),
                   .id = element.integer("id", 0, 0),
                   .layer = build_.level.layers.size(),
                   .text = std::string(source_.text().content()),
                   .opacity = static_cast<float>(
                       std::clamp(source_.element_with("opacity").real("opacity", 1), 0.0, 1.0))};
        std::erase(object_.text, '\r');
        if (source_.text()) {
            layer_.element.warn("the text objects of the layer " + in_quotes(layer_.output.name) +
                                " keep their words, but not their fonts, and are not drawn");
        }
        object_.type = source_.type().empty() ? kind().output.type : source_.type();
        object_.properties = source_.properties(kind().output.properties);
        element.count_memory(sizeof object_ + object_.name.size() + object_.type.size() +
                             object_.text.size());
        place();
        rule_ = layer_.rules.for_thing(object_.type, object_.properties);
        if (!source_.text()) add_walls();
        return std::move(object_);
    }

    /// The game spawns and draws an object that has a class, unless that only makes it a wall.
    bool is_scenery(const LevelObject& object) const {
        const bool ruled_a_wall =
            !object.boxes.empty() && (rule_ != nullptr || layer_.rules.name_the_layer());
        return object.tile.kind != 0 && object.visible &&
               (object.type.empty() || ruled_a_wall || WallMarks::of_class(object.type).stated_solidity());
    }

private:
    const TiledTilesets::Kind& kind() const { return build_.tilesets.kind(object_.tile); }

    PlacedTile read_tile() {
        if (source_.template_root) build_.tilesets.read(source_.template_root);
        const bool own = source_.own.gid() != 0 || !source_.template_object;
        const TiledElement& root = own ? build_.map : source_.template_root;
        const std::uint32_t gid = (own ? source_.own : source_.template_object).gid();
        const std::optional<PlacedTile> tile = build_.tilesets.place(gid, root, source_.own);
        if (!tile) {
            source_.own.warn("an object of the layer " + in_quotes(layer_.output.name) +
                             " is left without its tile: " + build_.tilesets.why_stray(gid, root));
        }
        is_tile_object_ = !tile || tile->kind != 0;
        return tile.value_or(PlacedTile{});
    }

    void place() {
        const MapTransform& transform = build_.transform;
        shape_ = shape_of(source_, is_tile_object_ ? &kind() : nullptr, layer_.offset);
        object_.outline = shape_.outline;
        object_.position = transform.point(shape_.centre);
        object_.size = transform.size(shape_.size);
        object_.angle = static_cast<float>(wrapped_angle(0 - shape_.rotation));
        for (const MapPoint corner : shape_.corners) corners_.push_back(transform.point(corner));
        if (shape_.outline == LevelObject::Outline::polygon ||
            shape_.outline == LevelObject::Outline::polyline)
            object_.points = corners_;
        if (object_.tile.kind == 0) return;

        stretch_ = shape_.size / kind().picture_size;
        if (kind().keeps_aspect) stretch_ = MapPoint(std::min(stretch_.x, stretch_.y));
        if (kind().keeps_aspect || kind().tileset.text("tilerendersize") == "grid") {
            object_.tile_bounds =
                Rect::around(transform.size(kind().picture_offset * stretch_ * MapPoint(1, -1)),
                             transform.size(0.5 * kind().picture_size * stretch_));
        }
    }

    /// Only the class that the object ends up with counts, and not one that it overrides.
    WallMarks read_marks() const {
        WallMarks marks = layer_.marks;
        if (!layer_.is_scenery()) {
            marks.override_with(kind().tileset_marks);
            marks.override_with(marks_of(kind().element, source_.type().empty()));
        }
        marks.override_with(marks_of(source_.template_object, source_.own.type().empty()));
        marks.override_with(marks_of(source_.own));
        if (rule_ != nullptr) marks.override_with(WallMarks::of_tile(rule_->tile));
        return marks;
    }

    WallOutline wall_outline() const {
        if (shape_.outline == LevelObject::Outline::polyline) return WallOutline::line;
        if (shape_.outline == LevelObject::Outline::polygon) return WallOutline::hill;
        if (shape_.outline != LevelObject::Outline::rectangle) return WallOutline::polygon;
        return object_.angle == 0 ? WallOutline::box : WallOutline::hill;
    }

    void add_walls() {
        const FileSpot spot = source_.own.spot();
        const WallMarks marks = read_marks();
        const Tile wall = marks.tile(object_.tile);
        std::vector<PieceSpec> pieces;
        if (wall.solidity != Solidity::empty && shape_.has_extent() &&
            (rule_ != nullptr || layer_.marks_count()))
            pieces = pieces_of_outline(wall_outline(), corners_, wall, spot);

        if (object_.tile.kind != 0 && marks.stated_solidity() != Solidity::empty) {
            const auto place = [&](MapPoint share) {
                const MapPoint from_centre =
                    ((share - 0.5) * kind().picture_size + kind().picture_offset) * stretch_;
                return build_.transform.point(shape_.centre + turned_on_map(from_centre, shape_.rotation));
            };
            for (const PieceSpec& piece : shape_walls(build_, layer_, object_.tile, marks.surface(), place))
                pieces.push_back(piece);
            if (pieces.empty()) warn_of_unused_shapes(kind(), layer_);
        }
        for (const PieceSpec& piece : pieces) object_.boxes.push_back(build_.walls.add_box(piece, spot));
    }

    TiledBuild& build_;
    const TiledLayer& layer_;
    ObjectSource source_;
    LevelObject object_;
    ObjectShape shape_;
    std::vector<Vektor2D> corners_;  ///< The shape's, in the world.
    MapPoint stretch_{1, 1};         ///< Of its tile's picture.
    bool is_tile_object_ = false;
    const WallRule* rule_ = nullptr;
};

}  // namespace

void add_tiled_objects(TiledBuild& build, TiledLayer& layer) {
    std::vector<LevelObject>& objects = build.level.objects;
    std::multimap<double, std::size_t> scenery;
    const bool by_height = layer.element.text("draworder") != "index";
    for (TiledElement element = layer.element.child("object"); element; element = element.next()) {
        if (objects.size() == max_level_objects)
            element.refuse("the map has more than the limit of 200000 objects");
        TiledObjectReader reader(build, layer, element);
        objects.push_back(reader.read());
        if (reader.is_scenery(objects.back()))
            scenery.emplace(by_height ? element.real("y") : 0, objects.size() - 1);
    }
    for (const auto& [height, index] : scenery) layer.output.scenery.push_back(index);
}

}  // namespace shmup::detail
