#include "inference.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "routes.hpp"

namespace sidescroller {
namespace {

bool mentions(std::string text, std::initializer_list<const char*> words) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return std::any_of(words.begin(), words.end(),
                       [&](const char* word) { return text.find(word) != std::string::npos; });
}

const LevelObject* first_that(const Level& level, bool (*marks)(const LevelObject&)) {
    const auto found = std::find_if(level.objects.begin(), level.objects.end(), marks);
    return found != level.objects.end() ? &*found : nullptr;
}

std::vector<PieceSpec> boxes_in(const Level& level, std::size_t layer) {
    std::vector<PieceSpec> boxes;
    for_each_tile(level, level.layers[layer], [&](const Rect& cell, const TileKind& kind) {
        if (kind.type != "hazard") boxes.push_back({cell});
    });
    for (const LevelObject& object : level.objects) {
        const bool plain =
            object.outline == LevelObject::Outline::rectangle && object.angle == 0 && object.type.empty();
        if (object.layer == layer && plain && !marks_start(object) && !marks_goal(object))
            boxes.push_back({object.bounds()});
    }
    return boxes;
}

}  // namespace

bool marks_start(const LevelObject& object) {
    return mentions(object.name + ' ' + object.type, {"start", "player", "hero"}) || object.name == "spawn" ||
           object.type == "spawn";
}

bool marks_goal(const LevelObject& object) {
    return mentions(object.name + ' ' + object.type, {"goal", "exit", "finish"});
}

void infer_walls(Stage& stage) {
    Level& level = stage.level;
    const TerrainGrid& grid = level.terrain.grid;
    const auto is_wall = [&](std::uint16_t cell) { return grid.tiles[cell].solidity != Solidity::empty; };
    if (!level.terrain.boxes.empty() || std::any_of(grid.cells.begin(), grid.cells.end(), is_wall)) return;

    // Layers are ranked by whether they have a name like "walls", and then by their number of boxes.
    std::pair<bool, std::size_t> best{false, 0};
    std::string chosen;
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const LevelLayer& layer = level.layers[index];
        const bool named = mentions(layer.name, {"colli", "solid", "wall", "ground", "terrain", "platform"});
        std::vector<PieceSpec> boxes = boxes_in(level, index);
        const bool backdrop = mentions(layer.name, {"back", "sky"}) || layer.parallax != Vektor2D(1, 1) ||
                              std::cmp_greater_equal(boxes.size(), grid.columns * grid.rows);
        const bool usable = !boxes.empty() && !backdrop && (named || layer.kind == LevelLayer::Kind::tiles);
        if (!usable || std::pair(named, boxes.size()) <= best) continue;
        best = {named, boxes.size()};
        chosen = layer.name;
        level.terrain.boxes = std::move(boxes);
    }
    if (best.second > 0)
        stage.notes.push_back("nothing is marked `solid`, so the layer \"" + chosen + "\" is taken as walls");
}

void add_default_tiles(Level& level, const FilePath& sheet) {
    // The sheet's first sixteen tiles are ground, numbered by their open sides.
    enum : std::uint32_t {
        slope_up = 16,
        slope_down,
        under_up = 22,
        under_down,
        shelf = 27,
        spikes = 30,
        count
    };
    level.pictures = {{sheet}};
    level.tile_kinds.resize(1);
    const TerrainGrid& grid = level.terrain.grid;
    for (int id = 0; id < static_cast<int>(count); ++id) {
        level.tile_kinds.push_back(
            {.frames = {{{id % 8 * 64, id / 8 * 64, 64, 64}}}, .size = grid.cell_size});
    }
    const auto at = [&](int column, int row) -> const Tile& {
        return grid.tiles[grid.cells[std::clamp(row, 0, grid.rows - 1) * grid.columns +
                                     std::clamp(column, 0, grid.columns - 1)]];
    };
    const auto open = [&](int column, int row) {
        return at(column, row).solidity != Solidity::solid ? 1U : 0U;
    };
    const auto look_of = [&](int column, int row) -> std::uint32_t {
        const Slope own = at(column, row).slope, above = at(column, row + 1).slope;
        if (at(column, row).solidity == Solidity::one_way) return shelf;
        if (own != Slope{}) return own.left == 0 ? slope_up : slope_down;
        if (above != Slope{}) return above.left == 0 ? under_up : under_down;
        return open(column, row + 1) + 2 * open(column + 1, row) + 4 * open(column, row - 1) +
               8 * open(column - 1, row);
    };
    LevelLayer& layer = level.layers.emplace_back(
        LevelLayer{.bounds = grid.bounds(), .columns = grid.columns, .rows = grid.rows});
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            PlacedTile& tile = layer.tiles.emplace_back();
            if (at(column, row).solidity != Solidity::empty) tile.kind = (1 + look_of(column, row)) & 0xFFU;
        }
    }
    for (const LevelObject& object : level.objects) {
        const glm::ivec2 cell = (object.position - grid.origin) / grid.cell_size;
        if (object.type == "spikes") layer.tiles[cell.y * grid.columns + cell.x].kind = 1 + spikes;
    }
}

Result<void> place_hero(Stage& stage) {
    const LevelObject* mark = first_that(stage.level, marks_start);
    const Rect inside = stage.level.bounds();
    const Vektor2D wanted = mark != nullptr ? foot_of(mark->bounds()) : inside.min;
    const Vektor2D size = stage.hero.bounds().size();
    stage.hero.stand_on(wanted);
    bool has_floors = false;
    stage.walls.for_each_piece(inside.grown(-1), [&](const Piece& /*piece*/) { has_floors = true; });
    if (mark != nullptr && has_floors && inside.contains(wanted) && fits({wanted, size}, stage.walls))
        return {};

    std::optional<Vektor2D> best;
    const Vektor2D weight = mark != nullptr ? Vektor2D(1, 1) : Vektor2D(1, 0.01);
    const auto distance = [&](Vektor2D place) { return glm::length(weight * (place - wanted)); };
    stage.walls.for_each_piece(inside, [&](const Piece& piece) {
        const Rect& top = piece.bounds;
        const float inset = std::min(size.x, top.half_size().x);
        for (const float x :
             {std::clamp(wanted.x, top.min.x + inset, std::max(top.min.x + inset, top.max.x - inset)),
              top.centre().x}) {
            const PlatformBody body{{x, top.max.y}, size};
            if (best && distance(body.position) >= distance(*best)) continue;
            const bool safe = !stage.hazards.overlaps(collider_of(body.bounds()));
            if (safe && inside.contains(body.bounds().max) && fits(body, stage.walls)) best = body.position;
        }
    });
    if (!best) {
        return failure(
            {"there is nothing to stand on: it needs a floor with a free cell above it. In a Tiled map, give "
             "tiles or a layer the property `solid`; in a picture, walls are black; in text, `#`"});
    }
    stage.hero.stand_on(*best);
    stage.notes.emplace_back(mark != nullptr
                                 ? "the start is in a wall or off the map, so the nearest floor is taken"
                                 : "there is no `start`, so the leftmost floor is taken");
    return {};
}

Result<Vektor2D> place_for_goal(Stage& stage) {
    if (const LevelObject* mark = first_that(stage.level, marks_goal)) return foot_of(mark->bounds());
    const Vektor2D furthest = Routes(stage).furthest();
    if (glm::distance(furthest, foot_of(stage.hero.bounds())) < stage.hero.bounds().size().y) {
        return failure({"there is no `goal`, and nowhere to go from the start: mark both"});
    }
    stage.notes.emplace_back("there is no `goal`, so the furthest place within reach is taken");
    return furthest;
}

}  // namespace sidescroller
