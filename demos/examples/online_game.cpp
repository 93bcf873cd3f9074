// The first game, for two. One runs `online_game host ADDR:PORT`, and the other `online_game join ADDR:PORT`.
#include <shmup/net.hpp>
#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, invaders{1};

struct Game {
    World world{{.playfield = {.half_size = {240, 320}}, .seed = 1}};
    std::array<ActorId, 2> ships{spawn_ship(-80), spawn_ship(80)};
    Script dive = compile_moves("E030D020F020").value();
    int score = 0;

    ActorId spawn_ship(float x) {
        return world.spawn({.shape = Circle{8},
                            .faction = heroes,
                            .position = {x, -260},
                            .edge = Edge::confined,
                            .weapon = {.cooldown = 6, .shot = {.speed = 12, .angle = 90}}});
    }
    void step(std::span<const Input> inputs) {
        for (std::size_t player = 0; player < ships.size(); ++player) {
            world.set_velocity(ships[player], 4.0F * inputs[player].stick());
            if (inputs[player].held(Action::fire)) world.fire(ships[player]);
        }
        if (world.tick() % 40 == 0) {
            const Vektor2D start{world.random().real(-200, 120), 350};
            world.spawn(
                {.faction = invaders, .position = start, .contact_damage = 1, .score = 50, .script = dive});
        }
        for (const Death& death : world.step().deaths) score += death.score;
    }
    void fields(StateFields& field) {
        field("world", world), field("ships", ships), field("dive", dive), field("score", score);
    }
};

int main(int count, char** words) {
    if (count < 3) return std::fputs("usage: online_game host|join ADDR:PORT [PASSWORD]\n", stderr), 1;
    const auto open = words[1] == std::string("host") ? UdpTransport::listen : UdpTransport::connect;
    auto transport = open(words[2], {.password = count > 3 ? words[3] : ""}).value();
    auto app = App::open({.title = std::string("Online game at ").append(transport.address())}).value();
    Game game;
    OnlineSession<Game> online(transport);
    while (app.next_frame()) {
        while (app.next_tick()) online.step(game, app.input());
        app.set_speed(online.status().pace);  // keeps time with the host
        app.draw(game.world);
        const std::optional<Error>& error = online.status().error;
        app.canvas().text(error ? error->cause : std::to_string(game.score), {-400, 300});
    }
}
