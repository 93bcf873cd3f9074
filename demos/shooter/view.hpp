#pragma once

#include <shmup/app.hpp>

#include "rules.hpp"

// All that is seen and heard. It reads the game, and never changes it.

namespace shooter {

// These are in screen units, whose origin is the screen's centre.
inline constexpr Vektor2D screen_size{840, 720};
inline constexpr Rect field_space{{-420, -360}, {120, 360}}, panel_space{{120, -360}, {420, 360}};

inline constexpr Colour cyan = rgb(0x2EE0FF), gold = rgb(0xFFD23C), amber = rgb(0xFF9A1F),
                        mint = rgb(0x3DFFB0);
inline constexpr Colour slate = rgb(0x8494B4), ink = rgb(0x070A14);
inline constexpr Colour hostile = rgb(0xFF30D8);  ///< Used only for what hurts the player.

/// The particles and sounds that a game's events cause. They are not state: a rewind starts them afresh.
struct Effects {
    static constexpr int banner_duration = 170;

    /// Call it after each step of the game.
    void react(const Game& game, Audio& audio);
    /// Call it on each tick, even after the game has ended, so that the last explosion plays out.
    void step();

    Particles particles;
    ScreenShake shake{0.1F};
    std::string banner;
    bool alarm = false;  ///< Whether the banner is a warning.
    int banner_ticks = 0;
    float flash = 0;  ///< The opacity of a white flash over the playfield.
    float bank = 0;   ///< The ship's roll, from -1 to 1.

private:
    void explode(Vektor2D position, float size, Audio& audio);
    void show_hit(const Hit& hit, Audio& audio);
};

/// Plays the stage's music, and cross-fades to the boss's. Call it on each tick.
void play_music(const Game& game, Audio& audio);

/// Draws the backdrop, scrolled by `ticks`. Between two whole sectors it warps from one's scenery to the
/// next.
void draw_space(const Canvas& field, std::int64_t ticks, double sector);
void draw_field(App& app, const Game& game, const Effects& effects, bool hitboxes);

// These are in hud.cpp, and draw in screen units.
/// Draws the panel beside the playfield, with the logo and the keys.
void draw_panel(const Canvas& screen, const Bindings& bindings);
void draw_hud(const Canvas& screen, const Game& game, const Effects& effects, std::int64_t best_score);
/// Dims the playfield under a heading.
void draw_heading(const Canvas& screen, std::string_view heading, Colour colour,
                  std::string_view detail = {});
void draw_title(const Canvas& screen);
/// Tells of trouble with a save file.
void draw_notice(const Canvas& screen, std::string_view notice);

}  // namespace shooter
