// The rules of ladders. A body that holds one has no weight. It climbs, or else moves sideways, at
// `climb_speed`, until it reaches a floor, leaves the ladder's edge, jumps or lets go.

#include "platformer/platform_step.hpp"

namespace shmup::detail {

void PlatformStep::keep_hold_of_ladder() {
    Vektor2D& velocity = body_.velocity;
    const bool knocked_off = !(std::max(std::abs(velocity.x), std::abs(velocity.y)) <= tuning_.climb_speed);
    if (knocked_off || intent_.drop) {
        if (!knocked_off) velocity = {0, 0};
        may_grab_ladder_ = false;
        memory_.coyote_ticks = 0;
        return;
    }
    if (tuning_.climb_speed > 0) ladder_ = mover_.ladder_in_reach(intent_.climb);
    if (ladder_) take_support(*ladder_);
}

// A rising body takes no hold. Otherwise up with jump would catch the ladder again on the tick after the
// jump.
void PlatformStep::grab_ladder() {
    const float climb = clamped_axis(intent_.climb);
    if (!may_grab_ladder_ || intent_.drop || climb == 0 || body_.velocity.y > 0 || !(tuning_.climb_speed > 0))
        return;
    const double way = climb > 0 ? 1 : -1, least = 4 * mover_.tolerance();
    const std::optional<Piece> ladder = mover_.ladder_in_reach(way);
    if (!ladder || mover_.ladder_length(*ladder, way, least) <= least) return;
    if (way < 0 && !mover_.fits_down(*ladder)) return;
    ladder_ = ladder;
    floor_.reset();
    take_support(*ladder);
    end_rise();
    memory_.buffer_ticks = 0;
}

void PlatformStep::climb() {
    const float climb = clamped_axis(intent_.climb), speed = clamped_speed(tuning_.climb_speed);
    Vektor2D& velocity = body_.velocity;
    velocity = climb != 0 ? Vektor2D(0, climb * speed) : Vektor2D(clamped_axis(intent_.walk) * speed, 0);
    carried_by_floor_ = 0;
    mover_.heed_one_way(false);
    if (climb != 0) mover_.line_up_with(*ladder_);
    move_along_x();
    if (velocity.y > 0) climb_up(velocity.y);
    if (velocity.y < 0) climb_down(-velocity.y);
    peak_ = mover_.soles().y;
    if (ladder_) ladder_ = mover_.ladder_in_reach(climb);
}

void PlatformStep::climb_up(double distance) {
    const double to_top = mover_.ladder_length(*ladder_, 1, distance);
    const bool arrives = to_top <= distance + 4 * mover_.tolerance();
    const std::optional<Piece> ceiling = mover_.lift(arrives ? std::max(to_top, 0.0) : distance);
    if (ceiling || arrives) body_.velocity.y = 0;
    peak_ = mover_.soles().y;
    mover_.heed_one_way(true);
    if (const std::optional<Piece> top = arrives ? mover_.settle() : std::nullopt) {
        land(*top);
    } else if (ceiling) {
        report(Condition::ceiling, *ceiling);
    }
}

// One-way platforms let it pass for as long as the ladder goes on below its soles.
void PlatformStep::climb_down(double distance) {
    const double to_foot = mover_.ladder_length(*ladder_, -1, distance);
    const bool goes_on = to_foot > 4 * mover_.tolerance();
    mover_.heed_one_way(!goes_on);
    const std::optional<Piece> floor = mover_.fall(goes_on ? -std::min(distance, to_foot) : -distance);
    peak_ = mover_.soles().y;
    if (floor) land(*floor);
}

}  // namespace shmup::detail
