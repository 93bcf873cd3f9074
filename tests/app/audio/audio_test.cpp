#include <cstdlib>
#include <limits>

#include <gtest/gtest.h>

#include <shmup/app/audio.hpp>

#include "sound_files.hpp"
#include "support/memory_folder.hpp"
#include "support/near.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

struct Loudness {
    double left = 0;
    double right = 0;
    double both() const { return left + right; }
};

/// Measures the root mean square over some tenths of a second, after a moment for volume changes to settle.
Loudness listen(Audio& audio, int tenths = 1) {
    audio.render(1200);
    const std::vector<float> samples = audio.render(tenths * 4800 - 1200);
    Loudness sums;
    for (std::size_t index = 0; index < samples.size(); index += 2) {
        sums.left += samples[index] * samples[index];
        sums.right += samples[index + 1] * samples[index + 1];
    }
    const double frames = static_cast<double>(samples.size()) / 2;
    return {std::sqrt(sums.left / frames), std::sqrt(sums.right / frames)};
}

/// A loopback mixer with three quiet tones of half a second: "shot" and "boom" are mono, "tune" is stereo.
Audio loopback(AudioOptions options = {}) {
    setenv("ALSOFT_DRIVERS", "null", 1);  // Keeps OpenAL from looking for the machine's sound server.
    options.output = AudioOutput::loopback;
    Audio audio(options);
    const ScratchFolder folder;
    write_tone(folder.path() / "shot.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, 0.1F);
    write_tone(folder.path() / "boom.WAV", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, 0.1F);
    write_tone(folder.path() / "tune.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 2, 0.1F);
    folder.write("._shot.wav", "left by macOS");
    folder.write("notes.txt", "not a sound");
    EXPECT_TRUE(succeeded(audio.load_folder(folder.path())));
    EXPECT_TRUE(audio.has_output());
    return audio;
}

constexpr double heard = 0.04;
constexpr double silent = 0.0001;

TEST(Audio, AShotIsHeardAndEnds) {
    Audio audio = loopback();
    EXPECT_LT(listen(audio).both(), silent);
    const VoiceId shot = audio.play("shot");
    const Loudness loudness = listen(audio);
    EXPECT_GT(loudness.left, heard);
    EXPECT_NEAR(loudness.left, loudness.right, 0.001);
    EXPECT_TRUE(audio.playing(shot));
    listen(audio, 4);
    EXPECT_LT(listen(audio).both(), silent);
    EXPECT_FALSE(audio.playing(shot));
    EXPECT_FALSE(audio.stop(shot));
    EXPECT_FALSE(audio.play("unknown"));
}

TEST(Audio, PanMovesMonoAndStereoSoundsFromLeftToRight) {
    for (const char* name : {"shot", "tune"}) {
        SCOPED_TRACE(name);
        Audio audio = loopback();
        const VoiceId voice = audio.play(name, {.loop = true});
        std::vector<double> right_shares;
        for (const float pan : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F, 9.0F}) {
            audio.change(voice, {.pan = pan, .loop = true});
            const Loudness loudness = listen(audio);
            right_shares.push_back(loudness.right / loudness.both());
        }
        EXPECT_LT(right_shares[0], 0.2);
        EXPECT_NEAR(right_shares[2], 0.5, 0.01);
        EXPECT_GT(right_shares[4], 0.8);
        for (int index = 0; index < 4; ++index) EXPECT_GT(right_shares[index + 1], right_shares[index] + 0.1);
        EXPECT_NEAR(right_shares[5], right_shares[4], 0.001);
    }
}

TEST(Audio, TheVoiceLimitDropsTheOldestAndBoundsTheLoudness) {
    Audio single = loopback();
    single.play("shot");
    const double one = listen(single).both();

    Audio audio = loopback({.max_voices = 3, .max_copies = 99});
    std::vector<VoiceId> shots(8);
    for (VoiceId& shot : shots) shot = audio.play("shot");
    EXPECT_EQ(audio.voice_count(), 3);
    for (int index = 0; index < 8; ++index) EXPECT_EQ(audio.playing(shots[index]), index >= 5);
    EXPECT_NEAR(listen(audio).both() / one, 3, 0.05);
}

TEST(Audio, OneSoundCannotCrowdOutTheRest) {
    Audio audio = loopback({.max_voices = 4, .max_copies = 2});
    const VoiceId boom = audio.play("boom");
    for (int count = 0; count < 10; ++count) EXPECT_TRUE(audio.play("shot"));
    EXPECT_EQ(audio.voice_count(), 3);
    EXPECT_TRUE(audio.playing(boom));
}

TEST(Audio, PrioritiesAndLoopsKeepTheirVoices) {
    Audio audio = loopback({.max_voices = 2});
    const VoiceId alarm = audio.play("boom", {.priority = 2});
    const VoiceId engine = audio.play("boom", {.loop = true});
    EXPECT_FALSE(audio.play("shot"));
    EXPECT_TRUE(audio.play("shot", {.priority = 1}));
    EXPECT_TRUE(audio.playing(alarm));
    EXPECT_FALSE(audio.playing(engine));
}

TEST(Audio, MusicLoopsPausesAndTakesNoVoice) {
    Audio audio = loopback({.max_voices = 1});
    ASSERT_TRUE(audio.start_music("tune"));
    audio.play("shot");
    audio.stop_voices();
    const double level = listen(audio).both();
    EXPECT_GT(level, heard);
    for (int tenth = 0; tenth < 20; ++tenth) EXPECT_NEAR(listen(audio).both(), level, 0.01);
    audio.set_music_paused(true);
    EXPECT_LT(listen(audio).both(), silent);
    audio.set_music_paused(false);
    audio.set_music_volume(0.5F);
    EXPECT_NEAR(listen(audio).both(), level / 2, 0.01);
    audio.stop_music();
    EXPECT_LT(listen(audio).both(), silent);
}

TEST(Audio, StartingTheSameMusicAgainDoesNotRestartIt) {
    Audio audio = loopback();
    audio.start_music("tune", {.loop = false});
    listen(audio, 4);
    audio.start_music("tune", {.loop = false});
    listen(audio);
    EXPECT_LT(listen(audio).both(), silent);
}

TEST(Audio, MuteAndVolumeActOnWhatIsPlaying) {
    Audio audio = loopback({.mute = true});
    audio.play("shot", {.volume = 0.5F, .loop = true});
    EXPECT_LT(listen(audio).both(), silent);
    audio.set_muted(false);
    const double level = listen(audio).both();
    EXPECT_GT(level, heard);
    audio.set_sound_volume(0.5F);
    EXPECT_NEAR(listen(audio).both(), level / 2, 0.001);
}

TEST(Audio, PitchShortensASoundAndNanHarmsNothing) {
    Audio audio = loopback();
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const VoiceId fast = audio.play("shot", {.pitch = 2});
    const VoiceId plain = audio.play("shot", {.pan = nan, .pitch = nan});
    EXPECT_GT(listen(audio, 3).both(), heard);
    EXPECT_FALSE(audio.playing(fast));
    EXPECT_TRUE(audio.playing(plain));
}

TEST(Audio, LoadingANameAgainReplacesItsSound) {
    Audio audio = loopback();
    const VoiceId old = audio.play("shot", {.loop = true});
    EXPECT_FALSE(audio.load("shot", Sound{}));
    EXPECT_TRUE(audio.playing(old));
    ASSERT_TRUE(succeeded(audio.load("shot", Sound{.samples = std::vector<std::int16_t>(9000)})));
    EXPECT_FALSE(audio.playing(old));
    EXPECT_TRUE(audio.play("shot"));
    EXPECT_LT(listen(audio).both(), silent);
}

TEST(Audio, VoicesPauseTogetherWhileLaterOnesAndTheMusicPlayOn) {
    Audio audio = loopback();
    const VoiceId shot = audio.play("shot");
    const VoiceId boom = audio.play("boom");
    listen(audio, 3);
    audio.set_voices_paused(true);
    EXPECT_LT(listen(audio, 10).both(), silent);
    EXPECT_TRUE(audio.playing(shot) && audio.playing(boom));

    const VoiceId click = audio.play("tune");
    audio.set_voices_paused(true);
    EXPECT_GT(listen(audio).both(), heard);
    audio.stop(click);
    audio.set_voices_paused(false);
    EXPECT_GT(listen(audio).both(), 2 * heard);
    listen(audio, 2);
    EXPECT_EQ(audio.voice_count(), 0) << "they went on from where they were";

    audio.start_music("tune");
    audio.set_voices_paused(true);
    EXPECT_GT(listen(audio).both(), heard);
}

TEST(Audio, AllOf255VoicesPlayBesideTheMusic) {
    Audio audio = loopback({.max_voices = 255, .max_copies = 255});
    for (int count = 0; count < 255; ++count) audio.play("shot");
    EXPECT_TRUE(audio.start_music("tune"));
    EXPECT_EQ(audio.voice_count(), 255);
}

TEST(Audio, AFolderInAReaderGivesItsMp3sWhereNoOtherSoundHasTheName) {
    const std::string short_mp3 = encoded(drum_beats(2400), mp3_format);
    const auto files =
        std::make_shared<MemoryFiles>(MemoryFiles{{"sounds/hit.mp3", "not read"},
                                                  {"sounds/hit.wav", encoded(drum_beats(9), wav_format)},
                                                  {"sounds/shot.mp3", "not read"},
                                                  {"sounds/._jump.mp3", "left by macOS"},
                                                  {"sounds/jump.MP3", short_mp3}});
    const FilePath folder = shared_memory_folder(files) / "sounds";
    Audio audio = loopback();
    const auto outlasts_a_tenth = [&](Name name) {
        const VoiceId voice = audio.play(name);
        EXPECT_TRUE(voice);
        listen(audio);
        return audio.playing(voice);
    };
    ASSERT_TRUE(succeeded(audio.load_folder(folder)));
    EXPECT_FALSE(outlasts_a_tenth("hit"));
    EXPECT_FALSE(outlasts_a_tenth("jump"));
    EXPECT_TRUE(outlasts_a_tenth("shot"));

    (*files)["sounds/jump.MP3"] = encoded(drum_beats(9600), mp3_format);
    ASSERT_TRUE(succeeded(audio.load_folder(folder)));
    EXPECT_TRUE(outlasts_a_tenth("jump")) << "loading a folder again replaces its MP3s too";

    (*files)["sounds/bad.mp3"] = "words";
    EXPECT_EQ(audio.load_folder(folder).error().file, "memory/sounds/bad.mp3");
}

void play_without_a_device() {
    // The wave writer, given no file to write, is a driver with no device.
    setenv("ALSOFT_DRIVERS", "wave", 1);
    Audio audio;
    const bool loaded = audio.load("shot", Sound{.samples = {1, 2, 3}}) && audio.has("shot");
    const bool played = audio.play("shot") || audio.start_music("shot") || audio.stop({});
    audio.set_muted(true);
    audio.set_music_paused(true);
    audio.set_music_volume(0.5F);
    audio.set_sound_volume(0.5F);
    audio.stop_voices();
    audio.set_voices_paused(true);
    audio.fade_out_music(60);
    audio.stop_music();
    const bool no_music = !audio.current_music() && !audio.seek_music(1) && audio.music_position() == 0;
    const bool quiet =
        no_music && !audio.has_output() && audio.voice_count() == 0 && audio.render(10).empty();
    std::exit(loaded && !played && quiet ? 0 : 1);
}

// OpenAL chooses its driver once, so this needs a process of its own.
TEST(Audio, WithNoDeviceEveryCallWorksInSilence) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(play_without_a_device(), testing::ExitedWithCode(0), "");
}

TEST(Audio, PlayAtPansByPositionInTheViewAndSkipsWhatIsOutOfRange) {
    Audio audio = loopback();
    audio.set_listener({.view = {{1000, 0}, {1400, 300}}, .stereo_width = 0.5F, .range = 100});
    for (const auto& [x, pan] : {std::pair{1000.0F, -0.5F}, {1200.0F, 0.0F}, {1480.0F, 0.7F}}) {
        audio.play_at("shot", {x, 100});
        const Loudness placed = listen(audio);
        audio.stop_voices();
        audio.play("shot", {.pan = pan});
        const Loudness panned = listen(audio);
        audio.stop_voices();
        EXPECT_NEAR(placed.left, panned.left, 1e-3) << x;
        EXPECT_NEAR(placed.right, panned.right, 1e-3) << x;
    }
    EXPECT_FALSE(audio.play_at("shot", {1200, 401}));
    EXPECT_TRUE(audio.play_at("shot", {1200, 399}));
}

}  // namespace
}  // namespace shmup::test
