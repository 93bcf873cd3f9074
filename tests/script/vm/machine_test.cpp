#include <map>

#include <shmup/math/random.hpp>

#include "script/script_runner.hpp"
#include "support/allocations.hpp"

// Tests handles, owners, sleeping scripts, and copies of the machine.

namespace shmup::test {
namespace {

constexpr std::string_view busy_boss = R"(
    var spin = 0
    task loop { spin += random(1, 5); rotate by 9 over 3 ease out }
    task loop { nest(floor(random(0, 9))); move through (9, spin), (0, 0) over 7 }
    loop {
        until elapsed > 9 { task turn by 50 over 6; ring 2 toward spin; speed random() over 4 ease in }
        during 8.5 { for i in 0..3 { task { wait i; say(i) } }; move "C2 S1" }
    }
    pattern nest(n) { if n > 0 { task wait n; nest(n - 1) } else { wait 1.5 } })";

TEST(Handles, StartStopAndFinish) {
    Scripts scripts({.max_scripts = 2});
    const Script script = compiled("wait 2");
    EXPECT_FALSE(scripts.start(Script()));
    const ScriptId first = scripts.start(script);
    const ScriptId second = scripts.start(script);
    EXPECT_FALSE(scripts.start(script));
    EXPECT_TRUE(scripts.stop(first));
    EXPECT_FALSE(scripts.stop(first));
    const ScriptId third = scripts.start(script);
    EXPECT_TRUE(third && third != first && scripts.finished(first) && !scripts.finished(third));
    for (const bool finished : {false, false, true}) {
        scripts.step();
        EXPECT_EQ(scripts.finished(second), finished);
    }
    EXPECT_EQ(scripts.script_count(), 0U);
    for (const ScriptId stale : {ScriptId(), second, ScriptId(~std::uint64_t{0})}) {
        EXPECT_TRUE(scripts.finished(stale));
        EXPECT_FALSE(scripts.stop(stale));
    }
}

TEST(Handles, ARunningScriptKeepsItsCodeAlive) {
    ScriptRunner original("wait 2; say(7)");
    ScriptRunner copy = original;
    original.scripts = Scripts();
    EXPECT_EQ(copy.play(3).said, Numbers{7});
}

TEST(Owners, StopTheirOwnScripts) {
    Scripts scripts;
    const Script script = compiled("wait 99");
    const std::vector<ScriptId> ids = {scripts.start(script, {{1}}), scripts.start(script, {{2}}),
                                       scripts.start(script, {{1}}), scripts.start(script, {{1, true}})};
    scripts.stop(ScriptOwner{1});
    EXPECT_TRUE(scripts.finished(ids[0]) && scripts.finished(ids[2]));
    EXPECT_EQ(scripts.script_count(), 2U);
    scripts.stop(ScriptOwner{1, true});
    EXPECT_TRUE(scripts.finished(ids[3]) && !scripts.finished(ids[1]));
}

TEST(Owners, ThatHaveGoneNeitherFireNorFillThePool) {
    Scripts scripts({.max_scripts = 100});
    std::uint64_t newest = 0;
    const auto find = [&](ScriptOwner owner) {
        return owner.key + 70 > newest ? std::optional(OwnerState{}) : std::nullopt;
    };
    const std::array<Script, 2> sleepers = {compiled("wait 80; fire"), compiled("wait 1e9")};
    while (newest < 1000) {
        ++newest;
        ASSERT_TRUE(scripts.start(sleepers[newest % 2], {{newest, true}})) << newest;
        ASSERT_TRUE(scripts.step({.find = find}).fires.empty());
    }
}

TEST(Sleepers, AskNothingOfTheHostAndWakeOnTime) {
    Scripts scripts;
    const Script script = compiled("pattern p(n) { wait n; say(n) }");
    const Numbers sleeps = {1, 2, 255, 256, 257, 258, 512, 513, 1000};
    for (const double ticks : sleeps) scripts.start(script, {.arguments = {ticks}});
    scripts.step();
    int tick = 1;
    Numbers asked_at;
    const auto find = [&](ScriptOwner) {
        asked_at.push_back(tick);
        return OwnerState{};
    };
    for (; tick < 1100; ++tick) {
        for (const ScriptSignal& signal : scripts.step({.find = find}).signals)
            EXPECT_EQ(signal.arguments[0], tick);
    }
    EXPECT_EQ(asked_at, sleeps);
}

// Many scripts start, end and freeze, which moves their storage about. That must change no script's results.
TEST(Machine, RunsEachScriptAsIfItWereAlone) {
    const Script script = compiled(R"(
        pattern main(n) {
            var sum = 0
            for i in 0..n % 7 { task { wait i * n; sum += i; deep(i) } }
            repeat 3 { during n { task loop { say(sum); wait 5 }; speed n over 9; say(speed); wait 300 } }
        }
        pattern deep(n) { if n > 0 { deep(n - 1); say(n) } else { wait 4 } })");
    const auto note = [](Numbers& history, const ScriptEvents& events, std::uint64_t key, int age) {
        for (const ScriptSignal& signal : events.signals) {
            if (signal.source.owner.key == key)
                history.insert(history.end(), {1.0 * age, signal.arguments[0]});
        }
    };
    struct Life {
        int age = 0;
        bool frozen = false;
        Numbers history{};
    };
    Random random(5);
    Scripts crowd;
    std::map<std::uint64_t, Life> lives;
    const auto start = [&](Scripts& scripts, std::uint64_t key) {
        scripts.start(script, {{key, true}, {static_cast<double>(key % 40)}});
    };
    for (int tick = 0; tick < 400; ++tick) {
        for (int count = tick % 130 < 2 ? 30 : 0; count > 0; --count) {
            start(crowd, lives.size());
            lives[lives.size()];
        }
        for (auto& [key, life] : lives) life.frozen = tick % 50 > 40 && random.fraction() < 0.5;
        const auto frozen = [&](ScriptOwner owner) { return lives[owner.key].frozen; };
        const ScriptEvents& events = tick % 50 > 40 ? crowd.step({.frozen = frozen}) : crowd.step();
        for (auto& [key, life] : lives) {
            note(life.history, events, key, life.age);
            life.age += life.frozen ? 0 : 1;
        }
    }
    for (const auto& [key, life] : lives) {
        Scripts alone({.max_scripts = 1});
        start(alone, key);
        Numbers history;
        for (int age = 0; age < life.age; ++age) note(history, alone.step(), key, age);
        ASSERT_EQ(life.history, history) << key;
    }
}

// A task that wakes on every tick keeps its script out of the SIMD lanes.
TEST(Machine, SteersAlikeWhetherOrNotItIsWoken) {
    const std::string tasks = R"(
        task loop { turn by random(-400, 400) over random(0, 20); wait random(0, 9) }
        task loop { speed random(-3, 3) over random(0, 20); wait random(0, 9) }
        task loop { wait random(0, 90); speed 0 over 5 ease in; wait 40; drift 1, 0 over 4; turn to 0; drift 0, 0 }
        task loop { wait random(0, 200); move by 5, 5 over 3; wait 30; speed 1e12 over 9; speed 0 })";
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        std::array<std::vector<float>, 2> histories;
        for (const bool woken : {false, true}) {
            Scripts scripts({.seed = seed});
            scripts.start(compiled(woken ? tasks + "\nloop { wait 1 }" : tasks), {{1, true}});
            for (int tick = 0; tick < 600; ++tick) {
                std::vector<float>& history = histories[woken ? 1 : 0];
                for (const ScriptSteer& steer : scripts.step().steers) {
                    history.insert(history.end(), {static_cast<float>(tick), steer.velocity.x,
                                                   steer.velocity.y, steer.direction, steer.turn});
                }
            }
        }
        ASSERT_GT(histories[0].size(), 1000U);
        ASSERT_EQ(hash_of(histories[0]), hash_of(histories[1])) << seed;
    }
}

TEST(Machine, ACopyFromAnyTickRunsOnToTheSameHash) {
    constexpr int ticks = 80;
    const ScriptRunner straight = ScriptRunner(busy_boss).play(ticks);
    ASSERT_TRUE(straight.faults.empty());
    ScriptRunner original(busy_boss);
    ScriptRunner restored("fire", {.max_scripts = 3});
    for (int tick = 0; tick < ticks; ++tick) {
        const std::uint64_t before = hash_of(original.scripts);
        restored = original.play(1);
        EXPECT_NE(hash_of(original.scripts), before);
        ASSERT_EQ(hash_of(restored.play(ticks - restored.tick).scripts), hash_of(straight.scripts)) << tick;
        ASSERT_EQ(restored.owner.position, straight.owner.position);
    }
}

TEST(Machine, ACopyHasNoEvents) {
    ScriptRunner runner("fire");
    ScriptRunner other("fire");
    other.play(1).scripts = runner.play(1).scripts;
    EXPECT_EQ(runner.scripts.events().fires.size(), 1U);
    EXPECT_TRUE(Scripts(runner.scripts).events().fires.empty());
    EXPECT_TRUE(other.scripts.events().fires.empty());
}

TEST(Machine, SteadyStepsAndRestoresAllocateNothing) {
    Scripts scripts({.pinned_random = 0.6});
    const Script script = compiled(busy_boss);
    for (std::uint64_t key = 0; key < 20; ++key) scripts.start(script, {{key, key % 2 == 0}});
    const auto play = [](Scripts& machine) {
        for (int tick = 0; tick < 300; ++tick) machine.step();
    };
    play(scripts);
    Scripts saved = scripts;
    EXPECT_EQ(allocations_during([&] {
                  play(scripts);
                  scripts = saved;
                  scripts.stop(scripts.start(script));
                  play(scripts);
                  play(saved);
                  saved = scripts;
              }),
              0U);
}

}  // namespace
}  // namespace shmup::test
