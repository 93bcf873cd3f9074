#include <shmup/formats.hpp>
#include <shmup/script.hpp>

#include "formats/helpers.hpp"

// Every reader of text shares one set of tools for encodings, numbers and errors. These tests try each
// reader.

namespace shmup::test {
namespace {

std::string saved_as_utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : u'\uFEFF' + std::u16string(text)) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit & 0xFFU);
        bytes += big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

std::optional<float> property_written(const std::string& text) {
    Properties properties;
    properties.set("number", text);
    const float missing = 12345;
    const float number = properties.real("number", missing);
    return number == missing ? std::nullopt : std::optional(number);
}

TEST(Encodings, ReadersOfUtf8SayWhenAFileIsUtf16) {
    const ScratchFolder folder;
    for (const bool big_endian : {false, true}) {
        const std::string bytes = saved_as_utf16(u"a = 1\n", big_endian);
        for (const std::string& error : {error_of(load_toml(folder.write("a.toml", bytes))),
                                         error_of(load_level(folder.write("a.txt", bytes))),
                                         error_of(load_level(folder.write("a.tmx", bytes))),
                                         error_of(load_pattern(folder.write("a.pattern", bytes)))}) {
            EXPECT_THAT(error, HasSubstr("UTF-16: save it as UTF-8"));
        }
    }
}

TEST(Encodings, BulletmlInUtf16KeepsItsCharactersAndColumns) {
    for (const bool big_endian : {false, true}) {
        const std::string bytes = saved_as_utf16(u"<bulletml>\n<!--é弾🚀--><弾/></bulletml>", big_endian);
        EXPECT_THAT(error_of(compile_bulletml(bytes)), testing::StartsWith("2:11: unknown element '弾'"));
        // A file may end in half of a unit, or in half of a surrogate pair.
        EXPECT_TRUE(succeeded(compile_bulletml(saved_as_utf16(u"<bulletml/>", big_endian) + "x")));
        const std::u16string cut = u"<bulletml/>" + std::u16string(1, 0xD83D);
        EXPECT_TRUE(succeeded(compile_bulletml(saved_as_utf16(cut, big_endian))));
    }
}

TEST(Encodings, AGridTakesCharactersOfEveryLengthAndRefusesBadBytes) {
    const Result<Level> level = parse_text_level("#aé弾🚀\xF4\x8F\xBF\xBF#");
    EXPECT_EQ(rows_of(level), Rows{"#.....#"});
    EXPECT_EQ(level->objects.at(3).name, "🚀");
    // Latin-1, a stray continuation, a cut character, two overlong ones, a surrogate, and beyond U+10FFFF.
    for (const std::string bad :
         {"\xE9#", "\x80", "\xE5\xBC", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        EXPECT_THAT(error_of(parse_text_level("##\né" + bad)), HasSubstr("2:2: the text is not UTF-8"));
    }
}

TEST(Encodings, ErrorsCountCharactersAndEveryKindOfLineEnd) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        const auto two_lines = [&](const char* first, const char* second) {
            return std::string("\xEF\xBB\xBF").append(first).append(end).append(second);
        };
        EXPECT_THAT(error_of(parse_text_level(two_lines("###", "é弾\t#"))), testing::StartsWith("2:3: "));
        EXPECT_THAT(error_of(parse_tiled_level(two_lines("<?xml version='1.0'?>", "<!--é--><a/>"), {})),
                    testing::StartsWith("2:9: "));
        EXPECT_THAT(error_of(compile_pattern(two_lines("fire", "signal \"é\" @"))),
                    testing::StartsWith("2:12: "));
    }
    EXPECT_THAT(error_of(parse_toml("\xEF\xBB\xBF#\r\na = 'é' b")), testing::StartsWith("2:9: "));
    EXPECT_THAT(error_of(parse_toml("a = 1\rb = 2")), testing::StartsWith("1:7: "));
}

TEST(Encodings, ARowOfAGridThatOnlyResemblesAHeadingIsARow) {
    EXPECT_EQ(rows_of(parse_text_level("[elgedn]")), Rows{"........"});
}

TEST(Numbers, PropertiesTakeEveryDecimalSpellingAndNothingElse) {
    for (const char* text : {"0.5", ".5", "+.5", " 5e-1\n", "0.05E+1", "0.500000000000000000000000001"}) {
        EXPECT_EQ(property_written(text), 0.5F) << text;
    }
    EXPECT_EQ(property_written("-3."), -3.0F);
    EXPECT_EQ(property_written("1e-400"), 0.0F);
    for (const char* text :
         {"", ".", "-", "+-1.5", "--1.5", "1,5", "1e", "1.5f", "0x10", "inf", "nan", "1e400"}) {
        EXPECT_EQ(property_written(text), std::nullopt) << text;
    }
}

TEST(Numbers, ScriptsReadTheNearestDouble) {
    const auto script = [](const std::string& number) {
        return compile_pattern("fire speed " + number).value();
    };
    for (const char* text : {".3", "0.30", "3e-1", "30.E-2", "0.299999999999999988897769753748"}) {
        EXPECT_EQ(script(text), script("0.3")) << text;
    }
    EXPECT_NE(script("0.30000000000000004"), script("0.3"));
    EXPECT_EQ(script("1e-400"), script("0"));
    EXPECT_THAT(error_of(compile_pattern("wait 1e400")), HasSubstr("1:6: this number is too large"));
    EXPECT_THAT(
        error_of(compile_bulletml("<bulletml><action label='top'><wait>inf</wait></action></bulletml>")),
        HasSubstr("1:37: expected a number"));
}

}  // namespace
}  // namespace shmup::test
