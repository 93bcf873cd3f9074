#include <algorithm>
#include <array>

#include "common/key_names.hpp"
#include "view.hpp"

namespace shooter {
namespace {

constexpr float panel_left = panel_space.min.x + 28;
constexpr float panel_right = panel_space.max.x - 28;
constexpr float middle = (field_space.min.x + field_space.max.x) / 2;
constexpr TextStyle label_style{.size = 14, .colour = slate, .spacing = 0.16F};

/// 1234567 is "1,234,567".
std::string with_commas(std::int64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t digits = text.size(); digits > 3; digits -= 3) text.insert(digits - 3, 1, ',');
    return text;
}

void draw_number(const Canvas& screen, float y, std::string_view label, std::int64_t number,
                 Colour colour = {}, float size = 20) {
    screen.text(label, {panel_left, y}, label_style);
    screen.text(with_commas(number), {panel_right, y},
                {.size = size, .colour = colour, .align = Align::right});
}

void draw_stock(const Canvas& screen, float y, std::string_view label, int count, int most, Name icon,
                float scale) {
    screen.text(label, {panel_left, y}, label_style);
    for (int i = 0; i < most; ++i) {
        const Vektor2D place(panel_left + 92 + 28 * static_cast<float>(i), y);
        if (i < count) screen.sprite(icon, place, {.scale = {scale, scale}, .frame = 2});
        if (i >= count) screen.circle(place, 2.5F, {.colour = slate.faded(0.3F)});
    }
}

void draw_boss_bar(const Canvas& screen, const Game& game) {
    const Rect bar{{field_space.min.x + 20, 340}, {field_space.max.x - 20, 347}};
    const auto along = [&](float share) { return bar.min.x + share * bar.size().x; };
    screen.rect(bar.grown(2), {.colour = ink.faded(0.8F)}, 3);
    screen.bar(bar, game.fight.health, {.colour = gold});
    for (const Phase& phase : game.content->phases) {
        screen.line({along(phase.ends_at), bar.min.y}, {along(phase.ends_at), bar.max.y}, {ink, 3});
    }
    screen.text(game.content->phases[static_cast<std::size_t>(game.fight.phase)].title, {bar.min.x, 324},
                {.size = 17, .colour = gold, .spacing = 0.08F, .slant = 0.2F});
    screen.text("THE WARDEN", {bar.max.x, 324},
                {.size = 13, .colour = slate, .align = Align::right, .spacing = 0.16F});
}

void draw_banner(const Canvas& screen, const Effects& effects) {
    const int from_either_end =
        std::min(effects.banner_ticks, Effects::banner_duration - effects.banner_ticks);
    const float shown = std::min(static_cast<float>(from_either_end) / 20, 1.0F);
    const Colour colour = (effects.alarm ? amber : cyan).faded(shown);
    const Rect band = Rect::around({middle, 130}, {field_space.half_size().x, 34 * shown});
    if (effects.alarm)
        screen.rect(band, {.colour = amber.faded(effects.banner_ticks / 22 % 2 == 0 ? 0.1F : 0.25F)});
    for (const float y : {band.min.y, band.max.y}) {
        screen.line({middle - 200 * shown, y}, {middle + 200 * shown, y}, {colour, 1.5F, 5});
    }
    screen.text(effects.banner, band.centre(),
                {.size = effects.alarm ? 44.0F : 28.0F,
                 .colour = colour,
                 .align = Align::centre,
                 .spacing = 0.2F,
                 .slant = 0.2F,
                 .weight = 1.3F,
                 .glow = 0.6F});
}

}  // namespace

void draw_panel(const Canvas& screen, const Bindings& bindings) {
    screen.gradient(panel_space, ink, rgb(0x111C38));
    screen.rect({panel_space.min, {panel_space.min.x + 2, panel_space.max.y}}, {.colour = cyan.faded(0.6F)});
    screen.sprite("logo", {panel_space.centre().x, 304}, {.scale = {0.66F, 0.66F}});
    const std::array<std::pair<const char*, std::string>, 7> keys{
        {{"MOVE", demo::key_names(bindings.stick)},
         {"FIRE", demo::key_names(bindings, Action::fire, 2)},
         {"FOCUS", demo::key_names(bindings, Action::focus, 2)},
         {"BOMB", demo::key_names(bindings, Action::special, 2)},
         {"REWIND", "hold R"},
         {"PAUSE", "Esc"},
         {"HITBOXES", "F1"}}};
    float y = -140;
    screen.line({panel_left, y}, {panel_right, y}, {slate.faded(0.3F)});
    for (const auto& [action, key] : keys) {
        y -= 27;
        screen.text(action, {panel_left, y}, {.size = 12, .colour = slate.faded(0.8F), .spacing = 0.16F});
        screen.text(key, {panel_right, y}, {.size = 15, .colour = slate, .align = Align::right});
    }
}

void draw_hud(const Canvas& screen, const Game& game, const Effects& effects, std::int64_t best_score) {
    draw_number(screen, 218, "SCORE", game.score, {}, 32);
    draw_number(screen, 178, "BEST", std::max(best_score, game.score), slate);
    draw_stock(screen, 112, "SHIPS", game.lives, max_stock, "ship", 0.54F);
    draw_stock(screen, 70, "BOMBS", game.bombs, max_stock, "bomb", 0.9F);
    draw_stock(screen, 28, "POWER", game.options, max_options, "power", 0.9F);
    draw_number(screen, -40, "GEMS", game.gems, gold);
    draw_number(screen, -78, "GRAZE", game.grazes, cyan);

    if (game.world.find(game.fight.boss)) draw_boss_bar(screen, game);
    if (effects.banner_ticks > 0) draw_banner(screen, effects);
    if (const auto& fault = game.world.last_fault()) {
        const Error error = error_of(*fault);
        screen.text("line " + std::to_string(error.line) + ": " + error.cause, {field_space.min.x + 20, 290},
                    {.size = 15, .colour = amber, .anchor = Anchor::top, .wrap = 500});
    }
}

void draw_heading(const Canvas& screen, std::string_view heading, Colour colour, std::string_view detail) {
    screen.rect(field_space, {.colour = ink.faded(0.7F)});
    screen.text(heading, {middle, 130},
                {.size = 58,
                 .colour = colour,
                 .align = Align::centre,
                 .spacing = 0.08F,
                 .slant = 0.2F,
                 .weight = 1.5F,
                 .glow = 0.7F});
    screen.text(detail, {middle, 62}, {.size = 20, .align = Align::centre});
}

void draw_notice(const Canvas& screen, std::string_view notice) {
    screen.text(notice, {middle, -328}, {.size = 14, .colour = amber, .align = Align::centre, .wrap = 520});
}

void draw_title(const Canvas& screen) {
    screen.sprite("logo", {middle, 190}, {.scale = {1.2F, 1.2F}});
    screen.sprite("exhaust", {middle, 4}, {.scale = {1.8F, 1.8F}});
    screen.sprite("ship", {middle, 58}, {.scale = {1.8F, 1.8F}, .frame = 2});
    constexpr std::array<std::pair<Name, const char*>, 7> legend{{{"orb", "Pink and violet shots hurt"},
                                                                  {"hitbox", "Only this dot can be hit"},
                                                                  {"focus_ring", "Graze shots for points"},
                                                                  {"gem", "Fly high to pull these in"},
                                                                  {"power", "Another gun"},
                                                                  {"bomb", "Another bomb"},
                                                                  {"life", "Another ship"}}};
    float y = 255;
    for (const auto& [look, meaning] : legend) {
        y -= 49;
        screen.sprite(look, {panel_left + 12, y}, {.scale = Vektor2D(look == "focus_ring" ? 0.6F : 1)});
        screen.text(meaning, {panel_left + 42, y}, {.size = 15, .colour = slate.mixed({}, 0.5F)});
    }
}

}  // namespace shooter
