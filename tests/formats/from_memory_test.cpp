#include <shmup/formats.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {

namespace {

TEST(FromMemory, ALevelOfEachFormatIsRecognised) {
    EXPECT_EQ(rows_of(parse_level("#.\n-#")), (Rows{"#.", "-#"}));
    EXPECT_EQ(rows_of(parse_level(contents_of(fixture("image/samples/palette.png")))),
              (Rows{"###.#", "#....", "..##."}));
    EXPECT_EQ(parse_level("#", {.cell_size = Vektor2D(8, 4)})->bounds().size(), Vektor2D(8, 4));

    const auto map = fixture("tiled/maps/csv.tmx");
    const Level loaded = load_level(map).value();
    const Result<Level> parsed = parse_level(contents_of(map), {}, fixture("tiled/maps/not on disk"));
    ASSERT_EQ(rows_of(parsed), rows_of(loaded));
    EXPECT_EQ(parsed->files, std::vector(loaded.files.begin() + 1, loaded.files.end()));
}

TEST(FromMemory, APatternOfEitherLanguageIsRecognised) {
    const std::string bulletml = "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>";
    EXPECT_EQ(parse_pattern(bulletml).value(), compile_bulletml(bulletml).value());
    EXPECT_EQ(parse_pattern("fire speed 2").value(), compile_pattern("fire speed 2").value());
    EXPECT_THAT(error_of(parse_pattern("spawn ghost", vocabulary_of({}))), HasSubstr("'ghost'"));
}

TEST(FromMemory, APatternFindsItsImportsBesideItsFile) {
    const ScratchFolder folder;
    const FilePath kit = folder.write("kit.pattern", "pattern three { ring 3 }");
    const FilePath boss = folder.write("boss.pattern", "import \"kit.pattern\"\nthree()");
    const Script loaded = load_pattern(boss).value();
    EXPECT_EQ(loaded, compile_pattern("pattern three { ring 3 }\nthree()").value());
    EXPECT_THAT(loaded.imports(), testing::ElementsAre(kit.text()));
    EXPECT_THAT(error_of(parse_pattern("import \"gone\"", {}, boss)),
                HasSubstr(":1:8: cannot import 'gone'"));
    EXPECT_THAT(error_of(parse_pattern("import \"kit.pattern\"")), HasSubstr("no way to read"));
}

TEST(FromMemory, AnAtlasFindsItsPictureBesideItsFile) {
    const Result<Atlas> atlas =
        parse_atlas("image = 'palette.png'\n[sprites.all]", fixture("image/samples/not on disk"));
    ASSERT_TRUE(succeeded(atlas));
    EXPECT_EQ(atlas->find("all")->rect, (PixelRect{0, 0, 5, 3}));
}

TEST(FromMemory, ErrorsNameTheGivenFileAndItsExtensionCounts) {
    using testing::StartsWith;
    EXPECT_THAT(error_of(parse_level("#\t#", {}, "a.txt")), StartsWith("a.txt:1:2: a tab"));
    EXPECT_THAT(error_of(parse_level("###", {}, "a.png")), StartsWith("a.png: the file is not a PNG"));
    EXPECT_THAT(error_of(parse_pattern("wiat 1", {}, "a.pattern")), StartsWith("a.pattern:1:1: unknown"));
    EXPECT_THAT(error_of(parse_pattern("fire", {}, "a.xml")), HasSubstr("XML is truncated"));
    EXPECT_THAT(error_of(parse_atlas("\nimage = 3", "a.toml")), StartsWith("a.toml:2:9: 'image' must be"));
}

}  // namespace
}  // namespace shmup::test
