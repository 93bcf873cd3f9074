#pragma once

#include <map>
#include <optional>

#include "game.hpp"
#include "routes.hpp"

namespace sidescroller {

/// Plays by trying a few dozen plans on a copy of the game. After a minute without progress it gives up.
class Bot {
public:
    Input input(const Game& game);

private:
    Plan best_plan(const Game& game);
    float cost_of(const Plan& plan, const Game& game);

    std::map<const Stage*, Routes> routes_;
    std::optional<Game> trial_;

    /// What the bot remembers of this life, or of the time since the last rewind.
    struct Attempt {
        std::int64_t next_tick = -1;
        Plan plan{};
        int plan_tick = 0;
        /// A cell's cost grows while the bot stays in it, which makes the bot move on.
        std::map<Routes::Cell, float> visit_costs{};
        float nearest = 1e30F;
        int ticks_without_progress = 0;
    } attempt_;
};

}  // namespace sidescroller
