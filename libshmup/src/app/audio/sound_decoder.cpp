#include "app/audio/sound_decoder.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <mutex>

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

SoundDecoder::~SoundDecoder() {
    if (file_ != nullptr) sf_close(file_);
}

Result<void> SoundDecoder::restart() {
    // Through these, libsndfile reads the bytes as a file.
    SF_VIRTUAL_IO access{};
    access.get_filelen = [](void* self) {
        return static_cast<sf_count_t>(static_cast<SoundDecoder*>(self)->bytes_.size());
    };
    access.tell = [](void* self) { return static_cast<SoundDecoder*>(self)->next_byte_; };
    access.seek = [](sf_count_t offset, int whence, void* self) {
        SoundDecoder& decoder = *static_cast<SoundDecoder*>(self);
        const auto size = static_cast<sf_count_t>(decoder.bytes_.size());
        const sf_count_t from = whence == SEEK_CUR ? decoder.next_byte_ : whence == SEEK_END ? size : 0;
        return decoder.next_byte_ = from + std::clamp(offset, -from, size - from);
    };
    access.read = [](void* out, sf_count_t count, void* self) {
        SoundDecoder& decoder = *static_cast<SoundDecoder*>(self);
        const auto copied = static_cast<sf_count_t>(
            decoder.bytes_.copy(static_cast<char*>(out), static_cast<std::size_t>(count),
                                static_cast<std::size_t>(decoder.next_byte_)));
        decoder.next_byte_ += copied;
        return copied;
    };

    // Opening a file writes libsndfile's global error and log.
    static std::mutex opening;
    const std::lock_guard lock(opening);
    if (file_ != nullptr) sf_close(file_);
    next_byte_ = position_ = 0;
    SF_INFO info{};
    file_ = sf_open_virtual(&access, SFM_READ, &info, this);
    if (file_ == nullptr)
        return failure({.cause = std::string("the sound is damaged or truncated: ") + sf_strerror(nullptr)});
    info_ = info;
    return {};
}

std::optional<std::int64_t> SoundDecoder::length() const {
    if (info_.frames == SF_COUNT_MAX) return std::nullopt;
    return info_.frames;
}

std::optional<FrameRange> SoundDecoder::sampler_loop() const {
    SF_INSTRUMENT instrument{};
    const bool found = sf_command(file_, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_TRUE;
    if (!found || instrument.loop_count < 1) return std::nullopt;
    return FrameRange{instrument.loops[0].start, instrument.loops[0].end};
}

// It reads floats: libsndfile's own conversion silences a float WAV, and wraps a loud Ogg's peaks.
std::int64_t SoundDecoder::decode_block(std::int64_t frames) {
    if (file_ == nullptr || frames <= 0) return 0;
    const std::int64_t room = static_cast<std::int64_t>(block_.size()) / channels();
    const std::int64_t count =
        std::max<std::int64_t>(sf_readf_float(file_, block_.data(), std::min(frames, room)), 0);
    position_ += count;
    return count;
}

std::int64_t SoundDecoder::read(std::vector<std::int16_t>& samples, std::int64_t frames) {
    const std::int64_t start = position_;
    while (const std::int64_t count = decode_block(start + frames - position_) * channels()) {
        samples.resize(samples.size() + static_cast<std::size_t>(count));
        std::transform(block_.begin(), block_.begin() + count, samples.end() - count, sixteen_bits);
    }
    return position_ - start;
}

// libsndfile 1.2 seeks to the wrong sample in some places of a Vorbis file, and seeking in an MP3 makes the
// decoder print. Those are decoded from their start instead.
bool SoundDecoder::can_jump() const {
    const int codec = info_.format & SF_FORMAT_SUBMASK;
    constexpr int mpeg_layer_3 = 0x0082;  // Headers before version 1.1 have no name for it.
    return info_.seekable != 0 && codec != SF_FORMAT_VORBIS && codec != mpeg_layer_3;
}

bool SoundDecoder::approach(std::int64_t frame) {
    if (frame == position_ || file_ == nullptr) return true;
    const bool jumps = can_jump();
    if (jumps && sf_seek(file_, frame, SEEK_SET) == frame) {
        position_ = frame;
        return true;
    }
    if ((jumps || frame < position_) && !restart()) return true;
    if (jumps) info_.seekable = 0;  // The file is damaged, and would fail again.
    const std::int64_t goal = std::min(frame, position_ + frames_per_approach);
    while (position_ < goal) {
        if (decode_block(goal - position_) == 0) return true;
    }
    return position_ == frame;
}

}  // namespace shmup::detail
