#include <shmup/formats/file.hpp>
#include <shmup/math/random.hpp>

#include "app/text/text_fixture.hpp"
#include "app/text/text_layout.hpp"
#include "base/internal.hpp"

namespace shmup::test {
namespace {

using Lines = std::vector<std::string>;

/// Lays text out in Noto CJK, at a size of 1, in which every Japanese letter is about 1 wide.
const detail::TextLayout& laid_out(std::string_view text, std::optional<float> wrap) {
    static const auto noto = detail::parse_truetype(read_file(noto_cjk).value()).value();
    static detail::TextLayout layout;
    detail::Typeface* const face = noto.get();
    layout.set(text, {.size = 1, .wrap = wrap}, {{&face, 1}});
    return layout;
}

float width_in_noto(std::string_view text) {
    return laid_out(text, {}).lines()[0].width;
}

Lines wrapped(std::string_view text, float wrap) {
    const detail::TextLayout& layout = laid_out(text, wrap);
    Lines lines;
    for (const auto& line : layout.lines()) {
        lines.emplace_back();
        for (const auto& glyph : layout.glyphs(line)) detail::append_character(lines.back(), glyph.code);
    }
    return lines;
}

TEST(Wrapping, JapaneseBreaksBetweenLettersButNotBesideItsPunctuation) {
    EXPECT_EQ(wrapped("敵機接近中警戒", 3.1F), (Lines{"敵機接", "近中警", "戒"}));
    EXPECT_EQ(wrapped("敵機接近。警戒", 4.1F), (Lines{"敵機接", "近。警戒"}));
    EXPECT_EQ(wrapped("敵機接「警戒」", 4.1F), (Lines{"敵機接", "「警戒」"}));
    EXPECT_EQ(wrapped("敵機シュート", 3.1F), (Lines{"敵機", "シュー", "ト"}));
    EXPECT_EQ(wrapped("　警戒！　接近", 4.1F), (Lines{"　警戒！", "接近"}));
    EXPECT_EQ(wrapped("敵機か\u3099来", 3.1F), (Lines{"敵機か\u3099", "来"}));
    EXPECT_EQ(wrapped("あああBOSSだ", 4.1F), (Lines{"あああ", "BOSSだ"}));
    EXPECT_EQ(wrapped("Destroyer。", width_in_noto("Destroyer") + 0.1F), (Lines{"Destroye", "r。"}));
    EXPECT_EQ(wrapped("！！！！！", 2.1F), (Lines{"！！", "！！", "！"})) << "the width comes first";
}

TEST(Wrapping, AtEveryWidthNoLineStartsWithAStopOrEndsWithABracketOrSplitsAWord) {
    const std::string text =
        "艦長は言った。「敵のBOSSが来るぞ、レーザーをチャージせよ！」そして（ゆっくりと）Wi-Fiを切った。";
    for (int tenths = 40; tenths < 400; ++tenths) {
        const float wrap = static_cast<float>(tenths) / 10;
        std::string joined;
        int words = 0;
        for (const std::string& line : wrapped(text, wrap)) {
            for (const char* sign : {"。", "、", "」", "）", "！", "ー", "っ", "ャ"})
                EXPECT_FALSE(line.starts_with(sign)) << line;
            EXPECT_FALSE(line.ends_with("「") || line.ends_with("（")) << line;
            EXPECT_LE(width_in_noto(line), wrap) << line;
            for (const char* word : {"BOSS", "Wi-Fi"}) words += line.find(word) != std::string::npos ? 1 : 0;
            joined += line;
        }
        EXPECT_EQ(words, 2) << wrap;
        EXPECT_EQ(joined, text);
    }
}

TEST(Wrapping, OtherScriptsTakeAsManyWholeWordsAsFit) {
    const Lines words{"a", "well-known", "3/4", "?", "(really)", "...", "мир", "$5", "—and—", "안녕하세요"};
    Random random(18);
    for (int round = 0; round < 200; ++round) {
        const float wrap = random.real(5.6F, 14.0F);
        std::string text;
        Lines expected;
        for (int count = 0; count < 12; ++count) {
            const std::string& word = words[random.integer(0, static_cast<int>(words.size()) - 1)];
            const std::string tail = std::string(random.integer(1, 2), ' ').append(word);
            if (count > 0 && width_in_noto(expected.back() + tail) <= wrap)
                expected.back() += tail;
            else
                expected.push_back(word);
            text += count > 0 ? tail : word;
        }
        EXPECT_EQ(wrapped(text, wrap), expected) << wrap;
    }
}

TEST(Wrapping, AWordWiderThanALineBreaksAtAHyphenOrWhereItIsAskedTo) {
    const float wrap = width_in_noto("anti-aircra") + 0.01F;
    EXPECT_EQ(wrapped("an anti-aircraft", wrap), (Lines{"an", "anti-", "aircraft"}));
    EXPECT_EQ(wrapped("a anti\u200Baircraft", wrap), (Lines{"a anti", "aircraft"}));
    EXPECT_EQ(wrapped("e\u0301e\u0301\n\n \tx \t y", 0), (Lines{"e\u0301", "e\u0301", "", "  x", "y"}));
}

}  // namespace
}  // namespace shmup::test
