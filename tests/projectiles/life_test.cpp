#include <limits>
#include <map>

#include <shmup/math/random.hpp>

#include "projectiles/range.hpp"

namespace shmup::test {
namespace {

using Weapons = Range;

TEST_F(Weapons, CooldownTenFiresOnTicksOneElevenTwentyOne) {
    Weapon gun{.cooldown = 10, .shot = {.speed = 12, .angle = 90}};
    std::vector<int> ticks;
    for (int tick = 1; tick <= 30; ++tick) {
        if (!shots.fire(gun, {}).empty()) ticks.push_back(tick);
        gun.step();
    }
    EXPECT_EQ(ticks, (std::vector{1, 11, 21}));
}

TEST_F(Weapons, ARefusedFanCostsNoCooldown) {
    shots = Projectiles({.max_bullets = 4});
    Weapon fan{.cooldown = 1, .count = 3};
    EXPECT_EQ(shots.fire(fan, {}).size(), 3);
    fan.step();
    EXPECT_TRUE(shots.fire(fan, {}).empty() && fan.ready());
    EXPECT_EQ(shots.bullet_count(), 3);
}

TEST_F(Weapons, TheMuzzleAndFanTurnWithTheShooter) {
    Weapon fan{.muzzle = {35, 0}, .shot = {.speed = 5}, .count = 3, .spread = 90};
    const auto ids = shots.fire(fan, {.position = {1, 2}, .angle = 90});
    EXPECT_TRUE(near(bullet(ids[0]).position, {1, 37}));
    EXPECT_TRUE(near(bullet(ids[0]).velocity, {5, 0}) && near(bullet(ids[1]).velocity, {0, 5}) &&
                near(bullet(ids[2]).velocity, {-5, 0}));
}

using Life = Range;

TEST_F(Life, ABulletSitsOutAStepThenMakesItsLifetimeOfMoves) {
    shots.spawn({.speed = 2, .kind = {.lifetime = 3}}, {});
    step();
    EXPECT_TRUE(views()[0].position == Vektor2D(0, 0) && views()[0].previous == Vektor2D(0, 0));
    run(2);
    EXPECT_TRUE(views()[0].age == 2 && views()[0].previous == Vektor2D(2, 0));
    step();
    EXPECT_TRUE(ends.at(0).cause == EndCause::expired && ends[0].bullet.position == Vektor2D(6, 0));
}

TEST_F(Life, ABulletBornOutsideFliesInAndEndsWhenAllOfItHasLeft) {
    bounds = Rect{{0, 0}, {100, 100}};
    const BulletId id = launch({-300, 50}, {1, 0}, {.shape = Circle{10}});
    run(410);
    EXPECT_TRUE(shots.contains(id));
    step();
    EXPECT_EQ(ends.at(0).cause, EndCause::left);
}

TEST_F(Life, ABulletThatHeadsAwayFromOutsideIsCulledAfterTheEntryTime) {
    bounds = Rect{{0, 0}, {100, 100}};
    launch({-30, 50}, {-1, 0});
    run(119);
    EXPECT_TRUE(ends.empty());
    EXPECT_EQ(step().bullet_ends.size(), 1);
}

TEST_F(Life, EverythingCanBeChanged) {
    const BulletId id = launch({.speed = 2});
    run(4);
    const BulletKind tough{.shape = Box{{2, 2}}, .look = "tough", .lifetime = 6, .power = 5};
    EXPECT_FALSE(shots.set_power(id, 3));
    EXPECT_TRUE(shots.set_kind(id, tough) && shots.set_power(id, 3) && shots.set_faction(id, items));
    EXPECT_TRUE(shots.set_owner(id, 8) && shots.set_tag(id, 9) && shots.teleport(id, {50, 50}));
    EXPECT_TRUE(shots.set_velocity(id, {3, 4}) && shots.set_heading(id, 90));
    const Bullet changed = bullet(id);
    EXPECT_TRUE(changed.kind == tough && changed.power == 3 && changed.faction == items && changed.age == 4);
    EXPECT_TRUE(changed.owner == 8 && changed.tag == 9 && views()[0].previous == Vektor2D(50, 50));
    run(2);
    EXPECT_TRUE(near(ends.at(0).bullet.position, {50, 60}));
}

TEST_F(Life, AStaleIdFindsNothing) {
    const BulletId stale = shots.spawn({}, {});
    EXPECT_TRUE(shots.remove(stale));
    launch({});
    for (const BulletId id : {stale, BulletId(), BulletId(999), BulletId(~std::uint64_t{0})}) {
        EXPECT_FALSE(shots.contains(id) || shots.find(id) || shots.position(id) || shots.velocity(id));
        EXPECT_FALSE(shots.remove(id) || shots.set_velocity(id, {}) || shots.teleport(id, {}) ||
                     shots.set_kind(id, {}) || shots.set_laser(id, {}) || shots.set_motion(id, {}));
    }
    EXPECT_FALSE(shots.spawn(BulletSpec{}));
}

TEST_F(Life, IdsFindTheirOwnBulletsThroughAnyChurn) {
    shots = Projectiles({.max_bullets = 200, .max_lasers = 0});
    std::map<BulletId, Tag> living;
    Random random(2);
    std::uint64_t last = 0;
    for (Tag turn = 1; turn < 20000; ++turn) {
        const Tag tag = turn % 3 == 0 ? 0 : turn;
        const BulletId id = shots.spawn({.speed = static_cast<float>(turn % 2), .tag = tag}, {});
        ASSERT_EQ(static_cast<bool>(id), living.size() < 200);
        if (id) living[id] = tag;
        last = std::max(last, id.bits());
        for (int tries = 0; tries < 2; ++tries) {
            const BulletId sought(last -
                                  random.integer(0, static_cast<int>(std::min<std::uint64_t>(last, 400))));
            ASSERT_EQ(shots.contains(sought), living.contains(sought));
            if (!living.contains(sought)) continue;
            ASSERT_EQ(bullet(sought).tag, living[sought]);
            shots.remove(sought);
            living.erase(sought);
        }
        if (turn % 500 == 0) step();
    }
    std::vector<VelocityChange> changes;
    for (std::uint64_t bits = 1; bits <= last; ++bits) changes.push_back({BulletId(bits), {7, 0}});
    EXPECT_EQ(shots.set_velocities(changes), living.size());
    for (const BulletView& view : views()) EXPECT_EQ(view.velocity.x, 7);
}

TEST_F(Life, WhatIsKeptBesideABulletStaysWithItAsOthersEnd) {
    std::vector<BulletId> ids;
    for (int index = 0; index < 600; ++index) {
        Shot shot{.kind = {.lifetime = 1 + index % 7}, .tag = static_cast<Tag>(index % 3 * index)};
        if (index % 2 == 0) shot.motion.acceleration = static_cast<float>(index);
        ids.push_back(shots.spawn(shot, {}));
    }
    shots.set_owner(ids[6], 66);
    run(7);
    ASSERT_EQ(shots.bullet_count(), 85);
    for (int index = 6; index < 600; index += 7) {
        const Bullet left = bullet(ids[index]);
        EXPECT_TRUE(left.tag == static_cast<Tag>(index % 3 * index) && left.owner == (index == 6 ? 66 : 0));
        EXPECT_EQ(left.velocity.x, index % 2 == 0 ? 6 * index : 0);
    }
}

TEST_F(Life, KindsThatNothingUsesMakeRoom) {
    shots = Projectiles({.max_kinds = 2});
    const KindId kept = shots.add_kind({.damage = 1});
    EXPECT_EQ(shots.add_kind({.damage = 1}), kept);
    const BulletId second = shots.spawn({.kind = {.damage = 2}}, {});
    EXPECT_FALSE(shots.spawn({.kind = {.damage = 3}}, {}));
    shots.remove(second);
    EXPECT_EQ(bullet(shots.spawn({.kind = {.damage = 3}}, {})).kind.damage, 3);
    EXPECT_EQ(bullet(shots.spawn({.kind = kept})).kind.damage, 1);
}

TEST_F(Life, LasersAndBulletsHaveTheirOwnCapacities) {
    shots = Projectiles({.max_bullets = 1, .max_lasers = 1});
    for (const Shot& shot : {Shot{.laser = {.type = LaserType::curved}}, Shot{}}) {
        EXPECT_TRUE(shots.spawn(shot, {}));
        EXPECT_FALSE(shots.spawn(shot, {}));
    }
}

TEST_F(Life, WhatIsNotFiniteIsRefusedOrPassedBy) {
    const BulletId id = launch({.speed = 1});
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        for (const Shot& shot : {Shot{.speed = bad}, Shot{.angle = bad}, Shot{.kind = {.shape = Circle{bad}}},
                                 Shot{.kind = {.shape = Box{{1, bad}}}}, Shot{.motion = {.turn = bad}},
                                 Shot{.laser = {.length = bad}}}) {
            EXPECT_FALSE(shots.spawn(shot, {}));
        }
        EXPECT_FALSE(shots.spawn({}, {.position = {0, bad}}));
        EXPECT_FALSE(shots.set_velocity(id, {bad, 0}) || shots.teleport(id, {bad, 0}));
        add_target({.shape = Circle{bad}});
        add_target({.shape = Box{{9, bad}}});
        add_target({.shape = Circle{9}, .position = {bad, 0}});
        add_target({.shape = Circle{9}, .move = {0, bad}});
        bounds = Rect{{-bad, -bad}, {bad, bad}};
        run(2);
    }
    EXPECT_TRUE(hits.empty() && bullet(id).position == Vektor2D(4, 0));
}

TEST_F(Life, ABulletThatOutrunsTheNumbersIsCulled) {
    launch({.motion = {.acceleration = 1e14F}});
    run(10);
    EXPECT_EQ(ends.at(0).cause, EndCause::left);
}

}  // namespace
}  // namespace shmup::test
