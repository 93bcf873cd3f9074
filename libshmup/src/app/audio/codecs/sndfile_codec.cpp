// Decodes every format with libsndfile.

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <string>

#include <sndfile.h>

#include "app/audio/sound_codec.hpp"

namespace shmup::detail {
namespace {

class SndfileCodec final : public SoundCodec {
public:
    explicit SndfileCodec(std::string_view bytes) : bytes_(bytes) {}
    SndfileCodec(const SndfileCodec&) = delete;
    SndfileCodec& operator=(const SndfileCodec&) = delete;
    ~SndfileCodec() override {
        if (file_ != nullptr) sf_close(file_);
    }

    Result<void> open() {
        // Through these, libsndfile reads the bytes as a file.
        SF_VIRTUAL_IO access{};
        access.get_filelen = [](void* self) {
            return static_cast<sf_count_t>(static_cast<SndfileCodec*>(self)->bytes_.size());
        };
        access.tell = [](void* self) { return static_cast<SndfileCodec*>(self)->next_byte_; };
        access.seek = [](sf_count_t offset, int whence, void* self) {
            SndfileCodec& codec = *static_cast<SndfileCodec*>(self);
            const auto size = static_cast<sf_count_t>(codec.bytes_.size());
            const sf_count_t from = whence == SEEK_CUR ? codec.next_byte_ : whence == SEEK_END ? size : 0;
            return codec.next_byte_ = from + std::clamp(offset, -from, size - from);
        };
        access.read = [](void* out, sf_count_t count, void* self) {
            SndfileCodec& codec = *static_cast<SndfileCodec*>(self);
            const auto copied = static_cast<sf_count_t>(
                codec.bytes_.copy(static_cast<char*>(out), static_cast<std::size_t>(count),
                                  static_cast<std::size_t>(codec.next_byte_)));
            codec.next_byte_ += copied;
            return copied;
        };

        // Opening a file writes libsndfile's global error and log.
        static std::mutex opening;
        const std::lock_guard lock(opening);
        file_ = sf_open_virtual(&access, SFM_READ, &info_, this);
        if (file_ != nullptr) return {};
        return failure({.cause = std::string("the sound is damaged or truncated: ") + sf_strerror(nullptr)});
    }

    Format format() const override {
        const int codec = info_.format & SF_FORMAT_SUBMASK;
        constexpr int mpeg_layer_3 = 0x0082;  // Headers before version 1.1 have no name for it.
        // Version 1.2 seeks to the wrong sample in some places of a Vorbis file, and seeking in an MP3 makes
        // the decoder print.
        return {.rate = info_.samplerate,
                .channels = info_.channels,
                .length = info_.frames == SF_COUNT_MAX ? std::nullopt : std::optional(info_.frames),
                .seeks = info_.seekable != 0 && codec != SF_FORMAT_VORBIS && codec != mpeg_layer_3,
                .opus = codec == SF_FORMAT_OPUS};
    }

    std::int64_t read(float* samples, std::int64_t frames) override {
        return std::max<std::int64_t>(sf_readf_float(file_, samples, frames), 0);
    }

    bool seek(std::int64_t frame) override { return sf_seek(file_, frame, SEEK_SET) == frame; }

private:
    std::string_view bytes_;
    sf_count_t next_byte_ = 0;
    SNDFILE* file_ = nullptr;
    SF_INFO info_{};
};

}  // namespace

Result<std::unique_ptr<SoundCodec>> open_sound_codec(std::string_view bytes) {
    auto codec = std::make_unique<SndfileCodec>(bytes);
    if (const Result<void> opened = codec->open(); !opened) return failure(opened.error());
    return codec;
}

}  // namespace shmup::detail
