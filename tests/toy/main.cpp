// The smallest game on demos/common, for testing it: walk right to the goal.

#include <string>

#include <shmup/formats/toml.hpp>
#include <shmup/math/random.hpp>

#include "common/session.hpp"

using namespace shmup;

namespace {

int steps_of_the_process = 0;

struct Game {
    Random random;
    float goal = 0;
    bool leaky = false;
    Vektor2D position{0, 0};
    int score = 0;

    void step(std::span<const Input> inputs) {
        for (const Input input : inputs) position += input.stick();
        score += random.integer(0, 9);
        if (leaky && position.x > 50) score += ++steps_of_the_process;
    }
    void fields(Fields& field) const { field("random", random)("position", position)("score", score); }
};

demo::Status status_of(const Game& game) {
    return {game.score, game.position.x >= game.goal ? demo::Outcome::won : demo::Outcome::running};
}

Input bot_input(const Game& /*game*/, int /*player*/) {
    return Input().set_stick({1, 0});
}

}  // namespace

int main(int argc, char** argv) {
    std::string level;
    int players = 1;
    bool leaky = false;
    demo::Demo demo("toy", "Walk to the goal.", argc, argv,
                    {{.name = "level", .value = &level, .file = true},
                     {.name = "players", .value = &players, .low = 1, .high = 4},
                     {.name = "leaky", .value = &leaky}});
    const TomlTable table = demo::or_exit(load_toml(level.empty() ? demo.assets() / "level.toml" : level));
    const Game game{.random = Random(demo.seed()),
                    .goal = table.real("goal"),
                    .leaky = leaky,
                    .position = table.vektor("start")};
    demo::or_exit(table.finish());

    App* app = demo.open({.title = "Toy", .size = {640, 360}});
    demo::Session<Game> session(demo, game,
                                {.status = status_of, .bot = bot_input, .seats = std::vector(players, 0)});
    if (!app) return demo.run_headless();
    while (demo.next_frame()) {
        while (demo.next_tick()) {
            if (app->pressed(Key::escape)) app->quit();
            session.step();
        }
        app->canvas().circle(session.game().position, 20);
    }
    return demo.finish();
}
