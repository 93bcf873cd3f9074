#include <shmup/math/angles.hpp>

#include "support/allocations.hpp"
#include "support/hour.hpp"
#include "support/listed_members.hpp"
#include "support/near.hpp"
#include "tanks/matches.hpp"

namespace tanks {
namespace {

using namespace shmup;
using test::near;

/// Tank 1 is at (224, 96) and faces tank 2, at (672, 96).
Game face_to_face(int tank_count = 2, Mode mode = Mode::duel) {
    return game_on("..............\n...1......2...\n..............\n", tank_count, mode);
}

void hold(Game& game, int ticks, Input first, Input second = {}) {
    for (int tick = 0; tick < ticks; ++tick) game.step(std::array{first, second});
}

Actor& hull_of(Game& game, int tank) {
    return *game.world.find(game.tanks[tank].hull);
}

const Input firing = Input().hold(Action::fire);

TEST(Tank, ReachesTopSpeedOnTick50AndCoastsToAStopEitherWay) {
    for (const float way : {1.0F, -1.0F}) {
        Game game = face_to_face();
        const Input throttle = Input().set_stick({0, way});
        hold(game, 49, throttle);
        EXPECT_LT(60 * way * game.tanks[0].speed, 99);
        hold(game, 1, throttle);
        EXPECT_NEAR(60 * way * game.tanks[0].speed, 100, 0.01);
        EXPECT_TRUE(near(hull_of(game, 0).position, {224 + way * 42.5F, 96}));
        hold(game, 49, {});
        EXPECT_NE(game.tanks[0].speed, 0);
        hold(game, 1, {});
        EXPECT_EQ(game.tanks[0].speed, 0);
        EXPECT_TRUE(near(hull_of(game, 0).position, {224 + way * (42.5F + 40.83F), 96}));
    }
}

TEST(Tank, HullAndTurretTurn50DegreesASecondAndTheTurretRides) {
    Game game = face_to_face();
    hold(game, 60, Input().set_stick({-1, 0}));
    EXPECT_NEAR(hull_of(game, 0).angle, 50, 0.01);
    EXPECT_NEAR(game.world.find_part(game.tanks[0].hull)->angle, 50, 0.01);
    hold(game, 60, Input().set_stick({-1, 0}).set_aim({-1, 0}));
    EXPECT_NEAR(hull_of(game, 0).angle, 100, 0.01);
    EXPECT_NEAR(game.world.find_part(game.tanks[0].hull)->angle, 150, 0.01);
}

TEST(Tank, AMissileLeaves35UnitsAlongTheTurretAt5ATickAndBouncesOnce) {
    Game game = face_to_face();
    hold(game, 108, Input().set_aim({-1, 0}));
    hold(game, 1, firing);
    const BulletInfo missile = game.world.projectiles().query({}).front();
    EXPECT_TRUE(near(missile.position, {224, 131}));
    EXPECT_TRUE(near(missile.velocity, {0, 5}));
    std::vector<bool> bounced;
    for (int tick = 0; tick < 100; ++tick) {
        hold(game, 1, {});
        for (const WallHit& wall : game.world.events().walls) bounced.push_back(wall.bounced);
    }
    EXPECT_EQ(bounced, (std::vector{true, false}));
    EXPECT_EQ(game.world.projectiles().bullet_count(), 0U);
}

TEST(Tank, ItsTurretHasItsSideAndItsHeadingBeforeTheFirstTick) {
    Game game = face_to_face();
    const Actor& turret = *game.world.find_part(game.tanks[1].hull);
    EXPECT_EQ(turret.faction, Faction{1});
    EXPECT_TRUE(near(from_angle(turret.angle), {-1, 0}));
}

TEST(Tank, WallsAndOtherTanksBlockIt) {
    Game game = face_to_face();
    hold(game, 400, Input().set_stick({0, 1}));
    EXPECT_TRUE(near(hull_of(game, 0).position, {622, 96}));
    hold(game, 600, Input().set_stick({0, -1}));
    EXPECT_TRUE(near(hull_of(game, 0).position, {25, 96}));
}

TEST(Duel, AHitTankExplodesItsShooterScoresAndItComesBackAtItsStart) {
    Game game = face_to_face();
    hold(game, 1, firing);
    hold(game, 90, {}, Input().set_stick({0, 1}));
    EXPECT_EQ(game.world.find(game.tanks[1].hull), nullptr);
    EXPECT_EQ(game.tanks[0].score, 1);
    EXPECT_EQ(game.tanks[1].score, 0);
    hold(game, game_data().respawn_ticks, {});
    EXPECT_TRUE(near(hull_of(game, 1).position, {672, 96}));
    EXPECT_EQ(game.tanks[1].speed, 0);
}

TEST(Duel, NoTankComesBackInsideAnother) {
    Game game = face_to_face();
    hold(game, 1, firing);
    hold(game, 90, {});
    ASSERT_EQ(game.world.find(game.tanks[1].hull), nullptr);
    game.world.teleport(game.tanks[0].hull, {660, 100});
    while (game.world.find(game.tanks[1].hull) == nullptr && game.world.tick() < 200) hold(game, 1, {});
    ASSERT_NE(game.world.find(game.tanks[1].hull), nullptr);
    EXPECT_GT(glm::distance(hull_of(game, 1).position, {660, 100}), 50);
    EXPECT_NEAR(glm::distance(hull_of(game, 1).position, {672, 96}), cell_size, 0.01);
}

TEST(Duel, TheFirstToFiveWins) {
    Game game = face_to_face();
    hold(game, 2000, {}, firing);
    EXPECT_TRUE(game.won_by(1));
    EXPECT_FALSE(game.won_by(0));
    EXPECT_EQ(game.tanks[1].score, 5);
}

TEST(Duel, TwoThatReachFiveTogetherPlayOn) {
    Game game = face_to_face();
    game.tanks[0].score = game.tanks[1].score = 4;
    hold(game, 1, firing, firing);
    hold(game, 100, {});
    EXPECT_EQ(game.tanks[0].score + game.tanks[1].score, 10);
    EXPECT_FALSE(game.over());
    hold(game, 400, firing);
    EXPECT_TRUE(game.won_by(0));
}

TEST(Duel, BricksBreakInOneCopyAndNotInAnother) {
    Game game = game_on("1..B..2\n");
    const Game saved = game;
    hold(game, 160, firing);
    EXPECT_TRUE(game.world.terrain().sees({32, 32}, {416, 32}));
    EXPECT_FALSE(saved.world.terrain().sees({32, 32}, {416, 32}));
}

TEST(Duel, NoMissileAtAnySpeedLeavesAnArena) {
    Random random(4);
    for (const FilePath& level : game_data().arenas) {
        Game game = game_in(level);
        const Arena& arena = game.match->arena;
        Projectiles& missiles = game.world.projectiles();
        for (const Vektor2D cell : arena.floor) {
            const float speed = std::pow(10.0F, random.real(0, 3.5F));
            const float angle =
                random.chance(0.3) ? 45.0F * static_cast<float>(random.integer(0, 7)) : random.real(0, 360);
            missiles.spawn({.speed = speed, .kind = {.shape = Point{}, .damage = 0, .bounces = 200}},
                           {enemies, cell, angle});
        }
        const Rect inside = arena.terrain.bounds().grown(0.01F - cell_size);
        for (int tick = 0; tick < 60; ++tick) {
            hold(game, 1, {});
            for (const BulletEnd& end : game.world.events().bullet_ends) ASSERT_NE(end.cause, EndCause::left);
            for (const BulletInfo& missile : missiles.query({}))
                ASSERT_TRUE(inside.contains(missile.position));
        }
        EXPECT_GT(missiles.bullet_count(), 20U);
    }
}

TEST(Siege, TanksSpareEachOtherAndLoseWhenTheSpareTanksRunOut) {
    Game game = face_to_face(2, Mode::siege);
    game.ticks_to_wave = 200;
    const ActorId ally = game.tanks[1].hull;
    hold(game, 190, firing);
    EXPECT_NE(game.world.find(ally), nullptr);
    game.spare_tanks = 1;
    hold(game, 3000, {});
    EXPECT_TRUE(game.over());
    EXPECT_FALSE(game.won_by(0));
    EXPECT_EQ(game.spare_tanks, 0);
}

TEST(Siege, TheFirstWaveHasAllFourBehaviours) {
    Game game = game_in(game_data().arenas[0], 2, Mode::siege);
    hold(game, 61, {});
    std::vector<Behaviour> met;
    for (const Actor& actor : game.world.actors()) {
        if (actor.mind) met.push_back(actor.mind->behaviour);
    }
    EXPECT_EQ(met,
              (std::vector{Behaviour::turret, Behaviour::direct, Behaviour::last_seen, Behaviour::hunter}));
}

TEST(Bots, FinishEveryKindOfMatchInEveryArena) {
    for (const FilePath& level : game_data().arenas) {
        for (const auto& [count, mode] :
             {std::pair{2, Mode::duel}, {3, Mode::duel}, {4, Mode::duel}, {3, Mode::siege}}) {
            Game game = game_in(level, count, mode);
            play(game, 30'000);
            EXPECT_TRUE(game.over()) << level.text() << ", " << count;
            EXPECT_FALSE(game.winners.contains(enemies)) << level.text();
        }
    }
}

TEST(Bots, ShootTheirWayThroughBricks) {
    Game game = game_on("1.B...\nBBB.BB\n....B2\n");
    play(game, 30'000);
    EXPECT_TRUE(game.over());
}

TEST(Game, ACopyPlaysOnTheSameAndARestoreAllocatesNothing) {
    Game game = game_in(game_data().arenas[1], 3, Mode::siege);
    play(game, 500);
    Game saved = game;
    play(game, 600);
    const std::uint64_t straight = hash_of(game);
    EXPECT_EQ(test::allocations_during([&] { game = saved; }), 0U);
    play(game, 600);
    play(saved, 600);
    EXPECT_EQ(hash_of(game), straight);
    EXPECT_EQ(hash_of(saved), straight);
}

TEST(Hour, OfDuelsAndSiegesKeepsMemoryFlat) {
    shmup::Pathfinder paths;
    const shmup::FilePath& arena = game_data().arenas.back();
    shmup::test::expect_flat_memory_for_an_hour(
        [&](std::uint64_t seed) { return game_in(arena, 4, seed % 2 == 0 ? Mode::duel : Mode::siege, seed); },
        [&](Game& game) {
            std::array<shmup::Input, max_tanks> inputs{};
            for (int tank = 0; tank < 4; ++tank) inputs[tank] = bot_input(game, tank, paths);
            game.step(inputs);
            return !game.over();
        });
}

TEST(Tank, ListsEveryMember) {
    EXPECT_TRUE(test::lists_every_member(Tank()));
}

}  // namespace
}  // namespace tanks
