#include <cmath>
#include <limits>

#include "ai/enemy_fixture.hpp"
#include "support/listed_members.hpp"
#include "support/near.hpp"

namespace shmup::test {
namespace {

constexpr std::array all_behaviours{Behaviour::turret, Behaviour::direct, Behaviour::last_seen,
                                    Behaviour::hunter};

/// A wall from (3, 0) to (4, 4), with a way over it.
Terrain divided_room() {
    return room({"       ", "   #   ", "   #   ", "   #   ", "   #   "});
}

TEST(Behaviour, EveryEnemyThatSeesItsTargetStandsAndShoots) {
    for (const Behaviour behaviour : all_behaviours) {
        const Intent intent = enemy_in(divided_room(), behaviour, {1.5F, 1.5F}).tick({1.5F, 3.5F});
        EXPECT_TRUE(intent.shoot);
        EXPECT_EQ(intent.move, Vektor2D(0, 0));
        EXPECT_EQ(intent.angle, 90);
    }
}

TEST(Behaviour, AllButDirectWaitUntilTheyHaveSeenIt) {
    for (const Behaviour behaviour : all_behaviours) {
        const Intent intent = enemy_in(divided_room(), behaviour, {1.5F, 1.5F}).tick({5.5F, 1.5F});
        EXPECT_FALSE(intent.shoot);
        EXPECT_EQ(intent.move != Vektor2D(0, 0), behaviour == Behaviour::direct);
    }
}

TEST(Behaviour, NobodyMovesOrShootsWithoutATarget) {
    for (const Behaviour behaviour : all_behaviours) {
        const Intent intent = enemy_in(Terrain(), behaviour, {1.5F, 1.5F}).tick();
        EXPECT_FALSE(intent.shoot);
        EXPECT_EQ(intent.move, Vektor2D(0, 0));
    }
}

TEST(Behaviour, ATurretWaitsAfterLosingSightAndCanLead) {
    EnemyFixture turret = enemy_in(divided_room(), Behaviour::turret, {0.5F, 0.5F});
    turret.mind.lead_speed = 0.5F;
    turret.tick({2.5F, 0.2F});
    EXPECT_NEAR(turret.tick({2.5F, 0.5F}).angle, 36.87, 0.01);
    EXPECT_EQ(turret.tick({5.5F, 0.5F}).move, Vektor2D(0, 0));
}

TEST(Direct, KeepsItsSpeedAtAnyDistance) {
    for (const float distance : {3.0F, 300.0F}) {
        EnemyFixture enemy = enemy_in(divided_room(), Behaviour::direct, {1.5F, 1.5F});
        EXPECT_TRUE(near(enemy.tick({1.5F + distance, 1.5F}).move, {0.1F, 0}, 1e-6F));
    }
}

TEST(Direct, SlidesAlongAWall) {
    EnemyFixture enemy = enemy_in(divided_room(), Behaviour::direct, {2.55F, 0.5F});
    enemy.tick({6.55F, 3.5F});
    EXPECT_TRUE(near(enemy.self.position, {2.55F, 0.56F}, 0.001F));
    for (int tick = 0; tick < 400; ++tick) enemy.tick({6.55F, 3.5F});
    EXPECT_TRUE(near(enemy.self.position, {2.55F, 3.5F}));
}

TEST(Direct, IsBlockedByOtherBodies) {
    EnemyFixture enemy = enemy_in(divided_room(), Behaviour::direct, {0.5F, 1.5F});
    enemy.bodies = {{Circle{0.45F}, {2.5F, 1.5F}}};
    for (int tick = 0; tick < 50; ++tick) enemy.tick({5.5F, 1.5F});
    EXPECT_TRUE(near(enemy.self.position, {1.6F, 1.5F}));
}

TEST(LastSeen, NotesWhereTheTargetWasTenTicksBefore) {
    EnemyFixture enemy = enemy_in(divided_room(), Behaviour::last_seen, {0.5F, 0.5F});
    for (int tick = 0; tick <= 15; ++tick) {
        enemy.tick({2.5F, 1 + 0.1F * static_cast<float>(tick)});
        const float noted = 1 + 0.1F * static_cast<float>(std::max(tick - 10, 0));
        ASSERT_TRUE(near(*enemy.memory.last_seen(), {2.5F, noted}));
    }
    for (int tick = 0; tick < 60; ++tick) enemy.tick({5.5F, 0.5F});
    EXPECT_TRUE(near(enemy.self.position, {2.5F, 1.5F}));
    EXPECT_FALSE(enemy.memory.last_seen());
}

TEST(LastSeen, ArrivesWithoutOvershoot) {
    for (const Behaviour behaviour : {Behaviour::last_seen, Behaviour::hunter}) {
        for (const auto& [goal, moves] : {std::pair{2.5F, 10}, {1.75F, 3}, {1.55F, 1}}) {
            EnemyFixture enemy = enemy_in(divided_room(), behaviour, {1.5F, 1.5F});
            EXPECT_EQ(enemy.walk_to({goal, 1.5F}), moves);
            EXPECT_TRUE(near(enemy.self.position, {goal, 1.5F}, 1e-5F));
        }
    }
}

TEST(LastSeen, GivesUpWhenBlocked) {
    EnemyFixture enemy = enemy_in(divided_room(), Behaviour::last_seen, {1.5F, 1.5F});
    EXPECT_LE(enemy.walk_to({5.5F, 1.5F}), 12);
    EXPECT_TRUE(near(enemy.self.position, {2.55F, 1.5F}));
    EXPECT_FALSE(enemy.memory.last_seen());
}

TEST(Hunter, WalksRoundAWallWithoutPushingAtIt) {
    EnemyFixture enemy = enemy_in(divided_room(), Behaviour::hunter, {1.5F, 1.5F});
    EXPECT_LT(enemy.walk_to({5.5F, 1.5F}), 95);
    EXPECT_TRUE(near(enemy.self.position, {5.5F, 1.5F}));
    EXPECT_EQ(enemy.blocked_ticks, 0);
}

TEST(Hunter, StopsBesideAGoalThatIsTooNearToAWall) {
    EnemyFixture enemy = enemy_in(divided_room(), Behaviour::hunter, {1.5F, 1.5F});
    EXPECT_LT(enemy.walk_to({4.1F, 0.1F}), 120);
    EXPECT_LT(glm::distance(enemy.self.position, {4.1F, 0.1F}), 0.55F);
    EXPECT_EQ(enemy.blocked_ticks, 0);
}

TEST(Hunter, GivesUpAtOnceOnWhatItCannotReach) {
    EXPECT_EQ(enemy_in(room({"  #  ", "  #  "}), Behaviour::hunter, {0.5F, 0.5F}).walk_to({4.5F, 0.5F}), 0);
}

TEST(Hunter, SidestepsRoundOtherBodies) {
    for (const Shape& prop : {Shape(Circle{0.45F}), Shape(Box{{0.5F, 0.5F}})}) {
        EnemyFixture enemy = enemy_in(Terrain(), Behaviour::hunter, {0, 0});
        enemy.bodies = {{prop, {2, 0}}};
        enemy.walk_to({5, 0});
        EXPECT_TRUE(near(enemy.self.position, {5, 0}));
    }
}

TEST(Hunter, GivesUpBehindABodyThatFillsACorridor) {
    EnemyFixture enemy = enemy_in(room({"      "}), Behaviour::hunter, {0.5F, 0.5F});
    enemy.bodies = {{Circle{0.45F}, {2.5F, 0.5F}}};
    EXPECT_LT(enemy.walk_to({5.5F, 0.5F}), 300);
    EXPECT_LT(enemy.self.position.x, 2);
}

TEST(Hunter, TakesAShortCutThatOpensOnItsWay) {
    EnemyFixture enemy = enemy_in(divided_room(), Behaviour::hunter, {1.5F, 0.5F});
    enemy.walk_to({5.5F, 0.5F}, 2);
    enemy.terrain.remove(enemy.terrain.cell_id(3, 0));
    for (int tick = 0; tick < 45; ++tick) enemy.tick();
    EXPECT_TRUE(near(enemy.self.position, {5.5F, 0.5F}));
}

TEST(Hunter, WhenRelentlessFindsATargetThatItNeverSaw) {
    EnemyFixture enemy = enemy_in(divided_room(), Behaviour::hunter, {1.5F, 1.5F});
    enemy.mind.relentless = true;
    int ticks = 0;
    while (ticks < 100 && !enemy.tick({4.5F, 2 - 0.01F * static_cast<float>(ticks)}).shoot) ++ticks;
    EXPECT_LT(ticks, 60);
}

TEST(Behaviour, NumbersThatAreNotFiniteStayOutOfIntentsAndMemory) {
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        for (std::size_t place = 0; place < 6 * all_behaviours.size(); ++place) {
            EnemyFixture enemy = enemy_in(divided_room(), all_behaviours[place / 6], {1.5F, 1.5F});
            Vektor2D target{5.5F, 1.5F};
            Vektor2D noise = target;
            *std::array{&enemy.mind.speed,      &enemy.self.radius, &enemy.self.angle,
                        &enemy.self.position.x, &target.y,          &noise.x}[place % 6] = bad;
            enemy.memory.alert(noise);
            enemy.target.record(target);
            const Intent intent =
                think(enemy.mind, enemy.memory, enemy.self, enemy.target, enemy.terrain, enemy.paths);
            EXPECT_TRUE(is_finite(intent.move) && std::isfinite(intent.angle)) << place;
            EXPECT_TRUE(is_finite(enemy.memory.last_seen().value_or(Vektor2D(0, 0)))) << place;
        }
    }
}

TEST(Behaviour, StateTypesListEveryMember) {
    EXPECT_TRUE(lists_every_member(MindSpec()));
    EXPECT_TRUE(lists_every_member(SightSpec()));
    EXPECT_TRUE(lists_every_member(Memory()));
    EXPECT_TRUE(lists_every_member(Waypoint()));
    EXPECT_TRUE(lists_every_member(Trail()));
}

}  // namespace
}  // namespace shmup::test
