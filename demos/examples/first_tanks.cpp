#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, guards{1};
constexpr std::string_view picture = R"(
    ###########
    #..E.#...E#
    #.##...#..#
    #....#....#
    #P..#...#E#
    ###########
)";
const TerrainGrid maze = grid_from_text(picture, 80);
const Weapon gun{.cooldown = 40, .muzzle = {28, 0}, .shot = {.speed = 6, .kind = {.bounces = 1}}};
const MindSpec hunter{.behaviour = Behaviour::hunter, .speed = 0.8F, .relentless = true};
const ActorSpec hero{.faction = heroes, .movement = Movement::sliding, .power = 5, .weapon = gun};
const ActorSpec guard{.faction = guards, .movement = Movement::sliding, .weapon = gun, .mind = hunter};
struct Game {
    World world{{.terrain = maze, .playfield_fits_terrain = true}};
    ActorId tank = world.spawn(hero, maze.places_of('P').at(0));
    Game() {
        for (const Vektor2D post : maze.places_of('E')) world.spawn(guard, post);
    }
    void step(Input input) {
        world.set_velocity(tank, 2.5F * limited(input.stick()));
        world.face(tank, input.stick());
        if (input.held(Action::fire)) world.fire(tank);
        world.step();
        if (!world.find(tank)) *this = Game();
    }
};

int main() {
    auto app = App::open({.title = "First tanks"}).value();
    Game game;
    while (app.next_frame()) {
        while (app.next_tick()) game.step(app.input());
        app.draw(game.world);
    }
}
