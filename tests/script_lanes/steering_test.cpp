#include <gtest/gtest.h>

#include <shmup/patterns/patterns.hpp>
#include <shmup/world/world.hpp>

#include "projectiles/simd/instruction_sets.hpp"
#include "script_lanes/random_motion.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

/// Does for steers what `Patterns::step` does, through the public interface and one at a time.
void step_scripts_plainly(Scripts& scripts, Projectiles& projectiles) {
    const auto find = [&](ScriptOwner owner) -> std::optional<OwnerState> {
        const std::optional<Bullet> bullet = projectiles.find(BulletId(owner.key));
        return bullet ? std::optional(OwnerState{bullet->position, bullet->velocity}) : std::nullopt;
    };
    const auto frozen = [&](ScriptOwner owner) {
        const std::optional<Bullet> bullet = projectiles.find(BulletId(owner.key));
        return bullet && projectiles.frozen().contains(bullet->faction);
    };
    for (const ScriptSteer& steer : scripts.step({.find = find, .frozen = frozen}).steers) {
        const VelocityChange change{BulletId(steer.key), steer.velocity, steer.from};
        projectiles.set_velocities({&change, 1});
        if (steer.velocity == Vektor2D(0, 0)) projectiles.set_heading(change.bullet, steer.direction);
    }
}

Bits motion_of(const Projectiles& projectiles) {
    Bits bits;
    projectiles.read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) {
            add_bits(bits, {bullet.velocity.x, bullet.velocity.y, bullet.direction.x, bullet.direction.y});
        }
    });
    return bits;
}

/// The same scripted bullets twice: one set is steered by `Patterns`, and the other plainly.
struct TwinBullets {
    void fire_volley(Random& random, int count) {
        const Script script = compile_pattern(random_motion(random)).value();
        const Shooter shooter{.faction = Faction(random.integer(1, 2))};
        Shot shot{.speed = 2};
        if (random.chance(0.2)) shot.kind.shape = Capsule{4, 1};
        const double unscripted = random.chance(0.2) ? 0.3 : 0;
        for (int index = 0; index < count; ++index) {
            shot.angle = 2.5F * static_cast<float>(index);
            last = quick.spawn(shot, shooter).bits();
            plain.spawn(shot, shooter);
            if (!random.chance(unscripted)) start(script, {{last, true}, {}, shot.angle, shot.speed});
        }
        start(script, {{last, true}});
    }
    void start(const Script& script, const ScriptStart& how) {
        patterns.scripts().start(script, how);
        scripts.start(script, how);
    }
    /// Removes, deflects or freezes bullets behind their scripts' backs.
    void disturb(Random& random) {
        const BulletId bullet(static_cast<std::uint64_t>(random.integer(1, static_cast<int>(last))));
        const Vektor2D velocity(random.integer(-1, 1), random.integer(0, 1));
        const int what = random.integer(0, 9);
        for (Projectiles* projectiles : {&quick, &plain}) {
            if (what < 5) projectiles->remove(bullet);
            if (what > 6) projectiles->set_velocity(bullet, velocity);
            if (what == 5) projectiles->set_frozen(Faction(2), velocity.x > 0);
        }
    }

    Patterns patterns;
    Scripts scripts;
    Projectiles quick, plain;
    std::uint64_t last = 0;
};

TEST(ScriptSteering, GivesTheVelocitiesThatItsEventsState) {
    on_each_instruction_set([] {
        for (std::uint64_t seed = 0; seed < 6; ++seed) {
            Random random(seed);
            TwinBullets twins;
            for (int tick = 0; tick < 100; ++tick) {
                if (tick % 12 == 0) twins.fire_volley(random, tick % 48 == 0 ? 200 : random.integer(1, 30));
                for (int count = tick > 40 ? 4 : 0; count > 0; --count) twins.disturb(random);
                const ScriptEvents& events = twins.patterns.step(twins.quick);
                step_scripts_plainly(twins.scripts, twins.plain);
                ASSERT_EQ(bits_of(events.steers), bits_of(twins.scripts.events().steers))
                    << seed << ", " << tick;
                ASSERT_EQ(motion_of(twins.quick), motion_of(twins.plain)) << seed << ", tick " << tick;
                twins.quick.step();
                twins.plain.step();
            }
        }
    });
}

World world_of_turning_rings() {
    World world({.scripts = {.max_scripts = 128}});
    world.start(
        compile_pattern("loop { ring 10 speed 9 with { turn by 40 over 4; speed 12 over 5 }; wait 1 }")
            .value());
    return world;
}

TEST(ScriptSteering, AWorldGivesTheSameSteersWheneverTheyAreFirstAskedFor) {
    World watched = world_of_turning_rings();
    const ScriptEvents& kept = watched.scripts().events();
    const Script brief = compile_pattern("wait 1").value();
    for (int ticks = 1; ticks < 30; ++ticks) {
        watched.step();
        World unwatched = world_of_turning_rings();
        for (int tick = 0; tick < ticks; ++tick) unwatched.step();
        EXPECT_EQ(hash_of(unwatched), hash_of(watched));
        EXPECT_TRUE(World(unwatched).scripts().events().steers.empty());
        // So many starts and stops make the machine close its gaps.
        for (int count = ticks % 2 * 300; count > 0; --count)
            unwatched.scripts().stop(unwatched.scripts().start(brief));
        ASSERT_EQ(bits_of(unwatched.scripts().events().steers), bits_of(kept.steers)) << ticks;
    }
    EXPECT_EQ(kept.steers.size(), 90U);
}

TEST(ScriptSteering, AllocatesNothingInACopyOfASteadyWorld) {
    World world = world_of_turning_rings();
    for (int tick = 0; tick < 200; ++tick) world.step();
    World copy = world;
    EXPECT_EQ(allocations_during([&] {
                  for (int tick = 0; tick < 50; ++tick) copy.step();
                  EXPECT_EQ(copy.scripts().events().steers.size(), 90U);
              }),
              0U);
}

}  // namespace
}  // namespace shmup::test
