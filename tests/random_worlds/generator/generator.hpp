// Makes a small, crowded world from a seed, and plays the game's part in it. All that happens follows from
// the seed and the game's state, so equal states are treated equally.
#pragma once

#include <cstdint>
#include <optional>

#include <shmup/world.hpp>

#include "../model/snapshot.hpp"

namespace shmup::test {

/// What only some worlds have. Each value is the number of its bit in a `Features`.
enum class Feature : std::uint8_t {
    grenades,
    special_tiles,
    platform_moves,
    crowds,
    knockback,
    sensors,
    contact_intervals,
    clips,
    levels,
    following,
    reloads
};
using Features = std::uint64_t;

struct Scenario {
    std::uint64_t seed = 0;
    Features features = 0;
    WorldOptions options{};  ///< The world starts empty, and the game's first changes fill it.
    Rect arena{};            ///< Where the walls are, and where the game puts things.
    std::vector<Script> actor_scripts{}, stage_scripts{}, platform_moves{};
    int population = 0;           ///< The game spawns actors to keep about so many.
    float pace = 1;               ///< Scales speeds. A few worlds are very fast.
    bool rules_meddle = false;    ///< If not, the rules only watch.
    Catalogue other_catalogue{};  ///< For a hot reload. It has the same names as the first.
};

/// All of the game's state.
struct GameState {
    World world{};
    CameraFollower view{};

    void fields(StateFields& field) { field("world", world)("view", view); }
};

/// Unless its features are given, it has each with even odds.
Scenario random_scenario(std::uint64_t seed, std::optional<Features> features = {});

/// The same options, with every capacity larger.
WorldOptions with_more_room(WorldOptions options);

/// What the game does before the world's next step.
GameChanges make_changes(const Scenario& scenario, GameState& state);

/// Steps the world with the scenario's rules.
RuleCalls step_by_rules(const Scenario& scenario, World& world);

}  // namespace shmup::test
