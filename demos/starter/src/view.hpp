#pragma once

// The picture and the sound of a game. They only read it.

#include <shmup/app.hpp>

#include "game.hpp"

class View {
public:
    /// Turns the events of the game's last step into sounds and particles.
    void step(const Game& game, shmup::Audio& audio);
    void draw(shmup::App& app, const Game& game, bool shakes) const;

private:
    shmup::Particles particles_;
    shmup::ScreenShake shake_;
};

/// Stars that have been falling for `ticks`.
void draw_sky(const shmup::Canvas& canvas, float ticks);
