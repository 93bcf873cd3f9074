#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <shmup/base/result.hpp>

namespace shmup::detail {

/// What a file's LOOPSTART, LOOPLENGTH and LOOPEND tags say, in frames.
struct LoopTags {
    std::optional<std::int64_t> start{};
    std::optional<std::int64_t> length{};
    std::optional<std::int64_t> end{};
};

/// Reads the comments of an Ogg or FLAC file, and the user's own texts (TXXX) in an ID3 tag.
Result<LoopTags> read_loop_tags(std::string_view file);

}  // namespace shmup::detail
