#include <fstream>

#include "formats/bulletml/firing.hpp"
#include "script/saving/script_stage.hpp"

// Saves running BulletML, and every pattern of the demos and the manual.

namespace shmup::test::bulletml {
namespace {

std::string random_action(Random& random, int depth) {
    const auto inner = [&] { return xml("action", depth < 2 ? random_action(random, depth + 1) : ""); };
    const std::string type =
        std::array{"aim", "absolute", "relative", "sequence"}[static_cast<std::size_t>(random.integer(0, 3))];
    const std::string term = xml("term", "$rand * 20");
    std::string commands;
    for (int count = random.integer(2, 5); count > 0; --count) {
        switch (random.integer(0, 8)) {
            case 0: commands += xml("repeat", xml("times", "3") + inner()); break;
            case 1: commands += xml("changeDirection", typed("direction", type, "$1 + 20") + term); break;
            case 2: commands += xml("changeSpeed", xml("speed", "$rand * 3") + term); break;
            case 3: commands += xml("accel", xml("horizontal", "1") + term); break;
            case 4: commands += labelled("actionRef", "calls", xml("param", "$rand * 4")); break;
            case 5: commands += xml("wait", "$rand * 6"); break;
            default: {
                std::string actions = inner();
                actions += inner();
                commands += xml("fire", typed("direction", type, "7") + xml("bullet", actions));
            }
        }
    }
    return commands;
}

/// Its references are calls and tail calls, and one of them never comes back.
std::string random_bulletml(Random& random) {
    std::string actions = labelled("action", "calls", xml("wait", "$1") + labelled("actionRef", "waits"));
    actions += labelled("action", "waits", xml("wait", "2"));
    actions += labelled("action", "top1",
                        random_action(random, 0) + xml("wait", "5") + labelled("actionRef", "top1"));
    actions += labelled("action", "ends",
                        xml("changeSpeed", xml("speed", "2") + xml("term", "30")) +
                            labelled("actionRef", "top3") + xml("wait", "1"));
    actions += labelled("action", "top2",
                        random_action(random, 0) + labelled("actionRef", "ends") + xml("wait", "1"));
    actions += labelled("action", "top3", xml("wait", "3"));
    return xml("bulletml", actions);
}

TEST(SavedBulletml, HasTheSameFutureAfterALoad) {
    Random random(3);
    for (int round = 0; round < 10 && !HasFailure(); ++round) {
        const std::string text = random_bulletml(random);
        SCOPED_TRACE(text);
        expect_same_future_after_loads(compile_bulletml(text).value(), compile_bulletml(text).value(),
                                       80 + round);
    }
}

TEST(SavedBulletml, ThatIsDamagedIsRefusedOrPlaysOn) {
    Random random(4);
    int accepted = 0;
    for (int round = 0; round < 10 && !HasFailure(); ++round)
        accepted += play_damaged_saves(compile_bulletml(random_bulletml(random)).value(), 150, random);
    EXPECT_GT(accepted, 150);
}

TEST(SavedPatternFiles, OfTheDemosHaveTheSameFutureAfterALoad) {
    for (const char* file :
         {"examples/spell_cards/witch.pattern", "lab/flower.pattern", "shooter/assets/bloom.xml",
          "shooter/assets/boss.pattern", "shooter/assets/stage.pattern"}) {
        SCOPED_TRACE(file);
        const std::string path = std::string(SOURCE_FOLDER "/demos/").append(file);
        const Result<Script> script = load_pattern(path);
        ASSERT_TRUE(succeeded(script));
        expect_same_future_after_loads(*script, load_pattern(path).value(), 300);
    }
}

TEST(SavedPatternFiles, OfTheManualHaveTheSameFutureAfterALoad) {
    int examples = 0;
    for (const char* name : {SOURCE_FOLDER "/docs/cookbook.md", SOURCE_FOLDER "/docs/formats/pattern.md"}) {
        std::ifstream page(name);
        for (std::string line; std::getline(page, line);) {
            if (!line.starts_with("```pattern")) continue;
            std::string text;
            while (std::getline(page, line) && !line.starts_with("```")) text.append(line).append("\n");
            SCOPED_TRACE(text);
            const Result<Script> script = compile_pattern(text);
            ASSERT_TRUE(succeeded(script));
            expect_same_future_after_loads(*script, compile_pattern(text).value(), 100);
            ++examples;
        }
    }
    EXPECT_GT(examples, 20);
}

}  // namespace
}  // namespace shmup::test::bulletml
