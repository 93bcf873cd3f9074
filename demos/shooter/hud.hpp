#pragma once

#include <string_view>

#include <shmup/app/canvas.hpp>

#include "effects.hpp"

// These draw in screen units.

namespace shooter {

/// The panel beside the playfield, with nothing on it but the logo and the keys.
void draw_panel(const shmup::Canvas& screen);
void draw_hud(const shmup::Canvas& screen, const Game& game, const Effects& effects, std::int64_t best_score);
/// Dims the playfield under a heading.
void draw_heading(const shmup::Canvas& screen, std::string_view heading, shmup::Colour colour,
                  std::string_view detail = {});
void draw_title(const shmup::Canvas& screen);

}  // namespace shooter
