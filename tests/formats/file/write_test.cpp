#include <algorithm>
#include <csignal>
#include <thread>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <shmup/formats/file.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {
namespace {

using testing::UnorderedElementsAre;

std::vector<std::string> names_in(const ScratchFolder& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        names.push_back(entry.path().filename().string());
    }
    return names;
}

/// Another process, which is stopped half way through a `write_file` until the destructor kills it.
class StoppedWriter {
public:
    explicit StoppedWriter(const std::filesystem::path& path) : process_(fork()) {
        if (process_ == 0) {
            // Passing this limit on a file's size raises SIGXFSZ in the middle of the write.
            const rlimit limit{1000, 1000};
            setrlimit(RLIMIT_FSIZE, &limit);
            std::signal(SIGXFSZ, [](int) { std::raise(SIGSTOP); });
            _exit(write_file(path, std::string(2000, 'x')) ? 0 : 1);
        }
        int status = 0;
        stopped_ = process_ > 0 && waitpid(process_, &status, WUNTRACED) == process_ && WIFSTOPPED(status);
        EXPECT_TRUE(stopped_);
    }
    StoppedWriter(const StoppedWriter&) = delete;
    StoppedWriter& operator=(const StoppedWriter&) = delete;
    ~StoppedWriter() {
        if (!stopped_) return;
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }

private:
    pid_t process_;
    bool stopped_ = false;
};

TEST(WriteFile, TheNextWriteRemovesWhatKilledWritersLeft) {
    const ScratchFolder folder;
    const auto save = folder.write("save", "old");
    {
        const StoppedWriter first(save);
        const StoppedWriter second(folder.path() / "never written again");
    }
    EXPECT_EQ(contents_of(save), "old");
    EXPECT_EQ(names_in(folder).size(), 3U);
    ASSERT_TRUE(succeeded(write_file(save, "new")));
    EXPECT_EQ(contents_of(save), "new");
    EXPECT_THAT(names_in(folder), UnorderedElementsAre("save"));
}

TEST(WriteFile, ALiveWriterKeepsItsTemporaryFileAndHoldsNobodyUp) {
    const ScratchFolder folder;
    const auto save = folder.write("save", "old");
    const StoppedWriter other(save);
    const std::vector<std::string> before = names_in(folder);
    ASSERT_EQ(before.size(), 2U);
    ASSERT_TRUE(succeeded(write_file(save, "new")));
    EXPECT_THAT(names_in(folder), testing::UnorderedElementsAreArray(before));
}

TEST(WriteFile, OtherFilesThatLookTemporaryAreLeftAlone) {
    const ScratchFolder folder;
    std::vector<std::string> names{"save.tmp", "save.1-0.tmp", ".shmup-notes.tmp", ".shmup-1-2-3.tmp.bak",
                                   ".shmup-1"};
    for (const std::string& name : names) folder.write(name, "mine");
    ASSERT_TRUE(succeeded(write_file(folder.path() / names.emplace_back("save"), "new")));
    EXPECT_THAT(names_in(folder), testing::UnorderedElementsAreArray(names));
}

TEST(WriteFile, WritersAtOnceAllSucceedAndOneOfThemWins) {
    const ScratchFolder folder;
    const auto save = folder.path() / "save";
    std::vector<std::thread> writers;
    for (const char letter : {'a', 'b', 'c', 'd'}) {
        writers.emplace_back([&save, letter] {
            for (int count = 0; count < 25; ++count) {
                EXPECT_TRUE(succeeded(write_file(save, std::string(20'000, letter))));
                const std::string seen = contents_of(save);
                EXPECT_EQ(std::count(seen.begin(), seen.end(), seen[0]), 20'000);
            }
        });
    }
    for (std::thread& writer : writers) writer.join();
    EXPECT_THAT(names_in(folder), UnorderedElementsAre("save"));
}

TEST(WriteFile, KeepsPermissionsAndTakesTheLongestName) {
    const ScratchFolder folder;
    const auto save = folder.write(std::string(255, 'n'), "old");
    const auto secret = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    std::filesystem::permissions(save, secret);
    ASSERT_TRUE(succeeded(write_file(save, "new")));
    EXPECT_EQ(contents_of(save), "new");
    EXPECT_EQ(std::filesystem::status(save).permissions(), secret);
}

}  // namespace
}  // namespace shmup::test
