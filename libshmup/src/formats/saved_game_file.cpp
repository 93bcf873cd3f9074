#include <shmup/formats/saved_game_file.hpp>

namespace shmup {

Result<SavedGame> load_saved_game(const FilePath& path) {
    return read_file(path, max_saved_game_bytes).and_then([&](const std::string& bytes) {
        return parse_saved_game(bytes, path.text());
    });
}

Result<void> write_saved_game(const FilePath& path, const SavedGame& saved) {
    const std::string bytes = to_bytes(saved);
    if (bytes.size() > max_saved_game_bytes)
        return failure({.cause = "a saved game may be at most 64 MiB", .file = path.text()});
    return write_file(path, bytes);
}

}  // namespace shmup
