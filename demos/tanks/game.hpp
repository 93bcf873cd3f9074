#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include <shmup/input/input.hpp>
#include <shmup/world/world.hpp>

#include "arena.hpp"
#include "common/status.hpp"
#include "data.hpp"

namespace tanks {

enum class Mode : std::uint8_t {
    duel,   ///< Each tank for itself.
    siege,  ///< All tanks together, against waves of enemies.
};

/// Tank N is faction N.
inline constexpr Faction enemies{max_tanks};

/// What never changes in one match.
struct Match {
    Data data{};
    Arena arena{};
    Mode mode = Mode::duel;
    int tank_count = 2;
    std::uint64_t seed = 0;
};

Result<std::shared_ptr<const Match>> load_match(const Data& data, const FilePath& level, Mode mode,
                                                int tank_count, std::uint64_t seed);

struct Tank {
    ActorId hull{};  ///< The id is stale while the tank waits to respawn.
    float speed = 0;
    int score = 0;
    int ticks_to_respawn = 0;

    void fields(StateFields& field) {
        field("hull", hull)("speed", speed)("score", score)("ticks_to_respawn", ticks_to_respawn);
    }
};

/// The rules. The stick's y drives and its x turns the hull; the aim's x turns the turret.
struct Game {
    explicit Game(std::shared_ptr<const Match> new_match);
    void step(std::span<const Input> inputs);

    bool over() const { return ended_at.has_value(); }
    bool won_by(int tank) const { return winners.contains(Faction{tank}); }
    /// The outcome is decided a moment after the match is over, so that the last explosion shows.
    demo::Status status() const;
    void fields(StateFields& field);

    std::shared_ptr<const Match> match;
    World world;
    std::array<Tank, max_tanks> tanks{};
    int wave = 0;  ///< How many waves have come.
    int ticks_to_wave = 60;
    int spare_tanks = 0;
    std::optional<std::int64_t> ended_at;
    FactionSet winners;

private:
    void drive(Tank& tank, Input input);
    void respawn(int index);
    ActorId spawn_near(Name name, Vektor2D place, Faction faction);
    void count_death(const Death& death);
    void judge_duel();
    void run_siege();
};

/// A bot's target: the nearest foe, preferring one that it has a clear shot at. Null when there is none.
const Actor* nearest_foe(const Game& game, const Actor& hull);

/// What a bot would do with a tank. `paths` is only a cache.
Input bot_input(const Game& game, int tank, Pathfinder& paths);

}  // namespace tanks
