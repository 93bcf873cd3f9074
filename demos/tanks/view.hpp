#pragma once

#include <deque>
#include <span>
#include <string>

#include <shmup/app.hpp>

#include "game.hpp"

namespace tanks {

inline constexpr Colour ink = rgb(0x05070F, 0.85F), cyan = rgb(0x5FE0FF), gold = rgb(0xFFD25A),
                        grey = rgb(0xA8B4D0);

/// Ticks as minutes and seconds: "1:05".
std::string clock_text(std::int64_t ticks);

/// Who drives a tank. A replay has neither people nor bots.
struct Driver {
    std::string name{};
    bool person = false;
    bool bot = false;
};

/// What is seen and heard of a match. None of it touches the rules.
class View {
public:
    /// Call it after each step.
    void react(const Game& game, Audio& audio);
    /// `drivers` has one for each tank.
    void draw(App& app, const Game& game, std::span<const Driver> drivers, bool overlay);

private:
    /// A track or a scorch on the floor.
    struct Decal {
        Name look;
        Vektor2D position;
        float angle;
    };

    void draw_ground(const Canvas& canvas, const Game& game) const;
    void draw_overlay(const Canvas& canvas, const Game& game, std::span<const Driver> drivers);

    Particles particles_;
    std::deque<Decal> decals_;
    Pathfinder paths_;
    ScreenShake shake_;
};

}  // namespace tanks
