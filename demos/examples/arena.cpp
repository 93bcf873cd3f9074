// A twin-stick arena. W, A, S and D move; the arrows aim and fire; left shift raises a shield that sends
// shots back; and space stops time for the enemies alone. On a gamepad: both sticks, left bumper and east.

#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, swarm{1};
constexpr float shield_arc = 120;  // Degrees.
constexpr int stop_ticks = 150, recharge_ticks = 600;

constexpr std::string_view picture = R"(
    #####################
    #E.................E#
    #..##...........##..#
    #..#.............#..#
    #.......#####.......#
    #...................#
    #E...#....P....#...E#
    #...................#
    #.......#####.......#
    #..#.............#..#
    #..##...........##..#
    #E.................E#
    #####################
)";
const TerrainGrid arena = grid_from_text(picture, 80);
const std::vector<Vektor2D> gates = arena.places_of('E');

const ActorSpec hero{.shape = Circle{14},
                     .faction = heroes,
                     .position = arena.places_of('P').at(0),
                     .movement = Movement::sliding,
                     .power = 8,
                     .recovery_ticks = 60,
                     .weapon = {.cooldown = 7, .muzzle = {20, 0}, .shot = {.speed = 13}}};

const ActorSpec rammer{
    .shape = Circle{13},
    .faction = swarm,
    .movement = Movement::sliding,
    .edge = Edge::lives_on,
    .contact_damage = 1,
    .score = 10,
    .mind = MindSpec{.behaviour = Behaviour::hunter, .speed = 2, .relentless = true, .standoff = 0}};

const ActorSpec gunner{
    .shape = RotatedBox{{18, 14}},
    .faction = swarm,
    .movement = Movement::sliding,
    .edge = Edge::lives_on,
    .power = 3,
    .score = 50,
    .weapon = {.cooldown = 70, .muzzle = {26, 0}, .shot = {.speed = 4}, .count = 3, .spread = 10},
    .mind = MindSpec{
        .behaviour = Behaviour::hunter, .sight = {.range = 360}, .relentless = true, .standoff = 240}};

struct Game {
    World world{{.playfield = {.centre = hero.position, .half_size = {480, 360}}, .terrain = arena}};
    ActorId player = world.spawn(hero);
    bool shielding = false;
    int ticks_since_stop = recharge_ticks;
    int score = 0;

    void step(Input input) {
        shielding = input.held(Action::focus);
        world.set_velocity(player, 4.0F * limited(input.stick()));
        world.face(player, input.aim());
        if (input.aim() != Vektor2D(0, 0) && !shielding) world.fire(player);
        world.follow(heroes);

        if (++ticks_since_stop >= recharge_ticks && input.pressed(Action::special)) ticks_since_stop = 0;
        world.set_frozen(swarm, ticks_since_stop < stop_ticks);
        if (world.find(player) && world.frozen().empty() && world.tick() % 70 == 0) send_enemy();

        for (const Death& death : world.step({.hit = [&](Hit& hit) { return shield(hit); }}).deaths) {
            score += death.score;
        }
    }

    bool shield(Hit& hit) const {
        if (!shielding || actor_of(hit.target) != player) return true;
        if (std::abs(angle_between(from_angle(world.find(player)->angle), -hit.bullet.velocity)) <=
            shield_arc / 2) {
            hit.damage = 0;
            hit.fate = Fate::reflected;
        }
        return true;
    }

    void send_enemy() {
        const Vektor2D gate = gates[world.random().integer(0, static_cast<int>(gates.size()) - 1)];
        if (world.playfield().rect().contains(gate)) return;
        world.spawn(world.random().chance(0.4) ? gunner : rammer, gate);
    }
};

void draw(App& app, const Game& game, const Particles& sparks) {
    const Canvas field = app.draw(game.world);
    const Canvas hud = app.canvas();
    field.draw(sparks);
    if (!game.world.frozen().empty()) field.fill(rgb(0x6080FF, 0.2F));
    hud.text(std::to_string(game.score), {450, 330}, {.size = 32, .align = Align::right});

    const Actor* ship = game.world.find(game.player);
    if (!ship) return hud.text("Enter plays again", {0, 0}, {.size = 40, .align = Align::centre});
    if (game.shielding) {
        field.arc(field.interpolated(*ship), 26, ship->angle - shield_arc / 2, shield_arc,
                  {.colour = rgb(0xFFE060), .width = 4, .glow = 6});
    }
    const float charge = static_cast<float>(game.ticks_since_stop) / recharge_ticks;
    hud.bar({{-450, 326}, {-250, 338}}, ship->power_share(), {rgb(0x60FF90)});
    hud.bar({{-450, 306}, {-250, 318}}, charge, {rgb(0x80A0FF)});
}

int main() {
    auto app = App::open({.title = "Arena"}).value();
    app.bindings().stick = default_bindings(1).stick;
    app.bindings().aim = {{Key::left}, {Key::right}, {Key::down}, {Key::up}};
    app.bindings().actions.push_back({Action::special, {Key::space}});
    Game game;
    Particles sparks;
    while (app.next_frame()) {
        while (app.next_tick()) {
            if (app.pressed(Key::enter)) game = Game();
            game.step(app.input());
            sparks.step();
            for (const Death& death : game.world.events().deaths) {
                sparks.spawn(
                    {.position = death.actor.position, .colour = faction_colour(death.actor.faction)});
            }
        }
        draw(app, game, sparks);
    }
}
