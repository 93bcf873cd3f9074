#include "content.hpp"

#include <algorithm>
#include <optional>

#include <shmup/formats/actor_table.hpp>

namespace sidescroller {
namespace {

constexpr float tile_size = 64;

Vektor2D foot_of(const Rect& bounds) {
    return {bounds.centre().x, bounds.min.y};
}

Placement standing_on(Vektor2D foot, const ActorType& type) {
    return {type, foot + Vektor2D(0, bounds_of({type.actor.shape}).max.y)};
}

/// Whatever a map's tiles measure, they are scaled to be as high as ours.
Result<Level> load_to_scale(const FilePath& path) {
    LevelOptions options{.legend = {{"P", "start"},
                                    {"G", "goal"},
                                    {"C", "checkpoint"},
                                    {"*", "gem"},
                                    {"c", "crawler"},
                                    {"f", "flyer"},
                                    {"t", "turret"},
                                    {"^", "hazard"},
                                    {"#00ff00", "start"},
                                    {"#0000ff", "goal"},
                                    {"#ffff00", "gem"},
                                    {"#ff0000", "crawler"}}};
    Result<Level> level = load_level(path, options);
    if (!level || level->properties.flag("classic") || level->terrain.grid.cell_size.y == tile_size)
        return level;
    const Vektor2D cell = level->terrain.grid.cell_size;
    options.cell_size = cell * (tile_size / cell.y);
    return load_level(path, options);
}

Terrain hazards_of(const Level& level) {
    TerrainSpec hazards;
    const auto add = [&](Rect bounds, const Properties& properties) {
        const Vektor2D size = bounds.size();
        bounds.max = bounds.min + size * Vektor2D(0.9F, properties.real("top", 1));
        bounds.min += size * Vektor2D(0.1F, properties.real("bottom", 0));
        hazards.boxes.push_back(
            {.bounds = bounds, .tag = static_cast<Tag>(std::max(properties.integer("damage", 1), 1))});
    };
    const Vektor2D cell = level.terrain.grid.cell_size;
    for (const LevelLayer& layer : level.layers) {
        for (std::size_t index = 0; index < layer.tiles.size(); ++index) {
            const TileKind& kind = level.tile_kinds[layer.tiles[index].kind];
            const Vektor2D corner =
                layer.bounds.min + cell * Vektor2D(index % layer.columns, index / layer.columns);
            if (kind.type == "hazard") add({corner, corner + cell}, kind.properties);
        }
    }
    for (const LevelObject& object : level.objects) {
        if (object.type == "hazard") add(object.bounds(), object.properties);
    }
    return Terrain(hazards);
}

/// The leftmost and the rightmost place at which the hero can stand, for a map that marks no start or goal.
std::optional<std::pair<Vektor2D, Vektor2D>> ends_of(const Stage& stage, const ActorType& hero) {
    std::optional<std::pair<Vektor2D, Vektor2D>> ends;
    const Rect inside = stage.level.bounds();
    stage.walls.for_each_piece(inside, [&](const Piece& piece) {
        const PlatformBody body{{piece.bounds.centre().x, piece.bounds.max.y},
                                bounds_of({hero.actor.shape}).size()};
        if (!inside.contains(body.bounds().max) || !fits(body, stage.walls)) return;
        if (stage.hazards.overlaps(collider_of(body.bounds()))) return;
        if (!ends) ends = {body.position, body.position};
        if (body.position.x < ends->first.x) ends->first = body.position;
        if (body.position.x > ends->second.x) ends->second = body.position;
    });
    return ends;
}

Result<void> add_object(Stage& stage, const LevelObject& object, const Catalogue& catalogue) {
    const Properties& properties = object.properties;
    const Result<Script> moves = compile_moves(properties.text("moves", "I1"));
    if (!moves) {
        return failure({"the moves of object " + std::to_string(object.id) + ", at column " +
                        std::to_string(moves.error().column) + ": " + moves.error().cause});
    }
    if (object.type == "platform" || object.type == "block") {
        const PieceSpec piece{.bounds = object.bounds(),
                              .solidity = object.type == "block" ? Solidity::solid : Solidity::one_way,
                              .power = properties.real("power", unbreakable)};
        stage.movers.push_back({piece, *moves, {.step = Vektor2D(properties.real("step", 2))}});
    } else if (const auto type = catalogue.actors.find(object.type); type != catalogue.actors.end()) {
        if (type->second.actor.faction == heroes) return {};
        ActorSpec& actor =
            stage.cast.emplace_back(standing_on(foot_of(object.bounds()), type->second)).type.actor;
        if (properties.has("moves")) actor.script = *moves;
    }
    return {};
}

Result<Stage> stage_from(Level level, const Catalogue& catalogue) {
    Stage stage{.name = level.properties.text("name", "Your level"), .hint = level.properties.text("hint")};
    stage.level = std::move(level);
    for (const LevelObject& object : stage.level.objects) {
        if (const Result<void> added = add_object(stage, object, catalogue); !added)
            return failure(added.error());
    }
    stage.walls = Terrain(stage.level.terrain, {.max_spawned = static_cast<int>(stage.movers.size())});
    stage.hazards = hazards_of(stage.level);

    const bool classic = stage.level.properties.flag("classic");
    if (classic) stage.view_half_size = stage.level.bounds().half_size();
    const auto hero = catalogue.actors.find(classic ? "classic_alien" : "alien");
    const auto goal = catalogue.actors.find("goal");
    if (hero == catalogue.actors.end() || goal == catalogue.actors.end()) {
        return failure({"actors.toml needs an alien, a classic_alien and a goal"});
    }
    const auto ends = ends_of(stage, hero->second);
    if (!ends) return failure({"there is nothing to stand on: give tiles or a layer the property `solid`"});

    const LevelObject* start = stage.level.find("start");
    if (start == nullptr) start = stage.level.find("player");
    stage.hero = standing_on(start != nullptr ? foot_of(start->bounds()) : ends->first, hero->second);
    auto placed = std::find_if(stage.cast.begin(), stage.cast.end(),
                               [](const Placement& one) { return one.type.actor.type == "goal"; });
    if (placed == stage.cast.end()) {
        const LevelObject* named = stage.level.find("goal");
        placed = stage.cast.insert(
            placed, standing_on(named != nullptr ? foot_of(named->bounds()) : ends->second, goal->second));
    }
    stage.goal = bounds_of({placed->type.actor.shape, placed->position});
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
        Result<Stage> stage = in_file(map, stage_from(std::move(*level), *catalogue));
        if (!stage) return failure(stage.error());
        stages.push_back(std::move(*stage));
    }
    return std::make_shared<const std::vector<Stage>>(std::move(stages));
}

}  // namespace sidescroller
