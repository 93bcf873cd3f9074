#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/app/sound.hpp>

#include "app/audio/sound_codec.hpp"

namespace shmup::detail {

inline constexpr std::size_t largest_sound = 256 * mebibyte;
inline constexpr std::size_t largest_sound_file = 2 * largest_sound;

/// What a `SoundDecoder` takes of a file: a part of its bytes, or else `storage`, which this then fills.
Result<std::string_view> decodable_bytes(std::string_view file, std::string& storage);

/// Reads a sound as 16-bit samples, and finds any frame of it. Different decoders may be used on different
/// threads.
class SoundDecoder {
public:
    /// The bytes are from `decodable_bytes`, and must outlive the decoder.
    static Result<std::unique_ptr<SoundDecoder>> open(std::string_view bytes);

    int rate() const { return format_.rate; }
    int channels() const { return format_.channels; }
    /// In frames, as the header claims it.
    std::optional<std::int64_t> length() const { return format_.length; }
    bool is_opus() const { return format_.opus; }

    /// Appends the next frames, and returns how many. They are fewer only at the end.
    std::int64_t read(std::vector<std::int16_t>& samples, std::int64_t frames);
    /// The frame that `read` gives next.
    std::int64_t position() const { return position_; }
    /// Whether `approach` arrives in one step. Otherwise it decodes from the start.
    bool can_jump() const { return format_.seeks; }
    /// Works for a millisecond or two towards a frame. True once it is there, or the sound has ended before
    /// it.
    bool approach(std::int64_t frame);

private:
    explicit SoundDecoder(std::string_view bytes) : bytes_(bytes) {}

    Result<void> restart();
    std::int64_t decode_block(std::int64_t frames);

    std::string_view bytes_;
    std::unique_ptr<SoundCodec> codec_;  ///< Null if it failed to open again.
    SoundCodec::Format format_;
    std::int64_t position_ = 0;
    std::vector<float> block_ = std::vector<float>(16384);
};

}  // namespace shmup::detail
