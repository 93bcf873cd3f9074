#include <algorithm>

#include <gmock/gmock.h>

#include "sound_files.hpp"
#include "support/near.hpp"

namespace shmup::test {
namespace {

/// Fails a test during which anything is written to standard error, as the decoder is apt to do.
class Mp3 : public testing::Test {
protected:
    void SetUp() override { testing::internal::CaptureStderr(); }
    void TearDown() override { EXPECT_EQ(testing::internal::GetCapturedStderr(), ""); }

    static std::string refusal(const std::string& bytes) {
        const Result<Sound> sound = parse_sound(bytes);
        return sound ? "it loads" : sound.error().cause;
    }

    /// Drops the first frame, which has the Xing header.
    static std::string without_header(const std::string& bytes) {
        return bytes.substr(bytes.find("\xFF\xFB", 4));
    }

    const std::string file = encoded(drum_beats(22050, 2, 44100), mp3_format);
};

TEST_F(Mp3, DecodesToItsExactLengthAndInStepAtEveryKindOfRate) {
    for (const int rate : {8000, 22050, 44100, 48000}) {
        for (const int channels : {1, 2}) {
            SCOPED_TRACE(testing::Message() << rate << " in " << channels);
            Sound click{rate, channels, std::vector<std::int16_t>(std::size_t{22050} * channels)};
            std::fill_n(click.samples.begin() + std::ptrdiff_t{15000} * channels, channels, 30000);
            const Result<Sound> sound = parse_sound(encoded(click, mp3_format));
            ASSERT_TRUE(succeeded(sound));
            EXPECT_EQ(sound->rate, rate);
            EXPECT_EQ(sound->channels, channels);
            EXPECT_EQ(sound->samples.size(), click.samples.size());
            const auto loudest = std::max_element(sound->samples.begin(), sound->samples.end());
            EXPECT_EQ((loudest - sound->samples.begin()) / channels, 15000);
        }
    }
}

TEST_F(Mp3, TagsAndPaddingChangeNoSample) {
    const std::vector<std::int16_t> clean = parse_sound(file).value().samples;
    const std::string cover = id3_tag("APIC" + file.substr(0, 3000));  // A picture may look like frames.
    const std::string id3v1 = std::string("TAGTitle").append(120, ' ');
    const std::string ape = std::string("APETAGEX\xD0\x07").append(9000, '\xFF');
    const std::string zeros(700, '\0');
    const std::vector<std::pair<std::string, std::string>> wrappings{
        {cover, ""},          {cover + cover, ""}, {cover + zeros, id3v1}, {zeros, zeros},
        {"junk\xFF\xFB", ""}, {"", id3v1},         {"", ape + id3v1},      {"", cover}};
    for (const auto& [before, after] : wrappings) {
        const Result<Sound> sound = parse_sound(std::string(before).append(file).append(after));
        ASSERT_TRUE(succeeded(sound));
        EXPECT_TRUE(sound->samples == clean) << before.size() << " before, and " << after.size() << " after";
    }
    EXPECT_EQ(parse_sound(cover + encoded(drum_beats(500), flac_format)).value().samples,
              drum_beats(500).samples);
}

TEST_F(Mp3, OneWithNoHeaderIsReadWholeThoughItsBitRateFalls) {
    Sound fading = drum_beats(4000, 2, 44100);
    fading.samples.resize(100000);
    const std::string whole = encoded(fading, mp3_format);
    const std::vector<std::int16_t> trimmed = parse_sound(whole).value().samples;
    const std::vector<std::int16_t> raw = parse_sound(without_header(whole)).value().samples;
    // The encoder and the decoder put 1,105 frames before the sound, and it is padded to a multiple of 1,152.
    ASSERT_EQ(raw.size(), 2U * 45 * 1152);
    for (std::size_t index = 0; index < trimmed.size(); ++index)
        ASSERT_NEAR(raw[index + 2210], trimmed[index], 1);
}

TEST_F(Mp3, OneThatStartsInMidStreamHasTheSameEnding) {
    const std::vector<std::int16_t> whole = parse_sound(without_header(file)).value().samples;
    for (std::size_t start = 500; start < file.size() / 2; start += 500) {
        const std::vector<std::int16_t> rest = parse_sound(file.substr(start)).value().samples;
        for (std::size_t back = 1; back < 9000; ++back)
            ASSERT_NEAR(rest[rest.size() - back], whole[whole.size() - back], 1);
    }
}

TEST_F(Mp3, JoinedFilesPlayInTurnUnlessTheirFormatsDiffer) {
    const std::string tagged = id3_tag("title") + file;
    EXPECT_GE(parse_sound(tagged + tagged).value().samples.size(), 4U * 22050);
    EXPECT_THAT(refusal(file + encoded(drum_beats(9000), mp3_format)),
                testing::HasSubstr("changes its rate or channels at byte " + std::to_string(file.size())));
}

TEST_F(Mp3, OneThatIsCutOrHasAHoleIsRefused) {
    for (std::size_t size = 60; size < file.size(); size += 37)
        ASSERT_THAT(refusal(file.substr(0, size)), testing::HasSubstr("truncated")) << size;
    EXPECT_THAT(refusal(id3_tag(std::string(900, 'x')).substr(0, 500)),
                testing::HasSubstr("only an ID3 tag"));
    EXPECT_THAT(refusal(std::string(file).erase(file.size() / 2, 100)),
                testing::HasSubstr("damaged at byte"));
    EXPECT_THAT(refusal("\xFF\xFB\x90 and then some words"),
                testing::HasSubstr("not a WAV, Ogg, FLAC or MP3"));

    // With no header there is no telling how long it was.
    const std::string bare = without_header(file);
    EXPECT_EQ(parse_sound(bare.substr(0, bare.size() - 9)).value().samples.size(),
              parse_sound(bare).value().samples.size() - 2304);
}

TEST_F(Mp3, OneThatWouldDecodeToTooMuchIsRefusedUndecoded) {
    std::string silent_frame("\xFF\xFB\x14\x00", 4);  // 1,152 stereo frames in 96 bytes.
    silent_frame.resize(96);
    std::string hours;
    for (int count = 0; count < 60000; ++count) hours += silent_frame;
    EXPECT_THAT(refusal(hours), testing::HasSubstr("the limit of 256 MiB"));
}

}  // namespace
}  // namespace shmup::test
