#include "benchmarks/scripts.hpp"

#include <shmup/formats/pattern_file.hpp>
#include <shmup/patterns/patterns.hpp>
#include <shmup/script/pattern_language.hpp>
#include <shmup/world/world.hpp>

#include "benchmarks/suite.hpp"

namespace bench {
namespace {

using namespace shmup;

constexpr std::string_view weaving_pattern = R"(
loop {
    task turn by -50 over 10
    speed 3 over 10
    wait 20
    task turn by -50 over 10
    speed 1 over 10
    wait 20
})";

constexpr std::string_view patrol_pattern = R"(
loop {
    move by 40, 0 over 20 ease in_out
    wait 10
    move by -40, 0 over 20 ease in_out
    wait 10
})";

class ScriptedBullets final : public Benchmark {
public:
    explicit ScriptedBullets(const Script& script) {
        int count = 0;
        for (int group = 1; group <= script_period; ++group) {
            for (; count < scripted_bullets * group / script_period; ++count) add(script, 90 - count % 360);
            tick();
        }
    }

    std::size_t tick() override {
        patterns_.step(projectiles_);
        projectiles_.step();
        return static_cast<std::size_t>(glm::length(projectiles_.position(first_).value_or(Vektor2D(0, 0))));
    }

private:
    void add(const Script& script, int direction) {
        const Shot shot{.speed = 1, .angle = static_cast<float>(direction), .kind = {.lifetime = unlimited}};
        const BulletId bullet = projectiles_.spawn(shot, {});
        patterns_.scripts().start(script, {{bullet.bits(), true}, {}, shot.angle, shot.speed});
        if (!first_) first_ = bullet;
    }

    Patterns patterns_{{.scripts = {.max_scripts = 16384}}};
    Projectiles projectiles_;
    BulletId first_;
};

class ScriptedActors final : public Benchmark {
public:
    ScriptedActors(const Script& script, int count)
        : world_({.max_actors = count, .scripts = {.max_scripts = 2 * count}}) {
        for (int index = 0; index < count; ++index) {
            const Vektor2D place = 100.0F * Vektor2D(index % 100, index / 100);
            world_.spawn({.position = place, .edge = Edge::lives_on, .script = script});
        }
    }

    std::size_t tick() override {
        world_.step();
        return world_.scripts().events().moves.size();
    }

private:
    World world_;
};

Case bullets_running(const char* name, const char* description, const Script& script, bool checked) {
    return {name, description, [=] { return std::make_unique<ScriptedBullets>(script); }, 2 * script_period,
            checked};
}

Case actors_running(const char* name, const char* description, const Script& script, int count = 10'000) {
    return {name, description, [=] { return std::make_unique<ScriptedActors>(script, count); }, script_period,
            false};
}

}  // namespace

std::vector<Comparison> script_comparisons() {
    const Script moves = compile_moves("C010R005G010L005").value();
    return {
        {"scripts",
         {bullets_running("ours", "10,000 bullets that turn and change speed, in BulletML",
                          compile_bulletml(weaving_bulletml).value(), true),
          bullets_running("pattern", "the same, in the pattern language",
                          compile_pattern(weaving_pattern).value(), true),
          {"bulletml", "the same, with libBulletML", make_libbulletml, 2 * script_period}},
         {{"scripts_vs_bulletml", "bulletml", "ours", 10},
          {"patterns_vs_bulletml", "bulletml", "pattern", 10}},
         60},
        {"sleepers",
         {bullets_running("asleep", "10,000 bullets, each with a script that sleeps",
                          compile_pattern("wait 1e9; vanish").value(), false),
          bullets_running("plain", "the same, with no scripts", Script(), false)}},
        {"scripted_actors",
         {actors_running("moves", "10,000 actors, each on a move string", moves),
          actors_running("pattern", "the same, on eased paths", compile_pattern(patrol_pattern).value()),
          actors_running("plain", "the same, with no scripts", Script()),
          actors_running("moves_1k", "1,000 actors, each on a move string", moves, 1000)},
         {},
         30},
    };
}

}  // namespace bench
