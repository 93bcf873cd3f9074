#include "view.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <shmup/base/version.hpp>
#include <shmup/math/angles.hpp>

namespace tanks {
namespace {

constexpr float score_line_height = 56;
constexpr float tread_step = 1.25F;
constexpr Colour in_sight = rgb(0x60FF80), hidden = rgb(0xFF5050), remembered = rgb(0xFFE040);

void draw_walls(const Canvas& canvas, const Game& game) {
    const Terrain& terrain = game.world.terrain();
    terrain.for_each_piece(terrain.bounds().grown(-1), [&](const Piece& piece) {
        if (piece.solidity != Solidity::solid) return;
        const bool breaks = piece.power != unbreakable;
        const int cracks = breaks ? static_cast<int>(std::clamp(brick_power - piece.power, 0.0F, 2.0F)) : 0;
        canvas.sprite(breaks ? "breakable_wall" : "wall", piece.bounds.centre(),
                      {.scale = piece.bounds.size() / cell_size, .frame = cracks});
    });
}

void draw_tanks_and_missiles(const Canvas& canvas, const Game& game) {
    canvas.draw_actors(game.world, [&](const Actor& actor, ActorDrawing& drawing) {
        if (actor.mind && actor.mind->behaviour == Behaviour::turret) drawing.style.angle = 0;
        const Colour colour = colour_of(game, actor.faction);
        if (!actor.mount.parent)
            canvas.sprite("glow", drawing.position, {.scale = {4, 4}, .tint = colour.faded(0.45F)});
        if (actor.faction == enemies) return true;
        drawing.style.tint = colour.faded(drawing.style.tint.alpha);
        const float rolled = glm::dot(actor.position, from_angle(actor.angle));
        drawing.style.frame = static_cast<int>(std::floor(rolled / tread_step)) & 3;
        return true;
    });
    for (int tank = 0; tank < game.match->tank_count; ++tank) {
        const Colour tint = colour_of(game, Faction{tank}).mixed({}, 0.5F);
        canvas.draw(game.world.projectiles(), {.factions = Faction{tank}, .tint = tint});
    }
    canvas.draw(game.world.projectiles(), {.factions = enemies});
}

/// Draws an arrow over each person's tank, and the name too while the tank is new.
void draw_markers(const Canvas& screen, const Canvas& arena, const Game& game,
                  std::span<const Driver> drivers) {
    for (int tank = 0; tank < std::ssize(drivers); ++tank) {
        const Actor* hull = game.world.find(game.tanks[tank].hull);
        if (hull == nullptr || !drivers[tank].person) continue;
        const Vektor2D tip = arena.to_screen(arena.interpolated(*hull) + Vektor2D(0, 34));
        screen.polygon(std::array{tip, tip + Vektor2D(8, 12), tip + Vektor2D(-8, 12)}, {.glow = 3});
        if (hull->age() > 2 * ticks_per_second) continue;
        const auto people = std::count_if(drivers.begin(), drivers.end(), std::mem_fn(&Driver::person));
        const std::string label = people == 1 ? "You" : drivers[tank].name;
        const float half_width = screen.measure(label).x / 2 + 10;
        const float room = std::max(0.0F, screen.view().max.x - half_width);
        const Vektor2D centre{std::clamp(tip.x, -room, room), tip.y + 30};
        screen.rect(Rect::around(centre, {half_width, 15}), {.colour = ink}, 8);
        screen.text(label, centre, {.colour = colour_of(game, hull->faction), .align = Align::centre});
    }
}

void draw_score_line(const Canvas& canvas, const Rect& line, const Game& game,
                     std::span<const Driver> drivers) {
    const float width = (line.size().x - 150) / static_cast<float>(drivers.size());
    const float y = line.centre().y;
    for (int tank = 0; tank < std::ssize(drivers); ++tank) {
        const float left = line.min.x + 6 + width * static_cast<float>(tank);
        const float right = left + width - 12;
        const std::string score = std::to_string(game.tanks[tank].score);
        const TextStyle digits{.size = 28, .align = Align::right, .weight = 1.5F};
        const float divide = right - 24 - canvas.measure(score, digits).x;
        TextStyle name{.size = 24, .colour = colour_of(game, Faction{tank}), .weight = 1.2F};
        name.size *=
            std::clamp((divide - left - 20) / canvas.measure(drivers[tank].name, name).x, 0.0F, 1.0F);
        canvas.rect({{left, y - 20}, {right, y + 20}}, {.colour = name.colour.faded(0.12F)}, 8);
        canvas.rect({{divide, y - 20}, {right, y + 20}}, {.colour = name.colour.faded(0.35F)}, 8);
        const std::string& link = drivers[tank].link;
        if (!link.empty()) name.size = std::min(name.size, 18.0F);
        canvas.text(drivers[tank].name, {left + 12, link.empty() ? y : y + 8}, name);
        canvas.text(link, {left + 12, y - 10}, {.size = 13, .colour = grey});
        canvas.text(score, {right - 12, y}, digits);
    }
    const Data& data = game.match->data;
    const std::string progress = game.match->mode == Mode::siege
                                     ? "Wave " + std::to_string(std::max(game.wave, 1)) + " of " +
                                           std::to_string(data.waves.size()) + "\nSpare tanks " +
                                           std::to_string(game.spare_tanks)
                                     : "First to " + std::to_string(data.kills_to_win) + "\n" +
                                           clock_text(game.ended_at.value_or(game.world.tick()));
    canvas.text(progress, {line.max.x - 16, y}, {.size = 17, .colour = rgb(0xC8D0E0), .align = Align::right});
}

void draw_legend(const Canvas& canvas, const Rect& screen) {
    canvas.rect({screen.min, {screen.max.x, screen.min.y + 32}}, {.colour = ink});
    Vektor2D place = screen.min + Vektor2D(24, 16);
    for (const auto& [label, colour] : {std::pair{"Outlines: hitboxes", Colour()},
                                        {"Green line: sees its target", in_sight},
                                        {"Red line: does not", hidden},
                                        {"Ring: last seen here", remembered},
                                        {"Wide line: its path", colour_of_enemies}}) {
        canvas.text(label, place, {.size = 17, .colour = colour});
        place.x += canvas.measure(label, {.size = 17}).x + 40;
    }
}

}  // namespace

std::string clock_text(std::int64_t ticks) {
    const std::int64_t seconds = ticks / ticks_per_second;
    return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") + std::to_string(seconds % 60);
}

std::string verdict_of(const Game& game, std::span<const Driver> drivers) {
    for (int tank = 0; tank < std::ssize(drivers); ++tank) {
        if (game.match->mode == Mode::duel && game.won_by(tank)) return drivers[tank].name + " wins";
    }
    return game.won_by(0) ? "The siege is broken" : "Overrun";
}

void announce(App& app, const std::string& headline, const std::string& note) {
    const Canvas canvas = app.canvas().on_layer(5);
    const TextStyle style{.align = Align::centre, .anchor = Anchor::top, .wrap = 960};
    canvas.rect({{-512, -50 - canvas.measure(note, style).y}, {512, 64}}, {.colour = ink});
    canvas.text(headline, {0, 18},
                {.size = 38, .colour = gold, .align = Align::centre, .weight = 1.3F, .glow = 0.5F});
    canvas.text(note, {0, -27}, style);
}

void View::draw(App& app, const Game& game, std::span<const Driver> drivers, bool overlay) {
    const Rect screen = app.screen();
    const float divide = screen.max.y - score_line_height;
    Camera camera = app.camera_on(game.world, Rect{screen.min, {screen.max.x, divide}});
    camera.centre += shake_.offset();
    const Canvas canvas = app.canvas(camera);
    draw_ground(canvas, game);
    draw_walls(canvas, game);
    draw_tanks_and_missiles(canvas, game);
    canvas.draw(particles_);
    if (overlay) draw_overlay(canvas, game, drivers);
    if (overlay) draw_legend(app.canvas(), screen);
    draw_markers(app.canvas().on_layer(6), canvas, game, drivers);
    draw_score_line(app.canvas(), {{screen.min.x, divide}, screen.max}, game, drivers);
}

void View::draw_ground(const Canvas& canvas, const Game& game) const {
    canvas.backdrop("floor", {.position = Vektor2D(cell_size / 2), .scale = cell_size / 66});
    const Terrain& whole = game.match->arena.terrain;
    whole.for_each_piece(whole.bounds(), [&](const Piece& piece) {
        if (piece.power != unbreakable) canvas.sprite("rubble", piece.bounds.centre());
    });
    // The oldest fade as they near the end of the queue.
    auto life = static_cast<float>(max_decals) - static_cast<float>(decals_.size());
    for (const Decal& decal : decals_) {
        const float opacity = std::min(++life / max_decals * 2, 1.0F);
        canvas.sprite(decal.look, decal.position, {.angle = decal.angle, .tint = Colour().faded(opacity)});
    }
}

/// Draws the hitboxes, and for each enemy or bot its sight line, last-seen point and path.
void View::draw_overlay(const Canvas& canvas, const Game& game, std::span<const Driver> drivers) {
    const Terrain& terrain = game.world.terrain();
    canvas.draw_hitboxes(game.world);
    for (const Actor& actor : game.world.actors()) {
        if (actor.mount.parent || (actor.faction != enemies && !drivers[actor.faction.index()].bot)) continue;
        const Actor* foe = actor.mind ? game.world.find(actor.quarry()) : nearest_foe(game, actor);
        const Vektor2D eye = actor.position;
        if (foe != nullptr) {
            const SightSpec sight = actor.mind ? actor.mind->sight : SightSpec();
            const auto wall = terrain.ray(eye, foe->position);
            const Vektor2D end =
                approach(eye, wall ? wall->point : foe->position, sight.range.value_or(1e6F));
            const bool seen = sees(terrain, sight, eye, actor.angle, foe->position);
            canvas.line(eye, end, {.colour = seen ? in_sight : hidden, .width = 2});
        }
        const std::optional<Vektor2D> noted = actor.memory().last_seen();
        if (noted) canvas.circle(*noted, 9, {.colour = remembered, .outline = 3});
        const bool hunts = actor.mind ? noted && actor.mind->behaviour == Behaviour::hunter : foe != nullptr;
        if (noted && !hunts) canvas.line(eye, *noted, {.colour = remembered.faded(0.6F), .width = 2});
        if (!hunts) continue;
        std::vector<Vektor2D> path =
            paths_.path(terrain, {eye, noted ? *noted : foe->position, bounding_radius(actor.shape)});
        path.insert(path.begin(), eye);
        canvas.path(path, {.colour = colour_of(game, actor.faction).faded(0.55F), .width = 5});
    }
}

}  // namespace tanks
