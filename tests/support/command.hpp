#pragma once

#include <filesystem>
#include <string>

namespace shmup::test {

struct Finished {
    int status = -1;  ///< -1 when a signal ended it.
    std::string out;
    std::string err;
};

/// Runs a line of shell to its end.
Finished run_command(const std::string& line);

/// The path as one word of shell.
std::string shell_word(const std::filesystem::path& path);

}  // namespace shmup::test
