#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "formats/tiled/small_map.hpp"

namespace shmup::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const Tile one_way_tile{Solidity::one_way};

std::string with_shapes(int id, const std::string& shapes) {
    return "<tile id='" + std::to_string(id) + "'><objectgroup>" + shapes + "</objectgroup></tile>";
}

TEST(WallRules, NameLayersGroupsClassesAndProperties) {
    const std::string map =
        four_tiles("<tile id='1' type='shelf'/><tile id='2'>" + one_property("collides", "true") +
                   "</tile><tile id='3'>" + one_property("collides", "0") + "</tile>") +
        "<group name='near'>" + row_of_tiles("1,2,0,0") + "</group>" +
        row_of_tiles("0,0,3,4", "name='rocks' class='stone'") +
        row_of_tiles("3,3,3,3", "name='sky' parallaxx='0.5'");
    const auto walls = [&](std::vector<WallRule> rules) {
        return rows_of(small_map(map, {.walls = std::move(rules)}))[0];
    };
    EXPECT_EQ(walls({}), "....");
    EXPECT_EQ(walls({{"ground"}}), "##..");
    EXPECT_EQ(walls({{"near"}, {.layer = "rocks", .tile = one_way_tile}}), "##--");
    EXPECT_EQ(walls({{.type = "shelf", .tile = one_way_tile}, {"ground"}}), "#-..");
    EXPECT_EQ(walls({{"ground"}, {.type = "shelf", .tile = {Solidity::empty}}}), "#...");
    EXPECT_EQ(walls({{.type = "stone"}}), "..##");
    EXPECT_EQ(walls({{.property = "collides"}}), "..#.");
    EXPECT_EQ(walls({{.property = "collides=0"}}), "...#");
    EXPECT_EQ(walls({{.layer = "ground", .property = "collides"}}), "....");
    EXPECT_EQ(walls({{.layer = "sky", .property = "collides"}}), "####");
    EXPECT_EQ(walls({{"ground"}, {.layer = "ground", .tile = one_way_tile}}), "--..");
}

TEST(WallRules, ALayerKeepsTheMarksOfItsTilesAndGivesThemItsSurface) {
    const auto level = small_map(four_tiles("<tile id='1' type='one_way'/><tile id='2'>" +
                                            one_property("slope_left", "0") + "</tile>") +
                                     row_of_tiles("1,2,3,0"),
                                 {.walls = {{.layer = "ground", .tile = {.power = 3, .grip = 0.1F}}}});
    ASSERT_EQ(rows_of(level), Rows{"#-/."});
    EXPECT_EQ(tile_in_cell(*level, 2, 0), (Tile{.slope = {0, 1}, .power = 3, .grip = 0.1F}));
}

TEST(WallRules, MakeWallsOfObjects) {
    const std::string map = object_layer(
        "<object width='8' height='8'/><object type='door' x='16' width='8' "
        "height='8'/><object><point/></object>");
    EXPECT_EQ(small_map(map, {.walls = {{"things"}}})->terrain.boxes.size(), 2U);
    const Level level = small_map(map, {.walls = {{.type = "door"}}}).value();
    ASSERT_EQ(level.terrain.boxes.size(), 1U);
    EXPECT_EQ(level.terrain.boxes[level.find("door")->boxes.at(0)].bounds, (Rect{{16, 8}, {24, 16}}));
}

TEST(WallRules, ThatCannotApplyAreReported) {
    EXPECT_THAT(warnings_of(small_map(row_of_tiles("0,0,0,0"), {.walls = {{"Ground"}}}).value()),
                ElementsAre("memory/a.tmx: no layer is named 'Ground': the level has 'ground'"));
    EXPECT_THAT(warnings_of(parse_level("#", {.walls = {{"a"}}, .name = "b"}).value()),
                ElementsAre(HasSubstr("no layer is named 'a'"), HasSubstr("no level is named 'b'")));
    EXPECT_THAT(error_of(small_map("", {.walls = {WallRule{}}})), HasSubstr("needs a layer"));
    EXPECT_THAT(error_of(small_map("", {.walls = {{.layer = "a", .tile = {.power = 0}}}})),
                HasSubstr("power above 0"));
}

TEST(TiledSurfaces, LaddersIceAndConveyorsAreOnlyWhereTheyAreAskedFor) {
    const std::string tiles =
        four_tiles("<tile id='0' type='ladder'>" + one_property("ladder", "true") + "</tile><tile id='1'>" +
                   one_property("solidity", "ladder") + "</tile><tile id='2' type='solid'>" +
                   one_property("grip", "0.25") + "</tile><tile id='3' type='one_way'>" +
                   one_property("SurfaceSpeed", "-2") + "</tile>");
    const Level level = small_map(tiles + row_of_tiles("1,2,3,4") + row_of_tiles("0,0,2,2")).value();
    EXPECT_EQ(tile_in_cell(level, 0, 0).solidity, Solidity::empty);
    EXPECT_EQ(tile_in_cell(level, 1, 0).solidity, Solidity::ladder);
    EXPECT_EQ(tile_in_cell(level, 2, 0), Tile{.grip = 0.25F});
    EXPECT_EQ(tile_in_cell(level, 3, 0), (Tile{.solidity = Solidity::one_way, .surface_speed = -2}));
    ASSERT_EQ(level.terrain.boxes.size(), 1U)
        << "a ladder passes through the platform, and not through the rock";
    EXPECT_EQ(level.terrain.boxes[0].solidity, Solidity::ladder);

    const Level ruled = small_map(tiles + row_of_tiles("1,0,0,0"),
                                  {.walls = {{.type = "ladder", .tile = {Solidity::ladder}}}})
                            .value();
    EXPECT_EQ(tile_in_cell(ruled, 0, 0).solidity, Solidity::ladder);
}

// A shape is flipped point by point, and a slope by cases, so each checks the other.
TEST(TiledSurfaces, ASlopeThatStatesItsUndersideFlipsAsTheSameShapeDoes) {
    const std::string tiles =
        four_tiles("<tile id='0'>" + one_property("slope_bottom_right", "1") + "</tile>" +
                   with_shapes(1, "<object type='solid'><polygon points='0,0 16,0 0,16'/></object>"));
    for (std::uint32_t flips = 0; flips < 8; ++flips) {
        std::string cells = std::to_string(flips << 29U | 1U);
        cells.append(",").append(std::to_string(flips << 29U | 2U)).append(",0,0");
        const Level level = small_map(tiles + row_of_tiles(cells)).value();
        EXPECT_NE(tile_in_cell(level, 0, 0).slope, Slope{});
        EXPECT_EQ(tile_in_cell(level, 0, 0), tile_in_cell(level, 1, 0)) << flips;
    }
}

TEST(TiledShapes, AreWallsOnlyByTheirClassOrTheOptions) {
    const std::string map = four_tiles(
        with_shapes(0, "<object type='solid' width='16' height='16'/>") +
        with_shapes(1, "<object class='one_way' width='16' height='4'/>") +
        with_shapes(2, "<object type='hitbox' y='8' width='16' height='8'/>") +
        with_shapes(3, "<object width='16' height='16'>" + one_property("solid", "true") + "</object>"));
    const auto plain = small_map(map + row_of_tiles("1,2,3,4"));
    ASSERT_EQ(rows_of(plain), Rows{"#-.."});
    EXPECT_THAT(plain->terrain.boxes, IsEmpty());
    EXPECT_THAT(warnings_of(*plain), ElementsAre(HasSubstr("collision shapes that are not walls")));
    EXPECT_EQ(rows_of(small_map(map + row_of_tiles("1,2,3,4", "parallaxx='2'"))), Rows{"...."});
    EXPECT_EQ(rows_of(small_map(map + row_of_tiles("1,2,3,4", "", one_property("solid", "false")))),
              Rows{"...."});
    EXPECT_EQ(rows_of(small_map(map + row_of_tiles("1,2,3,4"), {.walls = {{.type = "hitbox"}}})),
              Rows{"#-#."});

    const auto asked =
        small_map(map + row_of_tiles("1,2,3,4"), {.walls = {{.layer = "ground", .shapes = true}}});
    ASSERT_EQ(rows_of(asked), Rows{"#-##"});
    EXPECT_EQ(tile_in_cell(*asked, 2, 0).slope, (Slope{0.5F, 0.5F}));
    EXPECT_THAT(warnings_of(*asked), IsEmpty());
}

TEST(TiledShapes, FollowTheirTilesOffsetAndTheirObjectsPlace) {
    const std::string tiles = four_tiles("<tileoffset x='1' y='2'/>" +
                                         with_shapes(0, "<object type='solid' width='4' height='8'/>"));
    const auto box = [&](const std::string& layer) {
        return small_map(tiles + layer, {.cell_size = Vektor2D(32, 32)}).value().terrain.boxes.at(0).bounds;
    };
    EXPECT_EQ(box(row_of_tiles("0,1,0,0")), (Rect{{34, 12}, {42, 28}}));
    EXPECT_EQ(box(object_layer("<object gid='1' x='16' y='16'/>")), (Rect{{34, 12}, {42, 28}}));
    EXPECT_EQ(box(object_layer("<object gid='2147483649' x='0' y='16' width='32'/>")),
              (Rect{{52, 12}, {68, 28}}));
    EXPECT_EQ(box(object_layer("<object gid='1' x='0' y='0' rotation='90'/>")), (Rect{{12, 22}, {28, 30}}));
}

bool polygon_holds(const std::vector<Vektor2D>& corners, Vektor2D point) {
    bool inside = false;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vektor2D a = corners[index];
        const Vektor2D b = corners[(index + 1) % corners.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

TEST(TiledShapes, AnyPolygonIsAWallExactlyWhereItIsDrawn) {
    Random random(17);
    int solid = 0;
    for (int round = 0; round < 40; ++round) {
        std::vector<Vektor2D> corners;
        std::string points;
        for (int corner = 0; corner < 9; ++corner) {
            const Vektor2D point =
                glm::round(8.0F * from_angle(40.0F * static_cast<float>(corner), random.real(3.0F, 20.0F))) /
                8.0F;
            corners.emplace_back(16 + point.x, 16 - point.y);
            points.append(std::to_string(point.x)).append(",").append(std::to_string(point.y)).append(" ");
        }
        const std::string shape =
            with_shapes(0, "<object type='solid'><polygon points='" + points + "'/></object>");
        const Terrain terrain(small_map(four_tiles(shape) + row_of_tiles("0,1,0,0")).value().terrain);
        for (int probe = 0; probe < 100; ++probe) {
            const float x = random.real(-4.0F, 36.0F);
            const Vektor2D point(x, random.real(-4.0F, 36.0F));
            const bool inside = polygon_holds(corners, point);
            if (inside != polygon_holds(corners, point + Vektor2D(0, 0.05F)) ||
                inside != polygon_holds(corners, point - Vektor2D(0, 0.05F)))
                continue;
            ASSERT_EQ(is_solid_at(terrain, point), inside) << points << point;
            solid += inside ? 1 : 0;
        }
    }
    EXPECT_GT(solid, 500);
}

TEST(TiledShapes, ATiltedRectangleAndAnEllipseAreWalls) {
    const Terrain terrain(
        small_map(object_layer("<object type='solid' width='20' height='2' rotation='45'/>"
                               "<object type='solid' x='32' width='32' height='16'><ellipse/></object>"))
            .value()
            .terrain);
    EXPECT_TRUE(is_solid_at(terrain, {7, 8}));
    EXPECT_FALSE(is_solid_at(terrain, {7, 4}));
    EXPECT_FALSE(is_solid_at(terrain, {7, 10}));
    EXPECT_TRUE(is_solid_at(terrain, {33, 8}));
    EXPECT_FALSE(is_solid_at(terrain, {35, 2}));
}

}  // namespace
}  // namespace shmup::test
