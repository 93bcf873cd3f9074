#pragma once

#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>

namespace shmup {

/// The folder that holds the running program, with links resolved. Assets that are found from it are found
/// whatever the working folder, and wherever the game was unpacked.
Result<FilePath> program_folder();

}  // namespace shmup
