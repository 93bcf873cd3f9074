#include "formats/actors/tuning_table.hpp"

#include "formats/actors/shot_table.hpp"

namespace shmup::detail {

void read_tuning(const TomlTable& table, PlatformTuning& tuning) {
    if (table.has("like"))
        tuning = table.choice("like", {"modern", "classic"}) == 0 ? modern_tuning : classic_tuning;
    read_into(table, "walk_speed", tuning.walk_speed, 0);
    read_into(table, "air_share", tuning.air_share, 0);
    read_into(table, "acceleration", tuning.acceleration, 0);
    read_into(table, "deceleration", tuning.deceleration, 0);
    read_into(table, "air_acceleration", tuning.air_acceleration, 0);
    read_into(table, "jump_speed", tuning.jump_speed, 0);
    read_into(table, "jump_ticks", tuning.jump_ticks);
    read_into(table, "jump_cut", tuning.jump_cut, 0);
    read_into(table, "gravity", tuning.gravity, 0);
    read_into(table, "fall_speed", tuning.fall_speed, 0);
    read_into(table, "coyote_ticks", tuning.coyote_ticks);
    read_into(table, "jump_buffer_ticks", tuning.jump_buffer_ticks);
    read_into(table, "corner_correction", tuning.corner_correction, 0);
    read_into(table, "foot_inset", tuning.foot_inset, 0);
    read_into(table, "hard_drop", tuning.hard_drop, 0);
    read_into(table, "steepest_slope", tuning.steepest_slope, 0);
    read_into(table, "climb_speed", tuning.climb_speed, 0);
    read_into(table, "wall_slide_speed", tuning.wall_slide_speed, 0);
    read_into(table, "wall_jump_speed", tuning.wall_jump_speed, 0);
    read_into(table, "wall_jump_push", tuning.wall_jump_push, 0);
    read_into(table, "wall_jump_ticks", tuning.wall_jump_ticks);
    read_into(table, "air_jumps", tuning.air_jumps);
    read_into(table, "step_height", tuning.step_height, 0);
    read_into(table, "platform_momentum", tuning.platform_momentum, 0);
    read_into(table, "slips_into_gaps", tuning.slips_into_gaps);
}

}  // namespace shmup::detail
