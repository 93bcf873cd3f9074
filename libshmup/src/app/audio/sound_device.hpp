#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <shmup/app/audio.hpp>

#include "app/audio/frame_range.hpp"

namespace shmup::detail {

/// The only code that calls OpenAL. It owns a device, its buffers, and a fixed number of sources, counted
/// from 0. Each call puts back the context that it found, so a program may use OpenAL for itself too.
/// Two threads may use it at once, each with sources of its own.
class SoundDevice {
public:
    using Buffer = unsigned;

    /// Null when there is no such output. It may have fewer sources than were asked for, but `fewest` at
    /// least.
    static std::unique_ptr<SoundDevice> open(AudioOutput output, int sources, int fewest);
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    std::size_t sources() const { return sources_.size(); }
    bool loopback() const { return loopback_; }

    /// OpenAL's current context is the whole process's. A second thread must turn on one of its own before
    /// any other call, and turn it off before it ends.
    void set_thread_context(bool on);
    static bool has_thread_contexts();

    std::optional<Buffer> add(const Sound& sound);
    /// Deletes a buffer, which no source may still be using.
    void remove(Buffer buffer);
    /// What a looping source repeats of the buffer: at first, all of it.
    FrameRange loop_of(Buffer buffer) const;
    /// Stops every source that has the buffer.
    void set_loop(Buffer buffer, FrameRange loop);

    void start(std::size_t source, Buffer buffer, const Voice& voice, std::int64_t first_frame = 0);
    /// The voice's numbers must be in range.
    void change(std::size_t source, const Voice& voice);
    /// Stops a source, and detaches its buffer.
    void stop(std::size_t source);
    void set_paused(std::size_t source, bool paused);
    /// Whether the source is playing or paused.
    bool busy(std::size_t source) const;
    /// How many frames of its buffer or its queue a busy source has played.
    std::optional<std::int64_t> offset(std::size_t source) const;

    void queue(std::size_t source, Buffer buffer);
    void play_queue(std::size_t source);
    /// Takes the buffers that have been played from the front of the queue, and returns how many.
    int unqueue_played(std::size_t source);

    void set_gain(float gain);
    /// Mixes that many frames of loopback output.
    void render(float* samples, int frames);

private:
    SoundDevice() = default;

    // OpenAL's versions disagree on the names of these types.
    void* device_ = nullptr;
    void* context_ = nullptr;
    bool loopback_ = false;
    std::vector<unsigned> sources_;
    std::vector<Buffer> buffers_;
    std::mutex buffers_mutex_;  ///< It guards the context's error code too.
};

}  // namespace shmup::detail
