#include <algorithm>
#include <fstream>

#include <gmock/gmock.h>

#include <shmup/app/sound.hpp>

#include "sound_files.hpp"
#include "support/near.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

TEST(Sound, EveryEncodingGivesTheTone) {
    const ScratchFolder folder;
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                             SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                             SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS,
                             SF_FORMAT_FLAC | SF_FORMAT_PCM_16}) {
        for (const int channels : {1, 2}) {
            SCOPED_TRACE(testing::Message() << std::hex << format << " in " << channels);
            const auto sound = load_sound(write_tone(folder.path() / "töne", format, channels));
            ASSERT_TRUE(succeeded(sound));
            EXPECT_EQ(sound->rate, 48000);
            ASSERT_EQ(sound->samples.size(), 24000U * channels);
            // 440 Hz is at a crest 2.75 turns, or 300 frames, before each tenth of a second ends.
            EXPECT_NEAR(sound->samples[(9600 - 300) * channels], 16384, 1000);
        }
    }
}

// The browser's test holds its other decoders to the same table.
TEST(Sound, EachFormatDecodesAsTheTableSays) {
    std::ifstream table(TEST_FOLDER "/audio/decoded_sounds.txt");
    std::string file;
    std::getline(table, file);
    int rows = 0;
    for (int rate = 0, channels = 0, frames = 0, level = 0;
         table >> file >> rate >> channels >> frames >> level; ++rows) {
        SCOPED_TRACE(file);
        const Sound sound = load_sound(std::filesystem::path(SOURCE_FOLDER) / file).value();
        EXPECT_EQ(sound.rate, rate);
        EXPECT_EQ(sound.channels, channels);
        EXPECT_EQ(std::ssize(sound.samples), frames * channels);
        double sum = 0;
        for (const std::int16_t sample : sound.samples) sum += std::abs(sample);
        EXPECT_NEAR(sum / (frames * channels), level, 1);
    }
    EXPECT_EQ(rows, 6);
}

TEST(Sound, PeaksAboveFullScaleClipInsteadOfWrapping) {
    const ScratchFolder folder;
    const auto sound =
        load_sound(write_tone(folder.path() / "loud", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 1, 1.3F));
    ASSERT_TRUE(succeeded(sound));
    EXPECT_EQ(sound->samples[9300], 32767);
}

TEST(Sound, OneThatClaimsToBeHugeIsRefusedUndecoded) {
    const ScratchFolder folder;
    std::string flac = contents_of(write_tone(folder.path() / "a", SF_FORMAT_FLAC | SF_FORMAT_PCM_16));
    flac[22] = 0x7F;  // This is a high byte of the header's count of frames.
    EXPECT_THAT(load_sound(folder.write("très long.flac", flac)).error().cause,
                HasSubstr("the limit of 256 MiB"));
}

TEST(Sound, BadFilesNameTheCause) {
    const ScratchFolder folder;
    const int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    EXPECT_THAT(to_string(load_sound(folder.write("a.wav", "words")).error()),
                HasSubstr("a.wav: the file is not a WAV"));
    EXPECT_THAT(load_sound(write_tone(folder.path() / "b", wav, 6)).error().cause, HasSubstr("6 channels"));
    for (const int format : {wav, SF_FORMAT_OGG | SF_FORMAT_VORBIS}) {
        const std::string bytes = contents_of(write_tone(folder.path() / "c", format));
        for (const int size : {4, 30, 44}) {
            EXPECT_THAT(parse_sound(bytes.substr(0, size)).error().cause, HasSubstr("truncated"));
        }
    }
}

}  // namespace
}  // namespace shmup::test
