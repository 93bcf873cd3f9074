#include "projectiles/bullet_instances.hpp"

#include <gtest/gtest.h>

#include <shmup/collision/terrain.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "projectiles/simd/instruction_sets.hpp"

namespace shmup::detail {
namespace {

constexpr BulletCamera tight_camera{
    .centre = {10, -20}, .origin = {64, 48}, .scale = 0.5F, .view = {{30, 25}, {90, 75}}, .lag = 0.25F};

struct Instance {
    Vektor2D pixel, direction;
    std::uint32_t picture;
};

// A kind's damage is its number here. Even kinds have a new frame every third tick, and faction 2 is hidden.
BulletPicture numbered_picture(const BulletKind& kind, Faction faction, int age) {
    const int number = static_cast<int>(kind.damage);
    BulletPicture picture{static_cast<std::uint32_t>(1000 * (4 * number + faction.index()))};
    if (faction != Faction(2)) picture.reach = static_cast<float>(number % 7);
    if (number % 2 != 0) return picture;
    return {picture.number + age / 3, picture.reach, age - age % 3, age - age % 3 + 2};
}

std::vector<Instance> instances_from_views(const Projectiles& projectiles) {
    std::vector<Instance> instances;
    projectiles.read_bullets([&](std::span<const BulletView> views) {
        for (const BulletView& view : views) {
            const BulletPicture picture = numbered_picture(*view.kind, view.faction, view.age);
            const Vektor2D place = glm::mix(view.position, view.previous, tight_camera.lag);
            const Vektor2D pixel = tight_camera.origin + tight_camera.scale * (place - tight_camera.centre);
            if (tight_camera.view.grown(picture.reach).contains(pixel))
                instances.push_back({pixel, view.direction, picture.number});
        }
    });
    return instances;
}

void spawn_any_bullet(Projectiles& projectiles, Random& random) {
    const Shot shot{
        .speed = random.chance(0.1) ? 0 : random.real(1, 9),
        .angle = random.real(0, 360),
        .kind = {.damage = static_cast<float>(random.integer(0, 599)), .bounces = 2, .lifetime = 30},
        .laser = {.type = random.chance(0.01) ? LaserType::curved : LaserType::none}};
    const BulletId id =
        projectiles.spawn(shot, {Faction(random.integer(0, 3)), random.point_in({{-90, -90}, {90, 90}})});
    const BulletId older(id.bits() - random.integer(0, 50));
    if (random.chance(0.1)) projectiles.teleport(older, random.point_in({{-50, -50}, {50, 50}}));
}

std::vector<Instance> instances_of(const Projectiles& projectiles) {
    std::vector<Instance> read;
    read_bullet_instances(projectiles, tight_camera, &numbered_picture, [&](const BulletInstances& some) {
        for (std::size_t i = 0; i < some.count; ++i)
            read.push_back(
                {{some.x[i], some.y[i]}, {some.direction_x[i], some.direction_y[i]}, some.picture[i]});
    });
    return read;
}

void expect_same(const std::vector<Instance>& read, const std::vector<Instance>& expected) {
    ASSERT_EQ(read.size(), expected.size());
    for (std::size_t index = 0; index < read.size(); ++index) {
        ASSERT_LT(glm::distance(read[index].pixel, expected[index].pixel), 1e-3F);
        ASSERT_TRUE(read[index].direction == expected[index].direction);
        ASSERT_EQ(read[index].picture, expected[index].picture);
    }
}

TEST(BulletInstances, AreTheViewsInterpolatedAndCulled) {
    const Terrain terrain({.boxes = {{{{20, -100}, {25, 100}}}}});
    Projectiles projectiles;
    Random random(5);
    std::size_t shown = 0;
    for (int tick = 0; tick < 50 && !HasFailure(); ++tick) {
        SCOPED_TRACE(tick);
        projectiles.set_frozen(Faction(3), tick % 10 > 6);
        projectiles.step({.terrain = &terrain});
        for (int count = 0; count < 20; ++count) spawn_any_bullet(projectiles, random);
        // Rings fill whole vectors with one kind, and fans in turn fill them with two.
        for (const int count : {37, 3, 3, 3, 3, 3, 3, 3, 3}) {
            const Shot shot{.speed = 3,
                            .kind = {.damage = static_cast<float>(random.integer(0, 1)), .lifetime = 30}};
            Weapon weapon{.shot = shot, .count = count, .spread = 10};
            projectiles.fire(weapon, {Faction(tick % 4), {-30, 0}}, &terrain);
        }
        const std::vector<Instance> expected = instances_from_views(projectiles);
        test::on_each_instruction_set([&] { expect_same(instances_of(projectiles), expected); });
        shown += expected.size();
    }
    EXPECT_GT(shown, 10'000U);
}

}  // namespace
}  // namespace shmup::detail
