// A twin-stick arena. W, A, S and D move; the arrows aim and fire; left shift raises a shield that sends
// shots back; and space stops time for the enemies alone. On a gamepad: both sticks, left bumper and east.

#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, swarm{1};
constexpr float full_power = 8;
constexpr float shield_arc = 120;  // Degrees.
constexpr int stop_ticks = 150, recharge_ticks = 600;

const std::vector<std::string_view> map = {
    "####################",  //
    "#..................#",  //
    "#..##..........##..#",  //
    "#..#............#..#",  //
    "#.......####.......#",  //
    "#..................#",  //
    "#....#........#....#",  //
    "#....#........#....#",  //
    "#..................#",  //
    "#.......####.......#",  //
    "#..#............#..#",  //
    "#..##..........##..#",  //
    "#..................#",  //
    "####################",
};

const ActorSpec hero{.shape = Circle{14},
                     .faction = heroes,
                     .position = {800, 560},
                     .movement = Movement::sliding,
                     .power = full_power,
                     .recovery_ticks = 60,
                     .weapon = {.cooldown = 7, .muzzle = {20, 0}, .shot = {.speed = 13}}};

const ActorSpec rammer{
    .shape = Circle{13},
    .faction = swarm,
    .movement = Movement::sliding,
    .edge = Edge::lives_on,
    .contact_damage = 1,
    .score = 10,
    .mind = MindSpec{.behaviour = Behaviour::hunter, .speed = 2, .sight = {.range = 0}, .relentless = true}};

const ActorSpec gunner{
    .shape = RotatedBox{{18, 14}},
    .faction = swarm,
    .movement = Movement::sliding,
    .edge = Edge::lives_on,
    .power = 3,
    .score = 50,
    .weapon = {.cooldown = 70, .shot = {.speed = 4, .kind = {.shape = Circle{5}}}, .count = 3, .spread = 10},
    .mind = MindSpec{.behaviour = Behaviour::hunter, .sight = {.range = 320}, .relentless = true}};

struct Game {
    World world{{.playfield = {.centre = hero.position, .half_size = {480, 360}},
                 .terrain = Terrain({grid_from_rows(map, 80)})}};
    ActorId player = world.spawn(hero);
    bool shielding = false;
    int ticks_since_stop = recharge_ticks;
    int score = 0;

    void step(Input input) {
        Actor* ship = world.find(player);
        if (!ship) {
            if (input.pressed(Action::special)) *this = Game();
            world.step();
            return;
        }
        const bool aiming = input.aim() != Vektor2D(0, 0);
        shielding = input.held(Action::focus);
        ship->velocity = 4.0F * approach({0, 0}, input.stick(), 1);
        if (aiming) ship->angle = angle_of(input.aim());
        if (aiming && !shielding) world.fire(player);

        Playfield& field = world.playfield();
        const Rect arena = world.terrain().bounds();
        const Vektor2D goal =
            glm::clamp(ship->position, arena.min + field.half_size, arena.max - field.half_size);
        field.scroll = 0.1F * (goal - field.centre);

        if (++ticks_since_stop >= recharge_ticks && input.pressed(Action::special)) ticks_since_stop = 0;
        world.set_frozen(swarm, ticks_since_stop < stop_ticks);
        if (world.frozen().empty() && world.tick() % 50 == 0) send_enemy();

        const Vektor2D facing = from_angle(ship->angle);
        const auto shield = [&](Hit& hit) {
            if (shielding && actor_of(hit.target) == player &&
                std::abs(angle_between(facing, hit.normal)) <= shield_arc / 2) {
                hit.damage = 0;
                hit.fate = Fate::reflected;
            }
            return true;
        };
        for (const Death& death : world.step({.hit = shield}).deaths) score += death.score;
    }

    // Somewhere out of view and clear of the walls.
    void send_enemy() {
        const Collider place{Circle{30}, world.random().point_in(world.terrain().bounds())};
        if (world.playfield().rect().contains(place.position) || world.terrain().overlaps(place)) return;
        ActorSpec enemy = world.random().chance(0.4) ? gunner : rammer;
        enemy.position = place.position;
        world.spawn(enemy);
    }
};

void draw(App& app, const Game& game, const Particles& sparks) {
    const Canvas field = app.draw(game.world);
    const Canvas hud = app.canvas();
    field.draw(sparks);
    if (!game.world.frozen().empty()) field.fill(rgb(0x6080FF, 0.2F));
    hud.text(std::to_string(game.score), {450, 330}, {.size = 32, .align = Align::right});

    const Actor* ship = game.world.find(game.player);
    if (!ship) return hud.text("Space plays again", {0, 0}, {.size = 40, .align = Align::centre});
    const Vektor2D place = field.interpolated(ship->previous_position(), ship->position);
    const float arc = game.shielding ? shield_arc : 20;
    field.arc(place, 22, ship->angle - arc / 2, arc, {.colour = rgb(0xFFE060), .width = 4, .glow = 6});

    const float charge = std::min(1.0F, static_cast<float>(game.ticks_since_stop) / recharge_ticks);
    hud.rect({{-450, 326}, {-450 + 200 * ship->power / full_power, 338}}, {rgb(0x60FF90)});
    hud.rect({{-450, 306}, {-450 + 200 * charge, 318}}, {rgb(0x80A0FF, charge < 1 ? 0.4F : 1)});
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
