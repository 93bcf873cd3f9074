#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include <shmup/app/audio.hpp>

#include "app/audio/frame_range.hpp"

namespace shmup::detail {

/// The number of a sound that a `SoundDevice` holds. None is 0, and none is used twice.
using SoundBuffer = unsigned;

/// All that one source is doing: enough to take it up on another output.
struct SoundSource {
    enum class State : std::uint8_t { stopped, playing, paused };
    struct Block {
        SoundBuffer buffer = 0;
        std::int64_t frames = 0;
    };

    State state = State::stopped;
    Voice voice{};
    SoundBuffer buffer = 0;  ///< A whole sound, or else 0 for the queue.
    FrameRange loop{};       ///< Of the whole sound.
    std::vector<Block> queue{};
    int rate = 0;
    std::int64_t length = 0;  ///< Of the sound, or of all the queue.
    double frame = 0;         ///< How much of that had been played at `time`.
    double time = 0;          ///< By `sound_clock`. It is in the future while a start is delayed.

    /// Works out how far a playing source has got by then.
    void advance(double now) {
        if (now <= time) return;
        frame += (now - time) * rate * voice.pitch;
        time = now;
        const auto start = static_cast<double>(loop.start), end = static_cast<double>(loop.end);
        if (buffer != 0 && voice.loop && frame >= end) frame = start + std::fmod(frame - start, end - start);
        if (frame >= static_cast<double>(length)) state = State::stopped;
    }
};

}  // namespace shmup::detail
