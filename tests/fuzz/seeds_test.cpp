#include <filesystem>

#include <gtest/gtest.h>

#include "fuzz/targets/targets.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;

// A fuzzer whose seeds are all refused would test little but the first error.
TEST(Seeds, AreAcceptedAndRun) {
    for (const fs::path& folder : fs::directory_iterator(TEST_FOLDER "/seeds")) {
#ifndef FUZZ_SOUND
        if (folder.filename() == "sound") continue;
#endif
#ifndef FUZZ_NET
        if (folder.filename() == "handshake") continue;
#endif
        const fuzz::Target target = fuzz::find_target(folder.filename().string().c_str());
        for (const fs::path& seed : fs::directory_iterator(folder))
            EXPECT_TRUE(target(contents_of(seed))) << seed;
        EXPECT_FALSE(target("\x01\xFF")) << folder;
    }
}

}  // namespace
}  // namespace shmup::test
