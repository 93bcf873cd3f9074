#include <shmup/collision/terrain.hpp>
#include <shmup/formats/level_sprites.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {
namespace {

/// A map of 4 by 1 cells of 8, whose tiles 1 to 4 are solid, one-way, a rising slope and plain.
Result<Level> map_of(const std::string& body, const std::string& attributes = "",
                     const LevelOptions& options = {}) {
    return parse_tiled_level("<map " + attributes + " width='4' height='1' tilewidth='8' tileheight='8'>" +
                                 "<tileset firstgid='1' source='sheet.tsx'/>\n" + body + "</map>",
                             fixture("tiled/maps/made.tmx"), options);
}

std::string csv_layer(const std::string& cells, const std::string& inside = "",
                      const std::string& attributes = "") {
    return "<layer " + attributes + ">" + inside + "<data encoding='csv'>" + cells + "</data></layer>";
}

std::string marked(const std::string& name, const std::string& value = "true") {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

std::vector<Vektor2D> sprites_in(const Level& level, const Rect& view) {
    std::vector<Vektor2D> positions;
    for_each_sprite(level, 0, view, 0,
                    [&](const LevelSprite& sprite) { positions.push_back(sprite.position); });
    return positions;
}

TEST(TiledWalls, TheWeakerOfALayersAndATilesMarksHolds) {
    EXPECT_EQ(rows_of(map_of(csv_layer("1,2,3,4"))), Rows{"#-/."});
    EXPECT_EQ(rows_of(map_of(csv_layer("1,2,3,4", marked("Solid")))), Rows{"#-/#"});
    EXPECT_EQ(rows_of(map_of(csv_layer("1,2,0,4", marked("one-way")))), Rows{"--.-"});
    EXPECT_EQ(rows_of(map_of(csv_layer("1,2,3,4", marked("solid", "false")))), Rows{"...."});
    EXPECT_EQ(rows_of(map_of("<group visible='0'>" + marked("solid") + csv_layer("0,4,0,4") + "</group>")),
              Rows{".#.#"});
    EXPECT_EQ(rows_of(map_of(csv_layer("1,2,3,4", "", "parallaxx='0.5'"))), Rows{"...."});
    EXPECT_EQ(rows_of(map_of(csv_layer("1,2,3,0") + csv_layer("2,3,2,2"))), Rows{"#//-"});
}

TEST(TiledWalls, AllFourFlipBitsAreReadAndSlopesFollowThem) {
    const auto flipped = [](std::uint32_t bits) { return std::to_string(3U | bits << 28U); };
    const auto four = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        return rows_of(
            map_of(csv_layer(flipped(a) + "," + flipped(b) + "," + flipped(c) + "," + flipped(d))))[0];
    };
    EXPECT_EQ(four(0b0001, 0b1000, 0b0100, 0b1111), "/\\##");
    EXPECT_EQ(four(0b0010, 0b1010, 0b0110, 0b1001), "/\\#\\");
}

TEST(TiledWalls, AnOffsetOfWholeCellsStaysOnTheGrid) {
    const auto level = map_of(csv_layer("1,0,0,1", "", "offsetx='8'"));
    ASSERT_EQ(rows_of(level), Rows{".#.."});
    EXPECT_EQ(level->terrain.boxes.at(0).bounds, (Rect{{32, 0}, {40, 8}}));
}

TEST(TiledWalls, PolygonsAndPolylinesBecomeSlopes) {
    const auto level = map_of("<objectgroup>" + marked("solid") +
                              "<object x='0' y='8'><polygon points='0,0 8,-4 16,-4 24,0'/></object>"
                              "<object x='40' y='8'><polyline points='0,0 8,-8 16,-8'/></object>"
                              "<object x='64' y='0' width='8' height='2' rotation='90'/>"
                              "<object x='70' y='0'><point/></object></objectgroup>");
    ASSERT_TRUE(succeeded(level));
    const Terrain terrain(level->terrain);
    for (const Vektor2D ground : {Vektor2D(4, 2), {12, 4}, {22, 1}, {42, 2}, {50, 8}, {63, 8}}) {
        EXPECT_TRUE(near(terrain.ray({ground.x, 20}, {ground.x, -20}).value().point, ground));
    }
    EXPECT_EQ(level->terrain.boxes.size(), 6U);
}

TEST(TiledMap, AnInfiniteMapIsCroppedToItsTiles) {
    const auto level = map_of(
        "<layer><data encoding='csv'><chunk x='-1000002' y='-2' width='2' height='2'>0,0,0,1</chunk>"
        "<chunk x='-1000000' y='0' width='2' height='2'>0,2,0,0</chunk></data></layer>"
        "<layer><data encoding='csv'/></layer><objectgroup><object x='-8000007.5' y='-8'/></objectgroup>",
        "infinite='1'");
    ASSERT_EQ(rows_of(level), (Rows{"#..", "..-"}));
    EXPECT_EQ(level->objects.at(0).position, Vektor2D(0.5F, 16));
}

TEST(TiledMap, OptionsScaleAndMoveEverything) {
    const auto level =
        map_of(csv_layer("0,4,0,0") +
                   "<objectgroup offsety='-2'><object class='a' gid='4' x='8' y='8'/></objectgroup>",
               "", {.cell_size = Vektor2D(1, 1), .origin = {-2, 10}});
    ASSERT_TRUE(succeeded(level));
    EXPECT_EQ(level->find("a")->bounds(), (Rect{{-1, 10.25F}, {0, 11.25F}}));
    EXPECT_THAT(sprites_in(*level, level->bounds()), testing::ElementsAre(Vektor2D(-0.5F, 10.5F)));
}

TEST(TiledMap, ATilesetMayAlignItsObjects) {
    const auto level = map_of(
        "<tileset firstgid='9' objectalignment='top'/>"
        "<objectgroup><object gid='9' x='8' y='0' width='4' height='6'/></objectgroup>");
    EXPECT_EQ(level.value().objects.at(0).position, Vektor2D(8, 5));
}

TEST(TiledMap, GroupsFoldIntoTheirLayers) {
    const auto level =
        map_of("<group opacity='0.5' parallaxx='0.5' tintcolor='#ff8000'><properties><property name='a'>" +
               marked("b", "2.5") + "</property></properties>" +
               csv_layer("4,4,4,4", "", "opacity='0.5' parallaxx='0.5'") + "</group>");
    const LevelLayer& layer = level.value().layers.at(0);
    EXPECT_EQ(layer.tint, (Pixel{255, 128, 0, 64}));
    EXPECT_EQ(layer.properties.real("a.b"), 2.5F);
    // The camera is 40 to the right, so the layer has moved 30 with it.
    EXPECT_THAT(sprites_in(*level, Rect::around({40, 8}, {1, 4})), testing::ElementsAre(Vektor2D(42, 4)));
    EXPECT_THAT(sprites_in(*level, Rect::around({std::nanf(""), 0}, {1, 1})), testing::IsEmpty());
}

TEST(TiledMap, AnImageLayerRepeats) {
    const auto level = map_of("<imagelayer repeatx='1'><image source='sky.png'/></imagelayer>");
    EXPECT_THAT(sprites_in(level.value(), {{-13, -50}, {-1, 50}}),
                testing::ElementsAre(Vektor2D(-18, 5), Vektor2D(-6, 5)));
}

TEST(TiledMap, FaultsNameTheirCauseAndPlace) {
    EXPECT_THAT(error_of(map_of("", "orientation='isometric'")),
                HasSubstr("made.tmx:1:1: the map is isometric"));
    EXPECT_THAT(error_of(map_of(" <tileset firstgid='9' source='gone.tsx'/>" + csv_layer("9,0,0,0"))),
                HasSubstr(":2:2: the tileset 'gone.tsx' is missing"));
    EXPECT_THAT(error_of(map_of("<tileset firstgid='9' source='coin.tx'/>")),
                HasSubstr("coin.tx:2:1: the file is not a Tiled tileset"));
    EXPECT_THAT(error_of(map_of(csv_layer("1,\r\n2,x,4"))), HasSubstr(":3:3: 'x' is not a tile's number"));
    EXPECT_THAT(error_of(map_of(csv_layer("1,2,3"))), HasSubstr("truncated: it has 3 of its 4 cells"));
    EXPECT_THAT(error_of(map_of("<objectgroup><object x='nan'/></objectgroup>")),
                HasSubstr("'x' of <object> must be a number"));
}

TEST(TiledMap, AbsurdMapsAreRefused) {
    EXPECT_THAT(error_of(map_of(csv_layer("1", "", "width='99999' height='99999'"))),
                HasSubstr("the limit is"));
    EXPECT_THAT(error_of(map_of("<layer><data encoding='csv'><chunk width='1' height='1'>1</chunk>"
                                "<chunk x='99999' y='99999' width='1' height='1'>1</chunk></data></layer>",
                                "infinite='1'")),
                HasSubstr("the limit is"));
    std::string opened, closed;
    for (int depth = 0; depth < 20'000; ++depth) {
        opened += "<group>";
        closed += "</group>";
    }
    EXPECT_THAT(error_of(map_of(opened + closed)), HasSubstr("more than 64 deep"));
}

}  // namespace
}  // namespace shmup::test
