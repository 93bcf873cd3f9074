#pragma once

#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/timeline/replay.hpp>

namespace shmup {

/// See `parse_replay`.
Result<Replay> load_replay(const FilePath& path);

/// Atomic, as `write_file` is. A replay need not be finished: save it now and then, and a crash leaves one
/// that is only cut short.
Result<void> save_replay(const FilePath& path, const Replay& replay);

}  // namespace shmup
