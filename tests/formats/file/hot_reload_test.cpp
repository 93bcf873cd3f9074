#include <gmock/gmock.h>

#include <shmup/formats/actor_table.hpp>
#include <shmup/formats/hot_reload.hpp>
#include <shmup/formats/pattern_file.hpp>

#include "support/scratch_folder.hpp"

namespace shmup {
namespace {

struct HotReloading : testing::Test {
    test::ScratchFolder folder;
    std::filesystem::path file = folder.write("file", "one");
    HotReload reload{0};
    int loads = 0;

    std::optional<std::string> poll_text() {
        return reload.poll([&] {
            ++loads;
            return read_file(file);
        });
    }
    std::optional<Catalogue> poll_table() {
        return reload.poll([&] { return load_actor_table(folder.path() / "actors.toml"); });
    }
    std::optional<Catalogue> table_after_saving(const char* name, std::string_view text) {
        folder.write(name, text);
        EXPECT_FALSE(poll_table());
        return poll_table();
    }
};

TEST_F(HotReloading, LoadsAtFirstAndThenOnlyWhenTheBytesChange) {
    EXPECT_EQ(poll_text(), "one");
    folder.write("file", "one");
    folder.write("other", "not read by the load");
    EXPECT_TRUE(read_file(folder.path() / "other"));
    folder.write("other", "changed");
    for (int frame = 0; frame < 3; ++frame) EXPECT_FALSE(poll_text());

    const auto stamp = std::filesystem::last_write_time(file);
    folder.write("file", "two");
    std::filesystem::last_write_time(file, stamp);
    EXPECT_FALSE(poll_text());
    EXPECT_EQ(poll_text(), "two");
    EXPECT_FALSE(poll_text());
    EXPECT_EQ(loads, 2);
}

TEST_F(HotReloading, WaitsOutASaveByRenameOrInSeveralWrites) {
    poll_text();
    std::filesystem::rename(file, folder.path() / "file~");
    EXPECT_FALSE(poll_text());
    for (const char* so_far : {"", "t", "two"}) {
        folder.write("file", so_far);
        EXPECT_FALSE(poll_text());
        EXPECT_FALSE(reload.error());
    }
    EXPECT_EQ(poll_text(), "two");
    EXPECT_EQ(loads, 2);
}

TEST_F(HotReloading, DropsALoadThatASaveInterrupted) {
    poll_text();
    folder.write("file", "two");
    poll_text();
    EXPECT_FALSE(reload.poll([&] { return read_file(folder.write("file", "thr")); }));
    folder.write("file", "three");
    EXPECT_FALSE(poll_text());
    EXPECT_EQ(poll_text(), "three");
}

TEST_F(HotReloading, ChecksNothingWithinItsInterval) {
    reload = HotReload(3600);
    EXPECT_EQ(poll_text(), "one");
    folder.write("file", "two");
    for (int frame = 0; frame < 3; ++frame) EXPECT_FALSE(poll_text());
}

TEST_F(HotReloading, FollowsATablesPatternsAndTheirImportsThroughErrors) {
    EXPECT_FALSE(poll_table());
    EXPECT_THAT(reload.error().value().file, testing::EndsWith("actors.toml"));
    EXPECT_FALSE(table_after_saving("actors.toml", "[actors.boss]\npattern = 'boss.pattern'"));
    EXPECT_FALSE(table_after_saving("boss.pattern", "import \"kit.pattern\"\nring ways"));
    EXPECT_THAT(reload.error().value().cause, testing::HasSubstr("kit.pattern"));
    const Catalogue first = table_after_saving("kit.pattern", "let ways = 3").value();
    EXPECT_FALSE(reload.error());

    EXPECT_FALSE(table_after_saving("kit.pattern", "\nlet ways = )"));
    EXPECT_FALSE(poll_table());
    EXPECT_THAT(reload.error().value().file, testing::EndsWith("kit.pattern"));
    EXPECT_EQ(reload.error().value().line, 2);

    EXPECT_EQ(hash_of(table_after_saving("kit.pattern", "let ways = 3").value()), hash_of(first));
    EXPECT_NE(hash_of(table_after_saving("kit.pattern", "let ways = 4").value()), hash_of(first));
    EXPECT_TRUE(table_after_saving("boss.pattern", "ring 5"));
    EXPECT_FALSE(table_after_saving("kit.pattern", "let ways = 6"));
}

}  // namespace
}  // namespace shmup
