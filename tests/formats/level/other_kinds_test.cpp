#include "formats/level/levels.hpp"

namespace shmup::test {
namespace {

TEST(LevelKinds, AFileOfAnotherKindIsNeverATextGrid) {
    for (const auto& [text, said] :
         {std::pair{R"({"jsonVersion":"1.5.3","levels":[]})", "the project has no levels"},
          {R"({"jsonVersion":"1.5.3","lev)", "truncated"},
          {R"({"frames":[],"meta":{}})", "a sprite sheet"},
          {R"({"type":"tileset"})", "not a Tiled map"},
          {R"({"maps":[],"type":"world"})", "neither a Tiled map nor an LDtk project"},
          {"// A map\n{\"width\": 1, \"layers\": []}", "JSON with other text"},
          {"[[1,0],[0,1]]", "neither a Tiled map nor an LDtk project"},
          {"<!-- a --><tileset/>", "not a Tiled map"},
          {"<bulletml></bulletml>", "not a Tiled map"},
          {"[actors.ship]\npower = 3\n", "TOML"},
          {"loop { fire; wait 30 }\n", "a bullet pattern"},
          {"-1,3,3\n0,-1,2\n", "a table of numbers"},
          {"return {\n  version = \"1.5\"\n}\n", "a script"}}) {
        EXPECT_THAT(error_of(parse_level(text, {}, "level.txt")), HasSubstr(said)) << text;
        EXPECT_THAT(error_of(parse_level(std::string("\xEF\xBB\xBF\r\n") + text)), HasSubstr(said)) << text;
    }
    EXPECT_THAT(error_of(parse_level("###", {}, "a.LDTK")), HasSubstr("JSON"));
}

TEST(LevelKinds, AGridThatOnlyResemblesOneStillLoads) {
    for (const char* text : {"{..}\n####", "<..>\n####", "<ab>\n####", "[##]", "[,#]", "1001\n1111",
                             "####\n####", "#=#\nP=#", "###\n[legend]\nP = 1", "E030\n####"}) {
        EXPECT_EQ(description_of(parse_level(text)), description_of(parse_text_level(text).value())) << text;
    }
}

TEST(LevelKinds, AnyFileButAProjectHasOneLevel) {
    const std::vector<Level> levels = load_levels(memory_folder({{"a.txt", "#."}}) / "a.txt").value();
    ASSERT_EQ(levels.size(), 1U);
    EXPECT_EQ(rows_of(levels[0]), Rows{"#."});
}

TEST(TextLegend, ATableGivesAnyKindOfWall) {
    const Level level =
        parse_level(
            "HI>vL\n[legend]\nH = { solidity = \"ladder\" }\nI = {grip=0.1}\n"
            "> = { one_way = true, surface_speed = 2, }\nv = { slope_bottom_left = 1 }\nL = ladder")
            .value();
    EXPECT_EQ(tile_in_cell(level, 0, 0), Tile{Solidity::ladder});
    EXPECT_EQ(tile_in_cell(level, 1, 0), Tile{.grip = 0.1F});
    EXPECT_EQ(tile_in_cell(level, 2, 0), (Tile{.solidity = Solidity::one_way, .surface_speed = 2}));
    EXPECT_EQ(tile_in_cell(level, 3, 0), Tile{.slope = {.bottom_left = 1}});
    EXPECT_EQ(level.objects.at(0).type, "ladder") << "a word still places an object";

    EXPECT_THAT(error_of(parse_level("#\n[legend]\nI = { grip = 1, gripp = 2 }")),
                HasSubstr("3:17: 'gripp' is not a property"));
    EXPECT_THAT(error_of(parse_level("#\n[legend]\nI = { grip = low }")), HasSubstr("must be a number"));
}

TEST(TextLegend, TilesThatDifferOnlyInTheirSurfaceStayApart) {
    const Level level =
        parse_level("ab#", {.legend = {{"a", "", {.grip = 0.5F}}, {"b", "", {.surface_speed = 1}}}}).value();
    EXPECT_EQ(tile_in_cell(level, 0, 0).grip, 0.5F);
    EXPECT_EQ(tile_in_cell(level, 1, 0).surface_speed, 1);
    EXPECT_EQ(tile_in_cell(level, 2, 0), Tile{});
}

}  // namespace
}  // namespace shmup::test
