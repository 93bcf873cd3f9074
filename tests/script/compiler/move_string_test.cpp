#include <shmup/math/random.hpp>
#include <shmup/script/moves.hpp>

#include "script/script_runner.hpp"

namespace shmup::test {
namespace {

ScriptRunner mover(std::string_view moves) {
    return ScriptRunner(compile_moves(moves).value());
}

std::string moves_error(std::string_view moves) {
    const Result<Script> script = compile_moves(moves);
    return script ? "compiles" : std::to_string(script.error().column) + ": " + script.error().cause;
}

TEST(Moves, GiveTheClassicPaths) {
    struct Example {
        const char* moves;
        int ticks;
        Vektor2D position;
        float angle;
    };
    const char* const grunt = "E500R012A500R012";
    for (const Example& example : std::vector<Example>{{grunt, 500, {0, -2000}, 0},
                                                       {grunt, 506, {0, -2000}, -90},
                                                       {grunt, 513, {0, -1996}, -180},
                                                       {grunt, 1024, {0, 0}, -360},
                                                       {grunt, 1025, {0, -4}, -360},
                                                       {"A099E100", 199, {0, -4}, 0},
                                                       {"B010", 10, {40, 40}, 0},
                                                       {"L006C010", 16, {40, 0}, 90},
                                                       {"A000C001", 1, {4, 0}, 0}}) {
        const OwnerState owner = mover(example.moves).play(example.ticks).owner;
        EXPECT_EQ(owner.position, example.position) << example.moves << ' ' << example.ticks;
        EXPECT_EQ(owner.angle, example.angle) << example.moves << ' ' << example.ticks;
    }
}

TEST(Moves, TakeTheOwnersStepsAndTurns) {
    const std::vector<std::pair<const char*, Vektor2D>> letters = {
        {"A1", {0, 5}},   {"B1", {2, 5}},  {"C1", {2, 0}},  {"D1", {2, -5}}, {"E1", {0, -5}},
        {"F1", {-2, -5}}, {"G1", {-2, 0}}, {"H1", {-2, 5}}, {"I1", {0, 0}}};
    for (const auto& [moves, step] : letters) {
        ScriptRunner runner = mover(moves);
        runner.owner.stride.step = {2, 5};
        EXPECT_EQ(runner.play(1).owner.position, step) << moves;
    }
    ScriptRunner runner = mover("L1R2");
    runner.owner.stride = {.left_turn = 10, .right_turn = 3};
    EXPECT_EQ(runner.play(3).owner.angle, 4);
}

TEST(Moves, PullTheTriggerOnEachTickOfAnS) {
    EXPECT_EQ(mover("I2S2").play(8).triggered_at, (Numbers{2, 3, 6, 7}));
}

TEST(Moves, IgnoreCaseBlanksAndLeadingZeros) {
    const Script clean = compile_moves("E30R12").value();
    for (const char* moves : {"e30r12", " E000030\tR12 ", "\xEF\xBB\xBF E30\r\nR12\r\n", "E30A0R12"}) {
        EXPECT_TRUE(compile_moves(moves).value() == clean) << moves;
    }
    EXPECT_FALSE(compile_moves("E30R13").value() == clean);
}

TEST(Moves, ErrorsNameTheirColumn) {
    EXPECT_EQ(moves_error("E10X5"), "4: unknown move 'X': the letters are A to I, L, R and S");
    EXPECT_EQ(moves_error("E10é5"), "4: unknown move 'é': the letters are A to I, L, R and S");
    EXPECT_EQ(moves_error("E10R"), "5: a count of ticks must follow 'R'");
    EXPECT_EQ(moves_error("E-1"), "2: a count of ticks must follow 'E'");
    EXPECT_EQ(moves_error("E999999"), "compiles");
    EXPECT_EQ(moves_error("E1000000"), "2: a count has at most six digits");
    EXPECT_EQ(moves_error("A000 I0"), "1: the move string takes no time");
    EXPECT_EQ(moves_error(""), "1: the move string takes no time");
    EXPECT_EQ(moves_error(std::string((1 << 20) + 1, ' ')), "0: the text is longer than 1 MiB");
}

TEST(Moves, MoveAtAgreesWithTheMachine) {
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        std::string text = "I1";
        for (int count = 0; count < 6; ++count) {
            text += "ABCDEFGHILRS"[static_cast<int>(12 * random.fraction())];
            text += std::to_string(static_cast<int>(5 * random.fraction()));
        }
        const Script moves = compile_moves(text).value();
        ScriptRunner runner(moves);
        OwnerState expected;
        Numbers pulls;
        for (int tick = 0; tick < 60; ++tick) {
            const MoveStep step = move_at(moves, tick);
            expected.position += step.offset;
            expected.angle += step.turn;
            if (step.trigger) pulls.push_back(tick);
            ASSERT_EQ(runner.play(1).owner.position, expected.position) << text;
            ASSERT_EQ(runner.owner.angle, expected.angle) << text;
        }
        EXPECT_EQ(runner.triggered_at, pulls) << text;
    }
}

TEST(Moves, MoveAtTakesAnyTickAndAnyScript) {
    const Script moves = compile_moves("A1C1").value();
    EXPECT_EQ(move_at(moves, -1).offset, Vektor2D(4, 0));
    EXPECT_EQ(move_at(moves, std::int64_t{1} << 62).offset, Vektor2D(0, 4));
    EXPECT_EQ(move_at(Script(), 0).offset, Vektor2D(0, 0));
    EXPECT_EQ(move_at(compiled("move \"A1\""), 0).offset, Vektor2D(0, 0));
}

}  // namespace
}  // namespace shmup::test
