// Plays the rules with no window. Its argument is the folder of assets.

#include "game.hpp"

#include <cstdio>
using namespace shmup;

namespace {

constexpr int second = 60;

// Sweeps from side to side, firing.
void play(Game& game, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        Input input;
        input.set_stick({(game.world.tick() + 50) / 100 % 2 == 0 ? 1 : -1, 0});
        input.hold(Action::fire);
        game.step(input);
    }
}

bool a_rock_that_is_shot_scores_and_breaks(Game game) {
    game.world.spawn("rock", {0, -100});
    Input firing;
    firing.hold(Action::fire);
    while (game.score == 0 && game.world.tick() < second) game.step(firing);
    return game.score == 50 && game.world.actor_count(Faction{1}) == 3;
}

bool a_player_who_does_nothing_loses(Game game) {
    while (game.lives() > 0 && game.world.tick() < 120 * second) game.step({});
    return game.lives() == 0 && game.score == 0;
}

bool the_waves_go_on_without_a_fault(Game game) {
    play(game, 120 * second);
    return game.wave() >= 5 && !game.world.last_fault();
}

bool a_copy_plays_as_the_original_does(Game game) {
    play(game, 5 * second);
    Game copy = game;
    play(game, 10 * second);
    const bool differed = hash_of(copy) != hash_of(game);
    play(copy, 10 * second);
    return differed && hash_of(copy) == hash_of(game);
}

}  // namespace

int main(int argc, char** argv) {
    const Game start(load_content(argc > 1 ? argv[1] : "assets").value(), 1);
    int failures = 0;
    const auto check = [&](const char* name, bool passed) {
        std::printf("%s: %s\n", passed ? "ok" : "FAILED", name);
        if (!passed) ++failures;
    };
    check("a rock that is shot scores and breaks", a_rock_that_is_shot_scores_and_breaks(start));
    check("a player who does nothing loses", a_player_who_does_nothing_loses(start));
    check("the waves go on without a fault", the_waves_go_on_without_a_fault(start));
    check("a copy plays as the original does", a_copy_plays_as_the_original_does(start));
    return failures;
}
