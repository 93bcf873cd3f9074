#include <cmath>

#include <shmup/math/angles.hpp>

#include "script/script_runner.hpp"

// `teleport`, and what `direction` and `speed` say during a `move`.

namespace shmup::test {
namespace {

TEST(Travel, DirectionAndSpeedAreThoseOfTheTicksMove) {
    for (const std::string move :
         {"move to 30, 40 over 10 ease in_out", "move through (9, 0), (9, 9) over 10", "move \"B10\"",
          "{ drift 0, 1; move by 20, 0 over 10 }"}) {
        const std::string watch = "loop { say(speed); say(direction); wait 1 }";
        const std::string mover = "task " + move + "\n";
        // The watcher runs before the mover in the first script, and after it in the second.
        for (const std::string& text : {mover + watch, (mover + "task ").append(watch)}) {
            ScriptRunner runner(text);
            for (std::size_t tick = 0; tick < 10; ++tick) {
                const Vektor2D step = runner.play(1).scripts.events().moves[0].offset;
                EXPECT_NEAR(runner.said.at(2 * tick), std::hypot(step.x, step.y), 1e-4) << text;
                EXPECT_NEAR(runner.said.at(2 * tick + 1), arctangent(double{step.y}, double{step.x}), 1e-3)
                    << text;
            }
        }
    }
    EXPECT_EQ(said_by("task move to 30, 0 over 10; wait 10; say(speed); say(direction)"), (Numbers{0, -90}));
    EXPECT_EQ(said_by("task repeat 2 { move by 4, 0 over 2 }; repeat 4 { say(speed); wait 1 }"),
              (Numbers{2, 2, 2, 2}));
}

TEST(Teleport, IsAnEventAndNoMove) {
    ScriptRunner runner("move to 5, 5; teleport 10, 20; say(x); say(y); fire");
    runner.origin = {100, 0};
    const ScriptEvents& events = runner.play(1).scripts.events();
    EXPECT_EQ(runner.said, (Numbers{10, 20}));
    ASSERT_EQ(events.teleports.size(), 1U);
    EXPECT_EQ(events.teleports[0].position, Vektor2D(110, 20));
    EXPECT_EQ(runner.fires.at(0).position, Vektor2D(110, 20));
    EXPECT_TRUE(events.moves.empty());
    EXPECT_TRUE(ScriptRunner("teleport (1, 2); wait 1 / (x - 1)").play(1).scripts.events().teleports.empty());
}

}  // namespace
}  // namespace shmup::test
