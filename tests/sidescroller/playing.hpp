#pragma once

#include <string_view>

#include "sidescroller/bot.hpp"
#include "support/scratch_folder.hpp"

namespace sidescroller {

inline constexpr const char* assets = SOURCE_FOLDER "/demos/sidescroller/assets";

inline const Stages& own_stages() {
    static const Stages stages = load_stages(assets).value();
    return stages;
}

inline Result<Stages> stages_from(std::string_view text, const char* name = "level.txt") {
    const test::ScratchFolder folder;
    return load_stages(assets, folder.write(name, text).string());
}

inline Input rolling(float way) {
    return Input().set_stick({way, 0});
}

/// Buttons are pressed on the first tick, and held for the rest.
inline void play(Game& game, Input input, int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) game.step(tick == 0 ? input : input.continued());
}

inline const Actor& hero_of(const Game& game) {
    static const Actor nobody;
    const Actor* hero = game.world.find(game.hero);
    return hero != nullptr ? *hero : nobody;
}

inline bool bot_wins(Game game) {
    Bot bot;
    for (int tick = 0; tick < 8000 && game.phase != Phase::won; ++tick) game.step(bot.input(game));
    return game.phase == Phase::won;
}

}  // namespace sidescroller
