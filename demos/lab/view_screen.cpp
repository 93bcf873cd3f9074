#include "view_screen.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <span>
#include <utility>

namespace lab {
namespace {

using namespace shmup;

const Rect playfield = Rect::around({0, 0}, PatternScene::half_size);
constexpr Rect field_space{{-396, -296}, {84, 344}};
constexpr float panel_left = 108;
constexpr float panel_right = 394;

constexpr Colour dim = rgb(0x8892AD);
constexpr Colour accent = rgb(0x6FD3FF);
constexpr Colour safe = rgb(0x5CF0A0);
constexpr Colour warning = rgb(0xFFC857);
constexpr Colour danger = rgb(0xFF4D5E);

std::string decimal(double number, int places) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*f", places, number);
    return text.data();
}

std::string file_name(const std::string& path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

void draw_discs(const Canvas& field, const ViewSession& session, float opacity) {
    constexpr std::array palette{rgb(0xFF8FC7), rgb(0x9D9BFF), rgb(0xFFF07A), rgb(0xFF9A4D),
                                 rgb(0xE9EEFF), rgb(0xD470FF), rgb(0xC4F06A)};
    const PatternScene& scene = session.scene();
    const std::vector<Name>& looks = session.looks();
    scene.world().projectiles().read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) {
            const auto number = std::find(looks.begin(), looks.end(), bullet.kind->look) - looks.begin();
            field.circle(field.interpolated(bullet.previous, bullet.position), scene.options().bullet_radius,
                         {.colour = palette[number % palette.size()].faded(opacity), .glow = 3});
        }
    });
}

void draw_dodge_path(const Canvas& field, const DodgePath& dodge_path, std::int64_t tick) {
    const std::span places(dodge_path.places);
    const auto ahead = places.subspan(std::min(static_cast<std::size_t>(tick), places.size()));
    field.path(places, {.colour = safe.faded(0.18F)});
    field.path(ahead.first(std::min<std::size_t>(ahead.size(), 90)), {.colour = safe, .width = 1.5F});
    if (dodge_path.narrowest)
        field.circle(dodge_path.narrowest->ship, 16, {.colour = warning, .outline = 1.5F});
}

void draw_field(App& app, const ViewSession& session, const ScreenOptions& options) {
    draw_playfield(app.canvas(Camera::framing(playfield, field_space)), session, options);
    app.canvas().rect(field_space.grown(1), {.colour = rgb(0x34406A), .outline = 2});
    if (options.notice.empty()) return;
    const Rect strip{{field_space.min.x, field_space.max.y - 30}, field_space.max};
    app.canvas().rect(strip, {.colour = rgb(0x05070D, 0.85F)});
    app.canvas().text(options.notice, strip.centre(),
                      {.size = 14, .colour = warning, .align = Align::centre});
}

/// Writes the side panel from the top down, a row at a time.
struct Panel {
    Canvas canvas;
    float y = 330;

    void row(const std::string& name, const std::string& value, Colour colour = {}, float size = 16) {
        canvas.text(name, {panel_left, y}, {.size = size, .colour = dim});
        canvas.text(value, {panel_right, y}, {.size = size, .colour = colour, .align = Align::right});
        y -= 1.45F * size;
    }
};

/// Charts the number of bullets over the timeline, as far as it is known, with a mark under each hit.
void draw_chart(Panel& panel, const ViewSession& session, std::int64_t length) {
    const Rect frame{{panel_left, panel.y - 66}, {panel_right, panel.y}};
    const auto x_of = [&](auto tick) {
        return frame.min.x + (frame.size().x - 1) * static_cast<float>(tick) / static_cast<float>(length);
    };
    const auto& stats = session.stats();
    std::vector<ViewSession::TickStats> columns(static_cast<std::size_t>(frame.size().x));
    int most = 0;
    for (std::int64_t tick = 0; tick < std::min<std::int64_t>(std::ssize(stats), length); ++tick) {
        const ViewSession::TickStats& at_tick = stats[static_cast<std::size_t>(tick)];
        for (auto column = static_cast<std::size_t>(x_of(tick) - frame.min.x);
             column <= static_cast<std::size_t>(x_of(tick + 1) - frame.min.x); ++column) {
            columns[column] = {std::max(columns[column].bullets, at_tick.bullets),
                               columns[column].hit || at_tick.hit};
        }
        most = std::max(most, at_tick.bullets);
    }
    const Canvas& canvas = panel.canvas;
    canvas.rect(frame, {.colour = rgb(0x0D1122)});
    Vektor2D foot = frame.min;
    for (const ViewSession::TickStats& column : columns) {
        const float height =
            48.0F * static_cast<float>(column.bullets) / static_cast<float>(std::max(most, 1));
        if (column.bullets > 0) canvas.rect({foot, foot + Vektor2D(1, height)}, {.colour = rgb(0x3D5A9E)});
        if (column.hit) canvas.rect({foot - Vektor2D(0, 6), foot + Vektor2D(1, -1)}, {.colour = danger});
        foot.x += 1;
    }
    const float now = x_of(std::min(session.tick(), length));
    canvas.line({now, frame.min.y}, {now, frame.min.y + 48}, {.colour = accent});
    canvas.text("at most " + std::to_string(most) + " bullets", {frame.min.x + 5, frame.max.y - 9},
                {.size = 12, .colour = dim});
    panel.y = frame.min.y - 28;
}

void draw_panel(App& app, const ViewSession& session, const ScreenOptions& options) {
    const World& world = session.scene().world();
    const SceneOptions& scene = session.scene().options();
    Panel panel{app.canvas()};
    const std::string& name = session.pattern().name;
    const std::string title = file_name(session.source().file) + (name.empty() ? "" : " : ") + name;
    const float fit = (panel_right - panel_left) / panel.canvas.measure(title, {.size = 1}).x;
    panel.canvas.text(title, {panel_left, panel.y}, {.size = std::min(22.0F, fit), .colour = accent});
    panel.y -= 38;

    panel.row("bullets", std::to_string(world.projectiles().bullet_count()));
    panel.row("lasers", std::to_string(world.projectiles().laser_count()));
    panel.row("scripts", std::to_string(world.scripts().script_count()));
    panel.row("enemies", std::to_string(world.actor_count() - 1));
    panel.row("time per tick", decimal(session.seconds_per_tick() * 1000, 3) + " ms");
    draw_chart(panel, session, options.length);

    panel.row("rank", decimal(scene.rank, 2));
    panel.row("seed", std::to_string(scene.seed));
    const Vektor2D ship = session.scene().ship().position;
    panel.row("ship", decimal(ship.x, 0) + ", " + decimal(ship.y, 0),
              session.scene().hit() ? danger : Colour());
    if (session.dodge_path() && session.dodge_path()->narrowest) {
        const Gap& gap = *session.dodge_path()->narrowest;
        panel.row(gap.width > 0 ? "narrowest gap" : "the way is hit",
                  (gap.width > 0 ? decimal(gap.width, 2) + " " : "") + "at tick " + std::to_string(gap.tick),
                  gap.width > 0 ? safe : danger);
    }

    panel.y = -160;
    panel.row("rank down, up", "[   ]", {}, 14);
    panel.row("next seed", "S", {}, 14);
    panel.row("hitboxes", "H", options.hitboxes ? safe : Colour(), 14);
    panel.row(session.dodge_path() ? "back to the mouse" : "search for a way through", "D", {}, 14);
    if (session.dodge_path()) panel.row("go to the narrowest gap", "N", {}, 14);
    panel.row("start, end", "Home   End", {}, 14);
    panel.row("quit", "Esc", {}, 14);
}

/// Draws the error in a box across the bottom of the playfield.
void draw_error(App& app, Error error, const std::string& heading, Colour colour) {
    const Canvas canvas = app.canvas({.centre = field_space.centre(), .viewport = field_space});
    const float width = field_space.size().x - 24;
    std::string excerpt = std::exchange(error.excerpt, {});
    error.file = file_name(error.file);
    const std::string message = heading + "\n" + to_string(error);
    const TextStyle prose{.size = 15, .anchor = Anchor::top, .wrap = width};
    TextStyle code{.size = 14, .colour = warning, .anchor = Anchor::top, .monospaced = true};
    code.size *= std::clamp(width / std::max(canvas.measure(excerpt, code).x, 1.0F), 0.6F, 1.0F);

    const float prose_height = canvas.measure(message, prose).y + 14;
    const float height = 12 + prose_height + (excerpt.empty() ? 0 : canvas.measure(excerpt, code).y + 12);
    const Rect card{field_space.min, {field_space.max.x, field_space.min.y + height}};
    const Vektor2D corner{card.min.x + 12, card.max.y - 12};
    canvas.rect(card, {.colour = rgb(0x1A0A12, 0.92F)});
    canvas.rect({{card.min.x, card.max.y}, {card.max.x, card.max.y + 3}}, {.colour = colour});
    canvas.text(message, corner, prose);
    canvas.text(excerpt, corner - Vektor2D(0, prose_height), code);
}

}  // namespace

void draw_playfield(const Canvas& field, const ViewSession& session, const ScreenOptions& options) {
    const PatternScene& scene = session.scene();
    field.fill(rgb(0x0D1122));
    for (int line = -4; line <= 4; ++line) {
        const float at = 80.0F * static_cast<float>(line);
        const Pen pen{.colour = rgb(line == 0 ? 0x222B4C : 0x161C34)};
        field.line({at, playfield.min.y}, {at, playfield.max.y}, pen);
        field.line({playfield.min.x, at}, {playfield.max.x, at}, pen);
    }
    if (session.dodge_path()) draw_dodge_path(field, *session.dodge_path(), session.tick());

    const Actor& ship = scene.ship();
    field.draw_actors(scene.world(), [&](const Actor& actor, ActorDrawing&) { return &actor != &ship; });
    if (options.shots && options.own_looks) {
        field.draw(scene.world().projectiles());
    } else if (options.shots) {
        draw_discs(field, session, options.hitboxes ? 0.3F : 1);
    }
    const Vektor2D place = field.interpolated(ship.previous_position(), ship.position);
    const Colour colour = scene.hit() ? danger : accent;
    field.circle(place, std::max(scene.options().ship_radius, 1.5F), {.colour = colour, .glow = 4});
    field.circle(place, scene.options().ship_radius + 8, {.colour = colour.faded(0.6F), .outline = 1});
    if (options.shots && options.hitboxes) field.draw_hitboxes(scene.world());
}

void draw_screen(App& app, const ViewSession& session, const ScreenOptions& options) {
    draw_field(app, session, options);
    draw_panel(app, session, options);
    if (session.error()) {
        draw_error(app, *session.error(), "The last good version plays on.", danger);
    } else if (!session.faults().empty()) {
        draw_error(app, session.faults().front(), "A script had a fault.", warning);
    }
}

std::optional<Vektor2D> pointer_in_field(const App& app) {
    const Vektor2D place = app.mouse(Camera::framing(playfield, field_space));
    return playfield.contains(place) ? std::optional(place) : std::nullopt;
}

}  // namespace lab
