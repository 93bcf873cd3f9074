#include <shmup/world/world.hpp>

#include "tables.hpp"

namespace shmup::test {
namespace {

/// Repeats a line `count` times. Each `@` becomes the line's number, and each `<` the previous line's.
std::string numbered(std::string_view line, int count) {
    std::string text;
    for (int number = 1; number <= count; ++number) {
        for (const char byte : line) {
            text += byte == '@'   ? std::to_string(number)
                    : byte == '<' ? std::to_string(number - 1)
                                  : std::string(1, byte);
        }
    }
    return text;
}

TEST(ActorErrors, NameTheirCauseAndPlace) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"powre = 5", "2:1: unknown key 'powre'; did you mean 'power'?"},
        {"shape = { circel = 5 }", "2:11: unknown key 'circel'; did you mean 'circle'?"},
        {"weapon.shot.motion.homming = 1", "2:20: unknown key 'homming'; did you mean 'homing'?"},
        {"parts = [{ ofset = [1, 2] }]", "2:12: unknown key 'ofset'; did you mean 'offset'?"},
        {"offset = [1, 2]", "2:1: unknown key 'offset'"},
        {"shape = 5", "2:9: 'shape' must be \"point\", or one size"},
        {"shape = { box = [1, -1] }", "2:17: the sizes of 'box' cannot be negative"},
        {"power = 0", "2:9: 'power' must be above 0"},
        {"spin = inf", "2:8: 'spin' must be a number"},
        {"edge = 'leave'", "2:8: 'edge' must be one of 'leaves', 'lives_on', 'confined', not 'leave'"},
        {"faction = 32", "2:11: 'faction' must be at most 31"},
        {"faction = 'hero'", "2:11: unknown faction 'hero': write 'heroes', 'invaders', or a number"},
        {"moves = 'E5 X1'", "2:13: unknown move 'X'"},
        {"moves = 'E5'\npattern = 'x'", "3:11: give 'moves' or 'pattern', not both"},
        {"arguments = [1,2,3,4,5,6,7,8,9,10,11,12,13]", "2:13: a script takes at most 12 arguments"},
        {"like = 'a'", "2:8: there is no earlier actor named 'a'"},
        {"weapon.shot = 'rice'", "2:15: there is no shot named 'rice'"},
        {"weapon.shot.tint = 'blue'", "2:20: 'tint' must be a colour such as \"#FF8000\""},
        {"weapon.shot.edges = 'wrap'",
         "2:21: 'edges' must be one of 'leaves', 'lives_on', 'bounces', 'wraps'"},
        {"weapon.shot.orbit.raduis = 1", "2:19: unknown key 'raduis'; did you mean 'radius'?"},
        {"weapon = []", "2:10: a list of weapons has 1 to 32"}};
    for (const auto& [keys, fault] : faults)
        EXPECT_THAT(error_of(table_of("[actors.a]\n" + keys)), HasSubstr("a.toml:" + fault));
    EXPECT_THAT(error_of(table_of("[actor.a]")),
                HasSubstr("1:2: unknown key 'actor'; did you mean 'actors'?"));
    EXPECT_THAT(error_of(table_of("version = 2\nnew_key = 1")),
                HasSubstr("1:11: this table is of a later version"));
}

TEST(ActorErrors, OfAPatternShowWhereTheyCanBeMended) {
    const ScratchFolder folder;
    folder.write("good.pattern", "wait 1");
    folder.write("bad.pattern", "wait 1\nfire ryce");
    const auto fault_with = [&](const std::string& pattern) {
        return error_of(
            load_actor_table(folder.write("a.toml", "shots.rice = {}\nactors.a.pattern = " + pattern)));
    };
    EXPECT_THAT(fault_with("'bad.pattern'"), HasSubstr("bad.pattern:2:6: "));
    EXPECT_THAT(fault_with("'good.pattern:x'"),
                HasSubstr("a.toml:2:20: 'good.pattern' has no pattern named 'x'"));
    EXPECT_THAT(fault_with("'lost.pattern'"),
                testing::ContainsRegex("a.toml:2:20: .*lost.pattern: cannot read"));
}

TEST(ActorLimits, Types) {
    EXPECT_EQ(catalogue_of(table_of(numbered("actors.a@ = {}\n", 4096))).actors.size(), 4096U);
    EXPECT_THAT(error_of(table_of(numbered("actors.a@ = {}\n", 4097))), HasSubstr("more than 4096 actors"));
}

TEST(ActorLimits, TheLargestAndTheDeepestTypeSpawn) {
    const auto wide = [](int parts) {
        return table_of("actors.a64.parts = [" + numbered("{},", parts) + "]");
    };
    const auto deep = [](int depth) {
        return table_of("actors.a0 = {}\n" + numbered("actors.a@.parts = [{ like = 'a<' }]\n", depth));
    };
    for (const auto& [table, actors] : {std::pair(wide(1023), 1024U), std::pair(deep(64), 65U)}) {
        World world({.catalogue = catalogue_of(table)});
        world.spawn("a64", {0, 0});
        EXPECT_EQ(world.actor_count(), actors);
    }
    EXPECT_THAT(error_of(wide(1024)), HasSubstr("1:20: a type has at most 1024 actors"));
    EXPECT_THAT(error_of(deep(65)), HasSubstr("nest at most 64 deep"));
}

TEST(ActorLimits, CopiesCannotMultiplyWithoutEnd) {
    const std::string first = "actors.a0.parts = [" + numbered("{},", 1000) + "]\n";
    EXPECT_THAT(error_of(table_of(first + numbered("actors.a@.like = 'a0'\n", 4000))),
                HasSubstr("a.toml:66:19: the table has more than 65536 actors"));
    EXPECT_THAT(error_of(table_of("actors.a0 = {}\n" +
                                  numbered("actors.a@.parts = [{ like = 'a<' }, { like = 'a<' }]\n", 60))),
                HasSubstr("a.toml:11:20: a type has at most 1024 actors"));
}

}  // namespace
}  // namespace shmup::test
