#include <stdexcept>

#include <shmup/formats/hot_reload.hpp>

#include "formats/helpers.hpp"
#include "support/memory_folder.hpp"

namespace shmup::test {
namespace {

/// A file system in which each file holds the name that the file system was asked for.
FilePath echoing_folder(std::string name) {
    return FilePath(
        VirtualFileSystem{std::move(name), [](const std::string& file, std::size_t) { return file; }});
}

TEST(VirtualFileSystem, GetsPlainNamesFromItsRootWhateverTheRootIsCalled) {
    for (const char* name : {"", "assets.zip", "/games/a/../pack.zip", "res://", "C:\\game\\a.zip", "."}) {
        const FilePath root = echoing_folder(name);
        const FilePath map = root / "levels" / "one.tmx";
        EXPECT_EQ(read_file(map).value(), "levels/one.tmx") << name;
        EXPECT_EQ(read_file(map.beside("..\\art\\.\\tiles.png")).value(), "art/tiles.png") << name;
        EXPECT_EQ(read_file(map.beside("a//b/../../../top.png").beside("c")).value(), "c") << name;
        EXPECT_EQ(read_file((root / "top").beside("..x")).value(), "..x") << name;
        EXPECT_EQ(read_file(map.with_text(map.text() + ".meta")).value(), "levels/one.tmx.meta") << name;
        EXPECT_EQ(read_file(root).value(), "") << name;
    }
}

TEST(VirtualFileSystem, NoNameLeadsOutOfItOrToTheDisk) {
    const ScratchFolder disk;
    const std::string on_disk = FilePath(disk.write("secret", "x")).text();
    for (const char* root : {"", "assets.zip", "res://"}) {
        const FilePath map = echoing_folder(root) / "levels/one.tmx";
        for (const std::string& name : Rows{"../../x", "../../assets.zip/x", on_disk, "D:\\x", "../D:x"}) {
            EXPECT_THAT(error_of(read_file(map.beside(name))), HasSubstr("it lies outside")) << root << name;
            EXPECT_FALSE(file_exists(map.beside(name)));
        }
        EXPECT_THAT(error_of(read_file(map.beside(std::string("..\0", 3)))), HasSubstr("a zero byte"));
    }
    EXPECT_EQ(error_of(read_file(echoing_folder("a.zip").with_text("a.zipper"))),
              "a.zipper: cannot read the file: it lies outside a.zip");
}

TEST(VirtualFileSystem, ItsFailuresNameThePath) {
    const FilePath root = memory_folder({{"five", "12345"}});
    EXPECT_EQ(error_of(read_file(root / "six")), "memory/six: cannot read the file: there is no such file");
    EXPECT_EQ(read_file(root / "five", 5).value(), "12345");
    EXPECT_EQ(error_of(read_file(root / "five", 4)),
              "memory/five: the file is larger than the limit of 4 bytes");
    EXPECT_EQ(error_of(write_file(root / "five", "")),
              "memory/five: cannot write the file: it is in a VirtualFileSystem");

    const FilePath bare(VirtualFileSystem{.name = "bare"});
    EXPECT_THAT(error_of(read_file(bare / "a")), HasSubstr("has no `read`"));
    EXPECT_THAT(error_of(list_folder(bare)), HasSubstr("has no `list`"));
    const FilePath throwing(VirtualFileSystem{
        .read = [](const std::string&, std::size_t) -> std::string { throw std::runtime_error("bad CRC"); }});
    EXPECT_EQ(error_of(read_file(throwing / "a")), "a: cannot read the file: bad CRC");
}

TEST(VirtualFileSystem, ListsAndFindsFilesAsTheDiskDoes) {
    const MemoryFiles files = {{"b.WAV", ""}, {"a.tar.gz", ""}, {"sub/c", ""}, {"sub/d", ""}};
    const ScratchFolder disk;
    const FilePath on_disk = FilePath(disk.write("b.WAV", "")).beside("");
    std::filesystem::create_directory((on_disk / "sub").text());
    for (const auto& [name, bytes] : files) ASSERT_TRUE(write_file(on_disk / name, bytes));

    for (const FilePath& root : {on_disk, memory_folder(files)}) {
        EXPECT_EQ(list_folder(root).value(), (std::vector{root / "a.tar.gz", root / "b.WAV", root / "sub"}));
        EXPECT_EQ(list_folder(root / "sub").value(), (std::vector{root / "sub" / "c", root / "sub" / "d"}));
        EXPECT_EQ((root / "a.tar.gz").stem(), "a.tar");
        EXPECT_EQ((root / "b.WAV").extension(), ".wav");
        EXPECT_TRUE(file_exists(root / "sub/c") && file_exists(root / "sub"));
        EXPECT_FALSE(file_exists(root / "c"));
    }
    EXPECT_THAT(error_of(list_folder(on_disk / "gone")), HasSubstr("gone: cannot read the folder"));
    const FilePath asked(VirtualFileSystem{.exists = [](const std::string& file) { return file == "a/b"; }});
    EXPECT_TRUE(file_exists(asked / "a/./b"));
    EXPECT_FALSE(file_exists(asked / "a"));
}

TEST(VirtualFileSystem, HotReloadTellsTwoOfOneNameApart) {
    const auto first = std::make_shared<MemoryFiles>(MemoryFiles{{"a", "1"}});
    const auto second = std::make_shared<MemoryFiles>(MemoryFiles{{"a", "2"}});
    const FilePath one = shared_memory_folder(first) / "a", two = shared_memory_folder(second) / "a";
    EXPECT_NE(one, two);
    const auto load = [&] { return Result<std::string>(*read_file(one) + *read_file(two)); };
    HotReload reload(0);
    EXPECT_EQ(reload.poll(load), "12");
    EXPECT_EQ(reload.poll(load), std::nullopt);
    (*second)["a"] = "3";
    EXPECT_EQ(reload.poll(load), std::nullopt);
    EXPECT_EQ(reload.poll(load), "13");
}

}  // namespace
}  // namespace shmup::test
