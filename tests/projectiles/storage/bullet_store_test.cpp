#include <map>

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using Storage = ProjectileFixture;

TEST_F(Storage, AStaleIdFindsNothing) {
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

TEST_F(Storage, IdsFindTheirOwnBulletsThroughAnyChurn) {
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

TEST_F(Storage, WhatIsKeptBesideABulletStaysWithItAsOthersEnd) {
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

TEST_F(Storage, ABulletThatGainsPowerLeavesTheOwnerAndTagThatItSharedAlone) {
    std::vector<BulletId> ids;
    for (Tag index = 0; index < 600; ++index) ids.push_back(shots.spawn({.tag = index / 2}, {.owner = 9}));
    for (std::size_t index = 0; index < ids.size(); index += 2)
        shots.set_kind(ids[index], {.power = static_cast<float>(index + 1)});
    // With so few left, the tables are closed up.
    for (std::size_t index = 0; index < 560; ++index) shots.remove(ids[index]);
    step();
    shots.remove(ids[560]);
    shots.set_tag(ids[598], 1);
    for (std::size_t index = 561; index < ids.size(); ++index) {
        const Bullet left = bullet(ids[index]);
        EXPECT_TRUE(left.owner == 9 && left.tag == (index == 598 ? 1 : index / 2)) << index;
        EXPECT_EQ(left.power, index % 2 == 0 ? index + 1 : 0);
    }
}

TEST_F(Storage, ASnapshotKeepsMotionsThatBeganAfterTheOneThatItOverwrites) {
    const auto save_over = [&](Projectiles& saved) {
        const detail::SnapshotScope scope;
        saved = shots;
    };
    const BulletId id = launch({.speed = 1});
    Projectiles saved;
    save_over(saved);
    shots.set_motion(id, {.turn = 90, .delay = 2});
    step();
    save_over(saved);
    shots.clear();
    step();
    shots = saved;
    run(2);
    EXPECT_TRUE(near(bullet(id).velocity, {0, 1}));
}

TEST_F(Storage, KindsThatNothingUsesMakeRoom) {
    shots = Projectiles({.max_kinds = 2});
    const KindId kept = shots.add_kind({.damage = 1});
    EXPECT_EQ(shots.add_kind({.damage = 1}), kept);
    const BulletId second = shots.spawn({.kind = {.damage = 2}}, {});
    EXPECT_FALSE(shots.spawn({.kind = {.damage = 3}}, {}));
    shots.remove(second);
    EXPECT_EQ(bullet(shots.spawn({.kind = {.damage = 3}}, {})).kind.damage, 3);
    EXPECT_EQ(bullet(shots.spawn({.kind = kept})).kind.damage, 1);
}

TEST_F(Storage, LasersAndBulletsHaveTheirOwnCapacities) {
    shots = Projectiles({.max_bullets = 1, .max_lasers = 1});
    for (const Shot& shot : {Shot{.laser = {.type = LaserType::curved}}, Shot{}}) {
        EXPECT_TRUE(shots.spawn(shot, {}));
        EXPECT_FALSE(shots.spawn(shot, {}));
    }
}

}  // namespace
}  // namespace shmup::test
