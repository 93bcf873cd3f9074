#include <shmup/formats/replay_file.hpp>

namespace shmup {

Result<Replay> load_replay(const FilePath& path) {
    return in_file(path, read_file(path, max_replay_bytes).and_then(parse_replay));
}

Result<void> save_replay(const FilePath& path, const Replay& replay) {
    const std::string bytes = to_bytes(replay);
    if (bytes.size() > max_replay_bytes) {
        return failure({.cause = "a replay may be at most 64 MiB", .file = path.text()});
    }
    return write_file(path, bytes);
}

}  // namespace shmup
