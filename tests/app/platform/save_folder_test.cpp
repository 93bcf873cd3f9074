#include <atomic>
#include <cstdlib>
#include <thread>

#include <gtest/gtest.h>

#include <shmup/app/save_folder.hpp>

#include "support/memory_folder.hpp"
#include "support/near.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

#ifdef __linux__
TEST(SaveFolder, FollowsTheXdgSpecification) {
    const char* found = std::getenv("HOME");
    const std::string home = found != nullptr ? found : "";
    setenv("HOME", "/home/player", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    EXPECT_EQ(SaveFolder::open("tanks")->path().text(), "/data/tanks");
    setenv("XDG_DATA_HOME", "relative", 1);
    EXPECT_EQ(SaveFolder::open("tanks")->path().text(), "/home/player/.local/share/tanks");
    unsetenv("XDG_DATA_HOME");
    unsetenv("HOME");
    EXPECT_FALSE(SaveFolder::open("tanks"));
    setenv("HOME", home.c_str(), 1);
}
#endif

TEST(SaveFolder, KeepsWhatWasWritten) {
    const ScratchFolder scratch;
    const SaveFolder saves(scratch.path() / "deep" / "spïel");
    EXPECT_EQ(saves.read("名前.toml").value(), std::nullopt);
    ASSERT_TRUE(succeeded(saves.write("名前.toml", "first")));
    ASSERT_TRUE(succeeded(saves.write("名前.toml", "second")));
    EXPECT_EQ(SaveFolder(saves.path()).read("名前.toml").value(), "second");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(saves.path().text()), {}), 1);
    EXPECT_FALSE(saves.read("名前.toml", 3));
    ASSERT_TRUE(succeeded(saves.remove("名前.toml")));
    EXPECT_EQ(saves.read("名前.toml").value(), std::nullopt);
}

TEST(SaveFolder, AReaderNeverSeesHalfAWrite) {
    const ScratchFolder scratch;
    const SaveFolder saves(scratch.path());
    const std::string first(200'000, 'a'), second(300'000, 'b');
    ASSERT_TRUE(succeeded(saves.write("scores", first)));
    std::atomic<bool> done = false;
    std::thread writer([&] {
        for (int count = 0; count < 20; ++count)
            EXPECT_TRUE(saves.write("scores", count % 2 == 0 ? second : first));
        done = true;
    });
    int torn = 0;
    while (!done) {
        const auto seen = saves.read("scores").value_or(std::nullopt);
        torn += seen == first || seen == second ? 0 : 1;
    }
    writer.join();
    EXPECT_EQ(torn, 0);
}

TEST(SaveFolder, NoDamagedFileIsLost) {
    const ScratchFolder scratch;
    const SaveFolder saves(scratch.path());
    for (const char* bytes : {"one", "two"}) {
        scratch.write("scores", bytes);
        ASSERT_TRUE(succeeded(saves.set_aside("scores")));
    }
    EXPECT_EQ(contents_of(scratch.path() / "scores.damaged"), "one");
    EXPECT_EQ(contents_of(scratch.path() / "scores.damaged-2"), "two");
    EXPECT_FALSE(saves.set_aside("scores"));
}

TEST(SaveFolder, RefusesNamesThatLeaveItOrThatWindowsForbids) {
    const ScratchFolder scratch;
    const SaveFolder saves(scratch.path() / "game");
    for (const char* name : {"", "..", "../up", "a\\b", "c:d", "NUL.txt", "com1", "dot.", "\xFF", "a\nb"}) {
        EXPECT_FALSE(saves.write(name, "bytes")) << name;
    }
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST(SaveFolder, CannotBeInAVirtualFileSystem) {
    const SaveFolder saves(memory_folder({{"a", "1"}}));
    for (const Error& error : {saves.read("a").error(), saves.write("a", "2").error(),
                               saves.remove("a").error(), saves.set_aside("a").error()})
        EXPECT_EQ(error.cause, "a save folder cannot be in a VirtualFileSystem");
}

}  // namespace
}  // namespace shmup::test
