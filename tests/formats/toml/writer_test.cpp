#include <cmath>
#include <limits>
#include <locale>

#include <shmup/formats/toml.hpp>
#include <shmup/formats/toml_writer.hpp>
#include <shmup/math/random.hpp>

#include "base/internal.hpp"
#include "formats/helpers.hpp"

namespace shmup::test {
namespace {

using testing::ElementsAre;

TomlTable read_back(const TomlWriter& file) {
    return parse_toml(file.to_string()).value();
}

TEST(TomlWriter, WritesTheReleasedRecordsFileByteForByte) {
    const std::string released = contents_of(SOURCE_FOLDER "/tests/released/cf4b7c4/records.toml");
    const TomlTable records = parse_toml(released).value();
    TomlWriter file;
    file.integer("version", 1);
    for (const char* list : {"profile", "duel", "siege"}) {
        for (const TomlTable& row : records.tables(list)) {
            TomlWriter copy = file.add_table(list).text("name", row.text("name"));
            for (const std::string& key : row.keys()) {
                if (key != "name") copy.integer(key, row.integer(key));
            }
        }
    }
    file.table("end");
    EXPECT_EQ(file.to_string(), released);
}

TEST(TomlWriter, EveryKindOfValueReadsBack) {
    const std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
    TomlWriter file;
    file.flag("on", true).integer("seed", lowest).real("volume", 0.1F).vektor("at", {1, -2.5F});
    file.integers("none", {}).integers("keys", {3, -4}).reals("times", {1e30F}).texts("names", {"", "a"});
    EXPECT_THAT(file.to_string(), HasSubstr("volume = 0.1\nat = [1.0, -2.5]\nnone = []\n"));
    const TomlTable table = read_back(file);
    EXPECT_TRUE(table.flag("on"));
    EXPECT_EQ(table.integer64("seed"), lowest);
    EXPECT_EQ(table.real("volume"), 0.1F);
    EXPECT_EQ(table.vektor("at"), Vektor2D(1, -2.5F));
    EXPECT_THAT(table.integers("none"), ElementsAre());
    EXPECT_THAT(table.integers("keys"), ElementsAre(3, -4));
    EXPECT_THAT(table.reals("times"), ElementsAre(1e30F));
    EXPECT_THAT(table.texts("names"), ElementsAre("", "a"));
    EXPECT_TRUE(succeeded(table.finish()));
}

TEST(TomlWriter, EveryFloatReadsBackExactly) {
    using Limits = std::numeric_limits<float>;
    std::vector<float> numbers{0, Limits::max(), Limits::lowest(), Limits::min(), Limits::denorm_min()};
    Random random(1);
    for (int count = 0; count < 2000; ++count) {
        const float digits = random.real(-1.0F, 1.0F);
        numbers.push_back(std::ldexp(digits, count % 250 - 125));
    }
    EXPECT_EQ(read_back(TomlWriter().reals("all", numbers)).reals("all"), numbers);
}

TEST(TomlWriter, KeysAndTextsMayHoldAnything) {
    std::vector<std::string> texts{
        "",   " ",       "12",         "true",     "a.b",    "a = 1",         "\"\n[end]\n", "'''",
        "\\", "#\r\n\t", "Zoë 戦車 🚀", "\xC2\x85", "\u2028", "\uFEFFa\u00A0", "1979-05-27"};
    for (char byte = 0; byte < 0x20; ++byte) texts.push_back({'a', byte, '\x7F'});
    TomlWriter file;
    for (const std::string& text : texts) file.table(text).text(text, text);
    const TomlTable table = read_back(file);
    EXPECT_EQ(table.keys(), texts);
    for (const std::string& text : texts) EXPECT_EQ(table.table(text).text(text, "missing"), text);
    EXPECT_EQ(TomlWriter().text("\xFF", "a").text("\xFE", "b\xE2\x82").to_string(),
              "\"\uFFFD\" = \"b\uFFFD\uFFFD\"\n");
}

TEST(TomlWriter, EveryCharacterReadsBack) {
    std::string all;
    for (char32_t character = 0; character <= 0x10FFFF; character += character < 0x10000 ? 1 : 257) {
        if (character < 0xD800 || character >= 0xE000) detail::append_character(all, character);
    }
    EXPECT_TRUE(read_back(TomlWriter().text(all, all)).text(all) == all);
}

TEST(TomlWriter, KeepsTheOrderOfKeysWhenValuesFollowTables) {
    TomlWriter file;
    file.table("z").integer("b", 1).add_table("a").flag("deep", true);
    file.add_table("y");
    file.integer("x", 2);
    file.add_table("w").table("inner").integer("n", 3);
    file.add_table("w");
    const TomlTable table = read_back(file);
    EXPECT_THAT(table.keys(), ElementsAre("z", "y", "x", "w"));
    EXPECT_TRUE(table.table("z").tables("a").at(0).flag("deep"));
    EXPECT_EQ(table.tables("y").size(), 1U);
    EXPECT_EQ(table.tables("w").at(0).table("inner").integer("n"), 3);
    EXPECT_FALSE(table.tables("w").at(1).has("inner"));
}

TEST(TomlWriter, AKeyGivenAgainIsReplacedInItsPlace) {
    TomlWriter file;
    TomlWriter replaced = file.table("a");
    file.integer("b", 1).text("a", "first").integer("b", 2).integer("c", 3);
    replaced.integer("lost", 1);
    file.table("c").integer("x", 1);
    file.table("c").integer("y", 2);
    EXPECT_EQ(file.to_string(), "a = \"first\"\nb = 2\n\n[c]\nx = 1\ny = 2\n");
}

TEST(TomlWriter, IgnoresTheLocale) {
    struct German : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale usual = std::locale::global(std::locale(std::locale::classic(), new German));
    const std::string text = TomlWriter().integer("a", 12345).real("b", 1234.5F).to_string();
    std::locale::global(usual);
    EXPECT_EQ(text, "a = 12345\nb = 1234.5\n");
}

}  // namespace
}  // namespace shmup::test
