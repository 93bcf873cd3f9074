#include <locale>

#include <shmup/formats/toml.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {
namespace {

template <class Read>
std::string error_in_table(std::string_view text, Read read) {
    const Result<TomlTable> table = parse_toml(text, "t.toml");
    if (!table) return error_of(table);
    read(*table);
    return error_of(table->finish());
}

TEST(Toml, ReadsEachTypeAndFallsBack) {
    const auto table = parse_toml(
        "\xEF\xBB\xBFzebra = 'Zoë'  \r\nspeed = 2\r\nlives = 3.0\r\nat = [1, -2.5]\r\nmode = 'b'\r\nseed = "
        "9007199254740993\r\n"
        "keys = ['x', 'y']\r\n[[tank]]\r\nbot = true\r\n[[tank]]\r\n[tank.gun]\r\nrange = [4, 5]");
    ASSERT_TRUE(succeeded(table));
    EXPECT_THAT(table->keys(),
                testing::ElementsAre("zebra", "speed", "lives", "at", "mode", "seed", "keys", "tank"));
    EXPECT_EQ(table->text("zebra"), "Zoë");
    EXPECT_EQ(table->real("speed"), 2);
    EXPECT_EQ(table->integer("lives", 1, 1, 3), 3);
    EXPECT_EQ(table->integer64("seed"), 9007199254740993);
    EXPECT_EQ(table->vektor("at"), Vektor2D(1, -2.5F));
    EXPECT_EQ(table->choice("mode", {"a", "b"}), 1);
    EXPECT_EQ(table->texts("keys"), (Rows{"x", "y"}));
    EXPECT_EQ(table->table("absent").real("x", 7), 7);
    const std::vector<TomlTable> tanks = table->tables("tank");
    ASSERT_EQ(tanks.size(), 2U);
    EXPECT_TRUE(tanks[0].flag("bot"));
    EXPECT_FALSE(tanks[1].flag("bot"));
    EXPECT_THAT(tanks[1].table("gun").integers("range"), testing::ElementsAre(4, 5));
    EXPECT_TRUE(succeeded(table->finish()));
}

TEST(Toml, FaultsHaveTheirPlace) {
    const auto read = [](const TomlTable& table) {
        table.integer("lives", 1, 1, 9);
        table.real("speed");
        table.vektor("at");
        table.choice("blend", {"alpha", "additive"});
    };
    EXPECT_EQ(error_in_table("\nlives = 10", read),
              "t.toml:2:9: 'lives' must be at most 9\nlives = 10\n        ^");
    EXPECT_THAT(error_in_table("lives = 1.5", read), HasSubstr("1:9: 'lives' must be a whole number"));
    EXPECT_THAT(error_in_table("speed = '4'", read), HasSubstr("1:9: 'speed' must be a number"));
    EXPECT_THAT(error_in_table("speed = nan", read), HasSubstr("'speed' must be a number"));
    EXPECT_THAT(error_in_table("speed = 1e300", read), HasSubstr("no larger than"));
    EXPECT_THAT(error_in_table("at = [1, 'é']", read), HasSubstr("1:10: each item of 'at' must be a number"));
    EXPECT_THAT(error_in_table("at = [1]", read), HasSubstr("two numbers"));
    EXPECT_THAT(error_in_table("blend = 'add'", read), HasSubstr("one of 'alpha', 'additive', not 'add'"));
    EXPECT_THAT(error_in_table("\n\nspeed = 1,5", read), HasSubstr("t.toml:3:10: "));
}

TEST(Toml, AMisspeltKeyNamesItself) {
    const auto read = [](const TomlTable& table) {
        table.ignore("notes");
        for (const TomlTable& tank : table.tables("tank")) {
            tank.real("speed");
            if (tank.require("name")) tank.text("name");
        }
    };
    EXPECT_THAT(error_in_table("[[tank]]\nname = 'a'\n  sped = 1", read),
                HasSubstr("3:3: unknown key 'sped'; did you mean 'speed'?"));
    EXPECT_THAT(error_in_table("[[tank]]\nnmae = 'a'", read),
                HasSubstr("2:1: unknown key 'nmae'; did you mean 'name'?"));
    EXPECT_THAT(error_in_table("\n[[tank]]\nspeed = 1", read), HasSubstr("2:1: the key 'name' is missing"));
    EXPECT_THAT(error_in_table("[zzz]\nx = 1", read), HasSubstr("1:2: unknown key 'zzz'\n"));
    EXPECT_EQ(error_in_table("[notes]\nx = 1", read), "it was accepted");
}

TEST(Toml, AFaultInsideAStringGetsTheFilesPlace) {
    const auto at = [](int line, int column) {
        return [=](const TomlTable& table) {
            table.refuse_text("moves", {.cause = "bad", .line = line, .column = column});
        };
    };
    EXPECT_THAT(error_in_table("moves = 'E5X1'", at(1, 3)), HasSubstr("1:12: bad"));
    EXPECT_THAT(error_in_table("moves = '''\r\nE5\r\n X1'''", at(2, 2)), HasSubstr("3:2: bad"));
    EXPECT_THAT(error_in_table(R"(moves = "\tX1")", at(1, 2)), HasSubstr("1:9: bad"));
}

TEST(Toml, DeepNestingIsRefusedButDotsInValuesAreNot) {
    std::string key = "a";
    for (int count = 0; count < 100'000; ++count) key += ".\",\"";
    EXPECT_THAT(error_of(parse_toml(key + " = 1")), HasSubstr("more than 16 dotted parts"));
    EXPECT_THAT(error_of(parse_toml("a = " + std::string(100'000, '['))), HasSubstr("more than 32 deep"));
    const std::string dots(40, '.');
    EXPECT_TRUE(
        succeeded(parse_toml("# it's " + dots + "\na = \"\\\"" + dots + "\"\nb = '''" + dots + "'''''")));
}

TEST(Toml, HugeTablesAreRefusedBeforeTheyAreParsed) {
    std::string keys;
    for (int count = 0; count <= 100'000; ++count) keys += "a.b = 1\n";
    EXPECT_THAT(error_of(parse_toml(keys)), HasSubstr("100001:5: there are more than 100000 keys"));
    EXPECT_THAT(error_of(parse_toml(std::string(4 * mebibyte + 1, ' '))), HasSubstr("the limit of 4 MiB"));
    EXPECT_TRUE(succeeded(parse_toml("# " + std::string(100'001, '='))));
}

TEST(Toml, QuotedTextReadsBackAsTyped) {
    const std::string typed = "  Zoë \"面\" \\ \t\n\x7F 🚀";
    EXPECT_EQ(parse_toml("name = " + toml_quoted(typed))->text("name"), typed);
    EXPECT_EQ(parse_toml("name = " + toml_quoted("a\xFF"))->text("name"), "a\xEF\xBF\xBD");
}

TEST(Toml, ADecimalCommaLocaleChangesNothing) {
    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale usual = std::locale::global(std::locale(std::locale::classic(), new Comma));
    const float speed = parse_toml("speed = 1.5")->real("speed");
    const Result<Level> level = load_level(fixture("tiled/maps/csv.tmx"));
    std::locale::global(usual);
    EXPECT_EQ(speed, 1.5F);
    ASSERT_TRUE(succeeded(level));
    EXPECT_EQ(level->find("route")->size.y, 8.5F);
}

}  // namespace
}  // namespace shmup::test
