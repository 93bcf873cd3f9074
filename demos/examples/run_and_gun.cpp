// A run-and-gun for two. One has the arrows, Z to fire and X to jump; the other W, A, S and D, F and G.
// Down crouches and up aims high. The boss's core is armoured until both of its guns are gone.

#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, robots{1};
constexpr Box standing{{10, 22}}, crouching{{10, 8}};

constexpr std::string_view picture = R"(
    #..................................####........................................#
    #..................................####........................................#
    #..................................####........................................#
    #..................................####........................................#
    #..................................####........................................#
    #..................................####........................................#
    #..................................####........................................#
    #..................S...............####.................----...................#
    #.................----......S......####........................................#
    #..................................####........................................#
    #............----........./###\....####..............----....----..........B...#
    #......................../#####\...####........................................#
    #.P.P..............S..../#######\...............S..S...........................#
    ################################################################################
)";
const TerrainGrid level = grid_from_text(picture, 32);

const Script patterns = compile_pattern(R"(
    pattern hover {
        wait until distance < 480
        loop { move by 0, 150 over 120 ease in_out; move by 0, -150 over 120 ease in_out }
    }
    pattern rage {
        loop { ring 12 toward random(0, 30) speed 2.5; wait 80 }
    }
    pattern gun {
        wait until distance < 480
        loop { wait random(90, 180); fan 3 spread 30 speed 3.5 }
    }
)")
                            .value();

const ActorSpec hero{.shape = standing,
                     .faction = heroes,
                     .movement = Movement::platforming,
                     .edge = Edge::confined,
                     .power = 8,
                     .recovery_ticks = 60,
                     .weapon = {.cooldown = 9, .muzzle = {22, 0}, .shot = {.speed = 10}}};

const ActorSpec soldier{
    .shape = standing,
    .faction = robots,
    .movement = Movement::platforming,
    .edge = Edge::lives_on,
    .power = 3,
    .contact_damage = 1,
    .weapon = {.cooldown = 90, .muzzle = {20, 0}, .shot = {.speed = 4}},
    .mind = MindSpec{.behaviour = Behaviour::last_seen, .speed = 1.5F, .sight = {.range = 380}}};

ActorType fortress() {
    ActorType boss;
    boss.actor = {.shape = Box{{40, 50}},
                  .faction = robots,
                  .edge = Edge::lives_on,
                  .power = 40,
                  .contact_damage = 1,
                  .script = patterns.find("hover")};
    for (const Vektor2D offset : {Vektor2D(-65, 30), Vektor2D(-55, -45)}) {
        boss.parts.push_back({{.type = "gun",
                               .shape = Circle{20},
                               .power = 12,
                               .script = patterns.find("gun"),
                               .mount = {.offset = offset}}});
    }
    return boss;
}

struct Game {
    World world{{.playfield = {.centre = {400, 224}, .half_size = {400, 224}}, .terrain = level}};
    std::array<ActorId, 2> players{world.spawn(hero, level.places_of('P').at(0)),
                                   world.spawn(hero, level.places_of('P').at(1))};
    ActorId boss = world.spawn(fortress(), level.places_of('B').at(0));

    Game() {
        for (const Vektor2D post : level.places_of('S')) world.spawn(soldier, post);
    }

    void control(Actor& player, Input input) {
        if (player.ticks_since_hurt() < 15) input = Input();  // A player who was just hit is stunned.
        world.reshape(player.id(), input.stick().y < -0.5F ? crouching : standing);
        player.tuning.walk_speed = player.shape == Shape(crouching) ? 2 : 4;
        player.intent = platform_intent(input);
        const bool left = input.stick().x == 0 ? player.mirrored() : input.stick().x < 0;
        world.face(player.id(), {left ? -1 : 1, input.stick().y > 0.5F ? 1 : 0});
        if (input.held(Action::fire)) world.fire(player.id());
    }

    void step(std::span<const Input> inputs) {
        for (std::size_t index = 0; index < players.size(); ++index) {
            if (Actor* player = world.find(players[index])) control(*player, inputs[index]);
        }
        world.follow(heroes);

        const auto armour = [&](Hit& hit) {
            if (actor_of(hit.target) == boss && world.find_part(boss)) hit.damage = 0;
            return true;
        };
        for (const Wound& wound : world.step({.hit = armour}).wounds) {
            if (wound.victim.faction != heroes) continue;
            world.set_velocity(wound.victim.id, {wound.normal.x < 0 ? 6 : -6, 5});
        }
        for (const Death& death : world.events().deaths) {
            if (death.actor.type == "gun" && !world.find_part(boss)) world.start(patterns.find("rage"), boss);
        }
    }
};

void draw(App& app, const Game& game) {
    const Canvas hud = app.canvas().on_layer(1);
    app.draw(game.world, [&](const Actor& actor, ActorDrawing& drawing) {
        if (actor.id() == game.players[1]) drawing.colour = rgb(0xFFD040);
        if (actor.faction == heroes) {
            const Vektor2D place{actor.id() == game.players[0] ? -350 : 350, 250};
            hud.bar(Rect::around(place, {100, 6}), actor.power_share(), {drawing.colour});
        }
        return true;
    });
    const TextStyle banner{.size = 36, .align = Align::centre};
    if (game.world.actor_count(heroes) == 0) return hud.text("Enter plays again", {0, 100}, banner);
    if (!game.world.find(game.boss)) hud.text("You won", {0, 100}, banner);
}

int main() {
    auto app = App::open({.title = "Run and gun", .size = {1000, 560}}).value();
    Game game;
    while (app.next_frame()) {
        while (app.next_tick()) {
            if (app.pressed(Key::enter)) game = Game();
            game.step(std::array{app.input(0), app.input(1)});
        }
        draw(app, game);
    }
}
