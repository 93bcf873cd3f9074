#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

#include <sndfile.h>

#include <shmup/app/sound.hpp>

namespace shmup {
namespace {

constexpr std::size_t largest_sound = 256 * mebibyte;

/// The callbacks through which libsndfile reads bytes in memory as a file.
struct SoundBytes {
    std::string_view bytes;
    sf_count_t at = 0;

    static SoundBytes& of(void* self) { return *static_cast<SoundBytes*>(self); }
    static sf_count_t size(void* self) { return static_cast<sf_count_t>(of(self).bytes.size()); }
    static sf_count_t tell(void* self) { return of(self).at; }
    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t from = whence == SEEK_CUR ? tell(self) : whence == SEEK_END ? size(self) : 0;
        return of(self).at = from + std::clamp(offset, -from, size(self) - from);
    }
    static sf_count_t read(void* out, sf_count_t count, void* self) {
        const auto copied = static_cast<sf_count_t>(of(self).bytes.copy(
            static_cast<char*>(out), static_cast<std::size_t>(count), static_cast<std::size_t>(tell(self))));
        of(self).at += copied;
        return copied;
    }
};

std::int16_t sixteen_bits(float sample) {
    if (std::isnan(sample)) return 0;
    return static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
}

}  // namespace

Result<Sound> parse_sound(std::string_view bytes) {
    // Given anything else, libsndfile would try it as an MP3, whose decoder prints to standard error.
    if (!bytes.starts_with("RIFF") && !bytes.starts_with("OggS") && !bytes.starts_with("fLaC")) {
        return failure({.cause = "the file is not a WAV, Ogg or FLAC sound"});
    }
    SoundBytes source{bytes};
    SF_VIRTUAL_IO access{SoundBytes::size, SoundBytes::seek, SoundBytes::read, nullptr, SoundBytes::tell};
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open_virtual(&access, SFM_READ, &info, &source),
                                                           sf_close);
    if (!file)
        return failure({.cause = std::string("the sound is damaged or truncated: ") + sf_strerror(nullptr)});
    if (info.channels > 2) {
        return failure({.cause = "the sound has " + std::to_string(info.channels) +
                                 " channels: save it as mono or stereo"});
    }

    const auto too_long = failure({.cause = "the sound decodes to more than the limit of 256 MiB"});
    constexpr std::size_t most_samples = largest_sound / sizeof(std::int16_t);
    const bool length_known = info.frames != SF_COUNT_MAX;
    if (length_known && info.frames > static_cast<sf_count_t>(most_samples) / info.channels) return too_long;

    // Read as floats: libsndfile's own conversion silences a float WAV, and wraps a loud Ogg's peaks.
    Sound sound{.rate = info.samplerate, .channels = info.channels};
    std::vector<float> block(16384);
    while (const sf_count_t count =
               sf_read_float(file.get(), block.data(), static_cast<sf_count_t>(block.size()))) {
        const std::size_t start = sound.samples.size();
        if (start + count > most_samples) return too_long;
        sound.samples.resize(start + count);
        std::transform(block.begin(), block.begin() + count, &sound.samples[start], sixteen_bits);
    }
    if (sound.samples.empty()) return failure({.cause = "the sound is empty or truncated"});
    return sound;
}

Result<Sound> load_sound(const FilePath& path) {
    return in_file(path, read_file(path, 2 * largest_sound).and_then(parse_sound));
}

}  // namespace shmup
