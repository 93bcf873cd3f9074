#include "app/audio/sound_decoder.hpp"

#include <algorithm>
#include <cmath>

#include "app/audio/mp3_frames.hpp"

namespace shmup::detail {
namespace {

constexpr std::int64_t frames_per_approach = 16384;

std::int16_t sixteen_bits(float sample) {
    if (std::isnan(sample)) return 0;
    return static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
}

}  // namespace

Result<std::string_view> decodable_bytes(std::string_view file, std::string& storage) {
    const std::size_t tag = id3_tag_size(file);
    if (tag != 0 && tag >= file.size())
        return failure({.cause = "the sound is truncated: it has only an ID3 tag"});
    // Given anything else, libsndfile would try it as an MP3, whose decoder prints to standard error.
    const std::string_view rest = file.substr(tag);
    if (rest.starts_with("RIFF") || rest.starts_with("OggS") || rest.starts_with("fLaC")) return rest;
    Result<std::string> mp3 = bare_mp3(file);
    if (!mp3) return failure(mp3.error());
    if (mp3->empty()) return failure({.cause = "the file is not a WAV, Ogg, FLAC or MP3 sound"});
    storage = std::move(*mp3);
    return std::string_view(storage);
}

Result<std::unique_ptr<SoundDecoder>> SoundDecoder::open(std::string_view bytes) {
    std::unique_ptr<SoundDecoder> decoder(new SoundDecoder(bytes));
    if (const Result<void> opened = decoder->restart(); !opened) return failure(opened.error());
    if (decoder->channels() > 2) {
        return failure({.cause = std::string("the sound has ").append(std::to_string(decoder->channels())) +
                                 " channels: save it as mono or stereo"});
    }
    return decoder;
}

Result<void> SoundDecoder::restart() {
    codec_.reset();
    position_ = 0;
    Result<std::unique_ptr<SoundCodec>> opened = open_sound_codec(bytes_);
    if (!opened) return failure(opened.error());
    codec_ = std::move(*opened);
    format_ = codec_->format();
    return {};
}

// It reads floats: libsndfile's own conversion silences a float WAV, and wraps a loud Ogg's peaks.
std::int64_t SoundDecoder::decode_block(std::int64_t frames) {
    if (!codec_ || frames <= 0) return 0;
    const std::int64_t room = static_cast<std::int64_t>(block_.size()) / channels();
    const std::int64_t count = codec_->read(block_.data(), std::min(frames, room));
    position_ += count;
    return count;
}

std::int64_t SoundDecoder::read(std::vector<std::int16_t>& samples, std::int64_t frames) {
    const std::int64_t start = position_;
    while (const auto count =
               static_cast<std::ptrdiff_t>(decode_block(start + frames - position_) * channels())) {
        samples.resize(samples.size() + static_cast<std::size_t>(count));
        std::transform(block_.begin(), block_.begin() + count, samples.end() - count, sixteen_bits);
    }
    return position_ - start;
}

bool SoundDecoder::approach(std::int64_t frame) {
    if (frame == position_ || !codec_) return true;
    const bool jumps = can_jump();
    if (jumps && codec_->seek(frame)) {
        position_ = frame;
        return true;
    }
    if ((jumps || frame < position_) && !restart()) return true;
    if (jumps) format_.seeks = false;  // The file is damaged, and would fail again.
    const std::int64_t goal = std::min(frame, position_ + frames_per_approach);
    while (position_ < goal) {
        if (decode_block(goal - position_) == 0) return true;
    }
    return position_ == frame;
}

}  // namespace shmup::detail
