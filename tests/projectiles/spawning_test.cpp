#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using Weapons = ProjectileFixture;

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

}  // namespace
}  // namespace shmup::test
