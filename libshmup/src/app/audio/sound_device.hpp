#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <shmup/app/audio.hpp>

namespace shmup::detail {

/// The only code that calls OpenAL. It owns a device, its buffers, and a fixed number of sources, counted
/// from 0. Each call puts back the context that it found, so a program may use OpenAL for itself too.
class SoundDevice {
public:
    using Buffer = unsigned;

    /// Null when there is no such output. It may have fewer sources than were asked for, but two at least.
    static std::unique_ptr<SoundDevice> open(AudioOutput output, int sources);
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    std::size_t sources() const { return sources_.size(); }

    std::optional<Buffer> add(const Sound& sound);
    /// Deletes a buffer, which no source may still be using.
    void remove(Buffer buffer);

    void start(std::size_t source, Buffer buffer, const Voice& voice);
    /// The voice's numbers must be in range.
    void change(std::size_t source, const Voice& voice);
    /// Stops a source, and detaches its buffer.
    void stop(std::size_t source);
    void set_paused(std::size_t source, bool paused);
    /// Whether the source is playing or paused.
    bool busy(std::size_t source) const;

    void set_gain(float gain);
    std::vector<float> render(int frames);

private:
    SoundDevice() = default;

    // OpenAL's versions disagree on the names of these types.
    void* device_ = nullptr;
    void* context_ = nullptr;
    bool loopback_ = false;
    std::vector<unsigned> sources_;
    std::vector<Buffer> buffers_;
};

}  // namespace shmup::detail
