#include <shmup/formats.hpp>

#include "formats/atlas/sheets.hpp"

namespace shmup::test {
namespace {

/// Everything under a folder of the disk, by its name from there.
void add_files_under(const std::filesystem::path& folder, const std::string& prefix, MemoryFiles& files) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            files[prefix + entry.path().lexically_relative(folder).generic_string()] =
                contents_of(entry.path());
    }
}

TEST(EveryLoader, ReadsTablesPatternsAndSheetsThroughAReader) {
    const FilePath root = memory_folder({
        {"art/a.png", png_of_letters({"ab"})},
        {"art/mask.bmp", png_of_letters({"\1."})},
        {"sheets/a.toml", "image = '../art/a.png'\nmask = '..\\art\\mask.bmp'\n[sprites.a]"},
        {"sheets/b.json",
         std::string(R"({"meta": {"image": "../art/a.png"}, )").append(pixel_frames({"l", "r"})).append("}")},
        {"rules/actors.toml", "[actors.boss]\npattern = '../patterns/boss.pattern'"},
        {"patterns/boss.pattern", "import \"../kit/rings.pattern\"\nthree()"},
        {"kit/rings.pattern", "import \"count.pattern\"\npattern three { ring 3 }"},
        {"kit/count.pattern", "pattern unused { wait 1 }"},
        {"a.xml", "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>"},
        {"grid.txt", "#.\n-#"},
        {"a.replay", contents_of(fixture("../fuzz/seeds/replay/whole.replay"))},
    });
    EXPECT_EQ(load_image(root / "art/a.png").value().width, 2);
    EXPECT_EQ(letters_of(load_atlas(root / "sheets/a.toml").value(), "a"), Rows{"a."});
    EXPECT_EQ(letters_of(load_atlas(root / "sheets/b.json").value(), "r"), Rows{"b"});
    EXPECT_EQ(load_toml(root / "sheets/a.toml").value().text("image"), "../art/a.png");
    EXPECT_EQ(rows_of(load_level(root / "grid.txt")), (Rows{"#.", "-#"}));
    EXPECT_TRUE(succeeded(load_pattern(root / "a.xml")));
    EXPECT_TRUE(succeeded(load_replay(root / "a.replay")));
    EXPECT_TRUE(succeeded(load_actor_table(root / "rules/actors.toml")));
    const Script boss = load_pattern(root / "patterns/boss.pattern").value();
    ASSERT_EQ(boss.imports().size(), 2U);
    EXPECT_EQ(read_file(root.with_text(boss.imports()[1])).value(), "pattern unused { wait 1 }");
}

TEST(EveryLoader, ReadsEachSampleLevelThroughAReaderAsFromTheDisk) {
    MemoryFiles files;
    add_files_under(TEST_FOLDER, "", files);
    const FilePath root = memory_folder(files);
    int pictures = 0;
    for (const auto& [name, bytes] : files) {
        const std::string type = FilePath(name).extension();
        if (type != ".tmx" && type != ".tmj" && type != ".ldtk") continue;
        const Result<Level> on_disk = load_level(fixture(name.c_str()));
        if (!on_disk) continue;
        const Result<Level> level = load_level(root / name);
        ASSERT_EQ(rows_of(level), rows_of(on_disk)) << name;
        ASSERT_EQ(level->files.size(), on_disk->files.size()) << name;
        for (const FilePath& file : level->files)
            EXPECT_EQ(file.file_system(), root.file_system()) << file.text();
        ASSERT_EQ(level->pictures.size(), on_disk->pictures.size()) << name;
        for (std::size_t index = 0; index < level->pictures.size(); ++index, ++pictures) {
            EXPECT_EQ(load_level_picture(level->pictures[index]).value_or(Image{}),
                      load_level_picture(on_disk->pictures[index]).value_or(Image{}))
                << name;
        }
    }
    EXPECT_GT(pictures, 10);
}

}  // namespace
}  // namespace shmup::test
