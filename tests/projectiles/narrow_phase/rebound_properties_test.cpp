// Grenades thrown about in seeded random caves.
#include <map>

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"
#include "projectiles/simd/instruction_sets.hpp"

namespace shmup::test {
namespace {

constexpr Vektor2D cave_gravity{0, -0.3F};

// Closed by a wall one tile thick, so that whatever gets through is lost.
Terrain random_cave(Random& random) {
    TerrainGrid grid{.columns = 14, .rows = 10, .cell_size = {16, 16}};
    grid.origin = random.chance(0.5) ? Vektor2D(0, 0) : random.point_in({{-3000, -3000}, {3000, 3000}});
    const std::array<Tile, 7> tiles{{{},
                                     {Solidity::one_way},
                                     {.slope = {0, 1}},
                                     {.slope = {1, 0}},
                                     {.slope = {0.25F, 0.5F}},
                                     {.slope = {.bottom_right = 1}},
                                     {Solidity::one_way, {1, 0.5F}}}};
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            const bool border = row % (grid.rows - 1) == 0 || column % (grid.columns - 1) == 0;
            if (border || random.chance(0.25))
                grid.set(column, row, tiles[border ? 0 : random.integer(0, 6)]);
        }
    }
    return grid;
}

void throw_grenades(Random& random, const Terrain& cave, Projectiles& shots) {
    while (shots.bullet_count() < 12) {
        const float size = random.real(1, 6);
        const std::array<Shape, 4> shapes{Point{}, Circle{size}, Box{{size, 2}}, Capsule{size, 1}};
        const Shot shot{.speed = random.real(0, random.chance(0.2) ? 60 : 8),
                        .angle = random.real(0, 360),
                        .kind = {.shape = shapes[random.integer(0, 3)],
                                 .physics = BulletPhysics{random.real(0, 0.8F), random.real(0.1F, 1.2F)}},
                        .motion = {.gravity = cave_gravity}};
        const Vektor2D place = random.point_in(cave.bounds());
        if (!cave.overlaps({shot.kind.shape, place})) shots.spawn(shot, {.position = place});
    }
}

// What stays the same in free flight, where a velocity is that of half a tick ago.
float energy_of(const BulletView& grenade, Vektor2D origin) {
    return 0.5F * length_squared(grenade.velocity + 0.5F * cave_gravity) -
           glm::dot(cave_gravity, grenade.position - origin);
}

float depth_in_solids(const Terrain& cave, const BulletView& grenade) {
    const Collider collider{grenade.kind->shape, grenade.position};
    const std::optional<TerrainContact> wall = cave.sweep(collider, {0, 0});
    return wall ? wall->depth : 0;
}

using GrenadesInCaves = ProjectileFixture;

TEST_F(GrenadesInCaves, NeverEnterAWallNorGainEnergyAndAllComeToRest) {
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        terrain = random_cave(random);
        shots.clear();
        throw_grenades(random, terrain, shots);
        std::map<BulletId, float> least_energy;
        for (int tick = 0; tick < 600; ++tick) {
            ASSERT_TRUE(step().bullet_ends.empty()) << ends[0].bullet.position << " on tick " << tick;
            for (const BulletView& grenade : views()) {
                ASSERT_TRUE(terrain.bounds().grown(-15.99F).contains(grenade.position));
                ASSERT_LE(depth_in_solids(terrain, grenade), 0.01F) << grenade.position;
                const float energy = energy_of(grenade, terrain.bounds().min);
                float& least = least_energy.try_emplace(grenade.id, energy).first->second;
                // Half a tick of gravity cannot be told from rest.
                ASSERT_LE(energy, least + 0.05F + 1e-4F * least) << grenade.position << " on tick " << tick;
                least = std::min(least, energy);
            }
        }
        const std::vector<BulletView> settled = views();
        walls.clear();
        run(20);
        EXPECT_TRUE(walls.empty());
        for (const BulletView& grenade : settled) {
            EXPECT_EQ(bullet(grenade.id).position, grenade.position);
            EXPECT_EQ(grenade.velocity, Vektor2D(0, 0)) << grenade.position << grenade.kind->shape.index();
        }
    }
}

TEST_F(GrenadesInCaves, FlyAlikeOnEveryInstructionSetAndAmongOtherBullets) {
    const auto places_after_play = [&](int others) {
        Random random(5);
        terrain = random_cave(random);
        shots = Projectiles();
        throw_grenades(random, terrain, shots);
        std::vector<BulletId> ids;
        for (const BulletView& grenade : views()) {
            const Shot shot{.speed = 2, .kind = *grenade.kind, .motion = {.gravity = cave_gravity}};
            ids.push_back(grenade.id);
            for (int other = 0; other < others; ++other)
                shots.spawn({.speed = 0.1F, .kind = {.ignores_terrain = true}, .motion = {.turn = 1}}, {});
            ids.push_back(shots.spawn(shot, {.position = grenade.position}));
        }
        run(150);
        std::vector<Vektor2D> places;
        places.reserve(ids.size());
        for (const BulletId id : ids) places.push_back(bullet(id).position);
        return places;
    };
    const std::vector<Vektor2D> alone = places_after_play(0);
    on_each_instruction_set([&] { EXPECT_EQ(places_after_play(70), alone); });
}

}  // namespace
}  // namespace shmup::test
