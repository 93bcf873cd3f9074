// Plays each example's Game with no window. Every header that an example includes must be included here
// first.

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include <shmup/shmup.hpp>

namespace first_game {
#include "../../demos/examples/first_game.cpp"
}
namespace first_platformer {
#include "../../demos/examples/first_platformer.cpp"
}
namespace first_tanks {
#include "../../demos/examples/first_tanks.cpp"
}
namespace tutorial {
#include "../../demos/examples/tutorial.cpp"
}
namespace twin_stick {
#include "../../demos/examples/arena.cpp"
}
namespace run_and_gun {
#include "../../demos/examples/run_and_gun.cpp"
}
namespace own_engine {
#include "../../demos/examples/own_engine.cpp"
}

namespace shmup::test {
namespace {

template <class Game, class Inputs>
void play(Game& game, const Inputs& inputs, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) game.step(inputs);
}

Input going(Vektor2D way) {
    return Input().set_stick(way);
}

Input firing(Vektor2D way = {0, 0}) {
    return going(way).hold(Action::fire);
}

TEST(FirstGame, ScoresOnlyByFiring) {
    first_game::Game idle;
    first_game::Game gunner;
    play(idle, Input(), 600);
    play(gunner, firing(), 600);
    EXPECT_EQ(idle.score, 0);
    EXPECT_GE(gunner.score, 100);
}

TEST(FirstPlatformer, EveryCoinCanBeCollected) {
    first_platformer::Game game;
    ASSERT_GE(game.world.actor_count(first_platformer::coins), 8U);
    Random random(1);
    float way = 1;
    for (int tick = 0; tick < 30000 && game.world.actor_count(first_platformer::coins) > 0; ++tick) {
        if (random.chance(0.004)) way = -way;
        game.step(going({way, 0}).press(Action::jump, random.chance(0.03)).hold(Action::jump));
    }
    EXPECT_EQ(game.world.actor_count(first_platformer::coins), 0U);
}

TEST(FirstTanks, GuardsHuntDownAnIdleTankAndFallToOneThatFires) {
    first_tanks::Game idle;
    int ticks = 0;
    while (idle.world.tick() == ticks && ++ticks < 1800) idle.step(Input());
    EXPECT_GT(ticks, 200);
    EXPECT_EQ(idle.world.tick(), 0) << "it starts again";

    first_tanks::Game gunner;
    for (int tick = 0; tick < 1800; ++tick) {
        const Vektor2D tank = gunner.world.find(gunner.tank)->position;
        Input input;
        for (const Actor& guard : gunner.world.actors()) {
            if (guard.memory().sees_target()) input = firing(0.4F * unit(between(tank, guard.position)));
        }
        gunner.step(input);
    }
    EXPECT_EQ(gunner.world.actor_count(first_tanks::guards), 0U);
}

TEST(Tutorial, IsWonByWeavingAndLostByWaiting) {
    tutorial::Game weaver;
    for (int tick = 0; tick < 3600 && !weaver.won(); ++tick) {
        weaver.step(firing({(tick + 80) / 160 % 2 == 0 ? 0.4F : -0.4F, 0}));
    }
    EXPECT_TRUE(weaver.won());
    EXPECT_NE(weaver.world.find(weaver.ship), nullptr);
    EXPECT_FALSE(weaver.world.last_fault());

    tutorial::Game idle;
    play(idle, Input(), 1500);
    EXPECT_EQ(idle.world.find(idle.ship), nullptr);
    EXPECT_FALSE(idle.won());
}

TEST(Arena, TheShieldReturnsShotsFromTheFrontOnly) {
    for (const float facing : {1.0F, -1.0F}) {
        twin_stick::Game game;
        const ActorId gunner =
            game.world.spawn(twin_stick::gunner, twin_stick::hero.position + Vektor2D(120, 0));
        play(game, Input().set_aim({facing, 0}).hold(Action::focus), 65);
        EXPECT_EQ(game.world.find(game.player)->power_share() < 1, facing < 0);
        EXPECT_EQ(game.world.find(gunner)->power_share() < 1, facing > 0);
    }
}

TEST(Arena, TimeStopsForTheEnemiesAloneAndThePlayfieldFollows) {
    twin_stick::Game game;
    const Vektor2D start = twin_stick::hero.position;
    const ActorId rammer = game.world.spawn(twin_stick::rammer, start - Vektor2D(200, 0));
    game.step(Input().press(Action::special));
    play(game, going({1, 0}), 60);
    EXPECT_EQ(game.world.find(rammer)->position, start - Vektor2D(200, 0));
    EXPECT_GT(game.world.playfield().centre.x, start.x + 150);
    play(game, Input().press(Action::special), twin_stick::stop_ticks);
    EXPECT_GT(game.world.find(rammer)->position.x, start.x - 100);
}

TEST(RunAndGun, OnlyACrouchPassesTheTunnelAndNobodyStandsUpInIt) {
    run_and_gun::Game game;
    const auto hero = [&] { return *game.world.find(game.players[0]); };
    play(game, std::array{firing({1, 0}), firing({1, 0})}, 400);
    EXPECT_NEAR(hero().position.x, 35 * 32 - 10, 1);
    play(game, std::array{firing({1, -1}), firing({1, -1})}, 30);
    play(game, std::array<Input, 2>(), 10);
    EXPECT_GT(hero().position.x, 36 * 32);
    EXPECT_EQ(hero().shape, Shape(run_and_gun::crouching));
}

TEST(RunAndGun, AWoundKnocksBackAgainstTheStick) {
    run_and_gun::Game game;
    const auto hero = [&] { return *game.world.find(game.players[1]); };
    const std::array onward{Input(), going({1, 0})};
    for (int tick = 0; tick < 300 && hero().ticks_since_hurt() != 0; ++tick) game.step(onward);
    const Vektor2D struck = hero().position;
    play(game, onward, 8);
    EXPECT_LT(hero().position.x, struck.x - 20);
    EXPECT_GT(hero().position.y, struck.y + 10);
}

TEST(RunAndGun, TwoPlayersBeatTheGunsAndThenTheCore) {
    run_and_gun::Game game;
    for (int tick = 0; tick < 6000 && game.world.find(game.boss); ++tick) {
        std::array<Input, 2> inputs{};
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            const Actor* hero = game.world.find(game.players[index]);
            if (!hero) continue;
            const float x = hero->position.x;
            const bool tunnel = x > 1080 && x < 1260;
            const bool boss_is_high = game.world.find(game.boss)->position.y > 125;
            inputs[index] =
                firing(x < 2200 ? Vektor2D(1, tunnel ? -1 : 0) : Vektor2D(0, boss_is_high ? 1 : 0));
        }
        game.step(inputs);
        if (game.world.find_part(game.boss)) {
            ASSERT_EQ(game.world.find(game.boss)->power_share(), 1);
        }
    }
    EXPECT_EQ(game.world.find(game.boss), nullptr);
    EXPECT_GT(game.world.actor_count(run_and_gun::heroes), 0U);
    EXPECT_FALSE(game.world.last_fault());
}

TEST(OwnEngine, ScoresAndRollsBackToTheBit) {
    own_engine::Game game;
    RollbackCheck check(game, {.ticks = 3});
    for (int tick = 0; tick < 400; ++tick) {
        const std::array inputs{firing({0, tick < 60 ? 1 : 0})};
        game.step(inputs[0]);
        const auto fault = check.check(inputs, game);
        ASSERT_FALSE(fault) << to_string(*fault);
    }
    EXPECT_GT(game.score, 0);
    EXPECT_GT(game.projectiles.bullet_count(), 20U);
}

}  // namespace
}  // namespace shmup::test
