#include <algorithm>
#include <cmath>

#include <shmup/platformer/controller.hpp>

namespace shmup {

void PlatformTuning::fields(StateFields& field) {
    field("walk_speed", walk_speed)("air_share", air_share)("acceleration", acceleration);
    field("deceleration", deceleration)("air_acceleration", air_acceleration);
    field("jump_speed", jump_speed)("jump_ticks", jump_ticks)("jump_cut", jump_cut);
    field("gravity", gravity)("fall_speed", fall_speed);
    field("coyote_ticks", coyote_ticks)("jump_buffer_ticks", jump_buffer_ticks);
    field("corner_correction", corner_correction)("foot_inset", foot_inset);
    field("hard_drop", hard_drop)("steepest_slope", steepest_slope);
    constexpr PlatformTuning usual;
    field("climb_speed", climb_speed, usual.climb_speed);
    field("wall_slide_speed", wall_slide_speed, usual.wall_slide_speed);
    field("wall_jump_speed", wall_jump_speed, 0)("wall_jump_push", wall_jump_push, usual.wall_jump_push);
    field("wall_jump_ticks", wall_jump_ticks, usual.wall_jump_ticks)("air_jumps", air_jumps, 0);
    field("step_height", step_height, 0)("platform_momentum", platform_momentum, 0);
    field("slips_into_gaps", slips_into_gaps, false);
}

void PlatformBody::Memory::fields(StateFields& field) {
    field("drop", drop)("rise_ticks", rise_ticks)("coyote_ticks", coyote_ticks);
    field("buffer_ticks", buffer_ticks)("jumping", jumping)("air_jumps_made", air_jumps_made, 0);
    field("wall_side", wall_side, 0)("wall_ticks", wall_ticks, 0)("push_ticks", push_ticks, 0);
    field("momentum", momentum, {0, 0});
    field.check(wall_side >= -1 && wall_side <= 1, "there is no such side");
}

Rect PlatformBody::bounds() const {
    const float half_width = 0.5F * std::abs(size.x);
    return {position - Vektor2D(half_width, 0), position + Vektor2D(half_width, std::abs(size.y))};
}

void PlatformBody::fields(StateFields& field) {
    field("position", position)("size", size)("velocity", velocity)("ground", ground)("memory", memory);
    field("ladder", ladder, {})("wall_slide_side", wall_slide_side, 0);
}

void PlatformIntent::fields(StateFields& field) {
    field("walk", walk)("jump", jump)("hold_jump", hold_jump)("drop", drop)("climb", climb, 0);
}

PlatformIntent platform_intent(Input input) {
    const bool down = input.stick().y < -0.7F;
    return {.walk = input.stick().x,
            .jump = input.pressed(Action::jump) && !down,
            .hold_jump = input.held(Action::jump),
            .drop = input.held(Action::jump) && down};
}

PlatformIntent climbing_intent(Input input) {
    PlatformIntent intent = platform_intent(input);
    const float up = input.stick().y;
    if (std::abs(up) > 0.5F) intent.climb = up > 0 ? 1 : -1;
    return intent;
}

std::string_view to_string(Condition condition) {
    constexpr std::array<std::string_view, 12> names{"I",       "II",      "III",         "IV",
                                                     "V",       "VI",      "ceiling",     "jumped",
                                                     "dropped", "crushed", "wall_jumped", "air_jumped"};
    return names[static_cast<std::size_t>(condition)];
}

const PlatformEvent* PlatformEvents::find(Condition condition) const {
    const PlatformEvent* found = std::find_if(
        begin(), end(), [&](const PlatformEvent& event) { return event.condition == condition; });
    return found == end() ? nullptr : found;
}

std::array<Vektor2D, 2> feet_of(const PlatformBody& body, const PlatformTuning& tuning) {
    const float inset = tuning.foot_inset > 0 ? tuning.foot_inset : 0;
    const Vektor2D half_span{std::max(0.5F * std::abs(body.size.x) - inset, 0.0F), 0};
    return {body.position - half_span, body.position + half_span};
}

}  // namespace shmup
