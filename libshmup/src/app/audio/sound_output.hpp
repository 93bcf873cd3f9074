#pragma once

#include <memory>
#include <optional>

#include "app/audio/sound_source.hpp"

namespace shmup::detail {

/// The platform's mixer: OpenAL Soft in desktop/, and Web Audio in web/. It has a fixed number of sources,
/// counted from 0. It is used by one thread at a time, and only through a `SoundDevice`.
class SoundOutput {
public:
    /// Null when there is no such output. It may have fewer sources than were asked for, but `fewest` at
    /// least.
    static std::unique_ptr<SoundOutput> open(AudioOutput kind, int sources, int fewest);
    SoundOutput() = default;
    SoundOutput(const SoundOutput&) = delete;
    SoundOutput& operator=(const SoundOutput&) = delete;
    virtual ~SoundOutput() = default;

    virtual std::size_t sources() const = 0;
    /// False for good once the device has gone. Other calls are then harmless, but their answers are wrong.
    virtual bool connected() const { return true; }
    /// Whether the platform is holding all sound back, and `sound_clock` with it.
    virtual bool suspended() const { return false; }

    /// False if there is no room.
    virtual bool add(SoundBuffer buffer, const Sound& sound) = 0;
    /// No source may have the buffer during these two.
    virtual void remove(SoundBuffer buffer) = 0;
    virtual void set_loop(SoundBuffer /*buffer*/, FrameRange /*loop*/) {}

    /// Plays a source's sound or queue from its frame. It returns the seconds until that begins.
    virtual double start(std::size_t index, const SoundSource& source) = 0;
    virtual void change(std::size_t index, const Voice& voice) = 0;
    /// Stops a source, and detaches its buffers.
    virtual void stop(std::size_t index) = 0;
    virtual void pause(std::size_t index) { stop(index); }
    /// As `start`, for a source that was paused, perhaps on another output.
    virtual double resume(std::size_t index, const SoundSource& source) { return start(index, source); }
    /// These add to the end of a started queue, and take played buffers from its front.
    virtual void queue(std::size_t index, SoundBuffer buffer) = 0;
    virtual void unqueue(std::size_t /*index*/, int /*count*/) {}

    /// The frame that a started source has reached, or `ended`. Nothing if the output cannot tell.
    virtual std::optional<std::int64_t> offset(std::size_t /*index*/) const { return std::nullopt; }
    static constexpr std::int64_t ended = -1;

    virtual void set_gain(float gain) = 0;
    /// Mixes that many frames of loopback output.
    virtual void render(float* /*samples*/, int /*frames*/) {}
};

/// In seconds, from any origin.
double sound_clock();

}  // namespace shmup::detail
