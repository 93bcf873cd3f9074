// Plays random worlds, and judges every tick. README.md in this folder says how, and how to add to it.
#include <cstdlib>
#include <iostream>
#include <set>

#include <gtest/gtest.h>

#include "generator/generator.hpp"
#include "invariants/copies.hpp"
#include "invariants/invariants.hpp"
#include "invariants/queries.hpp"

namespace shmup::test {
namespace {

constexpr std::int64_t ticks_per_world = 250;
constexpr std::int64_t ticks_of_short_run = 15000;
// After these, faults of one kind are only counted.
constexpr int most_reports_of_a_kind = 3;

std::int64_t setting(const char* variable, std::int64_t otherwise) {
    const char* text = std::getenv(variable);
    return text ? std::stoll(text) : otherwise;
}

// Plays one world, and calls `report(tick, fault, changes)` for each fault.
template <class Report>
void play(std::uint64_t seed, Report report) {
    const std::int64_t features = setting("SHMUP_WORLD_FEATURES", -1);
    const Scenario scenario = features < 0 ? random_scenario(seed) : random_scenario(seed, features);
    GameState state{World(scenario.options)};
    World& world = state.world;
    Copies copies(scenario, state);
    Snapshot last, before, after;
    LastingHits lasting_hits;
    LastingTouches lasting_touches;
    SensorVisits visits;
    AirJumps air_jumps;
    PlayedClips clips;
    KeptData data;
    bool cut_is_due = true;
    EarlierTick earlier;
    while (world.tick() < ticks_per_world) {
        std::swap(last, after);
        const GameChanges changes = make_changes(scenario, state);
        std::vector<Fault> faults;
        copies.change(state, changes, faults);
        before.take(world);
        if (!changes.deeds.empty()) check_queries(scenario, world, before, changes, faults);
        const RuleCalls rule_calls = step_by_rules(scenario, world);
        after.take(world);
        if (world.tick() % 2 == 0) check_queries(scenario, world, after, {}, faults);
        copies.step(state, faults);

        Tick tick{.last = last,
                  .before = before,
                  .after = after,
                  .earlier = earlier,
                  .changes = changes,
                  .rule_calls = rule_calls,
                  .events = world.events(),
                  .script_events = world.scripts().events(),
                  .catalogue = world.catalogue(),
                  .entry_ticks = scenario.options.entry_ticks,
                  .tolerance = rounding_near(glm::abs(Vec(scenario.arena.centre())) + 1000.0),
                  .faults = std::move(faults)};
        trace_walls(tick);
        trace_actors(tick);
        trace_projectiles(tick);

        check_power(tick);
        check_ends(tick);
        check_moves(tick);
        check_actors_and_walls(tick);
        check_projectiles_and_walls(tick);
        check_grenades(tick);
        check_edges(tick);
        check_orbits_and_delays(tick);
        check_hits(tick, lasting_hits);
        check_grazes(tick);
        check_touches(tick, lasting_touches);
        check_pushes(tick);
        check_platform_moves(tick, air_jumps);
        check_sensors(tick, visits);
        check_clips(tick, clips);
        check_level_change(tick);
        check_following(tick, cut_is_due);
        check_actor_data(tick, world, data);
        for (const Fault& fault : tick.faults) report(world.tick(), fault, changes);
        earlier = left_for_next(tick);
    }
}

std::string in_words(const GameChanges& changes) {
    std::string text;
    for (const GameChanges::Deed& deed : changes.deeds)
        text += "\n    before the step, " + std::string(deed.name) +
                (deed.subject != 0 ? " " + std::to_string(deed.subject) : "");
    return text;
}

TEST(RandomWorlds, KeepEveryInvariantOnEveryTick) {
    const std::int64_t ticks = setting("SHMUP_WORLD_TICKS", ticks_of_short_run);
    const std::int64_t first_seed = setting("SHMUP_FIRST_SEED", 1);
    const std::int64_t worlds = (ticks + ticks_per_world - 1) / ticks_per_world;

    std::map<std::string_view, int> worlds_with_fault;
    for (std::int64_t seed = first_seed; seed < first_seed + worlds; ++seed) {
        std::set<std::string_view> kinds;
        play(seed, [&](std::int64_t tick, const Fault& fault, const GameChanges& changes) {
            if (!kinds.insert(fault.kind).second || ++worlds_with_fault[fault.kind] > most_reports_of_a_kind)
                return;
            ADD_FAILURE() << "seed " << seed << ", tick " << tick << ": " << fault.kind << ';'
                          << fault.details << in_words(changes)
                          << "\n    to play it alone: ./run tests worlds " << ticks_per_world << ' ' << seed;
        });
    }

    // A run of one seed cannot be expected to meet everything, nor can one of chosen features.
    if (ticks >= ticks_of_short_run && setting("SHMUP_WORLD_FEATURES", -1) < 0) {
        for (const auto& [name, times] : tallies()) {
            std::cout << times << '\t' << name << '\n';
            EXPECT_GT(times, 0) << "This never occurred, so nothing was checked of it: " << name;
        }
    }
    for (const auto& [kind, times] : worlds_with_fault)
        std::cout << "FAULT in " << times << " worlds: " << kind << '\n';
    std::cout << worlds * ticks_per_world << " ticks, in the worlds of seeds " << first_seed << " to "
              << first_seed + worlds - 1 << '\n';
}

}  // namespace
}  // namespace shmup::test
