#pragma once

#include <string>

#include "support/scratch_folder.hpp"
#include "tanks/game.hpp"

namespace tanks {

inline const shmup::FilePath assets_folder = SOURCE_FOLDER "/demos/tanks/assets";

inline const Data& game_data() {
    static const Data data = load_data(assets_folder / "tanks.toml").value();
    return data;
}

inline Game game_in(const shmup::FilePath& level, int tank_count = 2, Mode mode = Mode::duel,
                    std::uint64_t seed = 1) {
    return Game(load_match(game_data(), level, mode, tank_count, seed).value());
}

/// In an arena written as a text grid.
inline Game game_on(const std::string& grid, int tank_count = 2, Mode mode = Mode::duel) {
    return game_in(shmup::test::ScratchFolder().write("arena.txt", grid), tank_count, mode);
}

/// Lets bots drive every tank, until the match is over or the ticks run out.
inline void play(Game& game, int most_ticks) {
    shmup::Pathfinder paths;
    std::array<shmup::Input, max_tanks> inputs{};
    for (int tick = 0; tick < most_ticks && !game.over(); ++tick) {
        for (int tank = 0; tank < game.match->tank_count; ++tank) inputs[tank] = bot_input(game, tank, paths);
        game.step(inputs);
    }
}

}  // namespace tanks
