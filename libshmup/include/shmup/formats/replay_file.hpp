#pragma once

#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/timeline/replay.hpp>

namespace shmup {

/// Reads a file, and passes its bytes to `parse_replay`.
Result<Replay> load_replay(const FilePath& path);

/// Replaces the file atomically, as `write_file` does. A replay need not be finished: save it now and then,
/// and a crash leaves one that is only cut short.
Result<void> save_replay(const FilePath& path, const Replay& replay);

}  // namespace shmup
