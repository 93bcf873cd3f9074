#include "app/audio/music_file.hpp"

#include "app/audio/loop_tags.hpp"
#include "app/audio/sound_decoder.hpp"

namespace shmup::detail {
namespace {

std::int64_t music_length(SoundDecoder& decoder) {
    std::vector<std::int16_t> samples;
    if (decoder.read(samples, 1) == 0) return 0;
    if (decoder.length()) return *decoder.length();
    // Only a file that was cut short does not say.
    while (decoder.read(samples, 16384) > 0) samples.clear();
    return decoder.position();
}

Result<FrameRange> own_loop(const LoopTags& tags, const SoundDecoder& decoder, std::int64_t length) {
    // Opus counts at 48 kHz, whatever rate it is decoded at.
    const auto frames = [&](std::int64_t tag) {
        return decoder.is_opus() ? tag * decoder.rate() / 48000 : tag;
    };
    const std::int64_t start = tags.start.value_or(0);
    // Some tools write a length or an end of 0 for "to the end".
    const std::int64_t end = tags.length > 0 ? start + *tags.length : tags.end.value_or(0);
    const FrameRange loop =
        tags.sampler_loop.value_or(FrameRange{frames(start), end > 0 ? frames(end) : length});
    // Tools disagree on whether an end is the last frame or the one after it, so one too many is allowed.
    if (loop.start >= std::min(loop.end, length) || loop.end > length + 1) {
        return failure({.cause = std::string("the loop from sample ").append(std::to_string(loop.start)) +
                                 " to " + std::to_string(loop.end) + " does not fit the music's " +
                                 std::to_string(length) + " samples"});
    }
    return FrameRange{loop.start, std::min(loop.end, length)};
}

}  // namespace

Result<std::shared_ptr<const MusicFile>> parse_music_file(std::string bytes) {
    std::string storage;
    const Result<std::string_view> decodable = decodable_bytes(bytes, storage);
    auto decoder = decodable.and_then(SoundDecoder::open);
    if (!decoder) return failure(decoder.error());
    MusicFile file{
        .rate = (*decoder)->rate(), .channels = (*decoder)->channels(), .length = music_length(**decoder)};
    if (file.length <= 0) return failure({.cause = "the sound is empty or truncated"});
    if (file.length >> 40 != 0) return failure({.cause = "the sound is damaged: its length is impossible"});
    const Result<FrameRange> loop = read_loop_tags(bytes).and_then(
        [&](const LoopTags& tags) { return own_loop(tags, **decoder, file.length); });
    if (!loop) return failure(loop.error());
    file.loop = *loop;

    decoder->reset();
    file.bytes = std::move(storage.empty() ? bytes.erase(0, bytes.size() - decodable->size()) : storage);
    return std::make_shared<const MusicFile>(std::move(file));
}

}  // namespace shmup::detail
