// A bullet hell boss. Her five spell cards are in spell_cards/witch.pattern, and the ship and the shots in
// spell_cards/actors.toml. The arrows fly, Z fires, left shift slows the ship, and Escape goes to the menu.
// Saving either file starts the fight again with your changes.

#include <array>

#include <shmup/shmup.hpp>
using namespace shmup;

const std::vector<MenuItem> difficulties{{"Easy"}, {"Normal"}, {"Hard"}, {"Lunatic"}};
constexpr float slow_speed = 1.8F, full_speed = 4.2F;
constexpr Colour gold = rgb(0xFFD25A), violet = rgb(0xB070FF), sky = rgb(0x3FD8FF);

Result<Catalogue> load_catalogue() {
    return load_actor_table(EXAMPLES_FOLDER "/spell_cards/actors.toml", {.factions = {"heroes", "invaders"}});
}

struct Game {
    World world;
    int difficulty;
    ActorId ship = world.spawn("ship", {0, -260});
    ActorId boss = world.spawn("witch", {0, 380});
    std::string card;
    int cards_left = 0;
    bool slow = false;

    Game(const Catalogue& catalogue, int chosen)
        : world({.playfield = {.half_size = {240, 320}}, .catalogue = catalogue}), difficulty(chosen) {
        world.scripts().set_rank(chosen / 3.0);
    }

    void step(Input input) {
        slow = input.held(Action::focus);
        world.set_velocity(ship, (slow ? slow_speed : full_speed) * limited(input.stick()));
        if (input.held(Action::fire)) world.fire(ship);
        for (const ScriptSignal& announcement : world.step().signals) {
            card = announcement.text(0);
            cards_left = static_cast<int>(announcement.arguments[1]);
        }
        if (lost()) world.set_frozen(FactionSet::all(), true);
        if (won()) world.find(ship)->hittable = false;
    }

    bool lost() const { return !world.find(ship); }
    bool won() const { return !lost() && !world.find(boss); }
};

void draw_triangle(const Canvas& field, Vektor2D centre, Vektor2D tip, const Paint& paint) {
    field.polygon(std::array{centre + tip, centre + rotated(tip, 120), centre + rotated(tip, 240)}, paint);
}

void draw_witch(const Canvas& field, Vektor2D at, float spin) {
    const Paint rune{.colour = violet.faded(0.4F), .outline = 1.5F};
    for (const float radius : {62.0F, 68.0F}) field.circle(at, radius, rune);
    for (const float angle : {spin, spin + 60}) draw_triangle(field, at, from_angle(angle, 62), rune);
    draw_triangle(field, at + Vektor2D(0, -18), {0, 24}, {rgb(0x5A34A8)});
    field.circle(at + Vektor2D(0, 1), 13, {rgb(0xD8D0F0)});
    field.circle(at + Vektor2D(0, 2), 9, {rgb(0xFFD8B8)});
    for (const float side : {-4.0F, 4.0F}) field.circle(at + Vektor2D(side, 1), 1.5F, {rgb(0x301860)});
    field.polygon(std::array{at + Vektor2D(-12, 9), at + Vektor2D(12, 9), at + Vektor2D(5, 38)}, {violet});
    field.line(at + Vektor2D(-21, 8), at + Vektor2D(21, 10), {.colour = violet, .width = 4});
}

void draw_field(App& app, const Game& game, const Particles& sparks) {
    const Canvas field = app.canvas(app.camera_on(game.world, Rect{{-420, -344}, {96, 344}}));
    field.gradient(field.view(), rgb(0x0A0C20), rgb(0x22123C));
    field.draw(sparks);
    field.draw(game.world, [&](const Actor& actor, ActorDrawing& drawing) {
        const Vektor2D at = drawing.position;
        if (actor.id() == game.boss) {
            draw_witch(field, at, static_cast<float>(game.world.tick() % 360));
        } else {
            const Colour hull = sky.faded(actor.invulnerable_ticks % 10 < 5 ? 1 : 0.3F);
            field.polygon(std::array{at + Vektor2D(0, 17), at + Vektor2D(-12, -9), at + Vektor2D(0, -13),
                                     at + Vektor2D(12, -9)},
                          {hull});
            field.on_layer(1).circle(at, 4, {rgb(0xC01040)});
            field.on_layer(1).circle(at, 2.5F);
            if (game.slow) field.circle(at, 24, {.colour = sky.faded(0.5F), .outline = 1});
        }
        return false;
    });
    if (game.world.find(game.boss)) {
        field.bar({{-228, 304}, {196, 310}}, static_cast<float>(game.world.scripts().value("health")),
                  {gold});
        const int seconds = static_cast<int>(game.world.scripts().value("seconds"));
        field.text(std::to_string(seconds), {228, 307}, {.size = 18, .align = Align::right});
    }
    if (game.won() || game.lost()) {
        field.fill(rgb(0x000000, 0.5F));
        field.text(
            game.won() ? "You won" : "You lost", {0, 30},
            {.size = 48, .colour = game.won() ? gold : rgb(0xFF5070), .align = Align::centre, .glow = 0.6F});
        field.text("Escape goes to the menu", {0, -30}, {.align = Align::centre});
    }
}

void draw_panel(const Canvas& hud, const Game& game) {
    const auto row = [&](const char* label, const char* mark, int count, float y, Colour colour) {
        hud.text(label, {130, y});
        for (int i = 0; i < count; ++i)
            hud.text(mark, {230 + 28.0F * static_cast<float>(i), y}, {26, colour});
    };
    const Actor* ship = game.world.find(game.ship);
    hud.text(difficulties[game.difficulty].label, {130, 320}, {.size = 32, .colour = violet, .glow = 0.6F});
    hud.text(game.card, {130, 260}, {.colour = gold, .slant = 0.2F});
    row("Cards", "★", game.won() ? 0 : game.cards_left + 1, 210, gold);
    row("Lives", "♥", ship ? static_cast<int>(ship->power) : 0, 170, rgb(0xFF5070));
}

void draw_title(const Canvas& hud, const Menu& menu) {
    draw_witch(hud, {0, 220}, 90);
    hud.text("Five Spell Cards", {0, 100},
             {.size = 48, .colour = violet, .align = Align::centre, .glow = 0.6F});
    menu.draw(hud, {0, 10});
    hud.text("Enter starts. The arrows fly, Z fires, and left shift slows.", {0, -230},
             {.align = Align::centre});
}

void draw_error(const Canvas& hud, const Error& error) {
    hud.text(to_string(error), {-460, -270},
             {.size = 14, .anchor = Anchor::top, .wrap = 920, .monospaced = true});
}

void add_sparks(Particles& sparks, const Game& game) {
    const WorldEvents& events = game.world.events();
    for (const Wound& wound : events.wounds) {
        if (wound.victim.id == game.ship) sparks.explode({.position = wound.victim.position, .colour = sky});
        if (wound.victim.id == game.boss) sparks.spawn(Burst::sparks(wound.point, 1, 4, violet));
    }
    for (const ScriptSignal& card : events.signals) sparks.spawn(Burst::shockwave(card.position, 6, gold));
    for (const Departure& boss : events.departures)
        sparks.explode({.position = boss.actor.position, .scale = 4});
    sparks.step();
}

int main() {
    auto app = App::open({.title = "Five Spell Cards"}).value();
    HotReload reload;
    std::optional<Catalogue> catalogue;
    Menu menu(difficulties);
    std::optional<Game> game;
    Particles sparks;
    while (app.next_frame()) {
        if (auto saved = reload.poll(load_catalogue)) {
            catalogue = saved;
            if (game) game.emplace(*catalogue, *menu.selected());
        }
        while (app.next_tick()) {
            if (menu_input(app).back) game.reset();
            if (game) {
                game->step(app.input());
                add_sparks(sparks, *game);
            } else if (menu.step(menu_input(app)).chosen && catalogue) {
                game.emplace(*catalogue, *menu.selected());
                sparks.clear();
            }
        }
        if (game) {
            draw_field(app, *game, sparks);
            draw_panel(app.canvas(), *game);
        } else {
            draw_title(app.canvas(), menu);
        }
        if (reload.error()) {
            draw_error(app.canvas(), *reload.error());
        } else if (game && game->world.last_fault()) {
            draw_error(app.canvas(), error_of(*game->world.last_fault()));
        }
    }
    return 0;
}
