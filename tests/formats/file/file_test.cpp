#include <shmup/formats/file.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {
namespace {

TEST(File, BytesComeBackUnchanged) {
    const ScratchFolder folder;
    const FilePath path = folder.path() / "données 面.bin";
    const std::string bytes = std::string("\xEF\xBB\xBF\r\n\0\xFF", 7) + std::string(40'000, 'x');
    ASSERT_TRUE(succeeded(write_file(path, bytes)));
    EXPECT_EQ(read_file(path).value(), bytes);
    EXPECT_TRUE(read_file(path, bytes.size()));
    EXPECT_THAT(error_of(read_file(path, bytes.size() - 1)),
                HasSubstr("面.bin: the file is larger than the limit"));
}

TEST(File, FailuresNameTheFileAndTheCause) {
    const ScratchFolder folder;
    EXPECT_THAT(error_of(read_file(folder.path() / "absent")),
                HasSubstr("absent: cannot read the file: No such"));
    EXPECT_THAT(error_of(read_file(folder.path())), HasSubstr("directory"));
    EXPECT_THAT(error_of(write_file(folder.path() / "no" / "file", "x")),
                HasSubstr("file: cannot write the file: its folder does not exist"));
    EXPECT_FALSE(write_file(folder.path(), "x"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(File, AWriteGoesThroughALink) {
    const ScratchFolder folder;
    const auto real = folder.write("real", "old");
    std::filesystem::create_symlink(real, folder.path() / "link");
    ASSERT_TRUE(succeeded(write_file(folder.path() / "link", "new")));
    EXPECT_EQ(contents_of(real), "new");
}

TEST(File, PathsFindTheirNeighbours) {
    EXPECT_EQ(FilePath("maps/one.TMX").extension(), ".tmx");
    EXPECT_EQ(FilePath("maps/one.tmx").beside("tiles.tsx").text(), "maps/tiles.tsx");
    EXPECT_EQ(FilePath("maps/one.tmx").beside("art\\tiles.tsx").text(), "maps/art/tiles.tsx");
    EXPECT_EQ(FilePath("one.tmx").beside("tiles.tsx").text(), "tiles.tsx");
    EXPECT_EQ(FilePath("maps/one.tmx").beside("/art/tiles.tsx").text(), "/art/tiles.tsx");
}

}  // namespace
}  // namespace shmup::test
