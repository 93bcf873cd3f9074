#include <shmup/collision/terrain.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {
namespace {

TEST(ImageLevel, TheClassicArenaHasWallsOf64AndItsTopAtTheTop) {
    Image image{16, 12, std::vector<Pixel>(16 * 12, {255, 255, 255})};
    image.at(1, 0) = {0, 0, 0};
    image.at(2, 0) = {0, 0, 0, 128};
    image.at(3, 0) = {1, 0, 0};
    image.at(2, 11) = {255, 0, 0};
    image.at(4, 11) = {0, 0, 255};
    const auto level = level_from_image(
        image, {.legend = {{"#FF0000", "start"}, {.mark = "#0000ff", .tile = {.power = 20}}}});
    ASSERT_TRUE(succeeded(level));
    EXPECT_EQ(level->bounds(), (Rect{{0, 0}, {1024, 768}}));
    EXPECT_EQ(rows_of(level)[0], ".#..............");
    ASSERT_EQ(level->objects.size(), 1U);
    EXPECT_EQ(level->find("start")->position, Vektor2D(160, 32));

    const Terrain terrain(level->terrain);
    EXPECT_TRUE(near(terrain.ray({96, 300}, {96, 760}).value().point, {96, 704}));
    EXPECT_EQ(terrain.find(terrain.cell_id(4, 0)).value().power, 20);
}

TEST(ImageLevel, BadOptionsAreRefused) {
    const Image image{1, 1, {{}}};
    EXPECT_THAT(error_of(level_from_image(image, {.legend = {{"red", "start"}}})),
                HasSubstr("the legend's mark 'red'"));
    EXPECT_THAT(error_of(level_from_image(image, {.cell_size = Vektor2D(0, 1)})), HasSubstr("cell size"));
    EXPECT_THAT(error_of(level_from_image(image, {.origin = {std::nanf(""), 0}})), HasSubstr("finite"));
}

TEST(TextLevel, ReadsWallsAndItsOwnLegend) {
    const auto level = parse_text_level("#  ☃ --\n\n#P/█\\\n\n[legend]\nP = player\n☃=snow man\n█ = solid\n",
                                        {.cell_size = Vektor2D(10, 20), .origin = {100, 0}});
    ASSERT_EQ(rows_of(level), (Rows{"#....--", ".......", "#./#\\.."}));
    EXPECT_EQ(level->find("player")->position, Vektor2D(115, 10));
    EXPECT_EQ(level->find("snow man")->position, Vektor2D(135, 50));
}

TEST(TextLevel, HowItWasSavedChangesNothing) {
    for (const char* text :
         {"#.P\n###\n", "\xEF\xBB\xBF#.P\r\n###", "\n\n#.P \t \n###\n \n\n", "#.P\r###\r"}) {
        const auto level = parse_text_level(text);
        ASSERT_EQ(rows_of(level), (Rows{"#..", "###"}));
        EXPECT_EQ(level->find("P")->position, Vektor2D(160, 96));
    }
}

TEST(TextLevel, FaultsHaveTheirPlace) {
    EXPECT_THAT(error_of(parse_text_level("##\néQ", {.legend = {{"é", "enemy"}}})),
                HasSubstr("2:2: the legend has no 'Q'"));
    EXPECT_THAT(error_of(parse_text_level("#\t#")), HasSubstr("1:2: a tab"));
    EXPECT_THAT(error_of(parse_text_level("#\xE9#")), HasSubstr("1:2: the text is not UTF-8"));
    EXPECT_THAT(error_of(parse_text_level("#\n[legend]\nPP = a")), HasSubstr("3:1: a line of the legend"));
    EXPECT_THAT(error_of(parse_text_level("#\n[legend]\nP = a\nP = b")),
                HasSubstr("4:1: the legend has 'P' twice"));
    EXPECT_THAT(error_of(parse_text_level(" \n")), HasSubstr("empty"));
    EXPECT_THAT(error_of(parse_text_level(std::string(9000, '#') + std::string(9000, '\n') + "#")),
                HasSubstr("the limit is"));
}

TEST(TextLevel, ASlipInTheLegendIsForgivenOrNamed) {
    EXPECT_EQ(rows_of(parse_text_level("x~\n[ Legend ]\nx = Solid\n~ = one-way")), Rows{"#-"});
    EXPECT_EQ(rows_of(parse_text_level("[##]")), Rows{".##."});
    EXPECT_THAT(error_of(parse_text_level("#P\n[legnd]\nP = player")),
                HasSubstr("2:1: unknown section '[legnd]'; did you mean '[legend]'?"));
    for (const std::string line : {"P = \"player\"", "P = player # one", "P = player E = grunt"})
        EXPECT_THAT(error_of(parse_text_level("#P\n[legend]\n" + line)),
                    HasSubstr("3:1: a line of the legend"));
}

TEST(Level, TheFormatIsToldByTheContents) {
    const ScratchFolder folder;
    EXPECT_EQ(rows_of(load_level(folder.write("a", contents_of(fixture("image/samples/1-bit.bmp")))))[0],
              "###.#");
    EXPECT_EQ(rows_of(load_level(folder.write("b", "BM#"))), Rows{"..#"});
    EXPECT_THAT(error_of(load_level(folder.write("c.png", "###"))),
                HasSubstr("c.png: the file is not a PNG"));
    EXPECT_THAT(error_of(load_level(folder.write("d.tmj", "{}"))), HasSubstr("neither a Tiled map nor"));
    EXPECT_THAT(error_of(load_level(folder.write("e", std::string("\xFF\xFE#\0", 4)))), HasSubstr("UTF-16"));
    EXPECT_THAT(error_of(load_level(folder.write("f.tmx", ""))), HasSubstr("f.tmx: the file is empty"));
}

}  // namespace
}  // namespace shmup::test
