#pragma once

#include <string>

#include <shmup/app/audio.hpp>
#include <shmup/app/particles.hpp>

#include "rules.hpp"

namespace shooter {

/// What is seen and heard of a game's events. None of it is state: a rewind just starts it afresh.
struct Effects {
    static constexpr int banner_duration = 170;

    /// After each step of the game.
    void react(const Game& game, shmup::Audio& audio);
    /// Each tick, whether the game stepped or not.
    void step();

    shmup::Particles particles;
    std::string banner;
    bool alarm = false;  ///< Whether the banner is a warning.
    int banner_ticks = 0;
    float flash = 0;  ///< The opacity of a white veil.
    float shake = 0;
    shmup::Vektor2D jolt{0, 0};  ///< Of the camera.
    float bank = 0;              ///< The ship's roll, from -1 to 1.

private:
    void explode(shmup::Vektor2D position, float size, shmup::Audio& audio);
    void show_hit(const shmup::Hit& hit, shmup::Audio& audio);
};

}  // namespace shooter
