#pragma once

#include <memory>
#include <string>

#include <shmup/base/result.hpp>

#include "app/audio/frame_range.hpp"

namespace shmup::detail {

/// A piece of music that is kept as it was encoded.
struct MusicFile {
    std::string bytes{};  ///< For a `SoundDecoder`.
    int rate = 0;
    int channels = 0;
    std::int64_t length = 0;  ///< In frames. A damaged file may end sooner.
    FrameRange loop{};        ///< The file's own, or else all of it.
};

/// Reads the headers and tags, and decodes only the first moment.
Result<std::shared_ptr<const MusicFile>> parse_music_file(std::string bytes);

}  // namespace shmup::detail
