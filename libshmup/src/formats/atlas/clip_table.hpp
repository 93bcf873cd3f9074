#pragma once

#include <shmup/formats/toml.hpp>
#include <shmup/world/animation.hpp>

namespace shmup::detail {

/// Reads a table of clips by their names, each `{frames = [0, 1, 2], ticks = 5, play = "once"}`. `ticks` is
/// one number, or one for each frame. Every frame must be below `frame_count`.
SpriteClips read_clip_table(const TomlTable& clips, int frame_count, int default_ticks);

}  // namespace shmup::detail
