#include <cstdio>
#include <cstdlib>

#include <sys/resource.h>

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"
#include "projectiles/simd/instruction_sets.hpp"
#include "support/allocations.hpp"
#include "support/memory_limit.hpp"

namespace shmup::test {
namespace {

// A fight that uses every type of projectile.
struct MixedFight {
    Projectiles shots{{.max_bullets = 1500, .max_lasers = 6}};
    std::array<Target, 12> targets{};
    Terrain terrain{{.boxes = {{{{-200, -20}, {-100, 20}}}, {{{100, -90}, {110, 90}}}}}};
    Random random{3};
    int contacts = 0;

    MixedFight() {
        for (std::size_t index = 0; index < targets.size(); ++index) {
            targets[index] = {.key = index + 1,
                              .faction = Faction(index < 2 ? 0 : 1),
                              .shape = Circle{9},
                              .graze_shape = Circle{20},
                              .position = random.point_in({{-300, -300}, {300, 300}}),
                              .move = {0.3F, -0.2F},
                              .power = 1e6F};
        }
    }

    void step() {
        static const std::array<Shot, 7> shot_types{{
            {.speed = 5},
            {.speed = 7, .kind = {.shape = Capsule{6, 2}, .bounces = 2, .pierces = 1, .lifetime = 40}},
            {.speed = 3, .kind = {.power = 2}, .motion = {.homing = 3, .duration = 30}},
            {.kind = {.lifetime = 50}, .motion = {.acceleration = 0.2F, .turn = 2}, .tag = 7},
            {.speed = 4, .motion = {.gravity = {0, -0.1F}}},
            {.speed = 6,
             .kind = {.bounces = 1, .lifetime = 30},
             .motion = {.turn = 3},
             .laser = {.type = LaserType::curved}},
            {.kind = {.lifetime = 9},
             .laser = {.type = LaserType::straight, .hit_interval = 3, .attached = true}},
        }};
        for (int count = 0; count < 40; ++count) {
            const Target& from = targets[random.integer(0, 5)];
            const float angle = random.real(0, 360);
            shots.spawn(shot_types[random.integer(0, 6)], {from.faction, from.position, angle, from.key});
        }
        const ProjectileEvents& events = shots.step({targets, Rect{{-400, -400}, {400, 400}}, &terrain});
        contacts += static_cast<int>(events.hits.size() + events.grazes.size() + events.walls.size());
        for (Target& target : targets) target.position += target.move;
    }
    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) step();
    }
    void fields(Fields& field) const { field("shots", shots)("contacts", contacts); }
};

TEST(Value, EveryTypeOfShotIsTheSameOnEveryInstructionSet) {
    std::optional<std::uint64_t> expected;
    on_each_instruction_set([&] {
        MixedFight fight;
        fight.run(60);
        EXPECT_GT(fight.contacts, 300);
        EXPECT_EQ(hash_of(fight), expected.value_or(hash_of(fight)));
        expected = hash_of(fight);
    });
}

TEST(Value, ACopyAndARestoreRunOnToTheSameHash) {
    MixedFight fight;
    fight.run(30);
    MixedFight saved = fight;
    EXPECT_TRUE(saved.shots.events().bullet_ends.empty() && !fight.shots.events().bullet_ends.empty());
    fight.run(20);
    const std::uint64_t straight = hash_of(fight);
    EXPECT_NE(hash_of(saved), straight);
    fight = saved;
    fight.run(20);
    saved.run(20);
    EXPECT_EQ(hash_of(fight), straight);
    EXPECT_EQ(hash_of(saved), straight);
}

TEST(Value, ASteadyStepAndARestoreAllocateNothing) {
    MixedFight fight;
    fight.run(120);
    MixedFight copy = fight;
    EXPECT_EQ(allocations_during([&] {
                  copy.run(20);
                  fight.run(5);
                  fight = copy;
                  fight.run(5);
              }),
              0);
}

TEST(Value, TheHashCoversMeaningAndNotStorage) {
    Projectiles plain;
    Projectiles edited({.max_bullets = 50});
    edited.set_kind(edited.spawn({.speed = 1, .kind = {.damage = 9}, .motion = {.turn = 1}, .tag = 4}, {}),
                    {});
    const BulletId id = plain.spawn({.speed = 1}, {});
    EXPECT_EQ(first_difference(plain, edited).value().path, "bullets[0].tag");
    edited.set_tag(id, 0);
    edited.set_motion(id, {});
    EXPECT_EQ(hash_of(plain), hash_of(edited));
}

TEST(Value, CreateGivesAPoolOfTheCapacityAskedFor) {
    Projectiles shots = Projectiles::create({.max_bullets = 1}).value();
    EXPECT_TRUE(shots.spawn({}, {}));
    EXPECT_FALSE(shots.spawn({}, {}));
}

TEST(Value, CapacitiesThatThereIsNoMemoryForAreAnError) {
    if (!can_limit_memory) GTEST_SKIP() << "a sanitizer needs more address space than the limit allows";
    const auto create_within_256_mebibytes = [] {
        constexpr rlimit limit{1 << 28, 1 << 28};
        if (setrlimit(RLIMIT_AS, &limit) != 0) return;
        const Result<Projectiles> shots = Projectiles::create({.max_bullets = 3'000'000});
        std::fputs(shots ? "it fits" : shots.error().cause.c_str(), stderr);
        std::_Exit(0);
    };
    EXPECT_EXIT(create_within_256_mebibytes(), testing::ExitedWithCode(0),
                "not enough memory for max_bullets = 3000000");
}

TEST(Value, AssignmentTakesAnotherCapacityAndRevivesWhatWasMovedFrom) {
    Projectiles large;
    for (int count = 0; count < 3000; ++count) large.spawn({.speed = 1}, {});
    Projectiles small({.max_bullets = 1});
    small = large;
    EXPECT_TRUE(small.spawn({}, {}));
    const Projectiles moved = std::move(large);
    large = moved;
    EXPECT_EQ(hash_of(large), hash_of(moved));
}

}  // namespace
}  // namespace shmup::test
