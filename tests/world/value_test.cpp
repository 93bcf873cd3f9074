#include <cmath>

#include "fixtures.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

// Uses every module, and goes on for ever.
World busy_world(WorldOptions options = {}) {
    TerrainGrid grid = grid_from_rows({"############", "#..........#", "#..##......#", "#......--..#",
                                       "#..........#", "#../#......#", "############"},
                                      64);
    grid.origin = {-384, -224};
    options.terrain = Terrain({grid});
    options.seed = 7;
    options.catalogue.shots["rice"] = {.speed = 3, .kind = {.bounces = 1, .lifetime = 90}};
    options.catalogue.actors["dart"].actor = {.faction = invaders, .contact_damage = 1, .lifetime = 80};
    World world(options);
    world.start(
        pattern("loop { spawn dart at random(-200, 200), 120 with { turn to aim; speed 3 over 20 }\n"
                "       wait 25 }"));
    world.spawn_platform({.bounds = {{100, -150}, {160, -140}}}, *compile_moves("A040E040"));
    world.spawn({.shape = Box{{12, 16}},
                 .graze_shape = Circle{40},
                 .faction = heroes,
                 .position = {200, -100},
                 .movement = Movement::platforming,
                 .power = 1e6F,
                 .weapon = {.shot = {.speed = 6, .motion = {.homing = 3}}},
                 .aimed = true,
                 .script = *compile_moves("C030S010G030")});
    const ActorId boss = world.spawn(
        {.faction = invaders,
         .position = {0, 100},
         .spin = 2,
         .power = 1e6F,
         .script =
             pattern("loop { ring 12 rice toward random(0, 360) with { turn by 40 over 20 }; wait 15 }")});
    world.spawn({.faction = invaders, .power = 1e6F, .mount = {.parent = boss, .offset = {30, 0}}});
    world.spawn({.shape = Circle{14},
                 .faction = invaders,
                 .position = {-280, 100},
                 .movement = Movement::sliding,
                 .power = 1e6F,
                 .weapon = {.shot = {.speed = 4}},
                 .mind = MindSpec{.behaviour = Behaviour::hunter, .speed = 2, .relentless = true}});
    return world;
}

TEST(Copies, RunOnToTheSameHashFromAnyTick) {
    World world = busy_world();
    World straight = world;
    step_for(straight, 240);
    ASSERT_GT(straight.projectiles().bullet_count(), 20U);
    for (int tick = 0; tick < 240; tick += 17) {
        World copy = world;
        step_for(copy, 240 - tick);
        EXPECT_EQ(hash_of(copy), hash_of(straight)) << "copied on tick " << tick;
        step_for(world, 17);
    }
}

TEST(Copies, RestoreWhatWasSpawnedAndReissueItsIds) {
    World world = busy_world();
    step_for(world, 50);
    const World saved = world;
    const ActorId later = world.spawn({.faction = heroes});
    step_for(world, 50);
    world = saved;
    EXPECT_EQ(hash_of(world), hash_of(saved));
    EXPECT_EQ(world.find(later), nullptr);
    EXPECT_EQ(world.spawn({.faction = items}), later);
}

TEST(Copies, ShareWhatNeverChanges) {
    const World world = busy_world();
    World copy;
    copy = world;
    EXPECT_EQ(&copy.catalogue(), &world.catalogue());
    EXPECT_EQ(&copy.terrain().grid(), &world.terrain().grid());
}

TEST(Copies, SteadyStepsAndRestoresAllocateNothing) {
    World world = busy_world();
    step_for(world, 600);
    World copy = world;
    EXPECT_EQ(allocations_during([&] { step_for(world, 300); }), 0U);
    EXPECT_EQ(allocations_during([&] { step_for(copy, 200); }), 0U);
    EXPECT_EQ(allocations_during([&] { world = copy; }), 0U);
    EXPECT_EQ(allocations_during([&] { step_for(world, 100); }), 0U);
}

TEST(Hashes, CoverMeaningAndNotCapacities) {
    World roomy = busy_world();
    WorldOptions small{.max_actors = 40, .max_more_weapons = 0, .max_platforms = 1};
    small.projectiles = {.max_bullets = 500, .max_lasers = 1, .max_kinds = 8};
    World tight = busy_world(small);
    step_for(roomy, 200);
    step_for(tight, 200);
    EXPECT_EQ(hash_of(roomy), hash_of(tight));
}

TEST(Hashes, NameTheFirstFieldThatDiffers) {
    World world = busy_world();
    World other = world;
    std::next(other.actors().begin())->power = 40;
    EXPECT_NE(hash_of(world), hash_of(other));
    const std::optional<Difference> difference = first_difference(world, other);
    ASSERT_TRUE(difference);
    EXPECT_EQ(difference->path, "actors[1].power");
    EXPECT_EQ(difference->right, "40");
}

TEST(Events, AreNeverDroppedCopiedOrHashedAndOutlastSpawning) {
    World world;
    for (int index = 0; index < 500; ++index) {
        world.spawn({.power = 0, .score = 1, .tag = static_cast<Tag>(index)});
    }
    const WorldEvents& events = world.step();
    const World copy = world;
    EXPECT_TRUE(copy.events().deaths.empty());
    EXPECT_EQ(hash_of(copy), hash_of(world));

    Tag expected = 0;
    for (const Death& death : events.deaths) {
        EXPECT_EQ(death.actor.tag, expected++);
        EXPECT_TRUE(world.spawn({.faction = items}));
        EXPECT_TRUE(shoot(world, death.actor.position, 1));
    }
    EXPECT_EQ(expected, 500U);
}

// Writes one absurd number somewhere that a game can reach.
void spoil(World& world, Random& random) {
    const float infinity = std::numeric_limits<float>::infinity();
    const float values[] = {std::nanf(""), infinity, -infinity, 0, -1, 3e38F, -3e38F, 1e-42F, 1e12F};
    const float bad = values[random.integer(0, static_cast<int>(std::size(values)) - 1)];
    const int count = static_cast<int>(world.actor_count());
    if (count == 0) return;
    Actor& actor = *std::next(world.actors().begin(), random.integer(0, count - 1));
    Shot& shot = actor.weapon.shot;
    Playfield& playfield = world.playfield();
    float* const places[] = {&actor.position.x,
                             &actor.velocity.y,
                             &actor.angle,
                             &actor.spin,
                             &actor.power,
                             &actor.contact_damage,
                             &actor.stride.step.x,
                             &actor.stride.left_turn,
                             &actor.weapon.muzzle.x,
                             &actor.weapon.spread,
                             &shot.speed,
                             &shot.angle,
                             &shot.kind.damage,
                             &shot.motion.acceleration,
                             &shot.motion.turn,
                             &shot.motion.homing,
                             &shot.motion.gravity.y,
                             &actor.mount.offset.x,
                             &actor.mount.orbit,
                             &actor.mount.angle,
                             &actor.intent.walk,
                             &actor.tuning.gravity,
                             &actor.tuning.walk_speed,
                             &actor.tuning.foot_inset,
                             &playfield.margin,
                             &playfield.scroll.x,
                             &playfield.half_size.y,
                             &playfield.centre.x};
    switch (random.integer(0, 12)) {
        case 0: actor.shape = Circle{bad}; break;
        case 1: actor.shape = Box{{bad, 4}}; break;
        case 2: actor.hurt_shape = Capsule{bad, 2}; break;
        case 3: shot.kind.shape = RotatedBox{{2, bad}}; break;
        case 4: actor.mind = MindSpec{.behaviour = Behaviour::hunter, .speed = bad, .lead_speed = bad}; break;
        case 5: world.damage(actor.id(), bad, ActorId(random.bits())); break;
        case 6: actor.target = actor.mount.parent = ActorId(random.bits() % 12); break;
        default: *places[random.integer(0, static_cast<int>(std::size(places)) - 1)] = bad;
    }
}

TEST(AbsurdNumbers, NeverHangAWorldOrMakeItsCopiesDiffer) {
    const World fresh = busy_world();
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random(seed);
        World world = fresh;
        for (int round = 0; round < 4; ++round) {
            spoil(world, random);
            step_for(world, 12);
        }
        World copy = world;
        step_for(world, 12);
        step_for(copy, 12);
        ASSERT_EQ(hash_of(world), hash_of(copy)) << "seed " << seed;
        for (const Actor& actor : world.actors()) ASSERT_TRUE(is_finite(actor.position)) << "seed " << seed;
        world.projectiles().read_bullets([&](std::span<const BulletView> bullets) {
            for (const BulletView& bullet : bullets)
                EXPECT_TRUE(is_finite(bullet.position)) << "seed " << seed;
        });
    }
}

}  // namespace
}  // namespace shmup::test
