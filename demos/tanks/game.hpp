#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include <shmup/input/input.hpp>
#include <shmup/world/world.hpp>

#include "arena.hpp"
#include "data.hpp"

namespace tanks {

enum class Mode : std::uint8_t {
    duel,   ///< Each tank for itself.
    siege,  ///< All tanks together, against waves of enemies.
};

/// Tank N is faction N.
inline constexpr shmup::Faction enemies{max_tanks};

/// What never changes in one match.
struct Match {
    Data data{};
    Arena arena{};
    Mode mode = Mode::duel;
    int tank_count = 2;
    std::uint64_t seed = 0;
};

shmup::Result<std::shared_ptr<const Match>> load_match(const Data& data, const shmup::FilePath& level,
                                                       Mode mode, int tank_count, std::uint64_t seed);

struct Tank {
    shmup::ActorId hull{};  ///< Stale while it is a wreck.
    float speed = 0;
    int score = 0;
    int ticks_to_return = 0;

    void fields(shmup::Fields& field) const {
        field("hull", hull)("speed", speed)("score", score)("ticks_to_return", ticks_to_return);
    }
};

/// The rules. The stick's y drives and its x turns the hull; the aim's x turns the turret.
struct Game {
    explicit Game(std::shared_ptr<const Match> new_match);
    void step(std::span<const shmup::Input> inputs);

    bool over() const { return ended_at.has_value(); }
    bool won_by(int tank) const { return winners.contains(shmup::Faction{tank}); }
    void fields(shmup::Fields& field) const;

    std::shared_ptr<const Match> match;
    shmup::World world;
    std::array<Tank, max_tanks> tanks{};
    int wave = 0;  ///< How many have come.
    int ticks_to_wave = 60;
    int spare_tanks = 0;
    std::optional<std::int64_t> ended_at;
    shmup::FactionSet winners;

private:
    void drive(Tank& tank, shmup::Input input);
    void bring_back(int index);
    shmup::ActorId spawn_near(shmup::Name name, Vektor2D place, shmup::Faction faction);
    void count(const shmup::Death& death);
    void judge_duel();
    void run_siege();
};

/// Whom a bot goes for, preferring one that it can shoot. Null when there is nobody.
const shmup::Actor* nearest_foe(const Game& game, const shmup::Actor& hull);

/// What a bot would do with a tank. `paths` is only a cache.
shmup::Input bot_input(const Game& game, int tank, shmup::Pathfinder& paths);

}  // namespace tanks
