// Decodes WAV, FLAC and MP3 with miniaudio, and Ogg Vorbis with stb_vorbis, in a build without libsndfile.

#include <algorithm>

#include "app/audio/byte_order.hpp"
#include "app/audio/codecs/stb_vorbis_codec.hpp"
#include "app/audio/mp3_frames.hpp"

#define MA_API static  // A user's own copy must not clash.
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_THREADING
#define MINIAUDIO_IMPLEMENTATION
#include <miniaudio.h>

namespace shmup::detail {
namespace {

class MiniaudioCodec final : public SoundCodec {
public:
    ~MiniaudioCodec() override {
        if (opened_) ma_decoder_uninit(&decoder_);
    }

    bool open(std::string_view bytes, ma_encoding_format encoding) {
        ma_decoder_config config = ma_decoder_config_init(ma_format_f32, 0, 0);
        config.encodingFormat = encoding;
        opened_ = ma_decoder_init_memory(bytes.data(), bytes.size(), &config, &decoder_) == MA_SUCCESS;
        if (!opened_) return false;
        format_ = {.rate = static_cast<int>(decoder_.outputSampleRate),
                   .channels = static_cast<int>(decoder_.outputChannels),
                   .seeks = encoding != ma_encoding_format_mp3};
        ma_uint64 length = 0;
        if (format_.seeks) ma_decoder_get_length_in_pcm_frames(&decoder_, &length);
        if (length > 0) format_.length = static_cast<std::int64_t>(length);
        return true;
    }

    /// Only some versions of miniaudio heed the encoder's delay and padding, so it is not shown them.
    bool open_mp3(std::string_view bytes) {
        const Mp3Contents contents = contents_of_bare_mp3(bytes);
        if (!open(contents.frames, ma_encoding_format_mp3)) return false;
        ma_decoder_read_pcm_frames(&decoder_, nullptr, static_cast<ma_uint64>(contents.sound.start), nullptr);
        format_.length = contents.sound.size();
        return true;
    }

    Format format() const override { return format_; }

    std::int64_t read(float* samples, std::int64_t frames) override {
        if (format_.length) frames = std::min(frames, *format_.length - position_);
        ma_uint64 count = 0;
        if (frames > 0)
            ma_decoder_read_pcm_frames(&decoder_, samples, static_cast<ma_uint64>(frames), &count);
        position_ += static_cast<std::int64_t>(count);
        return static_cast<std::int64_t>(count);
    }

    bool seek(std::int64_t frame) override {
        position_ = frame;
        return ma_decoder_seek_to_pcm_frame(&decoder_, static_cast<ma_uint64>(frame)) == MA_SUCCESS;
    }

private:
    ma_decoder decoder_{};
    bool opened_ = false;
    Format format_;
    std::int64_t position_ = 0;
};

std::unique_ptr<SoundCodec> open_miniaudio_codec(std::string_view bytes) {
    auto codec = std::make_unique<MiniaudioCodec>();
    const bool opened = bytes.starts_with("RIFF")   ? codec->open(bytes, ma_encoding_format_wav)
                        : bytes.starts_with("fLaC") ? codec->open(bytes, ma_encoding_format_flac)
                                                    : codec->open_mp3(bytes);
    return opened ? std::move(codec) : nullptr;
}

}  // namespace

Result<std::unique_ptr<SoundCodec>> open_sound_codec(std::string_view bytes) {
    const bool ogg = bytes.starts_with("OggS");
    if (ogg && bytes_at(bytes, 28).starts_with("OpusHead"))
        return failure({.cause = "this build cannot decode Opus: save the sound as Ogg Vorbis"});
    std::unique_ptr<SoundCodec> codec = ogg ? open_stb_vorbis_codec(bytes) : open_miniaudio_codec(bytes);
    if (!codec) return failure({.cause = "the sound is damaged or truncated, or its encoding is unknown"});
    return codec;
}

}  // namespace shmup::detail
