// Three rooms with a ladder, a wall jump, ice, spikes and a wall to blow up.
// The arrows walk and climb, X jumps, and Z throws a grenade.

#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, hazards{1}, doors{2};
constexpr float blast_radius = 72;

// P is the way in and E the way out. H is a ladder, < a conveyor, i ice, x a weak wall, Q a ceiling slope.
constexpr std::array<std::string_view, 3> pictures{R"(
    ################################
    #..............................#
    #..............................#
    #..............................#
    #............................E.#
    #................###H##<<<<#####
    #................Q##H###########
    #.................Q#H###########
    #...................H###########
    #...................H###########
    #.P......^^.........H###########
    ################################)",
                                                   R"(
    ################################
    #...........#..................#
    #...........#..................#
    #...........#..................#
    #...........#...#####..........#
    #...........#...#####..........#
    #...........#...#####..........#
    #...........#...#####..........#
    #...........#...#####..........#
    #...............#####..........#
    #.P.............#####^^......E.#
    ################################)",
                                                   R"(
    ################################
    #....................Q##########
    #.....................Q#########
    #......................Q########
    #.......................Q#######
    #........................#######
    #........................#.....#
    #........................#.....#
    #........................x.....#
    #.P......................x...E.#
    ####iiii^^iiiii^^###############
    ################################)"};
constexpr std::array<std::string_view, 4> hints{"Up climbs a ladder", "Jump from wall to wall",
                                                "Z throws a grenade. Stand back", "You are out"};

const Shot grenade{.speed = 6,
                   .kind = {.shape = Circle{5}, .damage = 0, .lifetime = 90, .physics = BulletPhysics{}},
                   .motion = {.gravity = {0, -0.3F}}};

const ActorSpec explorer{.shape = Box{{12, 16}},
                         .faction = heroes,
                         .movement = Movement::platforming,
                         .edge = Edge::lives_on,
                         .power = 3,
                         .recovery_ticks = 45,
                         .weapon = {.cooldown = 45, .shot = grenade},
                         .tuning = {.wall_slide_speed = 2, .wall_jump_speed = 9, .platform_momentum = 1}};

const ActorSpec spikes{.shape = Box{{14, 8}},
                       .faction = hazards,
                       .edge = Edge::lives_on,
                       .contact_damage = 1,
                       .contact_interval = 45};

const ActorSpec door{
    .shape = Box{{12, 24}}, .faction = doors, .edge = Edge::lives_on, .hittable = false, .senses = heroes};

struct Game {
    World world{{.playfield = {.half_size = {320, 192}},
                 .factions = FactionTable().set(heroes, hazards, Response::ignore)}};
    ActorId hero = world.spawn(explorer);
    CameraFollower view{.dead_zone = {48, 64}};
    std::size_t room = 0;
    World checkpoint;  // The room as it was on the way in.

    Game() { enter_room(); }
    bool won() const { return room == pictures.size(); }

    void enter_room() {
        TerrainGrid grid = grid_from_text(pictures[room], 32);
        grid.fill('H', {Solidity::ladder});
        grid.fill('<', {.surface_speed = -2});
        grid.fill('i', {.grip = 0.1F});
        grid.fill('x', {.power = 1});
        grid.fill('Q', {.slope = {.bottom_left = 1}});
        world.change_level({.terrain = grid, .kept = {hero}, .arrival = grid.places_of('P').at(0)});
        for (const Vektor2D cell : grid.places_of('^')) world.spawn(spikes, cell - Vektor2D(0, 8));
        world.spawn(door, grid.places_of('E').at(0) + Vektor2D(0, 8));
        world.follow(heroes, view);
        checkpoint = world;
    }

    void explode(Vektor2D centre) {
        world.for_each_actor({Circle{blast_radius}, centre}, {heroes},
                             [&](const Actor& victim) { world.damage(victim.id(), 1); });
        std::vector<PieceId> walls;
        world.terrain().for_each_piece(Rect::around(centre, Vektor2D(blast_radius)),
                                       [&](const Piece& piece) { walls.push_back(piece.id); });
        for (const PieceId wall : walls) world.terrain().damage(wall, 1);
    }

    void step(Input input) {
        if (won()) return;
        world.set_intent(hero, climbing_intent(input));
        if (input.stick().x != 0) world.face(hero, {input.stick().x < 0 ? -1 : 1, 0.6F});
        if (input.held(Action::fire)) world.fire(hero);
        world.follow(heroes, view);

        const WorldEvents& events = world.step();
        for (const BulletEnd& end : events.bullet_ends) explode(end.bullet.position);
        bool at_door = false;
        for (const SensorEvent& event : events.sensors) at_door = at_door || event.entered;
        if (!world.find(hero)) {
            world = checkpoint;
        } else if (at_door && ++room < pictures.size()) {
            enter_room();
        }
    }
};

void draw(App& app, const Game& game, const Particles& particles) {
    const Canvas field = app.draw(game.world, [&](const Actor& actor, ActorDrawing& drawing) {
        if (actor.faction == doors) drawing.colour = rgb(0xFFD040);
        return actor.faction != hazards;
    });
    for (const Actor& actor : game.world.actors()) {
        if (actor.faction != hazards) continue;
        for (const Vektor2D foot : {actor.position - Vektor2D(16, 8), actor.position - Vektor2D(0, 8)})
            field.polygon(std::array{foot, foot + Vektor2D(16, 0), foot + Vektor2D(8, 20)}, {rgb(0xFF5060)});
    }
    field.draw(particles);
    const Canvas hud = app.canvas().on_layer(1);
    hud.bar({{-480, 268}, {-330, 282}}, game.world.find(game.hero)->power_share(), {rgb(0x60FF90)});
    hud.text(hints[game.room], {0, 265}, {.size = 24, .align = Align::centre});
}

int main() {
    auto app = App::open({.title = "Rooms", .size = {1000, 600}}).value();
    Game game;
    Particles particles;
    while (app.next_frame()) {
        while (app.next_tick()) {
            if (app.pressed(Key::enter)) game = Game();
            if (game.won()) app.hold_still();
            game.step(app.input());
            for (const BulletEnd& end : game.world.events().bullet_ends) {
                if (!game.won()) particles.explode({.position = end.bullet.position});
            }
            particles.step();
        }
        draw(app, game, particles);
    }
}
