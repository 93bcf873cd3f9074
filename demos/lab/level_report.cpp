#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <set>

#include <nlohmann/json.hpp>

#include "reports.hpp"

namespace lab {
namespace {

using namespace shmup;
using Json = nlohmann::ordered_json;

/// 0.1F is printed as 0.1, and not as the double that it equals.
double decimal(float number) {
    return std::round(static_cast<double>(number) * 1e4) / 1e4 + 0.0;
}

Json pair_of(float first, float second) {
    return Json::array({decimal(first), decimal(second)});
}

/// Notes which cells a box counts in. A solid box counts at a cell's centre, which several boxes may cover
/// between them, so each of the four quarters around it has a bit. Any other box counts wherever it reaches.
void mark_box(const PieceSpec& box, const TerrainGrid& grid, std::vector<unsigned>& quarters) {
    const Vektor2D size(grid.columns, grid.rows);
    const Vektor2D low = (box.bounds.min - grid.origin) / grid.cell_size;
    const Vektor2D high = (box.bounds.max - grid.origin) / grid.cell_size;
    const glm::ivec2 first = glm::clamp(glm::floor(low), Vektor2D(0), size);
    const glm::ivec2 end = glm::clamp(glm::ceil(high), Vektor2D(0), size);
    for (int row = first.y; row < end.y; ++row) {
        for (int column = first.x; column < end.x; ++column) {
            const Vektor2D centre = Vektor2D(column, row) + 0.5F;
            const auto sides = [&](int axis, unsigned before, unsigned after) {
                return (low[axis] < centre[axis] && high[axis] >= centre[axis] ? before : 0U) |
                       (low[axis] <= centre[axis] && high[axis] > centre[axis] ? after : 0U);
            };
            quarters[static_cast<std::size_t>(row) * grid.columns + column] |=
                box.solidity == Solidity::solid ? sides(0, 0b0101, 0b1010) & sides(1, 0b0011, 0b1100)
                                                : 0b1111;
        }
    }
}

/// The top row first.
std::vector<std::string> rows_of(const TerrainSpec& terrain, Solidity solidity) {
    const TerrainGrid& grid = terrain.grid;
    std::vector<std::string> rows(grid.rows, std::string(grid.columns, '.'));
    std::vector<unsigned> quarters(grid.cells.size());
    for (const PieceSpec& box : terrain.boxes) {
        if (box.solidity == solidity) mark_box(box, grid, quarters);
    }
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        if (grid.tiles[grid.cells[cell]].solidity == solidity || quarters[cell] == 0b1111)
            rows[grid.rows - 1 - cell / grid.columns][cell % grid.columns] = '#';
    }
    return rows;
}

Json json_of(const PieceSpec& box) {
    constexpr std::array solidities{"empty", "solid", "one_way", "ladder"};
    Json json{{"solidity", solidities[static_cast<std::size_t>(box.solidity)]},
              {"min", pair_of(box.bounds.min.x, box.bounds.min.y)},
              {"max", pair_of(box.bounds.max.x, box.bounds.max.y)},
              {"slope", pair_of(box.slope.left, box.slope.right)}};
    if (box.slope.bottom_left != 0 || box.slope.bottom_right != 0)
        json["underside"] = pair_of(box.slope.bottom_left, box.slope.bottom_right);
    return json;
}

Json json_of(const Level& level, const LevelLayer& layer) {
    const auto filled = [](PlacedTile tile) { return tile.kind != 0; };
    auto count = static_cast<std::size_t>(std::count_if(layer.tiles.begin(), layer.tiles.end(), filled));
    if (!layer.stacked.empty()) {
        std::set<std::pair<double, double>> cells;  // A cell counts once, however many tiles it has.
        for_each_tile(level, layer, [&](const Rect& cell, const TileKind& /*kind*/) {
            const Vektor2D place = glm::floor((cell.centre() - layer.bounds.min) / *layer.cell_size);
            cells.emplace(place.x, place.y);
        });
        count = cells.size();
    }
    return {{"name", layer.name}, {"tiles", count}};
}

Json json_of(const LevelObject& object) {
    constexpr std::array outlines{"rectangle", "ellipse", "point", "polygon", "polyline", "capsule"};
    Json properties = Json::object();
    for (const Properties::Entry& entry : object.properties.entries()) properties[entry.name] = entry.value;
    Json json{{"name", object.name},
              {"type", object.type},
              {"x", decimal(object.position.x)},
              {"y", decimal(object.position.y)},
              {"width", decimal(object.size.x)},
              {"height", decimal(object.size.y)},
              {"angle", decimal(object.angle)},
              {"properties", properties}};
    if (object.outline != LevelObject::Outline::rectangle)
        json["outline"] = outlines[static_cast<std::size_t>(object.outline)];
    if (object.opacity != 1) json["opacity"] = decimal(object.opacity);
    if (!object.text.empty()) json["text"] = object.text;
    if (!object.iid.empty()) json["iid"] = object.iid;
    return json;
}

Json json_of(const LevelPlace& place) {
    Json json{{"name", place.name},
              {"world", place.world},
              {"min", pair_of(place.bounds.min.x, place.bounds.min.y)},
              {"max", pair_of(place.bounds.max.x, place.bounds.max.y)},
              {"depth", place.depth}};
    if (!place.side.empty()) json["side"] = place.side;
    return json;
}

}  // namespace

Result<void> print_level(const LevelRequest& request) {
    const Result<std::vector<Level>> levels = read_levels(request.file, request.flags, false);
    if (!levels) return failure(levels.error());
    const Level& level = levels->front();
    print_warnings(level.warnings);

    Json report{{"columns", level.terrain.grid.columns},
                {"rows", level.terrain.grid.rows},
                {"solid", rows_of(level.terrain, Solidity::solid)},
                {"one_way", rows_of(level.terrain, Solidity::one_way)},
                {"boxes", Json::array()},
                {"layers", Json::array()},
                {"objects", Json::array()}};
    for (const PieceSpec& box : level.terrain.boxes) report["boxes"].push_back(json_of(box));
    for (const LevelLayer& layer : level.layers) {
        if (layer.kind == LevelLayer::Kind::tiles || layer.kind == LevelLayer::Kind::int_grid)
            report["layers"].push_back(json_of(level, layer));
    }
    for (const LevelObject& object : level.objects) report["objects"].push_back(json_of(object));
    const std::vector<std::string> ladders = rows_of(level.terrain, Solidity::ladder);
    const auto is_marked = [](const std::string& row) { return row.find('#') != std::string::npos; };
    if (std::any_of(ladders.begin(), ladders.end(), is_marked)) report["ladder"] = ladders;
    if (!level.place.name.empty()) {
        report["place"] = json_of(level.place);
        report["neighbours"] = Json::array();
        for (const LevelPlace& place : level.neighbours) report["neighbours"].push_back(json_of(place));
    }
    std::puts(report.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
    return {};
}

}  // namespace lab
