#include "view.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "common/key_names.hpp"

namespace sidescroller {
namespace {

std::string keys_hint(const Bindings& keys) {
    using demo::key_names;
    return key_names(keys.stick.left, 2) + ", " + key_names(keys.stick.right, 2) + ":  roll      " +
           key_names(keys, Action::jump, 3) + ":  jump      " + key_names(keys, Action::fire) +
           ":  fire      " + key_names(keys.stick.down) +
           " + jump:  drop\nR:  rewind      F1:  overlay      Esc:  pause";
}

std::string caption_of(const PlatformEvent& event) {
    constexpr std::array<const char*, 6> meanings{"wall on the left",       "landed",
                                                  "past the right ledge",   "wall on the right",
                                                  "landed on the left end", "past the left ledge"};
    const auto number = static_cast<std::size_t>(event.condition);
    std::string caption(to_string(event.condition));
    if (number < meanings.size()) caption.append(": ").append(meanings[number]);
    if (event.is_landing()) caption += ", drop " + std::to_string(static_cast<int>(event.drop));
    return event.hard ? caption + ", hard" : caption;
}

void draw_backdrop(const Canvas& screen, Vektor2D travel, bool fiery) {
    const auto sunk = [&](Vektor2D parallax) {
        return Vektor2D(0, -120) - parallax * Vektor2D(travel.x, std::max(travel.y, 0.0F));
    };
    screen.backdrop(fiery ? "cavern" : "sky", {.position = {-0.03F * travel.x, 0}});
    screen.backdrop(fiery ? "crags" : "mountains", {.position = sunk({0.15, 0.05}), .repeat_y = false});
    screen.backdrop(fiery ? "chimneys" : "forest", {.position = sunk({0.4, 0.15}), .repeat_y = false});
}

/// The art is for a body 250 high, or for one a quarter of that.
void draw_alien(const Canvas& canvas, Name look, Vektor2D soles, SpriteStyle style, float wheel_angle) {
    const bool big = look == "alien";
    canvas.sprite(look, soles, style);
    for (const float x : {-62.0F, 0.0F, 62.0F}) {
        canvas.sprite(big ? "wheel" : "small_wheel", soles + Vektor2D(x, 30) * (big ? 1 : 0.25F),
                      {.angle = wheel_angle, .tint = style.tint});
    }
}

void draw_movers(const Canvas& canvas, const Game& game) {
    for (const Piece& piece : game.world.terrain().spawned()) {
        const Vektor2D centre =
            canvas.interpolated(piece.bounds.centre() - piece.move, piece.bounds.centre());
        const bool block = piece.solidity == Solidity::solid;
        const Rect home = game.stage().movers[static_cast<std::size_t>(piece.tag)].piece.bounds;
        if (block && centre.x == home.centre().x && centre.y < home.centre().y) {  // A press has a piston.
            canvas.rect({centre - Vektor2D(16, 0), {centre.x + 16, home.max.y}}, {.colour = rgb(0x3A4459)});
            canvas.rect({centre - Vektor2D(9, 0), {centre.x - 1, home.max.y}}, {.colour = rgb(0xAAB8CC)});
        }
        canvas.sprite(block ? "block" : "platform", centre,
                      {.scale = piece.bounds.size() / (block ? Vektor2D(64, 64) : Vektor2D(192, 32)),
                       .flash = rgb(0xFF9A1F, piece.power == unbreakable ? 0 : 0.4F)});
    }
}

void draw_actors(const Canvas& canvas, const Game& game) {
    const Actor* hero = game.world.find(game.hero);
    canvas.draw_actors(game.world, [&](const Actor& actor, ActorDrawing& drawing) {
        const Vektor2D foot = drawing.position + Vektor2D(0, bounds_of({actor.shape}).min.y);
        if (&actor == hero) {
            drawing.style.frame =
                actor.ticks_since_hurt() < 40 ? 2 : static_cast<int>(actor.age() % 200 > 190);
            draw_alien(canvas.on_layer(1), actor.look, foot, drawing.style, game.wheel_angle);
            return false;
        }
        if (actor.type == "checkpoint" || actor.type == "goal") drawing.position = foot;
        if (actor.type == "checkpoint") drawing.style.frame = actor.position.x == game.checkpoint.x ? 1 : 0;
        if (game.stage().classic) drawing.style.scale *= 1.6F;
        if (actor.type == "bomber") drawing.style.tint = rgb(0xFFB890);
        const bool aiming = actor.aimed && hero != nullptr;
        const float heading = actor.position.x - actor.previous_position().x;
        if (actor.faction == invaders && !actor.upright() &&
            (aiming ? hero->position.x - actor.position.x : heading) < 0) {
            drawing.style.scale.x = -1;
        }
        return true;
    });
}

void draw_hud(const Canvas& screen, const Game& game) {
    const Actor* hero = game.world.find(game.hero);
    const float full = game.stage().hero.type.actor.power;
    const bool in_portal = game.phase == Phase::cleared || game.phase == Phase::won;
    const float power = hero != nullptr ? hero->power : in_portal ? full : 0;
    screen.rect({{-626, 300}, {-400, 348}}, {.colour = ink.faded(0.6F)}, 12);
    for (int heart = 0; heart < static_cast<int>(full); ++heart) {
        const Colour tint = static_cast<float>(heart) < power ? Colour{} : rgb(0x404060, 0.7F);
        screen.sprite("heart", {-600 + 34 * heart, 324}, {.scale = {1.2, 1.2}, .tint = tint});
    }
    screen.sprite("small_alien", {-474, 303}, {.scale = {0.62, 0.62}});
    screen.text(std::string("x").append(std::to_string(game.lives)), {-450, 324}, {.size = 24});
    screen.rect({{490, 300}, {626, 348}}, {.colour = ink.faded(0.6F)}, 12);
    screen.text(std::to_string(game.score), {610, 324}, {.size = 28, .colour = gold, .align = Align::right});

    const float shown = std::clamp(static_cast<float>(420 - game.world.tick()) / 40, 0.0F, 1.0F);
    const Properties& about = game.stage().level.properties;
    screen.text(about.text("name"), {0, 316},
                {.size = 36, .colour = mint.faded(shown), .align = Align::centre, .glow = 0.5F});
    screen.text(about.text("hint", "Find the portal."), {0, -328},
                {.colour = Colour{}.faded(shown), .align = Align::centre, .outline = 3});
    if (game.phase == Phase::cleared) {
        screen.text("STAGE CLEAR", {0, 120},
                    {.size = 56, .colour = gold, .align = Align::centre, .glow = 0.6F});
    }
    if (game.phase == Phase::dying || game.phase == Phase::cleared) {
        screen.fill(ink.faded(std::clamp(static_cast<float>(game.phase_ticks - 60) / 30, 0.0F, 1.0F)));
    }
}

}  // namespace

void View::draw(App& app, const Game& game, bool overlay) {
    const Stage& stage = game.stage();
    const Level& level = stage.level;
    if (std::exchange(stage_with_pictures_, &stage) != &stage) {
        const Result<void> loaded = app.load_pictures(level);
        if (!loaded)
            std::fprintf(stderr, "%s; the level is drawn as shapes\n", to_string(loaded.error()).c_str());
        has_pictures_ = loaded && !level.pictures.empty();
    }

    const Camera camera = app.camera_on(game.world);
    draw_backdrop(app.canvas(), camera.centre - level.bounds().min - stage.view_half_size,
                  level.properties.flag("fiery"));

    const Canvas canvas = app.canvas(camera);
    if (has_pictures_) {
        canvas.draw(level, game.world.tick());
    } else {
        canvas.draw(stage.walls, {.fill = rgb(0x232C52), .edge = mint});
        canvas.draw(stage.hazards, {.fill = rgb(0x802050), .edge = rgb(0xFF60A0)});
    }
    for (const PieceSpec& box : level.terrain.boxes) {
        if (!stage.classic || box.solidity != Solidity::one_way) continue;
        canvas.sprite("platform", box.bounds.centre(), {.scale = box.bounds.size() / Vektor2D(192, 32)});
    }
    draw_movers(canvas, game);
    draw_actors(canvas, game);
    canvas.on_layer(2).draw(particles_);
    canvas.on_layer(2).draw(game.world.projectiles());
    if (overlay) draw_overlay(canvas.on_layer(3), game);

    const Canvas screen = app.canvas().on_layer(4);
    screen.fill(rgb(0xFF1010, 0.45F * static_cast<float>(red_flash_) / flash_ticks));
    draw_hud(screen, game);
}

void View::draw_overlay(const Canvas& canvas, const Game& game) const {
    canvas.draw_hitboxes(game.world);
    if (const Actor* hero = game.world.find(game.hero)) {
        const Vektor2D lag = canvas.interpolated(*hero) - hero->position;
        for (const Vektor2D foot : feet_of(hero->body(), hero->tuning))
            canvas.circle(foot + lag, 6, {.colour = gold, .glow = 6});
    }
    const Canvas screen = canvas.through({});
    float y = 270;
    for (auto label = labels_.rbegin(); label != labels_.rend(); ++label, y -= 34) {
        const float shown = std::min(1.0F, static_cast<float>(label_ticks - label->age) / 30);
        canvas.rect(label->event.piece.bounds, {.colour = gold.faded(shown), .outline = 4});
        screen.text(caption_of(label->event), {614, y},
                    {.size = 22, .colour = gold.faded(shown), .align = Align::right, .outline = 3});
    }
}

Canvas draw_title(App& app, int tick) {
    const Canvas screen = app.canvas();
    const auto time = static_cast<float>(tick);
    draw_backdrop(screen, {5 * time, 0}, false);
    screen.rect({{-640, -360}, {640, -210}}, {.colour = ink});
    screen.line({-640, -210}, {640, -210}, {.colour = mint, .width = 4, .glow = 10});
    draw_alien(screen, "alien", {0, -208}, {.frame = tick % 200 > 190 ? 1 : 0}, -9.5F * time);
    screen.sprite("logo", {0, 210}, {.scale = {1.4, 1.4}});
    screen.text(keys_hint(app.bindings()), {0, -285}, {.size = 19, .align = Align::centre});
    return screen;
}

Canvas draw_banner(App& app, const std::string& headline, const std::string& line) {
    const Canvas screen = app.canvas().on_layer(5);
    screen.fill(ink.faded(0.7F));
    screen.text(headline, {0, 60}, {.size = 72, .colour = mint, .align = Align::centre, .glow = 0.6F});
    screen.text(line, {0, -20}, {.size = 24, .align = Align::centre});
    screen.rect({{-640, -360}, {640, -286}}, {.colour = ink});  // It covers a stage's own hint.
    screen.text(keys_hint(app.bindings()), {0, -315}, {.size = 19, .align = Align::centre});
    return screen;
}

}  // namespace sidescroller
