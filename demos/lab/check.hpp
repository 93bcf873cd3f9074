#pragma once

#include <string>
#include <vector>

#include "file_kind.hpp"
#include "level_file.hpp"

namespace lab {

struct CheckRequest {
    std::string file{};
    std::string kind{};                   ///< One of `file_kind_words`, or empty to tell it from the file.
    std::string actor_table{};            ///< If there is one, a pattern may name only its shots and actors.
    std::vector<std::string> factions{};  ///< If there are none, a table may give its factions any names.
    std::vector<std::string> commands{};  ///< Each is NAME, or NAME=ARGUMENTS.
    std::vector<std::string> values{};
    LevelFlags level{};  ///< With a legend, a picture is taken for a level.
};

/// Loads the file, and those that it names, as a game would. A level's warnings go to standard error.
shmup::Result<void> check(const CheckRequest& request);

}  // namespace lab
