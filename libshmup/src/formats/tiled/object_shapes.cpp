#include <algorithm>
#include <cmath>

#include <shmup/math/angles.hpp>

#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

namespace shmup::detail {
namespace {

using Outline = LevelObject::Outline;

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
    if (points.empty()) shape.warn("the outline has no points");
    shape.count_memory(points.size() * 2 * sizeof(MapPoint));
    return points;
}

/// Sets the shape's outline, and the corners of a polygon or polyline.
void read_outline(ObjectShape& shape, const ObjectSource& source) {
    for (const TiledElement& element : {source.own, source.template_object}) {
        for (const auto& [tag, outline] : {std::pair{"ellipse", Outline::ellipse},
                                           {"capsule", Outline::capsule},
                                           {"point", Outline::point},
                                           {"polygon", Outline::polygon},
                                           {"polyline", Outline::polyline}}) {
            const TiledElement child = element.child(tag);
            if (!child) continue;
            shape.outline = outline;
            if (outline == Outline::polygon || outline == Outline::polyline) shape.corners = points_of(child);
            return;
        }
    }
}

/// A polygon inside a box with rounded corners. It has four sides for each quarter turn.
std::vector<MapPoint> rounded_corners(MapPoint low, MapPoint high, MapPoint radii) {
    const MapPoint centre = 0.5 * (low + high);
    const MapPoint straight = 0.5 * (high - low) - radii;
    std::vector<MapPoint> corners;
    for (const MapPoint side : {MapPoint(1, 1), MapPoint(-1, 1), MapPoint(-1, -1), MapPoint(1, -1)}) {
        for (int step = 0; step <= 4; ++step) {
            const SineCosine turn = sine_cosine(22.5 * (side.x == side.y ? step : 4 - step));
            corners.push_back(centre + side * (straight + radii * MapPoint(turn.cosine, turn.sine)));
        }
    }
    return corners;
}

}  // namespace

ObjectSource::ObjectSource(const TiledElement& object, TiledFiles& files) : own(object) {
    if (object.text("template").empty()) return;
    template_root = files.follow(object, "template", "template");
    template_object = template_root.child("object");
}

MapPoint turned_on_map(MapPoint point, double degrees) {
    const SineCosine turn = sine_cosine(degrees);
    return {point.x * turn.cosine - point.y * turn.sine, point.x * turn.sine + point.y * turn.cosine};
}

ObjectShape shape_of(const ObjectSource& source, const TiledTilesets::Kind* tile, MapPoint offset) {
    ObjectShape shape{.rotation = source.element_with("rotation").real("rotation")};
    read_outline(shape, source);
    if (shape.corners.empty()) {
        MapPoint size(source.own.real("width"), source.own.real("height"));
        const MapPoint inherited(source.template_object.real("width"), source.template_object.real("height"));
        for (const int axis : {0, 1}) {
            if (size[axis] == 0) size[axis] = inherited[axis];
            if (size[axis] == 0 && tile != nullptr && tile->tileset) size[axis] = tile->picture_size[axis];
        }
        if (shape.outline == Outline::point || shape.outline == Outline::polygon ||
            shape.outline == Outline::polyline)
            size = {0, 0};
        const MapPoint first = tile != nullptr ? -tile->anchor * size : MapPoint(0, 0);
        shape.corners = {first, first + MapPoint(size.x, 0), first + size, first + MapPoint(0, size.y)};
    }
    MapPoint low = shape.corners[0];
    MapPoint high = low;
    for (const MapPoint corner : shape.corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }
    shape.size = high - low;
    if (shape.outline == Outline::ellipse) shape.corners = rounded_corners(low, high, 0.5 * shape.size);
    if (shape.outline == Outline::capsule)
        shape.corners = rounded_corners(low, high, MapPoint(0.5 * std::min(shape.size.x, shape.size.y)));

    // Tiled turns an object about its x and y.
    const MapPoint pivot = offset + MapPoint(source.own.real("x"), source.own.real("y"));
    shape.centre = pivot + turned_on_map(0.5 * (low + high), shape.rotation);
    for (MapPoint& corner : shape.corners) corner = pivot + turned_on_map(corner, shape.rotation);
    return shape;
}

}  // namespace shmup::detail
