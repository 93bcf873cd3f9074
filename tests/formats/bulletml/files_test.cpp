#include <shmup/math/random.hpp>
#include <shmup/world/world.hpp>

#include "firing.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test::bulletml {
namespace {

using testing::HasSubstr;

std::string bloom_text() {
    return contents_of(TEST_FOLDER "/bulletml/bloom.xml");
}

/// Returns the first line of the compile error.
std::string error_in(const std::string& text) {
    const Result<Script> script = compile_bulletml(text, "bad.xml");
    const std::string message = script ? "it compiles" : to_string(script.error());
    return message.substr(0, message.find('\n'));
}

/// The same for commands in a top action. They start on line 2.
std::string error_in_commands(const std::string& commands) {
    return error_in(top(std::string("\n") + commands));
}

std::string replaced_all(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string in_utf16(const std::string& ascii, bool big_endian) {
    std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : ascii)
        bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return bytes;
}

std::string many(const std::string& text, int count) {
    std::string all;
    for (int index = 0; index < count; ++index) all += text;
    return all;
}

TEST(BulletmlFiles, GiveOneScriptHoweverTheyAreSaved) {
    const std::string clean = bloom_text();
    const Script expected = compile_bulletml(clean).value();
    const std::string shift_jis =
        replaced_all(replaced_all(clean, "UTF-8", "Shift_JIS"), "Seeds", "\x92\x65\x95\x5C");
    const ScratchFolder folder;
    for (const std::string& text :
         {"\xEF\xBB\xBF" + clean, replaced_all(clean, "\n", " \t\r\n"), replaced_all(clean, "\n", "\r"),
          replaced_all(clean, "\"", "'"), "\n\n" + clean, in_utf16(clean, false), in_utf16(clean, true),
          shift_jis}) {
        const Result<Script> script = load_pattern(folder.write("no_extension", text));
        ASSERT_TRUE(succeeded(script));
        EXPECT_EQ(*script, expected);
    }
    EXPECT_NE(compile_bulletml(replaced_all(clean, "sequence", "relative")).value(), expected);
}

TEST(BulletmlFiles, OfEitherLanguageLoad) {
    const ScratchFolder folder;
    const Script pattern = load_pattern(folder.write("a.pattern", "fire toward 90 speed 2\n")).value();
    EXPECT_THAT(firing_of(pattern).directions(), about({0}));
    EXPECT_THAT(load_pattern(folder.write("a.XML", "fire")).error().cause, HasSubstr("XML is truncated"));
    EXPECT_TRUE(firing_of("<bulletml/>").shots.empty());
}

TEST(BulletmlFiles, MayGiveChildrenInAnyOrderAndMoreCommandsInARepeat) {
    const Firing firing =
        firing_of(top("<repeat><action><fire><bullet/><speed>3</speed></fire></action>"
                      "<wait>2</wait><times>2</times></repeat>"));
    EXPECT_THAT(firing.ticks(), testing::ElementsAre(1, 3));
    EXPECT_THAT(firing.speeds(), about({3, 3}));
}

TEST(BulletmlFiles, NeverHaveTheirEntitiesExpanded) {
    const ScratchFolder folder;
    const std::string number = folder.write("number", "7").string();
    for (const std::string& definition : {std::string("'7'"), "SYSTEM '" + number + "'"}) {
        EXPECT_EQ(
            error_in("<!DOCTYPE bulletml [<!ENTITY n " + definition + ">]>" + top("\n<wait>&n;</wait>")),
            "bad.xml:2:7: expected a number, a $variable or '(', not '&': entities are not expanded");
    }
}

TEST(BulletmlErrors, NameAMisspeltWord) {
    EXPECT_EQ(error_in_commands("  <changespeed/>"),
              "bad.xml:2:3: unknown element 'changespeed'; did you mean 'changeSpeed'?");
    EXPECT_EQ(error_in_commands("<action lable='a'/>"),
              "bad.xml:2:1: unknown attribute 'lable': <action> takes 'label'");
    EXPECT_EQ(error_in_commands("<wait type='a'>1</wait>"),
              "bad.xml:2:1: unknown attribute 'type': <wait> takes none");
    EXPECT_EQ(error_in_commands("<fire><speed type='aim'>1</speed><bullet/></fire>"),
              "bad.xml:2:7: the type of <speed> is absolute, relative or sequence, not 'aim'");
    EXPECT_EQ(error_in_commands("<action label='spiral'/><actionRef label='sprial'/>"),
              "bad.xml:2:25: no <action> has the label 'sprial'; did you mean 'spiral'?");
    EXPECT_EQ(error_in_commands("<wait>2*$rnak</wait>"),
              "bad.xml:2:9: unknown variable '$rnak': there are $rand, $rank and $1 to $12");
    EXPECT_EQ(error_in("<bulletml type='sideways'/>"),
              "bad.xml:1:1: the type of <bulletml> is none, vertical or horizontal, not 'sideways'");
}

TEST(BulletmlErrors, SayWhatIsMissingOrOutOfPlace) {
    EXPECT_EQ(error_in_commands("<fire/>"), "bad.xml:2:1: <fire> needs <bullet> or <bulletRef>");
    EXPECT_EQ(error_in_commands("<fire><bullet/><bullet/></fire>"),
              "bad.xml:2:16: <fire> holds at most 1 <bullet> or <bulletRef>");
    EXPECT_EQ(error_in_commands("<repeat><action/></repeat>"), "bad.xml:2:1: <repeat> needs <times>");
    EXPECT_EQ(error_in_commands("<accel/>"), "bad.xml:2:1: <accel> needs <term>");
    EXPECT_EQ(error_in_commands("<bullet/>"), "bad.xml:2:1: <bullet> cannot stand in <action>");
    EXPECT_EQ(error_in_commands("<wait>1<term/></wait>"), "bad.xml:2:8: <term> cannot stand in <wait>");
    EXPECT_EQ(error_in_commands("<wait> </wait>"), "bad.xml:2:1: <wait> needs a value");
    EXPECT_EQ(error_in_commands("<fireRef/>"), "bad.xml:2:1: <fireRef> needs a label");
    EXPECT_EQ(error_in_commands("<action label='a' label='b'/>"), "bad.xml:2:1: <action> has two of 'label'");
    EXPECT_EQ(error_in_commands("  30"), "bad.xml:2:3: <action> holds elements, not the text '30'");
    EXPECT_EQ(error_in("<map/>"), "bad.xml:1:1: the outermost element must be 'bulletml', not 'map'");
    EXPECT_EQ(error_in("<bulletml/>\n<action/>"), "bad.xml:2:1: nothing may follow </bulletml>");
    EXPECT_EQ(error_in("<bulletml><action label='Top'/></bulletml>"),
              "bad.xml:1:1: nothing would run: no <action> has a label that starts with 'top'");
}

TEST(BulletmlErrors, PointIntoFormulas) {
    EXPECT_EQ(error_in_commands("<wait>1,5</wait>"),
              "bad.xml:2:8: expected an operator, not ',': a decimal point is written '.'");
    EXPECT_EQ(error_in_commands("<wait>(1 +\r\n<!-- two --> 2</wait>"),
              "bad.xml:3:15: expected ')', but the expression ends");
    EXPECT_EQ(error_in_commands("<wait>1e999</wait>"), "bad.xml:2:7: the number is too large");
    EXPECT_EQ(error_in_commands("<wait>$0</wait>"),
              "bad.xml:2:7: parameters run from $1 to $12, so there is no $0");
}

TEST(BulletmlErrors, ShowTheirLineInAnyEncoding) {
    const std::string text = top("\n<!-- ab --><wiat/>\n");
    EXPECT_EQ(compile_bulletml(in_utf16(text, false)).error().excerpt, "<!-- ab --><wiat/>\n           ^");
    EXPECT_EQ(compile_bulletml(replaced_all(text, " ab", " \x92\x96")).error().excerpt,
              "<!-- ?\? --><wiat/>\n           ^");
}

TEST(BulletmlErrors, CountAPairOfUtf16UnitsOrHalfOfOneAsOneCharacter) {
    const auto excerpt_with = [](const std::string& units) {
        const std::string text = in_utf16(top("\n<!--@--><wiat/>\n"), true);
        return compile_bulletml(replaced_all(text, {'\0', '@'}, units)).error().excerpt;
    };
    EXPECT_EQ(excerpt_with("\xD8\x3D\xDE\x80"), "<!--🚀--><wiat/>\n        ^");
    for (const char* half : {"\xD8\x3D", "\xDE\x80"})
        EXPECT_EQ(excerpt_with(half), "<!--?--><wiat/>\n        ^");
}

TEST(BulletmlErrors, ComeForAFileCutShortAnywhere) {
    const std::string text = bloom_text();
    for (std::size_t size = 0; size < text.rfind('>'); size += 7) {
        EXPECT_THAT(error_in(text.substr(0, size)), HasSubstr("damaged")) << size;
    }
}

TEST(BulletmlLimits, AreExact) {
    const auto nested = [](int depth) {
        return top(many("<action>", depth - 2) + many("</action>", depth - 2));
    };
    EXPECT_TRUE(succeeded(compile_bulletml(nested(256))));
    EXPECT_THAT(error_in(nested(257)), HasSubstr("elements are nested more than 256 deep"));
    EXPECT_THAT(error_in(nested(50000)), HasSubstr("elements are nested more than 256 deep"));

    const auto sum = [](int depth) {
        return top(xml("fire", xml("bullet", xml("speed", many("$1+$1*(", depth) + "1" + many(")", depth)))));
    };
    EXPECT_THAT(firing_of(sum(64)).speeds(), about({65}));
    EXPECT_THAT(error_in(sum(65)), HasSubstr("the expression is nested more than 64 deep"));
    EXPECT_THAT(error_in(top(xml("wait", many("-", 100000)))), HasSubstr("nested more than 64 deep"));
    EXPECT_THAT(error_in(top(labelled("actionRef", "top", many("<param>1</param>", 13)))),
                HasSubstr("<actionRef> holds at most 12 <param>"));

    std::string large = top("");
    large.resize(mebibyte, ' ');
    EXPECT_TRUE(succeeded(compile_bulletml(large)));
    EXPECT_EQ(error_in(large + " "), "bad.xml: the text is longer than 1 MiB");
}

World world_of(const Script& script) {
    World world({.seed = 5,
                 .projectiles = {.max_bullets = 2048},
                 .scripts = {.max_scripts = 512, .max_instructions = 5000}});
    world.spawn({.faction = Faction{0}, .position = {40, -200}, .power = 1e6});
    world.spawn({.faction = Faction{1}, .position = {0, 100}, .script = script});
    return world;
}

TEST(BulletmlWorlds, CopiedOnAnyTickRunOnToTheSameHash) {
    World world = world_of(compile_bulletml(bloom_text()).value());
    std::vector<World> copies;
    for (int tick = 0; tick < 150; ++tick) {
        if (tick % 7 == 0) copies.push_back(world);
        world.step();
    }
    EXPECT_GT(world.projectiles().bullet_count(), 50U);
    EXPECT_GT(world.scripts().script_count(), 5U);
    EXPECT_NE(hash_of(copies.back()), hash_of(world));
    for (World& copy : copies) {
        while (copy.tick() < world.tick()) copy.step();
        EXPECT_EQ(hash_of(copy), hash_of(world));
    }
}

TEST(BulletmlWorlds, StayFiniteWhateverNumbersAFileHolds) {
    const std::vector<std::string> extremes{"1e308", "-1e308", "1e308*10", "0", "1e-320",
                                            "-1",    "3e9",    "0/0",      "2"};
    const std::string clean = bloom_text();
    Random random(3);
    for (int round = 0; round < 40; ++round) {
        std::string text = clean;
        for (std::size_t end = text.find("</"); end != std::string::npos; end = text.find("</", end + 2)) {
            const std::size_t start = text.rfind('>', end) + 1;
            if (text.find_first_of("0123456789", start) >= end || random.fraction() > 0.3) continue;
            const std::string& extreme = extremes[static_cast<std::size_t>(random.fraction() * 9)];
            text.replace(start, end - start, extreme);
            end = start + extreme.size();
        }
        const Result<Script> script = compile_bulletml(text);
        ASSERT_TRUE(succeeded(script));
        World world = world_of(*script);
        for (int tick = 0; tick < 60; ++tick) world.step();
        for (const Actor& actor : world.actors()) EXPECT_TRUE(is_finite(actor.position)) << text;
        world.projectiles().read_bullets([&](std::span<const BulletView> bullets) {
            for (const BulletView& bullet : bullets) EXPECT_TRUE(is_finite(bullet.position)) << text;
        });
    }
}

TEST(BulletmlWorlds, AShotStartsAtItsOwnerWhateverWallsLieElsewhere) {
    World world({.terrain = Terrain({.boxes = {{.bounds = {{50, -100}, {60, 100}}}}})});
    world.spawn({.position = {200, 0}, .script = compile_bulletml(top(xml("fire", xml("bullet")))).value()});
    world.step();
    ASSERT_EQ(world.projectiles().bullet_count(), 1);
    EXPECT_EQ(world.projectiles().query({})[0].position, Vektor2D(200, 0));
}

}  // namespace
}  // namespace shmup::test::bulletml
