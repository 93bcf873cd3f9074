// Whom minds choose, checked against a ray cast at every foe.

#include <tuple>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

// Tiles, slopes and long thin walls, in a square of 640 whose corner is at `origin`.
Terrain random_cover(Random& random, Vektor2D origin) {
    TerrainSpec spec{.grid = {.columns = 20, .rows = 20, .cell_size = {32, 32}, .origin = origin}};
    spec.grid.outside_is_wall = random.chance(0.5);
    for (int run = random.integer(2, 14); run > 0; --run) {
        const int line = random.integer(0, 19);
        const int from = random.integer(0, 19);
        const int to = random.integer(from, 19);
        const bool upright = random.chance(0.5);
        for (int along = from; along <= to; ++along) {
            const Tile tile = random.chance(0.9)   ? Tile()
                              : random.chance(0.5) ? Tile{.slope = {0, 1}}
                                                   : Tile{Solidity::one_way};
            spec.grid.set(upright ? line : along, upright ? along : line, tile);
        }
    }
    for (int box = random.integer(0, 4); box > 0; --box) {
        const Vektor2D corner = origin + random.point_in({{0, 0}, {640, 640}});
        const float length = random.real(0, 400);
        spec.boxes.push_back(
            {{corner, corner + (random.chance(0.5) ? Vektor2D(length, 2) : Vektor2D(0.01F, length))}});
    }
    return Terrain(spec);
}

// Whether it is seen, then the distance, the faction and the age decide.
ActorId best_target_of(const World& world, const Actor& seeker) {
    std::optional<std::tuple<bool, float, Faction, ActorId>> best;
    for (const Actor& other : world.actors()) {
        if (other.faction == seeker.faction) continue;
        const bool hidden =
            !sees(world.terrain(), seeker.mind->sight, seeker.position, seeker.angle, other.position);
        const std::tuple rank(hidden, length_squared(between(seeker.position, other.position)), other.faction,
                              other.id());
        best = std::min(rank, best.value_or(rank));
    }
    return std::get<ActorId>(best.value());
}

TEST(Targeting, ChoosesTheNearestVisibleFoeAmongHundreds) {
    int saw_past_a_hidden_foe = 0, saw_nobody = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Random random(seed);
        const Vektor2D origin = seed % 3 == 0 ? Vektor2D(40000, -9000) : Vektor2D(-320, -320);
        World world({.terrain = random_cover(random, origin), .playfield_fits_terrain = true});
        for (int count = 0; count < 120; ++count) {
            const int side = count % 20 == 0 ? 2 : count % 2;
            Vektor2D place = random.point_in({{300 * (side % 2), 0}, {340 + 300 * (side % 2), 640}});
            // Places on the grid's lines give equal distances, and rays along seams and through corners.
            if (seed % 2 == 0) place = 16.0F * glm::round(place / 16.0F);
            MindSpec mind;
            if (random.chance(0.3)) mind.sight.cone = random.real(0, 360);
            if (random.chance(0.3)) mind.sight.range = random.real(0, 400);
            const float angle = random.real(-180, 180);
            world.spawn({.shape = Point{},
                         .faction = Faction(side),
                         .position = origin + place,
                         .angle = angle,
                         .mind = mind});
        }
        const World before = world;
        world.step();
        for (const Actor& seeker : before.actors()) {
            const ActorId chosen = world.find(seeker.id())->quarry();
            ASSERT_EQ(chosen, best_target_of(before, seeker))
                << "seed " << seed << ", actor " << seeker.id().bits();
            const bool saw = world.find(seeker.id())->memory().sees_target();
            const float distance = glm::distance(seeker.position, before.find(chosen)->position);
            saw_nobody += saw ? 0 : 1;
            saw_past_a_hidden_foe +=
                saw && std::any_of(before.actors().begin(), before.actors().end(), [&](const Actor& other) {
                    return other.faction != seeker.faction &&
                           glm::distance(seeker.position, other.position) < distance;
                });
        }
    }
    EXPECT_GT(saw_past_a_hidden_foe, 200);
    EXPECT_GT(saw_nobody, 200);
}

TEST(Targeting, EveryTargetIsLedHoweverManyThereAre) {
    World world({.playfield = {.half_size = {1e5F, 1e3F}}});
    std::vector<ActorId> turrets;
    for (int pair = 0; pair < 100; ++pair) {
        const Vektor2D place(900 * pair, 0);
        world.spawn({.faction = heroes, .position = place + Vektor2D(200, -60), .velocity = {0, 3}});
        turrets.push_back(
            world.spawn({.faction = invaders, .position = place, .mind = MindSpec{.lead_speed = 6}}));
    }
    step_for(world, 10);
    world.remove(world.find(turrets[3])->quarry());
    step_for(world, 11);
    EXPECT_NEAR(world.find(turrets[0])->angle, 30, 0.01);
    EXPECT_NEAR(world.find(turrets[99])->angle, 30, 0.01);
}

}  // namespace
}  // namespace shmup::test
