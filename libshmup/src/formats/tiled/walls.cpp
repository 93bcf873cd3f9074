#include <algorithm>
#include <cmath>

#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

// Turns a map's custom properties into terrain. A tile that lies on the level's grid becomes a cell of it.
// Any other wall becomes one or more free boxes, since terrain has only upright boxes whose tops may slope.

namespace shmup::detail {
namespace {

[[noreturn]] void refuse_property(const TiledElement& property, const std::string& needed) {
    property.refuse("the property " + in_quotes(property.text("name")) + " must be " + needed + ", not " +
                    in_quotes(property.text("value")));
}

bool property_flag(const TiledElement& property) {
    const std::optional<bool> flag = flag_from(property.text("value"));
    if (!flag) refuse_property(property, "true or false");
    return *flag;
}

float property_share(const TiledElement& property) {
    const std::optional<double> share = real_from(property.text("value"));
    if (!share || *share < 0 || *share > 1) refuse_property(property, "a number from 0 to 1");
    return static_cast<float>(*share);
}

Slope flipped_slope(Slope slope, PlacedTile flips) {
    if (flips.flip_diagonal == 0 && flips.flip_y == 0)
        return flips.flip_x != 0 ? Slope{slope.right, slope.left} : slope;
    // Only a triangle can be turned and still be a floor. Where its right-angled corner ends up gives its new
    // slope.
    if (std::abs(slope.left - slope.right) != 1) return {};
    glm::ivec2 corner(slope.right > slope.left ? 1 : -1, -1);
    if (flips.flip_diagonal != 0) corner = {-corner.y, -corner.x};
    if (flips.flip_x != 0) corner.x = -corner.x;
    if (flips.flip_y != 0) corner.y = -corner.y;
    if (corner.y > 0) return {};
    return corner.x > 0 ? Slope{0, 1} : Slope{1, 0};
}

/// Where layers overlap, the cell keeps the wall of highest priority: solid before one-way, then taller
/// before lower.
float wall_priority(const Tile& tile) {
    if (tile.solidity == Solidity::empty) return 0;
    return (tile.solidity == Solidity::solid ? 4.0F : 1.0F) + tile.slope.left + tile.slope.right;
}

/// Where a layer and its tile both give a solidity, the less solid wins. So a layer can make solid tiles
/// one-way, and a solid layer can have holes.
Tile wall_in_layer(const WallProperties& layer, const WallProperties& tile, PlacedTile flips) {
    WallProperties both = layer;
    both.override_with(tile);
    if (layer.solidity && (layer.solidity == Solidity::empty || tile.solidity == Solidity::solid))
        both.solidity = layer.solidity;
    return both.tile(flips);
}

/// An edge's heights at the two sides of an upright slice.
struct Crossing {
    float left = 0;
    float right = 0;
};

float height_on_edge(Vektor2D a, Vektor2D b, float x) {
    return x == b.x ? b.y : a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
}

PieceSpec piece_under(float left, float right, Crossing top, float bottom, const Tile& wall) {
    const float highest = std::max(top.left, top.right);
    const float height = highest - bottom;
    const Slope slope =
        height > 0 ? Slope{(top.left - bottom) / height, (top.right - bottom) / height} : Slope{};
    return {{{left, bottom}, {right, highest}}, wall.solidity, slope, wall.power, wall.tag};
}

/// Cuts a polygon into sloped boxes, with a vertical cut at each corner. It fails if a box's underside is not
/// level.
std::optional<std::vector<PieceSpec>> sliced(const std::vector<Vektor2D>& corners, const Tile& wall) {
    std::vector<float> cuts(corners.size());
    std::transform(corners.begin(), corners.end(), cuts.begin(), [](Vektor2D corner) { return corner.x; });
    std::sort(cuts.begin(), cuts.end());
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

    std::vector<PieceSpec> pieces;
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const float left = cuts[cut - 1];
        const float right = cuts[cut];
        std::vector<Crossing> crossings;
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vektor2D a = corners[index];
            const Vektor2D b = corners[(index + 1) % corners.size()];
            if (std::min(a.x, b.x) > left || std::max(a.x, b.x) < right) continue;
            crossings.push_back({height_on_edge(a, b, left), height_on_edge(a, b, right)});
        }
        std::stable_sort(crossings.begin(), crossings.end(),
                         [](Crossing a, Crossing b) { return a.left + a.right < b.left + b.right; });
        for (std::size_t index = 1; index < crossings.size(); index += 2) {
            const Crossing bottom = crossings[index - 1];
            // A slight tilt is allowed, since a polygon that was drawn without snapping is never exactly
            // level.
            const float tilt = std::abs(bottom.left - bottom.right);
            if (tilt > 0.05F * (right - left) && right - left > 0.02F * (cuts.back() - cuts.front()))
                return std::nullopt;
            pieces.push_back(
                piece_under(left, right, crossings[index], std::min(bottom.left, bottom.right), wall));
        }
    }
    return pieces;
}

std::vector<PieceSpec> pieces_along(const std::vector<Vektor2D>& line, const Tile& wall) {
    std::vector<PieceSpec> pieces;
    for (std::size_t index = 1; index < line.size(); ++index) {
        Vektor2D a = line[index - 1];
        Vektor2D b = line[index];
        if (a.x > b.x) std::swap(a, b);
        if (a.x == b.x && wall.solidity == Solidity::one_way) continue;
        pieces.push_back(piece_under(a.x, b.x, {a.y, b.y}, std::min(a.y, b.y), wall));
        if (a.x == b.x) pieces.back().slope = {};
    }
    return pieces;
}

}  // namespace

void WallProperties::read(const TiledElement& element) {
    WallProperties own;
    const std::string type = normalised_name(element.type());
    bool one_way = type == "oneway";
    if (type == "solid") own.solidity = Solidity::solid;
    for (TiledElement property = element.child("properties").child("property"); property;
         property = property.next()) {
        const std::string name = normalised_name(property.text("name"));
        if (name == "solid") own.solidity = property_flag(property) ? Solidity::solid : Solidity::empty;
        if (name == "oneway") one_way = property_flag(property);
        if (name == "slopeleft") own.slope_left = property_share(property);
        if (name == "sloperight") own.slope_right = property_share(property);
        // Objects that are not walls may have a power or a tag of any type, so a value that is no number is
        // ignored.
        const double number =
            name == "power" || name == "tag" ? real_from(property.text("value")).value_or(0) : 0;
        if (name == "power" && number > 0 && number < 1e30) own.power = static_cast<float>(number);
        if (name == "tag" && number > 0 && number < 1e15) own.tag = static_cast<Tag>(number);
    }
    if (one_way) own.solidity = Solidity::one_way;
    override_with(own);
}

void WallProperties::override_with(const WallProperties& other) {
    if (other.solidity) solidity = other.solidity;
    if (other.slope_left) slope_left = other.slope_left;
    if (other.slope_right) slope_right = other.slope_right;
    if (other.power) power = other.power;
    if (other.tag) tag = other.tag;
}

Tile WallProperties::tile(PlacedTile flips) const {
    return {solidity.value_or(slope_left || slope_right ? Solidity::solid : Solidity::empty),
            flipped_slope({slope_left.value_or(1), slope_right.value_or(1)}, flips),
            power.value_or(unbreakable), tag.value_or(0)};
}

void add_tile_walls(Level& level, TilePalette& palette, const TiledLayer& layer,
                    const TiledTilesets& tilesets) {
    if (!layer.may_have_walls()) return;
    TerrainGrid& grid = level.terrain.grid;
    const LevelLayer& output = layer.output;
    const glm::dvec2 shift =
        (glm::dvec2(output.bounds.min) - glm::dvec2(grid.origin)) / glm::dvec2(grid.cell_size);
    const glm::dvec2 whole = glm::round(shift);
    const bool on_grid = std::abs(shift.x - whole.x) < 1e-3 && std::abs(shift.y - whole.y) < 1e-3;

    for (std::size_t index = 0; index < output.tiles.size(); ++index) {
        const PlacedTile placed = output.tiles[index];
        if (placed.kind == 0) continue;
        const Tile wall = wall_in_layer(layer.wall_properties, tilesets.kind(placed).wall_properties, placed);
        if (wall.solidity == Solidity::empty) continue;

        const Vektor2D own(index % output.columns, index / output.columns);
        const glm::dvec2 cell = whole + glm::dvec2(own);
        if (on_grid && cell.x >= 0 && cell.y >= 0 && cell.x < grid.columns && cell.y < grid.rows) {
            std::uint16_t& filled = grid.cells[static_cast<std::size_t>(cell.y * grid.columns + cell.x)];
            if (wall_priority(wall) < wall_priority(grid.tiles[filled])) continue;
            const std::optional<std::uint16_t> tile = palette.index_of(wall);
            if (!tile) layer.element.refuse("the map has more than 65535 kinds of wall");
            filled = *tile;
        } else {
            layer.element.count_memory(4 * sizeof(PieceSpec));
            const Rect bounds{output.bounds.min + own * grid.cell_size,
                              output.bounds.min + (own + 1.0F) * grid.cell_size};
            level.terrain.boxes.push_back({bounds, wall.solidity, wall.slope, wall.power, wall.tag});
        }
    }
}

void add_object_walls(Level& level, LevelObject& object, const std::vector<Vektor2D>& corners,
                      const Tile& wall, const TiledElement& element) {
    const bool sizeless = object.size == Vektor2D(0, 0);
    if (wall.solidity == Solidity::empty || object.outline == LevelObject::Outline::point || sizeless) return;

    std::optional<std::vector<PieceSpec>> pieces;
    if (object.outline == LevelObject::Outline::rectangle && object.angle == 0) {
        const Rect bounds{glm::min(corners[0], corners[2]), glm::max(corners[0], corners[2])};
        pieces = {{{bounds, wall.solidity, wall.slope, wall.power, wall.tag}}};
    } else if (object.outline == LevelObject::Outline::polyline) {
        pieces = pieces_along(corners, wall);
    } else if (object.outline != LevelObject::Outline::ellipse) {
        element.count_memory(corners.size() * corners.size() /
                             4);  // Slicing takes quadratic time, which the memory limit bounds too.
        pieces = sliced(corners, wall);
    }
    if (!pieces) {
        element.refuse(
            "the object is marked as a wall, but walls are upright rectangles, polygons with a level "
            "underside, or polylines");
    }
    element.count_memory(4 * sizeof(PieceSpec) * pieces->size());
    for (const PieceSpec& piece : *pieces) {
        object.boxes.push_back(level.terrain.boxes.size());
        level.terrain.boxes.push_back(piece);
    }
}

}  // namespace shmup::detail
