#include "formats/bmfont/bmfont.hpp"

#include <gtest/gtest.h>

namespace shmup::test {
namespace {

using detail::BmFont;

const std::string bmfont_text =
    R"(info face="My Font" size=-16 bold=0 charset="" unicode=1 smooth=0 padding=0,0,0,0 spacing=1,1
common lineHeight=18 base=14 scaleW=32 scaleH=16 pages=2 packed=0 alphaChnl=0 redChnl=4
page id=0 file="my font_0.png"
page id=1 file="my font_1.png"
chars count=2
char id=65   x=1     y=2     width=7     height=9     xoffset=-1    yoffset=5     xadvance=8     page=0  chnl=15
char id=24382 x=16    y=0     width=16    height=16    xoffset=0     yoffset=-1    xadvance=17    page=1  chnl=15
kernings count=1
kerning first=65  second=24382 amount=-2
)";

const std::string bmfont_xml = R"(<?xml version="1.0"?>
<font>
  <info face="My Font" size="-16" charset="" unicode="1" smooth="0"/>
  <common lineHeight="18" base="14" scaleW="32" scaleH="16" pages="2" packed="0"/>
  <pages><page id="0" file="my font_0.png" /><page id="1" file="my font_1.png" /></pages>
  <chars count="2">
    <char id="65" x="1" y="2" width="7" height="9" xoffset="-1" yoffset="5" xadvance="8" page="0" chnl="15" />
    <char id="24382" x="16" y="0" width="16" height="16" xoffset="0" yoffset="-1" xadvance="17" page="1" />
  </chars>
  <kernings count="1"><kerning first="65" second="24382" amount="-2" /></kernings>
</font>
)";

std::string bmfont_binary() {
    const auto numbers = [](int size, std::initializer_list<int> values) {
        std::string bytes;
        for (const int value : values)
            for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
        return bytes;
    };
    const auto block = [&](int type, const std::string& body) {
        return numbers(1, {type}) + numbers(4, {static_cast<int>(body.size())}) + body;
    };
    return "BMF\3" + block(1, numbers(2, {-16, 0x40, 100, 1, 0, 0, 0}) + "My Font" + '\0') +
           block(2, numbers(2, {18, 14, 32, 16, 2}) + numbers(1, {0, 0, 4, 4, 4})) +
           block(3, std::string("my font_0.png\0my font_1.png\0", 28)) +
           block(4, numbers(4, {65}) + numbers(2, {1, 2, 7, 9, -1, 5, 8, 0xF00}) + numbers(4, {24382}) +
                        numbers(2, {16, 0, 16, 16, 0, -1, 17, 0xF01})) +
           block(5, numbers(4, {65, 24382}) + numbers(2, {-2}));
}

/// Each page is 32 by 16 and of one colour. Unless that is given, its red is the page's number.
Result<BmFont> bmfont_of(std::string_view bytes, std::optional<Pixel> colour = {}) {
    return detail::parse_bmfont(bytes, [&](std::string_view name) -> Result<Image> {
        if (name != "my font_0.png" && name != "my font_1.png") return failure({.cause = "no such file"});
        const Pixel own{static_cast<std::uint8_t>(name[8] - '0'), 50, 60};
        return Image{32, 16, std::vector(std::size_t{32} * 16, colour.value_or(own))};
    });
}

std::string bmfont_with(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

void expect_the_sample_bmfont(const std::string& bytes) {
    SCOPED_TRACE(bytes);
    EXPECT_TRUE(detail::is_bmfont(bytes));
    const Result<BmFont> font = bmfont_of(bytes);
    ASSERT_TRUE(font) << to_string(font.error());
    EXPECT_EQ(font->size, 16);
    EXPECT_FALSE(font->smooth);
    ASSERT_EQ(font->glyphs.size(), 2U);
    const auto facts = [&](char32_t code) {
        const detail::BmGlyph& glyph = font->glyphs.at(code);
        return std::tuple(int{font->pages.at(glyph.page).pixels[0].red}, glyph.rect, glyph.corner,
                          glyph.advance);
    };
    EXPECT_EQ(facts('A'), std::tuple(0, PixelRect{1, 2, 7, 9}, Vektor2D(-1, 0), 8.0F));
    EXPECT_EQ(facts(U'弾'), std::tuple(1, PixelRect{16, 0, 16, 16}, Vektor2D(0, -1), 17.0F));
    EXPECT_EQ(font->kerning, (decltype(font->kerning){{{U'A', U'弾'}, -2.0F}}));
}

TEST(BmFonts, TextXmlAndBinaryGiveTheSameFont) {
    for (const std::string& bytes : {bmfont_text, bmfont_xml, bmfont_binary()})
        expect_the_sample_bmfont(bytes);
}

TEST(BmFonts, FilesAsToolsAndEditorsSaveThemGiveTheSameFont) {
    for (const std::string& text : {bmfont_text, bmfont_xml}) {
        expect_the_sample_bmfont("\xEF\xBB\xBF" + bmfont_with(text, "\n", "\r\n"));
        expect_the_sample_bmfont(bmfont_with(text, "\n", "\r"));
        std::string utf16 = "\xFF\xFE";
        for (const char byte : text) utf16 += {byte, '\0'};
        expect_the_sample_bmfont(utf16);
    }
    for (const auto& [from, to] : std::vector<std::pair<std::string_view, std::string_view>>{
             {"chnl=15", R"(chnl=0 letter=""")"},
             {"xadvance", "letter=\" \"\txadvance"},
             {"charset=\"\" unicode=1", "charset= unicode=0"},
             {"unicode=1", "unicode=\"\""},
             {"x=16", "x= 16.0"},
             {"size=-16", "size=16"},
             {"chars count=2", "\nchars count=3"},
             {"kernings count=1", "kernings count=-1"}})
        expect_the_sample_bmfont(bmfont_with(bmfont_text, from, to));
}

TEST(BmFonts, EachWayOfKeepingOpacityBecomesAlpha) {
    const auto pixel = [](const std::string& text, Pixel colour) {
        return bmfont_of(text, colour).value().pages.at(0).pixels[0];
    };
    EXPECT_EQ(pixel(bmfont_text, {90, 90, 90, 255}), (Pixel{255, 255, 255, 90}));
    EXPECT_EQ(pixel(bmfont_text, {90, 90, 90, 90}), (Pixel{255, 255, 255, 90}));
    EXPECT_EQ(pixel(bmfont_text, {0, 0, 0, 90}), (Pixel{0, 0, 0, 90}));
    const std::string packed = bmfont_with(bmfont_text, "packed=0", "packed=1");
    for (const int channel : {1, 2, 4, 8}) {
        const std::string text = bmfont_with(packed, "chnl=15", "chnl=" + std::to_string(channel));
        EXPECT_EQ(pixel(text, {40, 20, 10, 80}).alpha, 10 * channel);
    }
    const std::string outlined =
        bmfont_with(bmfont_with(packed, "chnl=15", "chnl=4"), "alphaChnl=0", "alphaChnl=2");
    EXPECT_EQ(pixel(outlined, {100, 0, 0, 0}), (Pixel{0, 0, 0, 200}));
    EXPECT_EQ(pixel(outlined, {255, 0, 0, 0}), (Pixel{255, 255, 255, 255}));
}

TEST(BmFonts, AnErrorNamesItsPlaceAndCause) {
    const auto refusal = [](const std::string& text, std::string_view from, std::string_view to) {
        const Result<BmFont> font = bmfont_of(bmfont_with(text, from, to));
        const std::string message = font ? "accepted" : to_string(font.error());
        return message.substr(0, message.find('\n'));
    };
    const std::string& text = bmfont_text;
    EXPECT_EQ(refusal(text, "y=2", "y=two"),
              "6:24: 'y' of 'char' must be a whole number from 0 to 65535, not 'two'");
    EXPECT_EQ(refusal(text, "xadvance=8", ""), "6:1: 'xadvance' of 'char' is missing");
    EXPECT_EQ(refusal(text, "x=16", "x=17"),
              "7:1: the letter lies outside the page 'my font_1.png', which is 32 by 16");
    EXPECT_EQ(refusal(text, "page=1", "page=2"), "7:1: there is no page 2");
    EXPECT_EQ(refusal(text, "font_1", "font_2"), "4:1: the page 'my font_2.png': no such file");
    EXPECT_EQ(refusal(text, "1.png\"", "1.png"), "4:16: this quote is never closed");
    EXPECT_EQ(refusal(text, "page id=1", "page id=256"),
              "4:9: 'id' of 'page' must be a whole number from 0 to 255, not '256'");
    EXPECT_EQ(refusal(text, "count=2", "count=95"),
              "5:1: the font has only 2 'char' records: it is cut short, or this count is wrong");
    EXPECT_EQ(refusal(text, "\"\" unicode=1", "\"SHIFTJIS\" unicode=0"),
              "7:1: the ids are those of a Windows charset: export the font as Unicode");
    EXPECT_EQ(refusal(text, "common", "rare"), "1:1: the file is not a BMFont: it has no 'common' record");
    EXPECT_EQ(refusal(text, "info", "{"), "the font is JSON: export it as text, XML or binary");
    EXPECT_EQ(refusal(text, "kernings", std::string(16 * mebibyte, ' ')),
              "the font is over the limit of 16 MiB");
    EXPECT_EQ(refusal(bmfont_xml, " x=\"1\"", ""), "7:5: 'x' of 'char' is missing");
    EXPECT_EQ(refusal(bmfont_xml, "font>", "map>"),
              "2:1: the file is not a BMFont: its root is 'map', not 'font'");
    EXPECT_EQ(refusal(bmfont_binary(), "BMF\3", "BMF\2"),
              "at byte 3: the font's version is 2, and only 3 can be read");
}

TEST(BmFonts, AFileThatIsCutShortIsRefused) {
    const std::string binary = bmfont_binary();
    const std::size_t without_kerning = binary.size() - 15;
    for (std::size_t size = 0; size < binary.size(); ++size)
        EXPECT_EQ(bmfont_of(binary.substr(0, size)).has_value(), size == without_kerning) << size;
    for (std::size_t size = 0; size + 1 < bmfont_xml.size(); ++size)
        EXPECT_FALSE(bmfont_of(bmfont_xml.substr(0, size))) << size;
}

}  // namespace
}  // namespace shmup::test
