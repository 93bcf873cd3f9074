#include <shmup/formats/replay_file.hpp>
#include <shmup/math/angles.hpp>

#include "playing.hpp"
#include "support/hour.hpp"
#include "support/near.hpp"

namespace sidescroller {
namespace {

using test::near;

Game game_in(std::string_view grid) {
    return {stages_from(grid).value(), 1};
}

TEST(Rules, TheFirstStageIsTheClassicLevelWithTheClassicTuning) {
    Game game(own_stages(), 1);
    const auto then = [&](Input input, int ticks) {
        play(game, input, ticks);
        return hero_of(game).body().position;
    };
    EXPECT_TRUE(near(then({}, 6), {0, -400}));
    EXPECT_TRUE(near(then(rolling(-1), 21), {-199.5, -400}));
    EXPECT_TRUE(near(then(Input().press(Action::jump), 27), {-199.5, -230}));
    EXPECT_TRUE(near(then(rolling(1).press(Action::jump), 32), {-1.9, -110}));
    EXPECT_TRUE(near(then(rolling(1), 10), {93.1, -110}));
    EXPECT_TRUE(near(then(Input().press(Action::jump), 29), {93.1, 40}));
    EXPECT_TRUE(near(then(rolling(1), 120), {505, -400}));
}

TEST(Rules, TheWheelsSpinFasterInTheAir) {
    Game game(own_stages(), 1);
    const auto spin_of = [&](Input input) {
        const float before = game.wheel_angle;
        game.step(input);
        return wrapped_angle(game.wheel_angle - before);
    };
    EXPECT_FLOAT_EQ(spin_of(rolling(-1)), 29.5);
    play(game, {}, 9);
    EXPECT_FLOAT_EQ(spin_of(rolling(1)), -9.5);
    EXPECT_FLOAT_EQ(spin_of({}), 0);
}

TEST(Rules, ShotsGoTheWayThatTheHeroFaces) {
    Game game = game_in("t...P...........G\n#################\n");
    play(game, Input().hold(Action::fire), 30);
    EXPECT_EQ(game.world.actor_count(invaders), 1U);
    play(game, rolling(-1));
    play(game, Input().hold(Action::fire), 80);
    EXPECT_EQ(game.world.actor_count(invaders), 0U);
    EXPECT_EQ(game.score, 300);
}

TEST(Rules, AFoeIsBeatenFromAboveAndHurtsFromTheSide) {
    Game above = game_in("P.....\nt....G\n######\n");
    play(above, {}, 20);
    EXPECT_EQ(above.score, 300);
    EXPECT_EQ(hero_of(above).power, 3);
    EXPECT_GT(hero_of(above).velocity.y, 0);

    Game beside = game_in("Pt...G\n######\n");
    play(beside, rolling(1), 10);
    EXPECT_EQ(beside.score, 0);
    EXPECT_EQ(hero_of(beside).power, 2);
    EXPECT_LT(hero_of(beside).velocity.x, 0);
}

TEST(Rules, SpikesHurtAHeartHealsAndAGemScores) {
    Game game = game_in("P.^.....h*.....G\n################\n");
    play(game, rolling(1), 40);
    EXPECT_EQ(hero_of(game).power, 2);
    play(game, rolling(1), 70);
    EXPECT_EQ(hero_of(game).power, 3);
    EXPECT_EQ(game.score, 75);
}

TEST(Rules, AFallCostsALifeAndTheHeroComesBackAtTheCheckpoint) {
    Game game = game_in("P.C..........G\n####.........#\n");
    while (game.phase == Phase::playing && game.world.tick() < 200) game.step(rolling(1));
    EXPECT_EQ(game.lives, 4);
    play(game, {}, 100);
    EXPECT_TRUE(near(hero_of(game).body().position, {160, 64}));
    play(game, rolling(1), 800);
    EXPECT_EQ(game.phase, Phase::lost);
}

TEST(Rules, APressCrushes) {
    Game game(own_stages(), 1, 2);
    const Rect press = game.stage().movers.front().piece.bounds;
    game.world.teleport(game.hero, {press.centre().x, press.min.y - 90});
    play(game, {}, 40);
    EXPECT_EQ(game.phase, Phase::dying);
}

TEST(Rules, ALevelsSidesAreClosed) {
    Game game = game_in("P..G\n####\n");
    play(game, rolling(-1), 60);
    EXPECT_TRUE(near(hero_of(game).body().position, {22, 64}));
}

TEST(Rules, TheBotWinsOnAnotherSeed) {
    EXPECT_TRUE(bot_wins(Game(own_stages(), 2)));
}

TEST(Hour, OfRunsThroughAllStagesKeepsMemoryFlat) {
    const Replay run = load_replay(TEST_FOLDER "/../released/cf4b7c4/sidescroller.replay").value();
    std::int64_t tick = 0;
    test::expect_flat_memory_for_an_hour([](std::uint64_t seed) { return Game(own_stages(), 1 + seed % 2); },
                                         [&](Game& game) {
                                             game.step(run.inputs(tick)[0]);
                                             tick = (tick + 1) % run.ticks();
                                             return tick != 0;
                                         });
}

}  // namespace
}  // namespace sidescroller
