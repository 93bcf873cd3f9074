#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "app/audio/background_job.hpp"
#include "app/audio/sound_output.hpp"

namespace shmup::detail {

/// Buffers, and a fixed number of sources that play them, which outlast the output that they are heard on.
///
/// It records what each source is doing. While there is no output, or where the output cannot tell, it works
/// out by the clock how far each has got, so sounds end and streams go on as if they were heard. A new output
/// is given the buffers again, and takes the sources up where they are. Any thread may call it.
class SoundDevice {
public:
    using Buffer = SoundBuffer;

    /// Null when there is no such output, and none can come. It may have fewer sources than were asked for,
    /// but `fewest` at least.
    static std::unique_ptr<SoundDevice> open(AudioOutput kind, int sources, int fewest);

    std::size_t sources() const { return sources_.size(); }
    bool loopback() const { return loopback_; }
    bool connected() const;
    bool ever_connected() const;
    bool suspended() const;

    std::optional<Buffer> add(const Sound& sound);
    /// Deletes a buffer, which no source may still be using.
    void remove(Buffer buffer);
    /// What a looping source repeats of the buffer: at first, all of it.
    FrameRange loop_of(Buffer buffer) const;
    /// Stops every source that has the buffer.
    void set_loop(Buffer buffer, FrameRange loop);

    void start(std::size_t index, Buffer buffer, const Voice& voice, std::int64_t first_frame = 0);
    /// The voice's numbers must be in range.
    void change(std::size_t index, const Voice& voice);
    /// Stops a source, and detaches its buffers.
    void stop(std::size_t index);
    void set_paused(std::size_t index, bool paused);
    /// Whether the source is playing or paused.
    bool busy(std::size_t index) { return offset(index).has_value(); }
    /// How many frames of its buffer or its queue a busy source has played.
    std::optional<std::int64_t> offset(std::size_t index);

    void queue(std::size_t index, Buffer buffer);
    void play_queue(std::size_t index);
    /// Takes the buffers that have been played from the front of the queue, and returns how many.
    int unqueue_played(std::size_t index);

    void set_gain(float gain);
    /// Mixes that many frames of loopback output.
    void render(float* samples, int frames);

    /// Notes where each source is, and closes an output whose device has gone. False if none is left.
    bool check_output();
    /// Moves to the system's default device, if it opens. This is slow, but holds up no other call.
    void reopen();

private:
    struct Recording {
        std::shared_ptr<const Sound> sound{};  ///< Kept only if the output may be replaced.
        int rate = 0;
        std::int64_t length = 0;
        FrameRange loop{};
    };
    using Recordings = std::map<Buffer, Recording>;

    SoundDevice() = default;

    static bool copy_buffers(SoundOutput& output, const Recordings& had, const Recordings& wanted);
    // The mutex must be held for these.
    SoundSource& updated(std::size_t index);
    void play(std::size_t index);
    void clear(std::size_t index);

    mutable std::mutex mutex_;
    std::unique_ptr<SoundOutput> output_;
    std::vector<SoundSource> sources_;
    Recordings recordings_;
    Buffer last_buffer_ = 0;
    float gain_ = 1;
    bool loopback_ = false;
    bool ever_connected_ = false;
    std::unique_ptr<BackgroundJob> watch_;  ///< Last, since it uses the rest until its end.
};

/// Keeps calling `check_output`, and `reopen` when that may help. Null where the platform does this itself.
std::unique_ptr<BackgroundJob> watch_sound_device(SoundDevice& device);

}  // namespace shmup::detail
