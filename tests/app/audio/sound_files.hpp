#pragma once

#include <cmath>
#include <filesystem>
#include <vector>

#include <sndfile.h>

#include <shmup/math/angles.hpp>

namespace shmup::test {

/// Writes half a second of a 440 Hz tone at 48 kHz, in one of libsndfile's formats.
inline std::filesystem::path write_tone(const std::filesystem::path& path, int format, int channels = 1,
                                        float level = 0.5F) {
    SF_INFO info{};
    info.samplerate = 48000;
    info.channels = channels;
    info.format = format;
    std::vector<float> samples;
    for (int frame = 0; frame < 24000; ++frame) {
        samples.insert(samples.end(), channels,
                       level * static_cast<float>(sine(frame * 360.0 * 440 / 48000)));
    }
    SNDFILE* file = sf_open(path.string().c_str(), SFM_WRITE, &info);
    sf_write_float(file, samples.data(), static_cast<sf_count_t>(samples.size()));
    sf_close(file);
    return path;
}

}  // namespace shmup::test
