#pragma once

#include <deque>
#include <span>
#include <string>

#include <shmup/app/app.hpp>
#include <shmup/app/audio.hpp>
#include <shmup/app/particles.hpp>

#include "game.hpp"

namespace tanks {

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
    /// After each step.
    void react(const Game& game, shmup::Audio& audio);
    /// `drivers` has one for each tank.
    void draw(shmup::App& app, const Game& game, std::span<const Driver> drivers, bool overlay);

private:
    /// A track or a scorch on the floor.
    struct Mark {
        shmup::Name look;
        Vektor2D position;
        float angle;
    };

    void explode(const Game& game, const shmup::ActorInfo& wreck);
    void draw_ground(const shmup::Canvas& canvas, const Game& game) const;
    void draw_minds(const shmup::Canvas& canvas, const Game& game, std::span<const Driver> drivers);

    shmup::Particles particles_;
    std::deque<Mark> marks_;
    shmup::Pathfinder paths_;
    float shake_ = 0;
};

}  // namespace tanks
