#include "firing.hpp"

// A BulletML script's hash, and the hash of a machine that runs it, depend on exactly what it can reach.

namespace shmup::test::bulletml {
namespace {

const std::string weaving_file = R"(<bulletml>
<action label="top"><repeat><times>3</times><action><fireRef label="gun"><param>2</param></fireRef>
  <actionRef label="pause"><param>4</param></actionRef></action></repeat></action>
<action label="top2"><changeSpeed><speed>1</speed><term>9</term></changeSpeed><wait>20</wait></action>
<action label="pause"><wait>$1 + 1</wait></action>
<fire label="gun"><speed>$1</speed><direction>5</direction><bulletRef label="seed"/></fire>
<bullet label="seed"><action><wait>2</wait></action><action><fireRef label="gun"/></action></bullet>
<action label="spare"><wait>7</wait></action>
</bulletml>)";

Script weaving_with(std::string_view from, std::string_view to) {
    std::string text = weaving_file;
    return compile_bulletml(text.replace(text.find(from), from.size(), to)).value();
}

/// The script's own hash, and then that of a machine on each tick of running it and its bullets.
std::vector<std::uint64_t> hashes_of(const Script& script) {
    std::vector<std::uint64_t> hashes{hash_of(script)};
    Scripts scripts;
    scripts.start(script);
    for (int tick = 0; tick < 25; ++tick) {
        for (const ScriptFire& fire : scripts.step().fires)
            scripts.start(fire.script, {{1, true}, fire.arguments});
        hashes.push_back(hash_of(scripts));
    }
    return hashes;
}

using Edit = std::pair<std::string_view, std::string_view>;

TEST(BulletmlIdentity, IgnoresLayoutAndAllThatAScriptCannotReach) {
    const Script original = compile_bulletml(weaving_file).value();
    for (const auto& [from, to] : std::vector<Edit>{
             {"<bulletml>", "<!-- A boss. -->\n\n<bulletml type='vertical'>"},
             {"$1 + 1", "( $1+1.0 )"},
             {"<speed>$1</speed><direction>5</direction>",
              "<direction type='aim'>5</direction><speed>$1</speed>"},
             {"<wait>7</wait>", "<wait>$9</wait><fireRef label='gun'/>"},
             {"<bulletml>", "<bulletml><bullet label='another'/><action label='pause'><vanish/></action>"},
         }) {
        EXPECT_TRUE(weaving_with(from, to) == original) << to;
        EXPECT_EQ(hashes_of(weaving_with(from, to)), hashes_of(original)) << to;
    }
    EXPECT_TRUE(weaving_with("<wait>2<", "<wait>3<").find("pause") == original.find("pause"));
}

TEST(BulletmlIdentity, ChangesWithEveryEditThatAScriptCanReach) {
    const Script original = compile_bulletml(weaving_file).value();
    for (const auto& [from, to] : std::vector<Edit>{
             {"<bulletml>", "<bulletml type='horizontal'>"},
             {"<times>3", "<times>4"},
             {"<param>4", "<param>$rank"},
             {"$1 + 1", "$1 - 1"},
             {"<direction>", "<direction type='sequence'>"},
             {"<wait>2<", "<wait>3<"},
             {"<wait>20<", "<wait>21<"},
             {"\"spare\"", "\"pause\""},
             {"\"spare\"", "\"top3\""},
         }) {
        EXPECT_FALSE(weaving_with(from, to) == original) << to;
        EXPECT_NE(hashes_of(weaving_with(from, to))[1], hashes_of(original)[1]) << to;
    }
}

TEST(BulletmlIdentity, ARunningScriptsHashCoversItsParametersAndRepeats) {
    const auto differing_field = [](const std::string& commands) {
        const Script script =
            compile_bulletml(top(commands, labelled("action", "a", "<wait>9 + 0 * $1</wait>"))).value();
        std::array machines{Scripts({.rank = 2}), Scripts({.rank = 3})};
        for (Scripts& scripts : machines) {
            scripts.start(script);
            scripts.step();
            scripts.set_rank(0);
        }
        return first_difference(machines[0], machines[1]).value_or(Difference{}).path;
    };
    EXPECT_THAT(differing_field("<actionRef label='a'><param>$rank</param></actionRef>"),
                testing::EndsWith("$1"));
    EXPECT_THAT(differing_field("<repeat><times>$rank</times><actionRef label='a'/></repeat>"),
                testing::EndsWith("rounds left"));
    EXPECT_EQ(differing_field("<repeat><times>$rank / 4</times><action/></repeat><wait>9</wait>"), "");
}

// Replays hold these hashes, so a new compiler must give them too.
TEST(BulletmlIdentity, NeverChanges) {
    EXPECT_EQ(hash_of(hashes_of(compile_bulletml(weaving_file).value())), 3622775519922977135U);
}

}  // namespace
}  // namespace shmup::test::bulletml
