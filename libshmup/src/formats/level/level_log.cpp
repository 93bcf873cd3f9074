#include "formats/level/level_log.hpp"

#include <utility>

#include "base/internal.hpp"

namespace shmup::detail {

Error FileSpot::error(std::string cause) const {
    Error error = error_at_offset(text, offset, std::move(cause));
    error.file = path->text();
    return error;
}

void FileSpot::refuse(std::string cause) const {
    throw LevelFault{error(std::move(cause))};
}

void FileSpot::warn(std::string cause) const {
    constexpr std::size_t most = 100;  // Finding a warning's line means reading the file up to it.
    if (log->warnings_.size() > most || !log->seen_.emplace(path, offset, cause).second) return;
    if (log->warnings_.size() == most)
        cause = "there are more warnings, from here on, than the 100 that are kept";
    log->warnings_.push_back(error(std::move(cause)));
}

void FileSpot::count_memory(std::size_t bytes) const {
    if (bytes > log->bytes_left_) refuse("the map's contents are over the limit of 256 MiB");
    log->bytes_left_ -= bytes;
}

std::vector<Error> LevelLog::take_warnings() {
    seen_.clear();
    return std::exchange(warnings_, {});
}

}  // namespace shmup::detail
