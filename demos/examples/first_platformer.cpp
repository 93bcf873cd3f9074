#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, coins{2};
constexpr std::string_view picture = R"(
    #...............$.$...................$........#
    #..............-----.................---.......#
    #..........$...................$...............#
    #.........---...........$.....---..........$...#
    #......$.............../###................#...#
    #.P.../##.........$.../####........$.......#.$.#
    ################################################
)";
const TerrainGrid level = grid_from_text(picture, 32);

struct Game {
    World world{{.terrain = level, .factions = FactionTable().set_pickups(coins, heroes)}};
    ActorId hero = world.spawn({.shape = Box{{12, 16}}, .faction = heroes, .movement = Movement::platforming},
                               level.places_of('P').at(0));
    Game() {
        for (const Vektor2D place : level.places_of('$')) {
            world.spawn({.shape = Circle{8}, .faction = coins, .edge = Edge::lives_on}, place);
        }
    }
    void step(Input input) {
        world.set_intent(hero, platform_intent(input));
        world.follow(heroes);
        for (const Touch& touch : world.step().touches) world.remove(touch.attacker.id);
    }
};

int main() {
    auto app = App::open({.title = "First platformer"}).value();
    Game game;
    while (app.next_frame()) {
        while (app.next_tick()) game.step(app.input());
        app.draw(game.world);
        app.canvas().text("Coins left: " + std::to_string(game.world.actor_count(coins)), {-440, 320});
    }
}
