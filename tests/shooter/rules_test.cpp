#include "shooter/bot.hpp"
#include "stages.hpp"
#include "support/allocations.hpp"
#include "support/hour.hpp"
#include "support/listed_members.hpp"

namespace shooter {
namespace {

using namespace shmup;
using demo::Outcome;

/// The ship, no longer invulnerable, on a stage where nothing happens.
class EmptyStage : public testing::Test {
protected:
    EmptyStage() { ship().invulnerable_ticks = 0; }

    Actor& ship() { return *game.world.find(game.ship); }
    void run(int ticks, Input input = {}) {
        for (int tick = 0; tick < ticks; ++tick) game.step(tick == 0 ? input : input.continued());
    }
    /// Fires straight down, from that offset from the ship.
    void drop(Name shot, Faction faction, Vektor2D offset) {
        game.world.projectiles().spawn(game.content->catalogue.shots.at(shot),
                                       {faction, ship().position + offset, faction == items ? 0.0F : -90.0F});
    }
    std::size_t bullets_of(Faction faction) {
        return game.world.projectiles().query({.factions = faction}).size();
    }

    Game game{empty_stage(), 1};
};

TEST_F(EmptyStage, FocusSlowsTheShipAndDiagonalsAreNoFaster) {
    const Vektor2D start = ship().position;
    run(10, Input().set_stick({1, 1}));
    EXPECT_NEAR(glm::distance(start, ship().position), 10 * full_speed, 0.01);
    const Vektor2D middle = ship().position;
    run(10, Input().set_stick({-1, 0}).hold(Action::focus));
    EXPECT_NEAR(ship().position.x - middle.x, -10 * focus_speed, 0.01);
}

TEST_F(EmptyStage, ANearMissGrazesOnceAndAHitCostsALife) {
    drop("pellet", invaders, {12, 60});
    run(50);
    EXPECT_EQ(game.grazes, 1);
    EXPECT_EQ(game.lives, 4);
    drop("pellet", invaders, {0, 60});
    run(50);
    EXPECT_EQ(game.lives, 3);
    EXPECT_FALSE(game.world.find(game.ship));
    run(60);
    ASSERT_TRUE(game.world.find(game.ship));
    EXPECT_GT(ship().invulnerable_ticks, 0);
}

TEST_F(EmptyStage, RammingTheClassicGruntDestroysBoth) {
    game.world.spawn("grunt", {0, 400});
    run(170);
    EXPECT_EQ(game.lives, 3);
    EXPECT_EQ(game.world.actor_count(invaders), 0U);
    EXPECT_EQ(game.score, 50);
}

TEST_F(EmptyStage, AGruntThatIsMissedComesBackFromBelow) {
    const ActorId grunt = game.world.spawn("grunt", {150, 400});
    run(1024);
    ASSERT_TRUE(game.world.find(grunt));
    EXPECT_EQ(game.world.find(grunt)->position, Vektor2D(150, 400));
}

TEST_F(EmptyStage, ABombTurnsBulletsIntoScoreAndHurtsEnemies) {
    for (const float x : {-200.0F, 0.0F, 200.0F}) drop("orb", invaders, {x, 400});
    game.world.spawn("gunship", {100, 100});
    run(Blast::duration, Input().press(Action::special));
    EXPECT_EQ(game.bombs, 2);
    EXPECT_EQ(bullets_of(invaders), 0U);
    EXPECT_EQ(game.world.actor_count(invaders), 0U);
    run(100);
    EXPECT_GE(game.score, 800 + 3 * 10);
    EXPECT_EQ(bullets_of(items), 0U);
}

TEST_F(EmptyStage, WithNoBombsTheButtonDoesNothing) {
    game.bombs = 0;
    run(1, Input().press(Action::special));
    EXPECT_FALSE(game.blast);
    EXPECT_EQ(game.bombs, 0);
}

TEST_F(EmptyStage, GemsArePulledInFromNearOrFromHighUp) {
    drop("gem", items, {45, 0});
    drop("gem", items, {200, 300});
    run(40);
    EXPECT_EQ(game.gems, 1);
    game.world.teleport(game.ship, {-200, collection_line + 1});
    run(80);
    EXPECT_EQ(game.gems, 2);
}

TEST_F(EmptyStage, ASupplyShipsPrizeAddsAnOptionThatFires) {
    game.world.spawn("supply_ship", ship().position + Vektor2D(0, 120));
    run(300, Input().hold(Action::fire));
    ASSERT_EQ(game.options, 1);
    int lances = 0;
    for (const BulletInfo& shot : game.world.projectiles().query({})) lances += shot.look == "lance" ? 1 : 0;
    EXPECT_GT(lances, 0);
}

TEST_F(EmptyStage, NothingIsShotDownAboveTheScreen) {
    const ActorId hidden = game.world.spawn("dart", {0, field_half_size.y + 20});
    run(100, Input().hold(Action::fire));
    ASSERT_TRUE(game.world.teleport(hidden, {0, field_half_size.y - 20}));
    run(20, Input().hold(Action::fire));
    EXPECT_FALSE(game.world.find(hidden));
}

TEST(Shooter, APlayerWhoDoesNothingLoses) {
    Game game(shipped_content(), 1);
    while (game.status().outcome == Outcome::running && game.world.tick() < 20'000) game.step({});
    EXPECT_EQ(game.status().outcome, Outcome::lost);
}

class BotPlay : public testing::TestWithParam<int> {};

TEST_P(BotPlay, WinsAStageOfAboutThreeMinutesThroughEveryPhase) {
    Game game(shipped_content(), GetParam());
    bool lasers = false;
    while (game.status().outcome == Outcome::running && game.world.tick() < 20'000) {
        game.step(bot_input(game));
        lasers = lasers || game.world.projectiles().laser_count() > 0;
    }
    EXPECT_EQ(game.status().outcome, Outcome::won);
    EXPECT_NEAR(static_cast<double>(game.world.tick()) / 60, 180, 20);
    EXPECT_EQ(game.fight.phase, 3);
    EXPECT_TRUE(lasers);
    EXPECT_FALSE(game.world.last_fault()) << to_string(error_of(*game.world.last_fault()));
}

INSTANTIATE_TEST_SUITE_P(Seeds, BotPlay, testing::Values(1, 2, 3));

TEST(Shooter, AnEndlessGameMeetsTheBossAgain) {
    Game game(shipped_content({.boss_only = true, .endless = true}), 1);
    while (!game.boss_beaten && game.world.tick() < 8'000) game.step(bot_input(game));
    ASSERT_TRUE(game.boss_beaten);
    for (int tick = 0; tick < 800; ++tick) game.step(bot_input(game));
    EXPECT_EQ(game.status().outcome, Outcome::running);
    EXPECT_EQ(game.fight.phase, 0);
    EXPECT_TRUE(game.world.find_part(game.fight.boss, "wing"));
    EXPECT_EQ(game.world.find(game.ship)->invulnerable_ticks, 0);
}

TEST(Hour, OfStagesKeepsMemoryFlat) {
    const auto content = shipped_content();
    test::expect_flat_memory_for_an_hour([&](std::uint64_t seed) { return Game(content, seed); },
                                         [](Game& game) {
                                             game.step(bot_input(game));
                                             return game.status().outcome == Outcome::running;
                                         });
}

TEST(Shooter, ARestoredGameRepeatsItselfWithoutAllocating) {
    Game game(shipped_content({.boss_only = true}), 1);
    while (game.world.tick() < 600) game.step(bot_input(game));
    const Game saved = game;
    const auto play = [&] {
        for (int tick = 0; tick < 200; ++tick) game.step(Input().hold(Action::fire));
    };
    play();
    const std::uint64_t first_time = hash_of(game);
    EXPECT_EQ(test::allocations_during([&] {
                  game = saved;
                  play();
              }),
              0U);
    EXPECT_EQ(hash_of(game), first_time);
}

TEST(Shooter, ItsPartsListEveryMember) {
    EXPECT_TRUE(test::lists_every_member(Blast()));
    EXPECT_TRUE(test::lists_every_member(BossFight()));
}

}  // namespace
}  // namespace shooter
