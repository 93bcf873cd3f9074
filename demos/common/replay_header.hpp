#pragma once

#include <string>
#include <vector>

#include <shmup/formats/file.hpp>
#include <shmup/timeline/replay.hpp>

#include "flags.hpp"

namespace demo {

/// Its value, as a replay notes it.
std::string text_of(const Option& option);

/// Adds the options' present values to the header, and the hashes of the files that they name and of all
/// in the assets' folder but pictures, sounds and fonts.
void note_setup(const std::vector<Option>& options, const shmup::FilePath& assets,
                shmup::ReplayHeader& header);

/// Sets the options as they were recorded. A file that is `given` on the command line stays, so that a
/// replay can follow a level that has moved.
shmup::Result<void> restore_setup(const std::vector<Option>& options, const std::vector<std::string>& given,
                                  const shmup::FilePath& assets, const shmup::ReplayHeader& header);

}  // namespace demo
