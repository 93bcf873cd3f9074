#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "app/audio/music_stream.hpp"
#include "app/audio/sound_device.hpp"

namespace shmup::detail {

/// What `Audio` keeps under a name: a whole sound in the device, or a file to stream.
struct LoadedSound {
    SoundDevice::Buffer buffer = 0;
    std::shared_ptr<const MusicFile> file{};  ///< Null for a whole sound.
    int rate = 0;
    std::int64_t length = 0;  ///< In frames.
};

/// One piece of music on one of the device's sources. The device plays and loops a whole sound by itself. A
/// stream is queued a second ahead, in short blocks, for as long as `feed` is called.
class MusicTrack {
public:
    /// It is silent until the first `feed`.
    MusicTrack(SoundDevice& device, std::size_t source, LoadedSound sound);
    MusicTrack(const MusicTrack&) = delete;
    MusicTrack& operator=(const MusicTrack&) = delete;
    ~MusicTrack() { stop(); }

    const LoadedSound& sound() const { return sound_; }
    /// Whether it has not ended. It may be paused.
    bool busy() const;
    bool paused() const { return paused_; }
    /// The frame that is being mixed.
    std::int64_t position() const;

    void set_gain(float gain);
    void set_loop(std::optional<FrameRange> loop);
    void set_paused(bool paused);
    void seek(std::int64_t frame);
    /// Decodes at most one block, and starts the source when it can. True if it has more to do at once.
    bool feed();

private:
    struct Block {
        SoundDevice::Buffer buffer = 0;
        std::int64_t first = 0;
        std::int64_t frames = 0;
        std::optional<FrameRange> loop{};  ///< As it was when the block was decoded.
    };

    Voice voice() const { return {.volume = gain_, .loop = loop_ && !stream_}; }
    void stop();
    void drop_played_blocks();
    bool wants_block() const;
    bool queue_block();

    SoundDevice& device_;
    std::size_t source_;
    LoadedSound sound_;
    std::optional<MusicStream> stream_;
    std::deque<Block> blocks_;
    std::optional<FrameRange> loop_;
    std::int64_t first_frame_ = 0;  ///< Where a whole sound starts.
    float gain_ = 0;
    bool started_ = false;  ///< Whether the source has been told to play.
    bool paused_ = false;
};

}  // namespace shmup::detail
