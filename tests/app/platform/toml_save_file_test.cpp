#include <gmock/gmock.h>

#include <shmup/app/toml_save_file.hpp>

#include "support/near.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

struct TomlSave : testing::Test {
    ScratchFolder folder;
    TomlSaveFile file{SaveFolder(folder.path()), "scores.toml", 2};

    Result<int> load() {
        return file.load([](const TomlTable& table) { return table.integer("best"); });
    }
    Result<void> save(int best) const {
        return file.save([&](TomlWriter& table) { table.integer("best", best); });
    }
    std::string contents(const std::string& suffix = "") const {
        return contents_of(folder.path() / ("scores.toml" + suffix));
    }
};

TEST_F(TomlSave, StartsFromTheDefaultAndReadsBackWhatItSaved) {
    EXPECT_EQ(load().value(), 0);
    ASSERT_TRUE(succeeded(save(70)));
    EXPECT_EQ(contents(), "version = 2\nbest = 70\n\n[end]\n");
    EXPECT_EQ(load().value(), 70);
}

TEST_F(TomlSave, ReadsAnEarlierVersion) {
    folder.write("scores.toml", "version = 1\nbest = 5\n[end]\n");
    EXPECT_EQ(load().value(), 5);
}

TEST_F(TomlSave, ADamagedFileIsKeptAndSavingGoesOn) {
    for (const std::string damaged :
         {"", "version = 2\nbest = 12", "best = 1\n[end]", "version = 0\n[end]",
          "version = 2\nbets = 1\n[end]", "version = 2\n[end]\nbest = 4", "\xFF junk"}) {
        folder.write("scores.toml", damaged);
        const Result<int> loaded = load();
        ASSERT_FALSE(loaded) << damaged;
        EXPECT_THAT(loaded.error().cause, testing::HasSubstr("kept as"));
        EXPECT_TRUE(succeeded(save(1)));
        EXPECT_EQ(contents(".damaged"), damaged);
        std::filesystem::remove(folder.path() / "scores.toml.damaged");
    }
}

TEST_F(TomlSave, NeverSavesOverAFileThatItHasNotRead) {
    folder.write("scores.toml", "version = 3\nmedals = 1\n");
    EXPECT_FALSE(save(1));
    EXPECT_THAT(load().error().cause, testing::HasSubstr("newer version"));
    EXPECT_FALSE(save(1));
    EXPECT_EQ(contents(), "version = 3\nmedals = 1\n");
}

TEST_F(TomlSave, WithNoFolderItSaysWhy) {
    file = TomlSaveFile(failure({"no home"}), "scores.toml", 1);
    EXPECT_EQ(load().error().cause, "no home\nNothing will be saved.");
    EXPECT_EQ(save(1).error().cause, "no home");
}

}  // namespace
}  // namespace shmup::test
