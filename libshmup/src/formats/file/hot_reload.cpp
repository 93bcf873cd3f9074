#include <algorithm>
#include <chrono>

#include <shmup/formats/hot_reload.hpp>
#include <shmup/timeline/replay.hpp>

#include "formats/file/watched_reads.hpp"

// Every loader reads through `read_file`, which reports here while a load runs, so the files to watch are
// known without the loaders' help. What a load gives depends only on the reads that it made, so those of a
// failed load are the ones that can mend it. Files are compared by name and contents: a time stamp can miss a
// quick second save, and a handle would follow the old file when an editor renames a new one over it.

namespace shmup {
namespace detail {
namespace {

/// Collects the reads of this thread for as long as it lives.
struct ReadRecorder {
    static inline thread_local ReadRecorder* innermost = nullptr;

    ReadRecorder() : outer(std::exchange(innermost, this)) {}
    ReadRecorder(const ReadRecorder&) = delete;
    ReadRecorder& operator=(const ReadRecorder&) = delete;
    ~ReadRecorder() { innermost = outer; }

    ReadRecorder* outer;
    WatchedFiles files;
};

std::uint64_t hash_of_read(const Result<std::string>& bytes) {
    return bytes ? hash_of_bytes(*bytes) : ~hash_of_bytes(bytes.error().cause);
}

/// Reads the files. Returns whether any differs from what was loaded, while all are as at the last check.
bool changed_and_settled(WatchedFiles& files) {
    bool changed = false;
    bool settled = true;
    for (WatchedFile& file : files) {
        const std::uint64_t hash = hash_of_read(read_file(file.path, file.limit));
        changed = changed || hash != file.loaded;
        settled = settled && hash == file.seen;
        file.seen = hash;
    }
    return changed && settled;
}

const WatchedFile* find_watched(const WatchedFiles& files, const FilePath& path) {
    const auto found =
        std::find_if(files.begin(), files.end(), [&](const WatchedFile& file) { return file.path == path; });
    return found == files.end() ? nullptr : &*found;
}

/// Whether a load met a file that had been written to since the check.
bool changed_since_check(const WatchedFiles& checked, const WatchedFiles& read) {
    return std::any_of(read.begin(), read.end(), [&](const WatchedFile& file) {
        const WatchedFile* known = find_watched(checked, file.path);
        return known != nullptr && known->limit == file.limit && known->seen != file.loaded;
    });
}

}  // namespace

void note_read(const FilePath& path, std::size_t limit, const Result<std::string>& bytes) {
    for (ReadRecorder* recorder = ReadRecorder::innermost; recorder != nullptr; recorder = recorder->outer) {
        if (find_watched(recorder->files, path) != nullptr) continue;
        const std::uint64_t hash = hash_of_read(bytes);
        recorder->files.push_back({path, limit, hash, hash});
    }
}

}  // namespace detail

bool HotReload::load_if_due(FunctionRef<Result<void>()> load) {
    const double now =
        std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    if (checked_ && now - *checked_ < interval_seconds_) return false;
    const bool first = !std::exchange(checked_, now);
    if (!first && !detail::changed_and_settled(files_)) return false;

    detail::ReadRecorder recorder;
    const Result<void> loaded = load();
    if (detail::changed_since_check(files_, recorder.files)) return false;
    files_ = std::move(recorder.files);
    error_ = loaded ? std::nullopt : std::optional(loaded.error());
    return loaded.has_value();
}

}  // namespace shmup
