#include <algorithm>
#include <cmath>

#include <shmup/math/angles.hpp>

#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

namespace shmup::detail {
namespace {

using Outline = LevelObject::Outline;

/// An <object>, and the <object> in its template, which supplies the attributes that the first lacks.
struct ObjectSource {
    TiledElement own{};
    TiledElement template_object{};
    TiledElement template_root{};

    const TiledElement& element_with(const char* attribute) const {
        return own.has(attribute) || !template_object ? own : template_object;
    }
    double real(const char* attribute) const { return element_with(attribute).real(attribute); }
};

std::vector<MapPoint> points_of(const TiledElement& shape) {
    std::vector<MapPoint> points;
    for (std::string_view rest = trimmed(shape.text("points")); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        rest = trimmed(rest.substr(pair.size()));
        const std::size_t comma = pair.find(',');
        const std::optional<double> x = real_from(pair.substr(0, comma));
        const std::optional<double> y =
            comma == std::string_view::npos ? std::nullopt : real_from(pair.substr(comma + 1));
        if (!x || !y || std::abs(*x) > 1e9 || std::abs(*y) > 1e9)
            shape.refuse(in_quotes(pair) + " is not a point, x,y");
        if (points.size() == 4096) shape.refuse("the outline has more than the limit of 4096 points");
        points.emplace_back(*x, *y);
    }
    if (points.empty()) shape.refuse("the outline has no points");
    shape.count_memory(points.size() * 2 * sizeof(MapPoint));
    return points;
}

/// Sets the object's outline, and gives the points of a polygon or polyline.
std::vector<MapPoint> read_outline(LevelObject& object, const ObjectSource& source) {
    for (const TiledElement& element : {source.own, source.template_object}) {
        for (const auto& [tag, outline] : {std::pair{"ellipse", Outline::ellipse},
                                           {"point", Outline::point},
                                           {"polygon", Outline::polygon},
                                           {"polyline", Outline::polyline}}) {
            const TiledElement shape = element.child(tag);
            if (!shape) continue;
            object.outline = outline;
            if (outline == Outline::polygon || outline == Outline::polyline) return points_of(shape);
            return {};
        }
    }
    return {};
}

/// Sets the object's place, size and angle, and gives its corners in the world.
std::vector<Vektor2D> place_object(LevelObject& object, const ObjectSource& source,
                                   const TiledTilesets::Kind& kind, MapPoint offset,
                                   const MapTransform& transform) {
    std::vector<MapPoint> corners = read_outline(object, source);
    const bool has_points = !corners.empty();
    if (!has_points) {
        MapPoint size(source.real("width"), source.real("height"));
        const bool has_tile = object.tile.kind != 0;
        if (has_tile && size.x == 0) size.x = kind.output.size.x;
        if (has_tile && size.y == 0) size.y = kind.output.size.y;
        if (object.outline == Outline::point) size = {0, 0};
        const MapPoint first = has_tile ? -kind.anchor * size : MapPoint(0, 0);
        corners = {first, first + MapPoint(size.x, 0), first + size, first + MapPoint(0, size.y)};
    }
    MapPoint low = corners[0];
    MapPoint high = corners[0];
    for (const MapPoint corner : corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }

    // Tiled turns an object clockwise about its x and y.
    const double rotation = source.real("rotation");
    const SineCosine turn = sine_cosine(rotation);
    const MapPoint pivot = offset + MapPoint(source.own.real("x"), source.own.real("y"));
    const auto placed = [&](MapPoint point) {
        return transform.point(pivot + MapPoint(point.x * turn.cosine - point.y * turn.sine,
                                                point.x * turn.sine + point.y * turn.cosine));
    };
    object.position = placed(0.5 * (low + high));
    object.size = transform.size(high - low);
    object.angle = static_cast<float>(wrapped_angle(0 - rotation));
    std::vector<Vektor2D> world(corners.size());
    std::transform(corners.begin(), corners.end(), world.begin(), placed);
    if (has_points) object.points = world;
    return world;
}

}  // namespace

void add_tiled_objects(Level& level, TiledLayer& layer, const TiledElement& map,
                       const MapTransform& transform, TiledFiles& files, TiledTilesets& tilesets) {
    std::multimap<double, std::size_t> scenery;
    const bool by_height = layer.element.text("draworder") != "index";
    for (TiledElement element = layer.element.child("object"); element; element = element.next()) {
        if (level.objects.size() == max_level_objects)
            element.refuse("the map has more than the limit of 200000 objects");
        ObjectSource source{.own = element};
        if (element.has("template")) {
            source.template_root = files.follow(element, "template", "template");
            source.template_object = source.template_root.child("object");
            tilesets.read(source.template_root);
        }
        const bool own_tile = element.has("gid") || !source.template_object;
        LevelObject object{.name = std::string(source.element_with("name").text("name")),
                           .tile = tilesets.place(source.element_with("gid").gid(),
                                                  own_tile ? map : source.template_root, element),
                           .visible = source.element_with("visible").flag("visible", true),
                           .id = element.integer("id", 0, 0),
                           .layer = level.layers.size()};
        const TiledTilesets::Kind& kind = tilesets.kind(object.tile);
        for (const std::string_view type :
             {std::string_view(kind.output.type), source.template_object.type(), element.type()}) {
            if (!type.empty()) object.type = type;
        }
        object.properties = element.properties(source.template_object
                                                   ? source.template_object.properties(kind.output.properties)
                                                   : kind.output.properties);
        element.count_memory(sizeof object + object.name.size() + object.type.size());
        const std::vector<Vektor2D> corners = place_object(object, source, kind, layer.offset, transform);

        WallProperties wall_properties = layer.wall_properties;
        if (layer.wall_properties.solidity != Solidity::empty)
            wall_properties.override_with(kind.wall_properties);
        wall_properties.read(source.template_object);
        wall_properties.read(element);
        if (layer.may_have_walls() && !source.own.child("text") && !source.template_object.child("text")) {
            add_object_walls(level, object, corners, wall_properties.tile(object.tile), element);
        }
        if (object.tile.kind != 0 && object.type.empty() && object.visible) {
            scenery.emplace(by_height ? element.real("y") : 0, level.objects.size());
        }
        level.objects.push_back(std::move(object));
    }
    for (const auto& [height, index] : scenery) layer.output.scenery.push_back(index);
}

}  // namespace shmup::detail
