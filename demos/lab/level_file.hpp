#pragma once

#include <string>
#include <vector>

#include <shmup/formats/level.hpp>

namespace lab {

/// Loads a level with a legend from the command line, where each entry is MARK=TYPE.
shmup::Result<shmup::Level> read_level(const std::string& file, const std::vector<std::string>& legend);

}  // namespace lab
