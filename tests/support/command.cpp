#include "command.hpp"

#include <cstdlib>

#include <sys/wait.h>

#include "scratch_folder.hpp"

namespace shmup::test {

Finished run_command(const std::string& line) {
    const ScratchFolder folder;
    const auto out = folder.path() / "out";
    const auto err = folder.path() / "err";
    const int status =
        std::system(("(" + line + "\n) >" + shell_word(out) + " 2>" + shell_word(err)).c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(out), contents_of(err)};
}

std::string shell_word(const std::filesystem::path& path) {
    std::string word = "'";
    for (const char letter : path.string()) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

}  // namespace shmup::test
