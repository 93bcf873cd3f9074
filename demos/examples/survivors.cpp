// A survivors game: outlast a horde of 5,000. The arrows move. An aura, chain lightning and a piercing beam
// fire by themselves, and the mouse or the right stick aims the beam. Gems make all three stronger.

#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, horde{1}, gems{2}, auras{3};
constexpr int horde_size = 5000, most_level = 20;

const ActorSpec hero{.shape = Circle{10},
                     .faction = heroes,
                     .edge = Edge::lives_on,
                     .power = 10,
                     .recovery_ticks = 40,
                     .weight = 20};
const ActorSpec ghoul{.shape = Circle{7},
                      .faction = horde,
                      .edge = Edge::lives_on,
                      .power = 3,
                      .contact_damage = 1,
                      .pushed_by = {horde, heroes},
                      .contact_interval = 40};
const ActorSpec gem{.shape = RotatedBox{{3, 3}}, .faction = gems, .angle = 45, .edge = Edge::lives_on};

struct Flash {
    Vektor2D from, to;
    int ticks_left = 8;
    void fields(StateFields& field) { field("from", from)("to", to)("ticks_left", ticks_left); }
};

struct Game {
    World world{{.playfield = {.half_size = {640, 480}}, .max_actors = horde_size + 2000}};
    ActorId player = world.spawn(hero);
    ActorId aura = world.spawn(
        {.faction = auras, .contact_damage = 1, .mount = {.parent = player}, .contact_interval = 30});
    ActorId magnet =
        world.spawn({.shape = Circle{45}, .hittable = false, .mount = {.parent = player}, .senses = gems});
    ActorData<float> pulls;  // The speed of each gem that the magnet has caught.
    CameraFollower view{.dead_zone = {40, 30}, .look_ahead = {60, 45}};
    std::vector<Flash> flashes;
    int left = horde_size, collected = 0;

    Game() {
        FactionTable& factions = world.factions().set(FactionSet::all(), FactionSet::all(), Response::ignore);
        factions.set(horde, heroes, Response::damage)
            .set(auras, horde, Response::damage)
            .set_pickups(gems, heroes);
        for (int count = 0; count < horde_size; ++count) {
            const Vektor2D way = from_angle(world.random().real(0, 360));
            Actor& foe = *world.find(world.spawn(ghoul, world.random().real(450, 1800) * way));
            if (count % 50 != 0) continue;
            foe.shape = Circle{18};
            foe.power = foe.weight = 8;
        }
    }

    int level() const { return std::min(1 + collected / 25, most_level); }

    void step(Input input) {
        const Actor* me = world.find(player);
        if (!me) return;
        world.set_velocity(player, 2.5F * limited(input.stick()));
        world.reshape(aura, Circle{40 + 3 * static_cast<float>(level())});
        world.follow(heroes, view);
        for (Actor& actor : world.actors()) {
            if (actor.faction == horde) actor.velocity = limited(between(actor.position, me->position), 0.7F);
        }
        for (auto& [id, speed] : pulls)
            world.set_velocity(id, limited(between(world.find(id)->position, me->position), speed += 0.3F));
        std::erase_if(flashes, [](Flash& flash) { return --flash.ticks_left == 0; });
        if (world.tick() % 20 == 0) strike_lightning(me->position);
        if (world.tick() % 15 == 0) fire_beam(me->position, input.aim());
        react_to(world.step());
    }

    void strike_lightning(Vektor2D from) {
        for (int leap = 0; leap < 4 + level(); ++leap) {
            const Actor* next = world.find_nearest(from, leap == 0 ? 300 : 90, {horde});
            if (!next) return;
            flashes.push_back({from, next->position});
            from = next->position;
            world.damage(next->id(), 8, player);
        }
    }

    void fire_beam(Vektor2D from, Vektor2D aim) {
        const Actor* nearest = world.find_nearest(from, 500, {horde});
        if (!nearest) return;
        const Vektor2D reach = 500.0F * unit(aim == Vektor2D(0, 0) ? between(from, nearest->position) : aim);
        std::array<CastHit, 2 * most_level> hits;
        const std::span<CastHit> room = std::span(hits).first(2 * static_cast<std::size_t>(level()));
        for (const CastHit& hit : world.cast({Circle{6}, from}, reach, {horde}, room))
            world.damage(hit.actor, 2, player);
        flashes.push_back({from, from + reach});
    }

    void react_to(const WorldEvents& events) {
        for (const Wound& wound : events.wounds) {
            if (wound.victim.faction == horde) world.apply_knockback(wound.victim.id, -3.0F * wound.normal);
        }
        for (const Death& death : events.deaths) {
            if (death.actor.faction == horde && --left % 3 == 0) world.spawn(gem, death.actor.position);
        }
        for (const SensorEvent& event : events.sensors) {
            if (event.entered) pulls[event.visitor.id] += 1;
        }
        for (const Touch& touch : events.touches) {
            if (touch.attacker.faction == gems && world.remove(touch.attacker.id)) ++collected;
        }
        pulls.forget_gone(world);
    }

    void fields(StateFields& field) {
        field("world", world)("player", player)("aura", aura)("magnet", magnet)("pulls", pulls)("view", view);
        field("flashes", flashes)("left", left)("collected", collected);
    }
};

void draw(App& app, const Game& game) {
    const Canvas field = app.draw(game.world, [&](const Actor& actor, ActorDrawing& drawing) {
        if (actor.id() == game.player) drawing.layer = 1;
        return actor.id() != game.aura && actor.id() != game.magnet;
    });
    for (const Flash& flash : game.flashes) {
        const float fade = static_cast<float>(flash.ticks_left) / 8;
        field.line(flash.from, flash.to, {.colour = rgb(0xC0E0FF, fade), .width = 3, .glow = 6});
    }
    if (const Actor* me = game.world.find(game.player)) app.aim_with_mouse(field, me->position);
    const Canvas hud = app.canvas();
    hud.text(std::to_string(game.left), {450, 330}, {.size = 32, .align = Align::right});
    hud.text(std::string("level ").append(std::to_string(game.level())), {-450, 300});
    if (const Actor* aura = game.world.find(game.aura)) {
        field.circle(field.interpolated(*aura), bounding_radius(aura->shape), {rgb(0xFFE060, 0.15F)});
        hud.bar({{-450, 326}, {-250, 338}}, game.world.find(game.player)->power_share(), {rgb(0x60FF90)});
    }
    if (game.left == 0 || !game.world.find(game.player))
        hud.text("Enter plays again", {0, 100}, {.size = 40, .align = Align::centre});
}

int main() {
    auto app = App::open({.title = "Survivors"}).value();
    Game game;
    while (app.next_frame()) {
        while (app.next_tick()) {
            if (app.pressed(Key::enter)) game = Game();
            if (!game.world.find(game.player)) app.hold_still();
            game.step(app.input());
        }
        draw(app, game);
    }
}
