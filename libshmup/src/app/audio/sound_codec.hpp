#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include <shmup/base/result.hpp>

namespace shmup::detail {

/// A sound file that a decoding library has opened. The build chooses the libraries: see codecs/.
class SoundCodec {
public:
    struct Format {
        int rate = 0;
        int channels = 0;
        std::optional<std::int64_t> length{};  ///< In frames, as the header claims it.
        bool seeks = false;                    ///< Whether `seek` is exact.
        bool opus = false;
    };

    SoundCodec() = default;
    SoundCodec(const SoundCodec&) = delete;
    SoundCodec& operator=(const SoundCodec&) = delete;
    virtual ~SoundCodec() = default;

    virtual Format format() const = 0;
    /// Decodes the next frames, at most that many, and returns how many: 0 at the end.
    virtual std::int64_t read(float* samples, std::int64_t frames) = 0;
    virtual bool seek(std::int64_t frame) = 0;
};

/// The bytes are from `decodable_bytes`, and must outlive the codec.
Result<std::unique_ptr<SoundCodec>> open_sound_codec(std::string_view bytes);

}  // namespace shmup::detail
