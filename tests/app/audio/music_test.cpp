#include <chrono>
#include <thread>

#include "music_rig.hpp"
#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

/// Each of these tests runs on a whole sound, and on a stream.
class AnyMusic : public testing::TestWithParam<bool>, public MusicRig {
protected:
    void load_beats(int frames) { load(encoded(drum_beats(frames), wav_format), GetParam()); }

    void load_level(Name name, std::int16_t level) {
        const FilePath file = file_of(encoded({48000, 1, std::vector(96000, level)}, wav_format));
        require_success(GetParam() ? audio.load_music(name, file) : audio.load(name, file));
    }
};

INSTANTIATE_TEST_SUITE_P(Audio, AnyMusic, testing::Bool(),
                         [](const auto& about) { return about.param ? "Streamed" : "Whole"; });

TEST_P(AnyMusic, HasAnIntroAndALoopExactToTheSampleAfterAThousandRounds) {
    load_beats(4800);
    ASSERT_TRUE(audio.start_music("tune", {.loop_start = 1200}));
    EXPECT_TRUE(plays(5400, 0, 1200, 4800));
    EXPECT_DOUBLE_EQ(audio.music_position(), 1800.0 / 48000);
    audio.render(1000 * 3600);
    EXPECT_DOUBLE_EQ(audio.music_position(), 1800.0 / 48000);
    EXPECT_TRUE(plays(9000, 1800, 1200, 4800));
}

TEST_P(AnyMusic, ALoopMayBeTinyButNotEmpty) {
    load_beats(4800);
    EXPECT_FALSE(audio.start_music("tune", {.loop_start = 4800}));
    EXPECT_FALSE(audio.start_music("tune", {.loop_start = -1}));
    EXPECT_FALSE(audio.start_music("tune", {.loop_start = 9, .loop_end = 9}));
    audio.start_music("tune", {.loop_start = 100, .loop_end = 103});
    EXPECT_TRUE(plays(9000, 0, 100, 103));
    audio.stop_music();
    audio.start_music("tune", {.loop_end = 99999});
    EXPECT_TRUE(plays(12000, 0, 0, 4800));
}

TEST_P(AnyMusic, PlaysOnThroughRepeatedStartsAndRunsOutToItsEnding) {
    load_beats(150000);
    for (int first = 0; first < 8000; first += 800) {
        audio.start_music("tune", {.loop_start = 1000, .loop_end = 100000});
        ASSERT_TRUE(plays(800, first));
    }
    audio.start_music("tune", {.loop = false});
    EXPECT_TRUE(plays(141000, 8000));
    EXPECT_EQ(audio.current_music(), Name("tune"));
    EXPECT_TRUE(plays(5000, 149000));
    EXPECT_FALSE(audio.current_music());
    EXPECT_FALSE(audio.seek_music(0));
}

TEST_P(AnyMusic, TakesOtherLoopPointsAsItPlays) {
    load_beats(150000);
    audio.start_music("tune");
    hear(9000);
    audio.start_music("tune", {.loop_start = 50000, .loop_end = 70000});
    EXPECT_TRUE(plays(100000, 9000, 50000, 70000, 300));
}

TEST_P(AnyMusic, PausesResumesAndSeeksToTheSample) {
    load_beats(96000);
    audio.start_music("tune", {.loop_start = 48000});
    hear(1000);
    audio.set_music_paused(true);
    audio.start_music("tune", {.loop_start = 48000});
    EXPECT_TRUE(is_silent(60000));
    audio.set_music_paused(false);
    EXPECT_TRUE(plays(5000, 1000, 0, -1, 300));

    ASSERT_TRUE(audio.seek_music(1.875));
    EXPECT_TRUE(plays(9000, 90000, 48000, 96000, 300));
    audio.set_music_paused(true);
    audio.seek_music(2.5);  // That is half a second into the second round.
    EXPECT_TRUE(is_silent(1000));
    EXPECT_DOUBLE_EQ(audio.music_position(), 1.5);
    audio.set_music_paused(false);
    EXPECT_TRUE(plays(1000, 72000, 0, -1, 300));

    audio.start_music("tune", {.loop = false});
    audio.seek_music(1e30);
    EXPECT_TRUE(is_silent(1000));
    EXPECT_FALSE(audio.current_music());
}

TEST_P(AnyMusic, CrossFadesAtConstantPowerAndWithoutSteps) {
    load_level("stage", 10000);
    load_level("boss", -4000);
    audio.start_music("stage");
    hear(1000);
    std::vector<float> output;
    for (int tick = 0; tick < 70; ++tick) {
        audio.start_music("boss", {.fade_ticks = 60});
        for (const float sample : hear(800)) output.push_back(sample);
    }
    EXPECT_EQ(audio.current_music(), Name("boss"));
    for (std::size_t frame = 1; frame < output.size(); ++frame) {
        const double angle = 90 * std::min(static_cast<double>(frame) / 48000, 1.0);
        ASSERT_NEAR(output[frame], 10000 * cosine(angle) - 4000 * sine(angle), 100) << frame;
        ASSERT_NEAR(output[frame], output[frame - 1], 5) << frame;
    }
    EXPECT_NEAR(output.back(), -4000, 1);
}

TEST_P(AnyMusic, AFadePausesTurnsBackAndEnds) {
    load_level("stage", 10000);
    audio.start_music("stage", {.volume = 0.5F});
    audio.fade_out_music(60);
    EXPECT_FALSE(audio.current_music());
    EXPECT_NEAR(hear(32000).back(), 2500, 50);
    audio.set_music_paused(true);
    EXPECT_TRUE(is_silent(48000));
    audio.set_music_paused(false);
    EXPECT_NEAR(hear(480).back(), 2500, 100);

    audio.start_music("stage", {.fade_ticks = 30});
    EXPECT_NEAR(audio.music_position(), 32480.0 / 48000, 1e-9) << "it was still there";
    audio.set_music_volume(0.25F);
    EXPECT_NEAR(hear(20000).back(), 2500, 1);
    for (int tick = 0; tick < 7; ++tick) {
        audio.fade_out_music(6);
        hear(800);
    }
    EXPECT_TRUE(is_silent(1000));
}

TEST_P(AnyMusic, ManyQuickFadesLeaveOnlyTheLastPiece) {
    std::int16_t level = 0;
    for (const char* name : {"a", "b", "c", "d", "e"}) {
        load_level(name, level += 1000);
        EXPECT_TRUE(audio.start_music(name, {.fade_ticks = 10}));
        hear(2000);
    }
    EXPECT_NEAR(hear(9000).back(), 5000, 1);
    audio.start_music("a", {.fade_ticks = 60});
    load_level("e", 0);
    load_level("a", 0);
    EXPECT_FALSE(audio.current_music()) << "loading a name again stops it";
    EXPECT_TRUE(is_silent(1000));
}

class MusicStreams : public testing::Test, public MusicRig {};

// The loop is too long to be remembered, so each round is decoded again.
TEST_F(MusicStreams, EveryFormatLoopsAndSeeksToTheSample) {
    testing::internal::CaptureStderr();
    const Sound beats = drum_beats(310000);
    for (const int format : {wav_format, flac_format, vorbis_format, opus_format, mp3_format}) {
        SCOPED_TRACE(testing::Message() << std::hex << format);
        load(encoded(beats, format), true);
        audio.start_music("tune", {.loop_start = 40001, .loop_end = 309001});
        EXPECT_TRUE(plays(600000, 0, 40001, 309001));
        for (const int frame : {308000, 7, 123457, 124999, 49000}) {
            audio.seek_music(frame / 48000.0);
            EXPECT_TRUE(plays(2000, frame, 40001, 309001, 300));
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(MusicStreams, AStereoPieceAtAnotherRateSoundsAsItDoesWhole) {
    const FilePath file = file_of(encoded(drum_beats(30000, 2, 44100), vorbis_format));
    MusicRig whole;
    require_success(whole.audio.load("tune", file));
    require_success(audio.load_music("tune", file));
    EXPECT_FALSE(audio.play("tune"));
    whole.audio.start_music("tune", {.loop_start = 777});
    audio.start_music("tune", {.loop_start = 777});
    const std::vector<float> expected = whole.audio.render(96000), output = audio.render(96000);
    for (std::size_t index = 0; index < output.size(); ++index)
        ASSERT_NEAR(output[index], expected[index], 1e-4) << index;
}

TEST_F(MusicStreams, AFileThatIsCutShortLoopsAsFarAsItGoes) {
    for (const int format : {wav_format, flac_format, vorbis_format}) {
        const std::string whole = encoded(drum_beats(90000), format);
        const std::string cut = whole.substr(0, whole.size() * 3 / 4);
        load(cut, true);
        audio.start_music("tune");
        EXPECT_TRUE(plays(200000, 0, 0, static_cast<int>(parse_sound(cut).value().samples.size()))) << format;
    }
}

// The null driver mixes in real time, on OpenAL's own thread.
TEST(MusicThread, PlaysFadesAndEndsWithNoCallFromTheGame) {
    setenv("ALSOFT_DRIVERS", "null", 1);
    Audio audio, other;
    ASSERT_TRUE(audio.has_output());
    const FilePath file = file_of(encoded(drum_beats(80000, 1, 8000), flac_format));
    require_success(audio.load_music("stage", file));
    require_success(audio.load_music("boss", file));
    require_success(other.load_music("stage", file));
    audio.start_music("stage");
    other.start_music("stage");
    audio.start_music("boss", {.loop = false, .fade_ticks = 6});
    std::this_thread::sleep_for(std::chrono::seconds(5));
    EXPECT_GT(audio.music_position(), 2) << "only a second is queued ahead";

    // Meanwhile the game's thread does all that it may.
    for (int round = 0; round < 200; ++round) {
        require_success(other.load("shot", drum_beats(100)));
        other.play("shot");
        other.start_music(round % 3 == 0 ? "shot" : "stage",
                          {.loop_start = round % 7, .fade_ticks = round % 4});
        other.seek_music(round % 11);
        other.set_music_paused(round % 5 == 0);
        std::this_thread::sleep_for(std::chrono::microseconds(300));
    }
    audio.seek_music(9.7);
    EXPECT_TRUE(eventually([&] { return !audio.current_music(); }));
}

}  // namespace
}  // namespace shmup::test
