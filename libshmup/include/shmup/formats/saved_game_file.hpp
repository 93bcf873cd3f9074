#pragma once

#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/timeline/saved_game.hpp>

namespace shmup {

/// Reads a file, and passes its bytes to `parse_saved_game`.
Result<SavedGame> load_saved_game(const FilePath& path);

/// Replaces the file atomically, as `write_file` does: after a crash or on a full disk, the older save is
/// whole.
Result<void> write_saved_game(const FilePath& path, const SavedGame& saved);

}  // namespace shmup
