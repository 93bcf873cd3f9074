#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>

#include "formats/ldtk/projects.hpp"

namespace shmup::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string named_values(const std::string& more = "") {
    return ldtk_layer("Walls", "IntGrid", 16, {3, 2},
                      more + R"("layerDefUid": 1, "intGridCsv": [0, 3, 0, 1, 2, 0])");
}

std::string cave_tiles(const std::string& tiles, const std::string& more = "", int grid = 16) {
    return ldtk_layer("Art", "Tiles", grid, {3, 2},
                      more + R"("__tilesetDefUid": 7, "gridTiles": [)" + tiles + "]");
}

std::string entity_layer(const std::string& entities, const std::string& more = "") {
    return ldtk_layer("Things", "Entities", 16, {8, 8}, more + R"("entityInstances": [)" + entities + "]");
}

TEST(LdtkWalls, RulesNameALayerOrItsValues) {
    const auto walls = [](std::vector<WallRule> rules) {
        return rows_of(ldtk_room({48, 32}, named_values(), {.walls = std::move(rules)}));
    };
    EXPECT_EQ(walls({{"Walls"}}), (Rows{".#.", "##."}));
    EXPECT_EQ(walls({{.type = "rock"}}), (Rows{"...", "#.."}));
    EXPECT_EQ(walls({{.property = "group=hard"}}), (Rows{"...", "#.."}));
    EXPECT_EQ(walls({{.layer = "Walls", .type = "2", .tile = {Solidity::one_way}}, {"Walls"}}),
              (Rows{".#.", "#-."}));
    EXPECT_EQ(tile_in_cell(ldtk_room({48, 32}, named_values(), {.walls = {{"Walls"}}}).value(), 1, 1),
              Tile{});
}

TEST(LdtkWalls, WithNoRulesTheProjectsOwnNamesCount) {
    const std::string ice = entity_layer(R"({"__identifier": "Solid", "px": [0, 0], "width": 4, "height": 4,
        "fieldInstances": [{"__identifier": "grip", "__value": 0.5}]})");
    const Level level = ldtk_room({48, 32}, ice + "," + named_values()).value();
    EXPECT_EQ(tile_in_cell(level, 1, 1).solidity, Solidity::ladder);
    EXPECT_EQ(tile_in_cell(level, 0, 0).solidity, Solidity::empty);
    EXPECT_EQ(level.terrain.boxes.at(level.objects.at(0).boxes.at(0)).grip, 0.5F);
    EXPECT_THAT(ldtk_room({48, 32}, ice + "," + named_values(), {.walls = {{"Walls"}}})->terrain.boxes,
                IsEmpty());
}

TEST(LdtkWalls, ADoorThatIsHiddenWithItsWallIsNotDrawn) {
    const std::string layer = entity_layer(R"({"__identifier": "Door", "px": [0, 0], "width": 8, "height": 8,
        "__tile": {"tilesetUid": 7, "x": 2, "y": 2, "w": 8, "h": 8}})");
    Level level = ldtk_room({48, 32}, layer, {.walls = {{.type = "Door"}}}).value();
    LevelObject& door = level.objects.at(0);
    Terrain terrain(level.terrain);
    const PieceId piece = terrain.box_id(door.boxes.at(0));
    const auto drawn = [&] {
        door.visible = terrain.find(piece).has_value();
        return sprites_of_layer(level, 0).size();
    };
    EXPECT_EQ(drawn(), 1U);
    terrain.remove(piece);
    EXPECT_EQ(drawn(), 0U);
    terrain.repair(piece);
    EXPECT_EQ(drawn(), 1U);
}

TEST(LdtkWalls, GridsOf8And16ShareTheirTopLeft) {
    const std::string layers =
        named_values() + "," +
        ldtk_layer("Fine", "IntGrid", 8, {5, 3}, R"("intGridCsv": [1,0,0,0,0, 0,0,0,0,0, 0,0,0,0,1])");
    const auto coarse = ldtk_room({40, 24}, layers, {.walls = {{"Walls"}}});
    ASSERT_EQ(rows_of(coarse), (Rows{".#.", "##."}));
    EXPECT_EQ(coarse->bounds(), (Rect{{0, -8}, {48, 24}}));
    EXPECT_EQ(coarse->layers[0].bounds, (Rect{{0, 0}, {40, 24}}));
    EXPECT_EQ(rows_of(ldtk_room({40, 24}, layers, {.walls = {{"Fine"}}})), (Rows{"#....", ".....", "....#"}));

    const auto both = ldtk_room({40, 24}, layers, {.walls = {{"Walls"}, {"Fine"}}});
    ASSERT_EQ(rows_of(both), (Rows{"#.##.", "..##.", "....#"}));
    ASSERT_EQ(both->terrain.boxes.size(), 2U) << "the coarse cells that stick out of the level";
    EXPECT_EQ(both->terrain.boxes[0].bounds, (Rect{{0, -8}, {16, 8}}));
}

TEST(LdtkWalls, AnOffsetLayerHasItsWallsWhereItIsDrawn) {
    const Level level =
        ldtk_room({48, 32}, named_values(R"("__pxTotalOffsetX": 3, "__pxTotalOffsetY": 5, )"),
                  {.cell_size = Vektor2D(32, 32), .origin = {100, 0}, .walls = {{.type = "rock"}}})
            .value();
    EXPECT_EQ(level.terrain.boxes.at(0).bounds, (Rect{{106, -10}, {138, 22}}));
}

TEST(LdtkLayers, AnIntGridKeepsItsValuesAndDrawsItsAutomaticTiles) {
    const Level level =
        ldtk_room(
            {48, 32},
            named_values(R"("__tilesetDefUid": 7, "autoLayerTiles": [{"px": [32, 0], "src": [2, 2]}], )"))
            .value();
    std::vector<std::tuple<int, std::string, Vektor2D>> cells;
    for_each_tile(level, level.layers[0], [&](const Rect& cell, const TileKind& kind) {
        cells.emplace_back(kind.id, kind.type, cell.min);
    });
    EXPECT_THAT(cells, ElementsAre(std::tuple(1, "rock", Vektor2D(0, 0)), std::tuple(2, "", Vektor2D(16, 0)),
                                   std::tuple(3, "ladder", Vektor2D(16, 16))));
    ASSERT_EQ(sprites_of_layer(level, 0).size(), 1U);
    EXPECT_EQ(region_of(sprites_of_layer(level, 0)[0]), (Rect{{32, 16}, {48, 32}}));
    EXPECT_EQ(level.pictures.at(0).path.text(), "maps/art/cave.png");
}

TEST(LdtkLayers, TwoTilesInOneCellBothShowInOrder) {
    const auto level = ldtk_room(
        {48, 32},
        cave_tiles(
            R"({"px": [16, 16], "src": [2, 2], "f": 1}, {"px": [16, 16], "src": [20, 20], "f": 2, "a": 0.5})",
            R"("__opacity": 0.5, )"),
        {.walls = {{.type = "Spikes"}}});
    ASSERT_EQ(rows_of(level), (Rows{"...", ".#."}));
    const std::vector<LevelSprite> sprites = sprites_of_layer(*level, 0);
    ASSERT_EQ(sprites.size(), 2U);
    EXPECT_EQ(std::tuple(sprites[0].rect.x, sprites[0].flip_x, sprites[0].flip_y, sprites[0].tint.alpha),
              std::tuple(2, true, false, 128));
    EXPECT_EQ(std::tuple(sprites[1].rect.x, sprites[1].flip_x, sprites[1].flip_y, sprites[1].tint.alpha),
              std::tuple(20, false, true, 64));
    EXPECT_EQ(sprites[1].position, sprites[0].position);
    EXPECT_EQ(level->tile_kinds.back().properties.text("data"), "ouch");
}

TEST(LdtkLayers, AtEveryPointTheTilesShowInTheFilesOrder) {
    Random random(3);
    for (int round = 0; round < 30; ++round) {
        std::vector<Rect> regions;
        std::string tiles;
        for (int index = 0; index < 8; ++index) {
            const int step = random.chance(0.7) ? 16 : 4;
            const int x = step * random.integer(-1, 48 / step);
            const int y = step * random.integer(-1, 32 / step);
            regions.push_back({{x, 16 - y}, {x + 16, 32 - y}});
            tiles.append(index == 0 ? "" : ",")
                .append("{\"px\": [")
                .append(std::to_string(x))
                .append(",")
                .append(std::to_string(y));
            tiles.append("], \"src\": [").append(std::to_string(index)).append(", 0]}");
        }
        const Level level = ldtk_room({48, 32}, cave_tiles(tiles)).value();
        for (int probe = 0; probe < 20 * 16; ++probe) {
            const Vektor2D point = 4.0F * Vektor2D(probe % 20, probe / 20) - 14.0F;
            std::vector<int> expected;
            std::vector<int> shown;
            for (int index = 0; index < 8; ++index) {
                if (regions[index].contains(point)) expected.push_back(index);
            }
            for_each_sprite(level, 0, {point, point}, 0,
                            [&](const LevelSprite& sprite) { shown.push_back(sprite.rect.x); });
            ASSERT_EQ(shown, expected) << tiles << point;
        }
    }
}

TEST(LdtkLayers, ALargeTileStandsOnItsPivotAndAParallaxLayerIsScaled) {
    const std::string tile = R"({"px": [0, 0], "src": [2, 2]})";
    const Level pivoted = ldtk_room({48, 32}, cave_tiles(tile, R"("layerDefUid": 3, )", 8)).value();
    EXPECT_EQ(region_of(sprites_of_layer(pivoted, 0).at(0)), (Rect{{-4, 24}, {12, 40}}));

    const Level far = ldtk_room({48, 32}, cave_tiles(tile, R"("layerDefUid": 2, )")).value();
    EXPECT_EQ(far.layers[0].parallax, Vektor2D(0.5F, 0.5F));
    EXPECT_EQ(region_of(sprites_of_layer(far, 0).at(0)), (Rect{{12, 16}, {20, 24}}));
}

TEST(LdtkLayers, ComeBackToFrontAfterTheBackground) {
    const Level level =
        ldtk_room(
            {48, 32}, cave_tiles("", R"("visible": false, )") + "," + named_values(), {},
            R"("__bgColor": "#102030", "bgRelPath": "sky.png", "__bgPos": {"topLeftPx": [4, 0], "scale": [2, 2], "cropRect": [1, 0, 10, 8]},)")
            .value();
    ASSERT_EQ(level.layers.size(), 3U);
    EXPECT_EQ(level.background, (Pixel{16, 32, 48}));
    EXPECT_EQ(sprites_of_layer(level, 0).at(0).rect, (PixelRect{1, 0, 10, 8}));
    EXPECT_EQ(level.layers[0].bounds, (Rect{{4, 16}, {24, 32}}));
    EXPECT_EQ(level.layers[1].name, "Walls");
    EXPECT_FALSE(level.layers[2].visible);
}

TEST(LdtkEntities, ArePlacedByTheirPivots) {
    const std::string player =
        R"({"__identifier": "Player", "px": [40, 64], "__pivot": [0.5, 1], "width": 16, "height": 32, "defUid": 5,
                                   "__tile": {"tilesetUid": 7, "x": 2, "y": 2, "w": 8, "h": 8}})";
    const Level level = ldtk_room({128, 128}, entity_layer(player)).value();
    const LevelObject& object = *level.find("Player");
    EXPECT_EQ(object.position, Vektor2D(40, 80));
    EXPECT_EQ(object.size, Vektor2D(16, 32));
    EXPECT_EQ(region_of(sprite_of(level, object).value()), (Rect{{32, 64}, {48, 80}}));
    EXPECT_THAT(sprites_of_layer(level, 0), IsEmpty()) << "the game spawns it";
    EXPECT_EQ(ldtk_room({128, 120}, entity_layer(player, R"("__pxTotalOffsetX": 2, "__pxTotalOffsetY": 3, )"))
                  ->objects.at(0)
                  .position,
              Vektor2D(42, 69));

    const Level iconic =
        ldtk_room({128, 128}, entity_layer(with_replaced(player, "Uid\": 7", "Uid\": 8"))).value();
    EXPECT_FALSE(sprite_of(iconic, iconic.objects.at(0)));
    EXPECT_THAT(warnings_of(iconic), ElementsAre(HasSubstr("'Icons' has no picture")));
}

TEST(LdtkEntities, KeepTheirFieldsAndTags) {
    const Level level =
        ldtk_room(
            {128, 128},
            entity_layer(R"({"__identifier": "Lever", "px": [0, 0], "__tags": ["small"], "fieldInstances": [
        {"__identifier": "life", "__value": 3}, {"__identifier": "none", "__value": null}, {"__identifier": "says", "__value": "a\nb"},
        {"__identifier": "loot", "__value": ["Key", null, "Gem"]}, {"__identifier": "path", "__value": [{"cx": 1, "cy": 8}]},
        {"__identifier": "opens", "__value": {"entityIid": "d00r", "levelIid": "r00m"}}]},
        {"__identifier": "Door", "iid": "d00r", "px": [0, 0]})"),
            {.origin = {0.25F, 0}}, R"("fieldInstances": [{"__identifier": "dark", "__value": true}],)")
            .value();
    const Properties& fields = level.objects.at(0).properties;
    EXPECT_EQ(fields.integer("life"), 3);
    EXPECT_FALSE(fields.has("none"));
    EXPECT_EQ(fields.text("says"), "a\nb");
    EXPECT_THAT(fields.list("loot"), ElementsAre("Key", "", "Gem"));
    EXPECT_EQ(Vektor2D(fields.real("path.0.x"), fields.real("path.0.y")), Vektor2D(24.25F, -8));
    EXPECT_EQ(level.find(fields.text("opens")), &level.objects.at(1));
    EXPECT_TRUE(fields.flag("small"));
    EXPECT_TRUE(level.properties.flag("dark"));
}

TEST(LdtkLayers, FaultsNameTheirCauseAndPlace) {
    const auto error = [](const std::string& layer) { return error_of(ldtk_room({48, 32}, layer)); };
    EXPECT_THAT(error(with_replaced(named_values(), "2, 0]", "2]")),
                testing::ContainsRegex("a.ldtk:4:[0-9]+: the layer 'Walls' has 5 values for its 6 cells"));
    EXPECT_THAT(error(cave_tiles(R"({"px": [0], "src": [0, 0]})")),
                HasSubstr("'px' must be a list of two numbers"));
    EXPECT_THAT(error(entity_layer("{}")), HasSubstr("'__identifier' is missing"));
    EXPECT_THAT(error(ldtk_layer("A", "Tiles", 16, {9999, 9999}, R"("visible": true)")),
                HasSubstr("the limit is"));
    EXPECT_THAT(error_of(ldtk_room({900'000, 16}, "")), HasSubstr("the limit is"));
    EXPECT_THAT(
        error(entity_layer(
            R"({"__identifier": "A", "px": [0, 0], "fieldInstances": [{"__identifier": "a", "__value": )" +
            std::string(20, '[') + std::string(20, ']') + "}]}")),
        HasSubstr("more than 16 deep"));
}

}  // namespace
}  // namespace shmup::test
