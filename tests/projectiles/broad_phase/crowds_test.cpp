// With thousands of targets, the broad phase and homing search cells or a tree.

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using Crowds = ProjectileFixture;

TEST_F(Crowds, AHomingBulletChoosesTheFirstOfTheNearestThatItDoesNotSpare) {
    Random random(5);
    shots.factions().set(heroes, heroes, Response::damage).set(heroes, items, Response::ignore);
    // On a lattice, many targets are equally near. The keys are in no order.
    const auto lattice_point = [&] { return glm::round(random.point_in({{-25, -25}, {25, 25}})) * 10.0F; };
    for (std::uint64_t index = 0; index < 1500; ++index) {
        add_target({.key = 1 + index * 7 % 1500,
                    .position = lattice_point(),
                    .invulnerable_ticks = 9,
                    .whole = index % 4},
                   Faction(static_cast<int>(index % 3)));
    }
    targets[7].position = {1e9F, 0};
    std::vector<Vektor2D> expected;
    for (int count = 0; count < 200; ++count) {
        const Target& owner = targets[random.integer(0, 1499)];
        const Vektor2D from = lattice_point() + Vektor2D(5, 0);
        shots.spawn({.motion = {.homing = 180}}, {heroes, from, 0, owner.key});
        Vektor2D best(1e18F, 0);
        for (const Target& target : targets) {
            const bool spared = &target == &owner || (target.faction == heroes && target.whole != 0 &&
                                                      target.whole == owner.whole);
            const Vektor2D way = target.position - from;
            if (!spared && target.faction != items && length_squared(way) < length_squared(best)) best = way;
        }
        expected.push_back(unit(best));
    }
    run(2);
    for (std::size_t index = 0; index < expected.size(); ++index)
        ASSERT_TRUE(near(bullet(BulletId(index + 1)).heading, expected[index])) << index;
}

TEST_F(Crowds, ABeamAndATrailHitEachOfThousandsOnceAndInOrder) {
    for (const LaserType type : {LaserType::straight, LaserType::curved}) {
        targets.clear();
        shots.clear();
        launch({.speed = type == LaserType::curved ? 500.0F : 0,
                .laser = {.type = type, .length = 3000, .width = 2}});
        run(6);
        for (int index = 0; index < 6000; ++index)
            add_target({.shape = Circle{2}, .position = {(5999 - index) / 2, 9 * (index % 2)}});
        const std::span<const Hit> found = step().hits;
        ASSERT_EQ(found.size(), 3000);
        for (std::size_t index = 0; index < found.size(); ++index)
            ASSERT_EQ(found[index].target.index, 2 * index);
    }
}

}  // namespace
}  // namespace shmup::test
