// The device is OpenAL Soft's wave writer, on a named pipe. The tests hear what it mixes, and closing the
// pipe disconnects it.

#include <csignal>
#include <fstream>
#include <iostream>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "music_rig.hpp"
#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

class PipeHeadphones {
public:
    struct Levels {
        double left = 0;
        double right = 0;
    };

    PipeHeadphones() {
        const std::string settings =
            std::string("frequency=8000\nchannels=stereo\nsample-type=int16\ndither=false\n[wave]\nfile=")
                .append((socket_ / "pipe").string());
        setenv("ALSOFT_CONF", folder_.write("alsoft.conf", settings).string().c_str(), 1);
        setenv("ALSOFT_DRIVERS", "wave", 1);
        std::signal(SIGPIPE, SIG_IGN);
    }

    /// Opening the device then blocks, until `plug_in`.
    void hang() {
        std::filesystem::create_directory(folder_.path() / "spare");
        mkfifo((folder_.path() / "spare/pipe").c_str(), 0600);
        std::filesystem::rename(folder_.path() / "spare", socket_);
    }

    void plug_in() {
        if (!std::filesystem::exists(socket_)) hang();
        pipe_ = open((socket_ / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    }

    void unplug() {
        std::filesystem::remove_all(socket_);
        close(pipe_);
    }

    /// The latest frame, once more have come than the header and the easing in.
    Levels hear() const {
        std::string bytes;
        EXPECT_TRUE(eventually([&] {
            std::array<char, 65536> block{};
            bytes.append(block.data(), std::max<ssize_t>(read(pipe_, block.data(), block.size()), 0));
            return bytes.size() > 8000;
        }));
        std::array<std::int16_t, 2> frame{};
        bytes.copy(reinterpret_cast<char*>(frame.data()), sizeof frame, bytes.size() - sizeof frame);
        return {static_cast<double>(frame[0]), static_cast<double>(frame[1])};
    }

    /// Waits for more on the right than a voice on the left spills there.
    Levels hear_music() const {
        Levels levels;
        EXPECT_TRUE(eventually([&] { return hear().right > 1500 && (levels = hear()).right > 1500; }));
        return levels;
    }

private:
    ScratchFolder folder_;
    std::filesystem::path socket_ = folder_.path() / "socket";
    int pipe_ = -1;
};

/// Its level tells where it is: 100 more in each second.
Sound rising_tune() {
    Sound sound{.rate = 2000};
    for (int frame = 0; frame < 400000; ++frame)
        sound.samples.push_back(static_cast<std::int16_t>(frame / 20));
    return sound;
}

Sound steady_level(int frames) {
    return {8000, 1, std::vector<std::int16_t>(frames, 8000)};
}

/// OpenAL chooses its driver once, so each test needs a process of its own.
void in_own_process(const std::function<void()>& test) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run = [&] {
        test();
        const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
        for (int part = 0; part < result.total_part_count(); ++part)
            std::cerr << result.GetTestPartResult(part);
        std::exit(result.Failed() ? 1 : 0);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

void unplug_and_plug_in(bool streamed) {
    PipeHeadphones headphones;
    headphones.plug_in();
    Audio audio;
    const FilePath tune = file_of(encoded(rising_tune(), flac_format));
    require_success(streamed ? audio.load_music("tune", tune) : audio.load("tune", tune));
    require_success(audio.load("hum", steady_level(100)));
    audio.set_sound_volume(0.5F);
    audio.set_music_volume(0.5F);
    const VoiceId held = audio.play("hum", {.pan = -1, .loop = true});
    audio.set_voices_paused(true);
    const VoiceId hum = audio.play("hum", {.pan = -1, .loop = true});
    audio.start_music("tune");
    audio.seek_music(100);
    const auto before = headphones.hear_music();
    const double place = audio.music_position();

    headphones.unplug();
    EXPECT_TRUE(eventually([&] { return !audio.has_output(); }));
    EXPECT_TRUE(audio.playing(hum) && audio.playing(held));
    EXPECT_EQ(audio.current_music(), Name("tune"));
    EXPECT_GE(audio.music_position(), place);
    require_success(audio.load("shot", steady_level(400)));
    const VoiceId shot = audio.play("shot", {.pan = -1});
    EXPECT_TRUE(eventually([&] { return !audio.playing(shot); })) << "effects end unheard";

    headphones.plug_in();
    const auto after = headphones.hear_music();
    EXPECT_TRUE(audio.has_output());
    EXPECT_NEAR(after.left - after.right, before.left - before.right, 50) << "the hum, at its volume";
    EXPECT_GT(after.right, before.right);
    EXPECT_NEAR(after.right / audio.music_position(), before.right / place, 0.1 * before.right / place);

    audio.stop_music();
    audio.set_voices_paused(false);
    audio.play("shot", {.pan = -1, .loop = true});
    headphones.hear();
    const auto voices = headphones.hear();
    EXPECT_NEAR(voices.left - voices.right, 3 * (before.left - before.right), 150)
        << "the paused voice, and the sound that was loaded meanwhile";
    headphones.unplug();
}

TEST(LostDevice, LoopsVolumesAndWholeMusicReturnWithIt) {
    in_own_process([] { unplug_and_plug_in(false); });
}

TEST(LostDevice, StreamedMusicReturnsWithIt) {
    in_own_process([] { unplug_and_plug_in(true); });
}

TEST(LostDevice, MusicSoundsOnAFirstDeviceThatIsSlowToOpen) {
    in_own_process([] {
        PipeHeadphones headphones;
        Audio audio;
        require_success(audio.load_music("tune", file_of(encoded(rising_tune(), flac_format))));
        EXPECT_FALSE(audio.start_music("tune") || audio.seek_music(100));
        headphones.hang();
        // A call that waited for the attempt would never return.
        for (int frame = 0; frame < 100; ++frame) {
            require_success(audio.load("shot", steady_level(400)));
            EXPECT_FALSE(audio.play("shot") || audio.has_output() || audio.current_music());
            usleep(10000);
        }
        headphones.plug_in();
        headphones.hear_music();
        EXPECT_EQ(audio.current_music(), Name("tune"));
        EXPECT_TRUE(audio.play("shot"));
        headphones.unplug();
    });
}

TEST(LostDevice, AMutedGameStaysMuted) {
    in_own_process([] {
        PipeHeadphones headphones;
        Audio audio({.mute = true});
        require_success(audio.load("hum", steady_level(100)));
        audio.start_music("hum");
        headphones.plug_in();
        headphones.hear();
        EXPECT_TRUE(eventually([&] { return audio.has_output(); }));
        EXPECT_EQ(headphones.hear().right, 0);
        audio.set_muted(false);
        headphones.hear_music();
        headphones.unplug();
    });
}

}  // namespace
}  // namespace shmup::test
