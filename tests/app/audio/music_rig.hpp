#pragma once

#include <cstdlib>

#include <gtest/gtest.h>

#include <shmup/app/audio.hpp>

#include "sound_files.hpp"
#include "support/memory_folder.hpp"
#include "support/near.hpp"

namespace shmup::test {

inline FilePath file_of(const std::string& bytes) {
    return memory_folder({{"tune", bytes}}) / "tune";
}

/// A loopback mixer, whose output is compared with a piece sample by sample.
class MusicRig {
public:
    MusicRig() {
        require_success(audio.load("level", Sound{48000, 1, std::vector<std::int16_t>(100, 10000)}));
        audio.start_music("level");
        scale_ = 10000 / audio.render(1000).back();
        audio.stop_music();
    }

    /// Loads a mono file at 48 kHz as "tune".
    void load(const std::string& bytes, bool streamed) {
        tune_ = parse_sound(bytes).value();
        require_success(streamed ? audio.load_music("tune", file_of(bytes))
                                 : audio.load("tune", file_of(bytes)));
    }

    /// The next frames, in the units of a mono sound's samples.
    std::vector<float> hear(int frames) {
        std::vector<float> samples = audio.render(frames);
        for (std::size_t frame = 0; 2 * frame < samples.size(); ++frame)
            samples[frame] = samples[2 * frame] * scale_;
        samples.resize(samples.size() / 2);
        return samples;
    }

    /// Whether what comes next is the tune from `first`, jumping from `loop_end` to `loop_start`, with
    /// silence after its end. The mixer eases into a start in mid-sound, so some frames can be left
    /// `unchecked`.
    testing::AssertionResult plays(int frames, int first, int loop_start = 0, int loop_end = -1,
                                   int unchecked = 0) {
        hear(unchecked);
        const std::vector<float> output = hear(frames - unchecked);
        for (int frame = 0, at = first; frame < frames; ++frame) {
            const float expected = at < std::ssize(tune_.samples) ? static_cast<float>(tune_.samples[at]) : 0;
            if (frame >= unchecked && std::abs(output[frame - unchecked] - expected) > 1.5F) {
                return testing::AssertionFailure() << "frame " << frame << " is " << output[frame - unchecked]
                                                   << ", but sample " << at << " is " << expected;
            }
            if (++at == loop_end) at = loop_start;
        }
        return testing::AssertionSuccess();
    }

    testing::AssertionResult is_silent(int frames) {
        return plays(frames, static_cast<int>(tune_.samples.size()));
    }

    Audio audio = open_loopback();

private:
    static Audio open_loopback() {
        setenv("ALSOFT_DRIVERS", "null", 1);
        return Audio({.output = AudioOutput::loopback});
    }

    Sound tune_;
    float scale_ = 1;
};

}  // namespace shmup::test
