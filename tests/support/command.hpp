#pragma once

#include <filesystem>
#include <string>

namespace shmup::test {

struct Finished {
    int status = -1;  ///< The exit status, or -1 if a signal ended the command.
    std::string out;
    std::string err;
};

/// Runs a shell command and waits for it to finish.
Finished run_command(const std::string& line);

/// Quotes a path for the shell.
std::string shell_word(const std::filesystem::path& path);

}  // namespace shmup::test
