#include "view.hpp"

#include <algorithm>
#include <cmath>

#include <shmup/base/version.hpp>
#include <shmup/math/angles.hpp>

namespace tanks {
using namespace shmup;
namespace {

constexpr float score_line_height = 56;
constexpr float tread_step = 1.25F;
constexpr std::size_t most_marks = 500;

Colour colour_of(const Game& game, Faction faction) {
    return rgb(faction == enemies ? 0xFF5AC8 : game.match->data.tanks[faction.index()].colour);
}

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
        if (actor.mind) canvas.circle(drawing.position, 27, {.colour = colour, .outline = 2, .glow = 5});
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

void draw_score_line(const Canvas& canvas, const Rect& line, const Game& game,
                     std::span<const std::string> names) {
    const bool siege = game.match->mode == Mode::siege;
    const float width = (line.size().x - (siege ? 190 : 90)) / static_cast<float>(names.size());
    for (int tank = 0; tank < std::ssize(names); ++tank) {
        const Vektor2D centre{line.min.x + width * (static_cast<float>(tank) + 0.5F), line.centre().y};
        TextStyle style{
            .size = 24, .colour = colour_of(game, Faction{tank}), .align = Align::centre, .weight = 1.2F};
        const std::string text = names[tank] + "   " + std::to_string(game.tanks[tank].score);
        style.size *= std::min(1.0F, (width - 30) / canvas.measure(text, style).x);
        canvas.rect(Rect::around(centre, {width / 2 - 6, 20}), {.colour = style.colour.faded(0.12F)}, 8);
        canvas.text(text, centre, style);
    }
    const std::string standing = siege ? "Wave " + std::to_string(std::max(game.wave, 1)) + " of " +
                                             std::to_string(game.match->data.waves.size()) +
                                             "\nSpare tanks " + std::to_string(game.spare_tanks)
                                       : clock_text(game.ended_at.value_or(game.world.tick()));
    canvas.text(standing, {line.max.x - 16, line.centre().y},
                {.size = siege ? 17.0F : 22.0F, .colour = rgb(0xC8D0E0), .align = Align::right});
}

}  // namespace

std::string clock_text(std::int64_t ticks) {
    const std::int64_t seconds = ticks / ticks_per_second;
    return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") + std::to_string(seconds % 60);
}

void View::react(const Game& game, Audio& audio) {
    const WorldEvents& events = game.world.events();
    const auto play = [&](Name sound, Vektor2D place) {
        const Playfield& field = game.world.playfield();
        audio.play(sound, {.pan = 0.7F * (place.x - field.centre.x) / field.half_size.x});
    };
    particles_.step();
    shake_ *= 0.85F;
    for (const Volley& volley : events.volleys) {
        play("shot", volley.position);
        particles_.spawn(
            {.position = volley.position, .count = 1, .speed = 0, .lifetime = 7, .look = "flash"});
    }
    for (const WallHit& wall : events.walls) {
        if (wall.bounced) play("bounce", wall.point);
        particles_.spawn({.position = wall.point,
                          .angle = angle_of(wall.normal),
                          .spread = 140,
                          .lifetime = 18,
                          .size = 2,
                          .colour = colour_of(game, wall.bullet.faction),
                          .shape = ParticleShape::streak});
    }
    for (const Piece& wall : events.broken_walls) {
        play("crumble", wall.bounds.centre());
        particles_.spawn({.position = wall.bounds.centre(),
                          .count = 16,
                          .speed = 1.2F,
                          .scatter = 26,
                          .lifetime = 50,
                          .growth = 2,
                          .spin = 2,
                          .colour = rgb(0xB07850, 0.8F),
                          .look = "smoke"});
    }
    for (const Death& death : events.deaths) {
        play("explosion", death.actor.position);
        explode(game, death.actor);
    }
    for (const Actor& actor : game.world.actors()) {
        const bool rolls = !actor.mount.parent && actor.position != actor.previous_position();
        if (rolls && actor.age() % 6 == 0) marks_.push_back({"tracks", actor.position, actor.angle});
    }
    while (marks_.size() > most_marks) marks_.pop_front();
}

void View::explode(const Game& game, const ActorInfo& wreck) {
    const Vektor2D place = wreck.position;
    const Colour colour = colour_of(game, wreck.faction);
    particles_.spawn({.position = place,
                      .count = 1,
                      .speed = 0,
                      .lifetime = 28,
                      .scale = 1.7F,
                      .variety = 0,
                      .fades = false,
                      .look = "explosion"});
    particles_.spawn({.position = place,
                      .count = 1,
                      .speed = 0,
                      .lifetime = 22,
                      .scale = 0.3F,
                      .growth = 6,
                      .variety = 0,
                      .colour = colour,
                      .look = "shockwave"});
    particles_.spawn({.position = place,
                      .count = 40,
                      .speed = 7,
                      .lifetime = 40,
                      .colour = colour,
                      .shape = ParticleShape::streak});
    marks_.push_back({"scorch", place, wreck.angle});
    shake_ = 6;
}

void View::draw(App& app, const Game& game, std::span<const std::string> names, bool overlay) {
    const Rect screen = app.screen();
    const float divide = screen.max.y - score_line_height;
    Camera camera = app.camera_on(game.world, Rect{screen.min, {screen.max.x, divide}});
    camera.centre += from_angle(137.0F * static_cast<float>(game.world.tick() % 360), shake_);
    const Canvas canvas = app.canvas(camera);
    draw_ground(canvas, game);
    draw_walls(canvas, game);
    draw_tanks_and_missiles(canvas, game);
    canvas.draw(particles_);
    if (overlay) draw_minds(canvas, game);
    draw_score_line(app.canvas(), {{screen.min.x, divide}, screen.max}, game, names);
}

void View::draw_ground(const Canvas& canvas, const Game& game) const {
    canvas.backdrop("floor", {.position = Vektor2D(cell_size / 2), .scale = cell_size / 66});
    const Terrain& whole = game.match->arena.terrain;
    whole.for_each_piece(whole.bounds(), [&](const Piece& piece) {
        if (piece.power != unbreakable) canvas.sprite("rubble", piece.bounds.centre());
    });
    // The oldest fade as they near the end of the queue.
    auto life = static_cast<float>(most_marks - marks_.size());
    for (const Mark& mark : marks_) {
        const float opacity = std::min(++life / most_marks * 2, 1.0F);
        canvas.sprite(mark.look, mark.position, {.angle = mark.angle, .tint = Colour().faded(opacity)});
    }
}

/// The overlay: hitboxes, and for each enemy or tank its sight line, last-seen point and path.
void View::draw_minds(const Canvas& canvas, const Game& game) {
    const Terrain& terrain = game.world.terrain();
    canvas.draw_hitboxes(game.world);
    for (const Actor& actor : game.world.actors()) {
        if (actor.mount.parent) continue;
        const Actor* foe = actor.mind ? game.world.find(actor.quarry()) : nearest_foe(game, actor);
        const Vektor2D eye = actor.position;
        if (foe != nullptr) {
            const SightSpec sight = actor.mind ? actor.mind->sight : SightSpec();
            const auto wall = terrain.ray(eye, foe->position);
            const Vektor2D end =
                approach(eye, wall ? wall->point : foe->position, sight.range.value_or(1e6F));
            const bool seen = sees(terrain, sight, eye, actor.angle, foe->position);
            canvas.line(eye, end, {.colour = seen ? rgb(0x60FF80) : rgb(0xFF5050, 0.7F), .width = 2});
        }
        const std::optional<Vektor2D> noted = actor.memory().last_seen();
        const Colour yellow = rgb(0xFFE040);
        if (noted) canvas.circle(*noted, 9, {.colour = yellow, .outline = 3});
        const bool hunts = actor.mind ? noted && actor.mind->behaviour == Behaviour::hunter : foe != nullptr;
        if (noted && !hunts) canvas.line(eye, *noted, {.colour = yellow.faded(0.6F), .width = 2});
        if (!hunts) continue;
        std::vector<Vektor2D> path =
            paths_.path(terrain, {eye, noted ? *noted : foe->position, bounding_radius(actor.shape)});
        path.insert(path.begin(), eye);
        canvas.path(path, {.colour = colour_of(game, actor.faction).faded(0.55F), .width = 5});
    }
}

}  // namespace tanks
