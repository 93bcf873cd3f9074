#pragma once

#include <shmup/app/app.hpp>

#include "effects.hpp"

namespace shooter {

shmup::Result<void> load_pictures(shmup::App& app, const shmup::FilePath& assets);

/// `ticks` scrolls it. Between two whole sectors it warps from one's scenery to the next's.
void draw_space(const shmup::Canvas& field, std::int64_t ticks, double sector);
void draw_field(shmup::App& app, const Game& game, const Effects& effects, bool hitboxes);

}  // namespace shooter
