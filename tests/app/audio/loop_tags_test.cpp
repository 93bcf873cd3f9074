#include <gmock/gmock.h>

#include "music_rig.hpp"

namespace shmup::test {
namespace {

void mend_ogg_checksums(std::string& file) {
    for (std::size_t page = 0; page < file.size();) {
        const std::size_t end = std::min(file.find("OggS", page + 4), file.size());
        file.replace(page + 22, 4, 4, '\0');
        std::uint32_t sum = 0;
        for (std::size_t at = page; at < end; ++at) {
            sum ^= std::uint32_t{static_cast<unsigned char>(file[at])} << 24;
            for (int bit = 0; bit < 8; ++bit) sum = sum << 1 ^ (sum >> 31) * 0x04C11DB7;
        }
        for (std::size_t byte = 0; byte < 4; ++byte)
            file[page + 22 + byte] = static_cast<char>(sum >> 8 * byte);
        page = end;
    }
}

/// 4,800 frames with two comments. libsndfile writes only the usual ones, so these replace a title and an
/// artist.
std::string with_comments(int format, const std::string& first, const std::string& second = "ARTIST=we") {
    const std::string title(first.size() - 6, '@'), artist(second.size() - 7, '#');
    std::string file = encoded(drum_beats(4800), format, [&](SNDFILE* sound) {
        sf_set_string(sound, SF_STR_TITLE, title.c_str());
        // This spans pages, as a cover does. libsndfile cannot read such an Opus file of its own.
        if (format != opus_format) sf_set_string(sound, SF_STR_COPYRIGHT, std::string(70000, 'c').c_str());
        sf_set_string(sound, SF_STR_ARTIST, artist.c_str());
    });
    file.replace(file.find(std::string("=").append(title)) - 5, first.size(), first);
    file.replace(file.find(std::string("=").append(artist)) - 6, second.size(), second);
    if (format != flac_format) mend_ogg_checksums(file);
    return file;
}

/// The chunk gives its loop's last frame, and follows the sound, where editors put it.
std::string with_sampler_loop(std::uint32_t first, std::uint32_t last) {
    std::string file = encoded(drum_beats(4800), wav_format).append("smpl");
    for (const std::uint32_t number :
         {60U, 0U, 0U, 20833U, 60U, 0U, 0U, 0U, 1U, 0U, 0U, 0U, first, last, 0U, 0U}) {
        for (const int shift : {0, 8, 16, 24}) file += static_cast<char>(number >> shift);
    }
    file[4] = static_cast<char>(file.size() - 8);
    file[5] = static_cast<char>((file.size() - 8) >> 8);
    return file;
}

class LoopTags : public testing::Test, public MusicRig {
protected:
    testing::AssertionResult loops(const std::string& file, int start, int end, const Music& music = {}) {
        load(file, true);
        audio.start_music("tune", music);
        return plays(15000, 0, start, end);
    }

    std::string refusal(const std::string& file) {
        const Result<void> loaded = audio.load_music("tune", file_of(file));
        return loaded ? "it loads" : to_string(loaded.error());
    }
};

TEST_F(LoopTags, AreReadFromVorbisOpusAndFlacInTheirUsualSpellings) {
    for (const int format : {vorbis_format, opus_format, flac_format}) {
        SCOPED_TRACE(testing::Message() << std::hex << format);
        EXPECT_TRUE(loops(with_comments(format, "LOOPSTART=1200", "LOOPLENGTH=2000"), 1200, 3200));
        EXPECT_TRUE(loops(with_comments(format, "loop_end=4000", "LoopStart= 1200 "), 1200, 4000));
        EXPECT_TRUE(loops(with_comments(format, "LOOPSTART=1200"), 1200, 4800));
        EXPECT_TRUE(loops(with_comments(format, "LOOPSTART=1200", "LOOPLENGTH=0"), 1200, 4800));
    }
}

TEST_F(LoopTags, AreReadFromAnMp3InEitherEncoding) {
    const auto text_frame = [](const std::string& body) {
        return std::string("TXXX\0\0\0", 7)
            .append(1, static_cast<char>(body.size()))
            .append(2, '\0')
            .append(body);
    };
    std::string wide = "\x01";
    for (const std::string_view text : {"LOOPLENGTH", "2000"}) {
        wide += "\xFF\xFE";
        for (const char letter : text) wide.append({letter, '\0'});
        wide.append(2, '\0');
    }
    const std::string frames = text_frame(std::string("\0LOOPSTART\0", 11).append("1200")) + text_frame(wide);
    const std::string mp3 = encoded(drum_beats(4800), mp3_format);
    for (const char version : {'\3', '\4'}) EXPECT_TRUE(loops(id3_tag(frames, version) + mp3, 1200, 3200));
}

TEST_F(LoopTags, AWavsOwnLoopCountsUnlessTheCallSaysOtherwiseOrItIsLoadedWhole) {
    const std::string file = with_sampler_loop(1200, 3999);
    EXPECT_TRUE(loops(file, 1200, 4000));
    EXPECT_TRUE(loops(with_sampler_loop(1200, 4800), 1200, 4800));
    EXPECT_TRUE(loops(file, 50, 4000, {.loop_start = 50}));
    EXPECT_TRUE(loops(file, 0, -1, {.loop = false}));
    load(file, false);
    audio.start_music("tune");
    EXPECT_TRUE(plays(15000, 0, 0, 4800));
}

TEST_F(LoopTags, BadOnesNameTheCauseAndLeaveTheOldPiecePlaying) {
    EXPECT_TRUE(loops(with_sampler_loop(0, 2999), 0, 3000));
    EXPECT_EQ(refusal(with_comments(flac_format, "LOOPSTART=0:01.5")),
              "memory/tune: LOOPSTART must be a whole number of samples, not '0:01.5'");
    EXPECT_THAT(refusal(with_comments(flac_format, "LOOPSTART=-4")), testing::HasSubstr("whole number"));
    EXPECT_THAT(
        refusal(with_comments(flac_format, "LOOPSTART=1200", "LOOPLENGTH=9000")),
        testing::HasSubstr("the loop from sample 1200 to 10200 does not fit the music's 4800 samples"));
    EXPECT_THAT(refusal(with_sampler_loop(3000, 1000)), testing::HasSubstr("does not fit"));
    EXPECT_THAT(refusal("words"), testing::HasSubstr("not a WAV"));
    EXPECT_THAT(refusal(with_sampler_loop(0, 9).substr(0, 44)), testing::HasSubstr("truncated"));
    EXPECT_TRUE(plays(5000, 0, 0, 3000));
}

}  // namespace
}  // namespace shmup::test
