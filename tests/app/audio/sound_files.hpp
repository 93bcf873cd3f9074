#pragma once

#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include <sndfile.h>

#include <shmup/app/sound.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "support/scratch_folder.hpp"

namespace shmup::test {

inline constexpr int wav_format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
inline constexpr int flac_format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
inline constexpr int vorbis_format = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
inline constexpr int opus_format = SF_FORMAT_OGG | SF_FORMAT_OPUS;
inline constexpr int mp3_format = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

/// Bursts of noise that die away. No stretch is like another, and an encoder varies its blocks and bit rate.
inline Sound drum_beats(int frames, int channels = 1, int rate = 48000) {
    Sound sound{.rate = rate, .channels = channels};
    Random random(7);
    for (int index = 0; index < frames * channels; ++index) {
        const int level = 8000 >> (index / channels % 7000 / 1400);
        sound.samples.push_back(static_cast<std::int16_t>(random.integer(-level, level)));
    }
    return sound;
}

/// The bytes of a file in one of libsndfile's formats. `prepare` may set tags and the like.
template <class Prepare>
std::string encoded(const Sound& sound, int format, Prepare prepare) {
    const ScratchFolder folder;
    SF_INFO info{};
    info.samplerate = sound.rate;
    info.channels = sound.channels;
    info.format = format;
    SNDFILE* file = sf_open((folder.path() / "sound").string().c_str(), SFM_WRITE, &info);
    prepare(file);
    // libsndfile 1.2.0 garbles a stereo MP3 that it is given as integers.
    std::vector<float> floats(sound.samples.begin(), sound.samples.end());
    for (float& sample : floats) sample /= 32768;
    if (format == mp3_format) sf_write_float(file, floats.data(), std::ssize(floats));
    if (format != mp3_format) sf_write_short(file, sound.samples.data(), std::ssize(sound.samples));
    sf_close(file);
    return contents_of(folder.path() / "sound");
}

inline std::string encoded(const Sound& sound, int format) {
    return encoded(sound, format, [](SNDFILE* /*file*/) {});
}

/// An ID3v2 tag that holds these bytes.
inline std::string id3_tag(const std::string& frames, char version = 3) {
    std::string tag{'I', 'D', '3', version, 0, 0};
    for (const int shift : {21, 14, 7, 0}) tag += static_cast<char>(frames.size() >> shift & 127);
    return tag + frames;
}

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
