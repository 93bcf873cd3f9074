#include "content.hpp"

#include <algorithm>
#include <set>

#include <shmup/formats/actor_table.hpp>

#include "inference.hpp"

namespace sidescroller {
namespace {

constexpr float tile_size = 64;
constexpr int most_cells = 1 << 20;
constexpr std::size_t most_movers = 1024;

/// Whatever a map's tiles measure, they are scaled to be as high as ours. A classic one is centred instead.
Result<Level> load_to_scale(const FilePath& path) {
    LevelOptions options{.legend = {{"P", "start"},        {"S", "start"},
                                    {"@", "start"},        {"G", "goal"},
                                    {"C", "checkpoint"},   {"*", "gem"},
                                    {"h", "heart"},        {"c", "crawler"},
                                    {"E", "crawler"},      {"f", "flyer"},
                                    {"b", "bomber"},       {"t", "turret"},
                                    {"^", "spikes"},       {"#00ff00", "start"},
                                    {"#0000ff", "goal"},   {"#00ffff", "checkpoint"},
                                    {"#ffff00", "gem"},    {"#ff0000", "crawler"},
                                    {"#ff00ff", "spikes"}, {"#808080", "", {Solidity::one_way}}}};
    Result<Level> level = load_level(path, options);
    if (!level) return level;
    const TerrainGrid& grid = level->terrain.grid;
    if (grid.columns * grid.rows > most_cells)
        return failure({"this game takes at most 1,048,576 cells", path.text()});
    if (level->properties.flag("classic")) {
        options.origin = -level->bounds().half_size();
    } else if (grid.cell_size.y != tile_size) {
        options.cell_size = grid.cell_size * (tile_size / grid.cell_size.y);
    } else {
        return level;
    }
    return load_level(path, options);
}

Terrain hazards_of(const Level& level) {
    TerrainSpec hazards;
    const auto add = [&](const Rect& cell, const Properties& properties, float top) {
        const Rect share{{0.1F, properties.real("bottom", 0)}, {0.9F, properties.real("top", top)}};
        hazards.boxes.push_back(
            {.bounds = {cell.min + share.min * cell.size(), cell.min + share.max * cell.size()},
             .tag = static_cast<Tag>(std::max(properties.integer("damage", 1), 1))});
    };
    for (const LevelLayer& layer : level.layers) {
        for_each_tile(level, layer, [&](const Rect& cell, const TileKind& kind) {
            if (kind.type == "hazard") add(cell, kind.properties, 1);
        });
    }
    for (const LevelObject& object : level.objects) {
        if (object.type == "hazard") add(object.bounds(), object.properties, 1);
        if (object.type == "spikes") add(object.bounds(), object.properties, 0.4F);
    }
    return Terrain(hazards);
}

Result<void> add_objects(Stage& stage, const Catalogue& catalogue) {
    std::set<std::string> unknown;
    for (const LevelObject& object : stage.level.objects) {
        const std::string& type = object.type;
        if (!object.boxes.empty() || type == "hazard" || type == "spikes" || marks_start(object) ||
            marks_goal(object))
            continue;
        const Properties& properties = object.properties;
        const Result<Script> moves = compile_moves(properties.text("moves", "I1"));
        if (!moves) {
            return failure({"the moves of object " + std::to_string(object.id) + ", at column " +
                            std::to_string(moves.error().column) + ": " + moves.error().cause});
        }
        const auto actor = catalogue.actors.find(type);
        if (type == "platform" || type == "block") {
            const PieceSpec piece{.bounds = object.bounds(),
                                  .solidity = type == "block" ? Solidity::solid : Solidity::one_way,
                                  .power = properties.real("power", unbreakable),
                                  .tag = stage.movers.size()};
            stage.movers.push_back({piece, *moves, {.step = Vektor2D(properties.real("step", 2))}});
        } else if (actor != catalogue.actors.end() && actor->second.actor.faction != heroes) {
            Placement& placed = stage.spawns.emplace_back(Placement{actor->second});
            placed.stand_on(foot_of(object.bounds()));
            if (properties.has("moves")) placed.type.actor.script = *moves;
        } else if (!type.empty() && unknown.insert(type).second) {
            stage.notes.push_back("objects of the class \"" + type + "\" are left out: this game has none");
        }
    }
    for (const Error& warning : stage.level.warnings) stage.notes.push_back(warning.cause);
    if (stage.movers.size() > most_movers)
        return failure({"this game takes at most 1,024 platforms and blocks"});
    return {};
}

/// Adds a wall on each side of the level.
void close_sides(Level& level) {
    const Rect inside = level.bounds();
    for (const float x : {inside.min.x - 1024, inside.max.x}) {
        level.terrain.boxes.push_back({{{x, inside.min.y - 1024}, {x + 1024, inside.max.y + 1024}}});
    }
}

Result<Stage> stage_from(Level level, const Catalogue& catalogue) {
    Stage stage{std::move(level)};
    stage.classic = stage.level.properties.flag("classic");
    const Vektor2D screens = stage.level.bounds().half_size() / stage.view_half_size;
    stage.view_half_size *= stage.classic ? screens.y : std::clamp(screens.x, 0.6F, 1.0F);
    const auto hero = catalogue.actors.find(stage.classic ? "classic_alien" : "alien");
    const auto goal = catalogue.actors.find("goal");
    if (hero == catalogue.actors.end() || goal == catalogue.actors.end()) {
        return failure({"actors.toml needs an alien, a classic_alien and a goal"});
    }
    stage.hero.type = hero->second;
    infer_walls(stage);
    close_sides(stage.level);
    if (const Result<void> added = add_objects(stage, catalogue); !added) return failure(added.error());
    stage.walls = Terrain(stage.level.terrain, {.max_spawned = static_cast<int>(stage.movers.size())});
    stage.hazards = hazards_of(stage.level);

    if (const Result<void> placed = place_hero(stage); !placed) return failure(placed.error());
    const Result<Vektor2D> end = place_for_goal(stage);
    if (!end) return failure(end.error());
    // The goal spawns first, so that it has a slot even if enemies fill the world.
    stage.spawns.insert(stage.spawns.begin(), Placement{goal->second})->stand_on(*end);
    stage.goal = stage.spawns.front().bounds();
    return stage;
}

}  // namespace

Result<Stages> load_stages(const FilePath& assets, const std::string& own_level) {
    const Result<Catalogue> catalogue =
        load_actor_table(assets / "actors.toml", {.factions = {"heroes", "invaders", "items"}});
    if (!catalogue) return failure(catalogue.error());

    std::vector<FilePath> maps{assets / "classic.tmx", assets / "hills.tmx", assets / "forge.tmx"};
    if (!own_level.empty()) maps = {FilePath(own_level)};
    std::vector<Stage> stages;
    for (const FilePath& map : maps) {
        Result<Level> level = load_to_scale(map);
        if (!level) return failure(level.error());
        if (level->layers.empty()) add_default_tiles(*level, assets / "tiles.png");
        Result<Stage> stage = in_file(map, stage_from(std::move(*level), *catalogue));
        if (!stage) return failure(stage.error());
        stages.push_back(std::move(*stage));
    }
    return std::make_shared<const std::vector<Stage>>(std::move(stages));
}

}  // namespace sidescroller
