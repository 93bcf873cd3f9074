#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <shmup/base/result.hpp>

#include "app/audio/frame_range.hpp"

namespace shmup::detail {

/// What a file's LOOPSTART, LOOPLENGTH and LOOPEND tags say, in frames.
struct LoopTags {
    std::optional<std::int64_t> start{};
    std::optional<std::int64_t> length{};
    std::optional<std::int64_t> end{};
    std::optional<FrameRange> sampler_loop{};  ///< The first loop in a WAV's `smpl` chunk.
};

/// Reads the comments of an Ogg or FLAC file, the user's own texts (TXXX) in an ID3 tag, and a WAV's chunks.
Result<LoopTags> read_loop_tags(std::string_view file);

}  // namespace shmup::detail
