// A run-and-gun for two. One has the arrows, Z to fire and X to jump; the other W, A, S and D, F and G.
// Down crouches and up aims high. The boss's core is armoured until both of its guns are gone.

#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, robots{1};
constexpr float tile = 32;
constexpr Box standing{{10, 22}}, crouching{{10, 12}};

const std::vector<std::string_view> map = {
    "#..............................................................................#",
    "#..............................................................................#",
    "#..............................................................................#",
    "#..............................................................................#",
    "#..............................................................................#",
    "#..............................................................................#",
    "#..............................................................................#",
    "#..................................####........................................#",
    "#..................................####.................----...................#",
    "#.................----.............####........................................#",
    "#..................................####........................................#",
    "#............----........./###\\....####..............----....----..............#",
    "#......................../#####\\...####........................................#",
    "#......................./#######\\..............................................#",
    "################################################################################",
};

const Script patterns = compile_pattern(R"(
    pattern hover {
        wait until distance < 560
        loop { move by 0, 170 over 120 ease in_out; move by 0, -170 over 120 ease in_out }
    }
    pattern gun(delay) {
        wait until distance < 560
        wait delay
        loop { fan 3 spread 24 speed 3.5; wait 140 }
    }
    pattern upper { gun(0) }
    pattern lower { gun(70) }
)")
                            .value();

const ActorSpec hero{.shape = standing,
                     .faction = heroes,
                     .movement = Movement::platforming,
                     .edge = Edge::confined,
                     .power = 6,
                     .recovery_ticks = 60,
                     .weapon = {.cooldown = 9, .muzzle = {14, 0}, .shot = {.speed = 10}}};

const ActorSpec soldier{
    .shape = standing,
    .faction = robots,
    .movement = Movement::platforming,
    .edge = Edge::lives_on,
    .power = 3,
    .contact_damage = 1,
    .weapon = {.cooldown = 90, .shot = {.speed = 4, .kind = {.shape = Circle{4}}}},
    .mind = MindSpec{.behaviour = Behaviour::last_seen, .speed = 1.5F, .sight = {.range = 380}}};

ActorType boss_gun(float height, Name pattern) {
    return {{.type = "gun",
             .shape = Circle{20},
             .power = 15,
             .contact_damage = 1,
             .weapon = {.shot = {.kind = {.shape = Circle{5}}}},
             .script = patterns.find(pattern),
             .mount = {.offset = {-50, height}}}};
}

const ActorType walker{.actor = {.type = "core",
                                 .shape = Box{{40, 50}},
                                 .faction = robots,
                                 .edge = Edge::lives_on,
                                 .power = 40,
                                 .contact_damage = 1,
                                 .script = patterns.find("hover")},
                       .parts = {boss_gun(45, "upper"), boss_gun(-45, "lower")}};

struct Game {
    World world{{.playfield = {.centre = {400, 240}, .half_size = {400, 240}},
                 .terrain = Terrain({grid_from_rows(map, tile)})}};
    std::array<ActorId, 2> players{world.spawn({hero}, {80, 60}), world.spawn({hero}, {130, 60})};
    ActorId boss = world.spawn(walker, {2400, 110});

    Game() {
        for (const float x : {620, 920, 1400, 1600}) world.spawn({soldier}, {x, 200});
    }

    void control(Actor& player, Input input) {
        PlatformBody upright = player.body();
        upright.size = 2.0F * standing.half_size;
        const bool low = input.stick().y < -0.5F || !fits(upright, world.terrain());
        player.shape = low ? crouching : standing;
        player.intent = {.walk = input.stick().x * (low ? 0.5F : 1),
                         .jump = input.pressed(Action::jump),
                         .hold_jump = input.held(Action::jump)};
        if (player.ticks_since_hurt() < 15) player.intent = {};
        if (input.stick().x != 0) player.angle = input.stick().x < 0 ? 180 : 0;
        player.weapon.shot.angle = input.stick().y > 0.5F ? 45 * cosine(player.angle) : 0;
        if (input.held(Action::fire)) world.fire(player.id());
    }

    void knock_back(ActorId id, Vektor2D normal) {
        Actor* victim = world.find(id);
        if (victim && victim->faction == heroes) victim->velocity = {normal.x < 0 ? 6 : -6, 5};
    }

    void step(std::span<const Input> inputs) {
        float middle = 0;
        for (std::size_t index = 0; index < players.size(); ++index) {
            if (Actor* player = world.find(players[index])) {
                control(*player, inputs[index]);
                middle += player->position.x / static_cast<float>(world.actor_count(heroes));
            }
        }
        Playfield& field = world.playfield();
        field.scroll.x = middle > 0 ? 0.1F * (std::clamp(middle, 400.0F, 2160.0F) - field.centre.x) : 0;

        const auto armour = [&](Hit& hit) {
            if (actor_of(hit.target) == boss && world.find_part(boss)) hit.damage = 0;
            return true;
        };
        const WorldEvents& events = world.step({.hit = armour});
        for (const Hit& hit : events.hits) knock_back(actor_of(hit.target), hit.normal);
        for (const Touch& touch : events.touches) knock_back(touch.victim.id, touch.normal);
    }
};

int main() {
    auto app = App::open({.title = "Run and gun", .size = {1000, 600}}).value();
    Game game;
    while (app.next_frame()) {
        while (app.next_tick()) {
            if (app.pressed(Key::enter)) game = Game();
            game.step(std::array{app.input(0), app.input(1)});
        }
        app.draw(game.world);
    }
}
