#pragma once

#include <deque>
#include <span>
#include <string>

#include <shmup/app.hpp>

#include "cues.hpp"

namespace tanks {

inline constexpr Colour ink = rgb(0x05070F, 0.85F), cyan = rgb(0x5FE0FF), gold = rgb(0xFFD25A),
                        grey = rgb(0xA8B4D0), colour_of_enemies = rgb(0xFF5AC8);

inline Colour colour_of(const Game& game, Faction faction) {
    const int tank = faction.index();
    return tank < game.match->tank_count ? rgb(game.match->data.tanks[tank].colour) : colour_of_enemies;
}

/// Ticks as minutes and seconds: "1:05".
std::string clock_text(std::int64_t ticks);

/// Who drives a tank. A replay has neither people nor bots.
struct Driver {
    std::string name{};
    bool person = false;
    bool bot = false;
    std::string link{};  ///< In an online match, the ping or "away".
};

/// Who has won a match that is over.
std::string verdict_of(const Game& game, std::span<const Driver> drivers);
/// Enter fires too, so it closes a result only once that has shown for this long.
inline constexpr int ticks_to_read_result = 120;
/// Draws a headline and a note in a band across the match.
void announce(App& app, const std::string& headline, const std::string& note);

/// What is seen and heard of a match. None of it touches the rules.
class View {
public:
    /// Call it after each step, also one that a rollback repeats.
    void react(const Game& game, Audio& audio);
    /// Call it once for each new tick. It takes back the sounds and scorches of what turns out not to happen.
    void step(const Game& game, Audio& audio, std::int64_t confirmed_tick);
    /// `drivers` has one for each tank.
    void draw(App& app, const Game& game, std::span<const Driver> drivers, bool overlay);

private:
    static constexpr std::size_t max_decals = 500;

    /// A track or a scorch on the floor.
    struct Decal {
        Name look;
        Vektor2D position;
        float angle;
    };

    void show(Cue& cue, const Game& game, Audio& audio);
    void draw_ground(const Canvas& canvas, const Game& game) const;
    void draw_overlay(const Canvas& canvas, const Game& game, std::span<const Driver> drivers);

    EventLedger<Cue> ledger_{cue_tolerance};
    Particles particles_;
    std::deque<Decal> decals_;
    Pathfinder paths_;
    ScreenShake shake_;
};

}  // namespace tanks
