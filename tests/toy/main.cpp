// The smallest game on demos/common, for testing it: walk right to the goal.

#include <string>

#include <shmup/formats/toml.hpp>
#include <shmup/math/random.hpp>

#include "common/demo.hpp"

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
    demo::Status status() const {
        return {score, position.x >= goal ? demo::Outcome::won : demo::Outcome::running};
    }
    void fields(StateFields& field) { field("random", random)("position", position)("score", score); }
};

using Toy = demo::Demo<Game>;

/// Escape quits, and N starts a new match.
class Walking : public Scene<Toy> {
public:
    explicit Walking(const Game& first_tick) : first_tick_(first_tick) {}

    void input(Toy& toy, Stack& scenes) override {
        if (toy.app->pressed(Key::escape)) scenes.pop();
        if (toy.app->pressed(Key::n)) toy.start(first_tick_);
    }
    void update(Toy& toy, Stack& /*scenes*/) override { toy.step(); }
    void draw(Toy& toy) override { toy.app->canvas().circle(toy.game().position, 20); }

private:
    Game first_tick_;
};

Input bot_input(const Game& /*game*/, int /*player*/) {
    return Input().set_stick({1, 0});
}

}  // namespace

int main(int argc, char** argv) {
    std::string level;
    int players = 1;
    bool leaky = false;
    Toy toy(demo::read_flags("toy", "Walk to the goal.", argc, argv,
                             {{.name = "level", .value = &level, .file = true},
                              {.name = "players", .value = &players, .low = 1, .high = 4},
                              {.name = "leaky", .value = &leaky}}),
            bot_input);
    const TomlTable table = demo::or_exit(load_toml(level.empty() ? toy.flags.assets / "level.toml" : level));
    const Game game{.random = Random(toy.flags.seed),
                    .goal = table.real("goal"),
                    .leaky = leaky,
                    .position = table.vektor("start")};
    demo::or_exit(table.finish());

    const bool windowed = toy.open({.title = "Toy", .size = {640, 360}});
    toy.start(game, std::vector(players, 0));
    if (!windowed) return toy.run_headless();
    SceneStack<Toy> scenes;
    scenes.push<Walking>(game);
    return toy.run(scenes, toy);
}
