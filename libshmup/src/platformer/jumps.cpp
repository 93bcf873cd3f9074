// The rules of jumping. One press makes one jump, of the first kind that is possible: from a floor or a
// ladder, from a wall, or in the air.

#include "platformer/platform_step.hpp"

namespace shmup::detail {

void PlatformStep::jump() {
    const bool wanted = intent_.jump || memory_.buffer_ticks > 0;
    const bool supported = floor_ || ladder_;
    const bool from_ground = supported || memory_.coyote_ticks > 0;
    memory_.buffer_ticks = intent_.jump ? tuning_.jump_buffer_ticks : std::max(memory_.buffer_ticks, 1) - 1;
    memory_.coyote_ticks = supported ? tuning_.coyote_ticks : std::max(memory_.coyote_ticks, 1) - 1;
    if (wanted && from_ground) {
        const Piece from = floor_ ? *floor_ : ladder_.value_or(Piece{});
        start_jump(Condition::jumped, from, tuning_.jump_speed + memory_.momentum.y);
    } else if (wanted && memory_.wall_side != 0) {
        jump_from_wall();
    } else if (intent_.jump && !intent_.drop && memory_.air_jumps_made < tuning_.air_jumps) {
        ++memory_.air_jumps_made;
        memory_.momentum.y = 0;
        memory_.push_ticks = 0;
        start_jump(Condition::air_jumped, {}, tuning_.jump_speed);
    } else if (memory_.jumping && !intent_.hold_jump && tuning_.jump_cut < 1) {
        cut_jump();
    }
    if (memory_.wall_ticks > 0) {
        --memory_.wall_ticks;
    } else {
        memory_.wall_side = 0;
    }
}

void PlatformStep::start_jump(Condition condition, const Piece& from, float speed) {
    report(condition, from);
    floor_.reset();
    ladder_.reset();
    may_grab_ladder_ = false;
    body_.velocity.y = clamped_speed(speed);
    memory_.rise_ticks = tuning_.jump_ticks;
    memory_.jumping = true;
    memory_.coyote_ticks = memory_.buffer_ticks = memory_.wall_ticks = 0;
    // A jump in the course of a fall breaks it.
    if (condition != Condition::jumped) peak_ = mover_.soles().y;
}

void PlatformStep::jump_from_wall() {
    const float side = memory_.wall_side > 0 ? 1 : -1;
    start_jump(Condition::wall_jumped, mover_.wall_beside(side).value_or(Piece{}), tuning_.wall_jump_speed);
    body_.velocity.x = -side * clamped_speed(tuning_.wall_jump_push);
    memory_.push_ticks = tuning_.wall_jump_ticks;
    memory_.air_jumps_made = 0;
    memory_.momentum = {0, 0};
}

// Only the jump's own speed is cut, and not what a rising platform gave it.
void PlatformStep::cut_jump() {
    float& speed = body_.velocity.y;
    const float kept = memory_.momentum.y;
    if (speed > kept) speed = clamped_speed(kept + (speed - kept) * tuning_.jump_cut);
    end_rise();
}

void PlatformStep::end_rise() {
    memory_.rise_ticks = 0;
    memory_.jumping = false;
}

// Notes the wall that it may jump from, and slows its fall if it pushes against that. Between two walls, the
// one that it pushes against counts.
void PlatformStep::touch_walls() {
    const auto wall_at = [&](int side) {
        const std::optional<Piece> wall = mover_.wall_beside(side);
        return wall && wall->grip > 0 ? wall : std::nullopt;
    };
    const std::optional<Piece> left = wall_at(-1), right = wall_at(1);
    const int pushed = intent_.walk > 0 ? 1 : intent_.walk < 0 ? -1 : 0;
    const int side = left && right ? pushed : left ? -1 : right ? 1 : 0;
    if (side == 0) return;
    if (tuning_.wall_jump_speed > 0) {
        memory_.wall_side = side;
        memory_.wall_ticks = tuning_.coyote_ticks;
    }
    const Piece& wall = side < 0 ? *left : *right;
    float& speed = body_.velocity.y;
    if (side != pushed || !std::isfinite(tuning_.wall_slide_speed) || speed > wall.move.y) return;
    speed =
        std::max(speed, clamped_speed(wall.move.y - std::max(tuning_.wall_slide_speed, 0.0F) / wall.grip));
    body_.wall_slide_side = side;
    peak_ = mover_.soles().y;
}

}  // namespace shmup::detail
