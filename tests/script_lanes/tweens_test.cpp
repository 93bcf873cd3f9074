#include <gtest/gtest.h>

#include <shmup/formats/pattern_file.hpp>
#include <shmup/script/pattern_language.hpp>
#include <shmup/script/scripts.hpp>

#include "projectiles/simd/instruction_sets.hpp"
#include "script_lanes/random_motion.hpp"

namespace shmup::test {
namespace {

/// Two machines that run the same scripts. In `interpreted`, each has a further task that wakes on every
/// tick, which keeps it out of the lanes.
struct TwinMachines {
    explicit TwinMachines(std::uint64_t seed) : quick({.seed = seed}), interpreted({.seed = seed}) {}

    void start_volley(const std::string& text, int count) {
        const Script plain = compile_pattern(text).value();
        const Script woken = compile_pattern(std::string("task loop { wait 1 }\n").append(text)).value();
        for (int index = 0; index < count; ++index) {
            const ScriptStart how{
                .owner = {++started, true}, .direction = 7.5 * index, .speed = index % 3 * 1.0};
            quick.start(plain, how);
            interpreted.start(woken, how);
        }
    }
    void stop(std::uint64_t id) {
        quick.stop(ScriptId(id));
        interpreted.stop(ScriptId(id));
    }

    Scripts quick, interpreted;
    std::uint64_t started = 0;
};

void check_lanes_against_the_interpreter(std::uint64_t seed) {
    Random random(seed);
    TwinMachines twins(seed);
    std::size_t steers = 0;
    for (int tick = 0; tick < 300; ++tick) {
        // A large volley fills whole blocks, and stopping many scripts makes the machine close its gaps.
        if (tick % 10 == 0 && tick < 100)
            twins.start_volley(random_motion(random), tick % 50 == 0 ? 150 : random.integer(1, 20));
        if (tick % 40 == 39) {
            const auto first = static_cast<std::uint64_t>(random.integer(0, 200));
            const auto stride = static_cast<std::uint64_t>(random.integer(1, 2));
            for (std::uint64_t id = first; id < first + 150; id += stride) twins.stop(id);
        }
        if (tick % 25 == 0) twins.quick = Scripts(twins.quick);
        const auto frozen = [&](ScriptOwner owner) { return owner.key % 3 == 0 || tick % 2 == 0; };
        ScriptHost host;
        if (tick % 30 > 24) host.frozen = frozen;
        const ScriptEvents& expected = twins.interpreted.step(host);
        ASSERT_EQ(bits_of(twins.quick.step(host).steers), bits_of(expected.steers))
            << seed << ", tick " << tick;
        steers += expected.steers.size();
    }
    EXPECT_GT(steers, 3000U) << seed;
}

TEST(TweenLanes, SteerAsTheInterpreterDoes) {
    on_each_instruction_set([] {
        for (std::uint64_t seed = 0; seed < 8; ++seed) check_lanes_against_the_interpreter(seed);
    });
}

// A BulletML change goes on while its task waits, so it ends in the lanes. A second action that wakes on
// every tick keeps the script out of them.
TEST(TweenLanes, EndBulletmlChangesAsTheInterpreterDoes) {
    const std::string changes = R"(<action label="top1"><repeat><times>9</times><action>
        <changeDirection><direction type="relative">45</direction><term>10</term></changeDirection>
        <changeSpeed><speed>$rank*3</speed><term>10</term></changeSpeed><wait>14</wait>
        <accel><horizontal>1</horizontal><vertical>$rand</vertical><term>1+$rand*9</term></accel><wait>8</wait>
        <changeDirection><direction type="absolute">90</direction><term>1+$rand*9</term></changeDirection>
        <wait>270</wait></action></repeat></action>)";
    const std::string waker =
        R"(<action label="top2"><repeat><times>999</times><action><wait>1</wait></action></repeat></action>)";
    const auto compiled = [](const std::string& actions) {
        return compile_bulletml(std::string("<bulletml>").append(actions).append("</bulletml>")).value();
    };
    on_each_instruction_set([plain = compiled(changes), woken = compiled(changes + waker)] {
        Scripts quick, interpreted;
        for (std::uint64_t key = 1; key <= 140; ++key) {
            const ScriptStart how{.owner = {key, true}, .direction = 15.0 * static_cast<double>(key)};
            quick.start(plain, how);
            interpreted.start(woken, how);
        }
        std::size_t steers = 0;
        for (std::uint64_t tick = 0; tick < 330; ++tick) {
            for (Scripts* machine : {&quick, &interpreted})
                machine->stop(ScriptId(tick % 35 * 2 + tick / 35));
            const auto frozen = [&](ScriptOwner owner) { return (owner.key + tick) % 7 == 0 && tick > 20; };
            const ScriptEvents& expected = interpreted.step({.frozen = frozen});
            ASSERT_EQ(bits_of(quick.step({.frozen = frozen}).steers), bits_of(expected.steers)) << tick;
            steers += expected.steers.size();
        }
        EXPECT_GT(steers, 2000U);
    });
}

}  // namespace
}  // namespace shmup::test
