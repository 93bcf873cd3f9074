#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using HomingThatSlows = ProjectileFixture;

// Half of each turn is gained, so it heads straight at the target within 360 / turn ticks.
TEST_F(HomingThatSlows, NeverCirclesATargetThatStandsStill) {
    Random random(7);
    add_target({.shape = Circle{0.01F}, .power = 1e9F});
    std::array<int, 2> arrived{};
    constexpr int flights = 400;
    for (int flight = 0; flight < flights; ++flight) {
        const float turn = flight % 8 == 0 ? random.real(20, 200) : random.real(1, 20),
                    speed = random.real(2, 40);
        const Shooter from{heroes, from_angle(random.real(0, 360), random.real(0.5F, 200)),
                           random.real(0, 360)};
        for (const bool slows : {false, true}) {
            shots.clear();
            const BulletId id = launch({.speed = speed,
                                        .kind = {.shape = Point{}},
                                        .motion = {.homing = turn, .homing_slows = slows}},
                                       from);
            float angle = 180, farthest = 0;
            int tick = 0;
            for (; shots.contains(id) && static_cast<float>(tick) < 2 + 360 / turn + farthest / speed;
                 ++tick) {
                const Bullet now = bullet(id);
                const float next = std::abs(angle_between(now.velocity, -now.position));
                if (slows && tick > 0 && next > turn) {
                    ASSERT_LE(next, angle - 0.49F * turn) << flight;
                }
                ASSERT_LE(glm::length(now.velocity), 1.001F * speed);
                angle = next;
                farthest = std::max(farthest, glm::length(now.position));
                step();
            }
            arrived[slows ? 1 : 0] += shots.contains(id) ? 0 : 1;
        }
    }
    EXPECT_EQ(arrived[1], flights);
    EXPECT_LT(arrived[0], flights * 3 / 4);
}

TEST_F(HomingThatSlows, RegainsItsSpeedButNotOverANewOne) {
    add_target({.position = {0, 30}});
    const BulletId id = launch({.speed = 10, .motion = {.homing = 2, .homing_slows = true}});
    run(3);
    EXPECT_LT(glm::length(bullet(id).velocity), 1);
    targets.clear();
    Projectiles braked = shots;
    step();
    EXPECT_NEAR(glm::length(bullet(id).velocity), 10, 1e-4);
    braked.set_velocity(id, {3, 0});
    braked.step();
    EXPECT_EQ(braked.velocity(id), Vektor2D(3, 0));
}

TEST_F(HomingThatSlows, IgnoresATargetOutOfRange) {
    add_target({.position = {0, 30}});
    const BulletId id =
        launch({.speed = 10, .motion = {.homing = 2, .homing_range = 20, .homing_slows = true}});
    run(3);
    EXPECT_EQ(bullet(id).position, Vektor2D(30, 0));
}

}  // namespace
}  // namespace shmup::test
