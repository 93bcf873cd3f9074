#pragma once

#include <string>
#include <vector>

#include <shmup/formats/level.hpp>

namespace lab {

/// A level's options, as the command line gives them.
struct LevelFlags {
    std::vector<std::string> legend{};  ///< Each is MARK=TYPE.
    std::string name{};
    /// Each of these three is LAYER, class=CLASS or property=PROPERTY.
    std::vector<std::string> solid{};
    std::vector<std::string> one_way{};
    std::vector<std::string> ladder{};
    std::vector<std::string> shapes{};  ///< Layers whose tiles' collision shapes are solid.
};

/// Loads the level that the flags name. If they name none, it loads the first, or with `all` every one.
/// A layer or a level that the flags name and the file lacks is an error.
shmup::Result<std::vector<shmup::Level>> read_levels(const std::string& file, const LevelFlags& flags,
                                                     bool all);

/// Writes each distinct warning to standard error.
void print_warnings(const std::vector<shmup::Error>& warnings);

}  // namespace lab
