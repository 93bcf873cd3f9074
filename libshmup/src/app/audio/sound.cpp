#include <shmup/app/sound.hpp>

#include "app/audio/sound_decoder.hpp"

namespace shmup {

Result<Sound> parse_sound(std::string_view bytes) {
    std::string storage;
    const auto opened = detail::decodable_bytes(bytes, storage).and_then(detail::SoundDecoder::open);
    if (!opened) return failure(opened.error());
    detail::SoundDecoder& decoder = **opened;

    const auto too_long = failure({.cause = "the sound decodes to more than the limit of 256 MiB"});
    const auto most_frames =
        static_cast<std::int64_t>(detail::largest_sound / sizeof(std::int16_t)) / decoder.channels();
    if (decoder.length() > most_frames) return too_long;

    Sound sound{.rate = decoder.rate(), .channels = decoder.channels()};
    if (decoder.read(sound.samples, most_frames + 1) > most_frames) return too_long;
    if (sound.samples.empty()) return failure({.cause = "the sound is empty or truncated"});
    return sound;
}

Result<Sound> load_sound(const FilePath& path) {
    return in_file(path, read_file(path, detail::largest_sound_file).and_then(parse_sound));
}

}  // namespace shmup
