#include <fstream>

#include <gtest/gtest.h>

#include <shmup/script/pattern_language.hpp>
#include <shmup/world/world.hpp>

#include "support/near.hpp"

// Plays every example of the pattern language's manual in a world.

namespace shmup::test {
namespace {

std::vector<std::string> examples_of_manual() {
    std::ifstream page(SOURCE_FOLDER "/docs/formats/pattern.md");
    std::vector<std::string> examples;
    bool inside = false;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("```")) {
            inside = line.starts_with("```pattern");
            if (inside) examples.emplace_back();
        } else if (inside) {
            examples.back() += line + '\n';
        }
    }
    return examples;
}

World world_running(const Script& script) {
    Catalogue catalogue{.shots = {{"rice", {.speed = 2}},
                                  {"orb", {.speed = 1}},
                                  {"beam", {.laser = {.type = LaserType::straight}}}}};
    for (const char* type : {"grunt", "dart", "turret", "boss"})
        catalogue.actors[type] = {{.faction = Faction{1}}};
    World world({.catalogue = catalogue,
                 .max_actors = 32,
                 .projectiles = {.max_bullets = 2048},
                 .scripts = {.max_scripts = 256}});
    world.spawn({.faction = Faction{0}, .position = {30, -250}, .power = 1e6});
    world.spawn({.faction = Faction{1},
                 .position = {0, 200},
                 .edge = Edge::lives_on,
                 .power = 1000,
                 .script = script});
    return world;
}

TEST(Manual, EveryExampleActsAndRunsOnFromACopy) {
    constexpr int ticks = 400;
    const std::vector<std::string> examples = examples_of_manual();
    ASSERT_GE(examples.size(), 8U);
    for (const std::string& example : examples) {
        SCOPED_TRACE(example);
        const Result<Script> script = compile_pattern(example);
        ASSERT_TRUE(succeeded(script));
        World world = world_running(*script);
        std::vector<World> copies;
        std::size_t actions = 0;
        while (world.tick() < ticks) {
            if (world.tick() % 67 == 23) copies.push_back(world);
            const WorldEvents& events = world.step();
            for (const ScriptFault& fault : events.faults) ADD_FAILURE() << to_string(error_of(fault));
            actions += events.volleys.size() + events.spawns.size() + world.scripts().events().moves.size();
        }
        EXPECT_GT(actions, 0U);
        for (World& copy : copies) {
            while (copy.tick() < ticks) copy.step();
            EXPECT_EQ(hash_of(copy), hash_of(world));
        }
    }
}

}  // namespace
}  // namespace shmup::test
