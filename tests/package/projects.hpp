#pragma once

#include <filesystem>

#include <gmock/gmock.h>

#include "support/virtual_display.hpp"

namespace shmup::test {

inline testing::AssertionResult runs(const std::string& line) {
    const Finished finished = run_command(line);
    if (finished.status == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << line << '\n' << finished.out << finished.err;
}

/// Each test works outside the tree, on copies of the projects beside this file.
class Projects : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directories(place(""));
        std::filesystem::copy(TEST_FOLDER, place("projects"), std::filesystem::copy_options::recursive);
    }

    std::filesystem::path place(const std::filesystem::path& name) const {
        return folder_.path() / "my work é" / name;
    }

    void install_and_move() const {
        ASSERT_TRUE(runs(cmake_ + " --install " + shell_word(BUILD_FOLDER) +
                         " --component library --prefix " + shell_word(place("first prefix"))));
        std::filesystem::rename(place("first prefix"), place("moved prefix"));
    }

    std::string configuring(const std::string& project, const std::string& options) const {
        return cmake_ + " -G Ninja -S " + shell_word(place("projects") / project) + " -B " +
               shell_word(place("build")) + " -DCMAKE_CXX_COMPILER=" + shell_word(COMPILER) +
               " -DCMAKE_CXX_FLAGS=" + shell_word(COMPILER_FLAGS " -fno-exceptions -Wall -Wextra -Werror") +
               " -DCMAKE_EXPORT_COMPILE_COMMANDS=ON" +
               " -DCMAKE_PREFIX_PATH=" + shell_word(place("moved prefix")) + " " + options;
    }

    std::string building(const std::string& options = {}) const {
        return cmake_ + " --build " + shell_word(place("build")) + " " + options;
    }

    testing::AssertionResult builds(const std::string& project, const std::string& options = {}) const {
        return runs(configuring(project, options) + " && " + building());
    }

    /// Unpacks a shipped archive, and removes all that it was made from. Returns its folder.
    std::filesystem::path unpack_alone(const std::string& name) const {
        EXPECT_TRUE(runs("tar -xf " + shell_word(place("build/shipped") / (name + ".tar.gz")) + " -C " +
                         shell_word(folder_.path())));
        std::filesystem::remove_all(place(""));
        return folder_.path() / name;
    }

private:
    ScratchFolder folder_;
    std::string cmake_ = shell_word(CMAKE);
};

}  // namespace shmup::test
