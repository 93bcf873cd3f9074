#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>

namespace shmup {

/// A recording, decoded.
struct Sound {
    int rate = 44100;                     ///< Frames a second.
    int channels = 1;                     ///< 1 or 2.
    std::vector<std::int16_t> samples{};  ///< In stereo, left then right.
};

/// Reads a WAV, Ogg (Vorbis or Opus), FLAC or MP3 file, whatever its name. It may be mono or stereo, and
/// decode to at most 256 MiB: 23 minutes of stereo at 48 kHz. Opus needs a build with libsndfile.
Result<Sound> load_sound(const FilePath& path);
Result<Sound> parse_sound(std::string_view bytes);

}  // namespace shmup
