#include "platformer/platform_step.hpp"

#include <cassert>

// A kinematic character controller: there are no forces, and the body goes exactly where its rules send it.
// On each tick, moving pieces carry and push it, it finds its floor or its ladder, it may drop or jump, and
// then it moves along x and along y. Moving one axis at a time keeps every case simple: what stops x is a
// wall, and what stops y is a floor or a ceiling. PlatformStep has the rules and the events. BodyMover has
// the geometry.

namespace shmup::detail {
namespace {

// As much of a speed as another speed in the same direction matches.
float shared_speed(float speed, float other) {
    return std::clamp(other, std::min(speed, 0.0F), std::max(speed, 0.0F));
}

}  // namespace

PlatformEvents PlatformStep::run() {
    body_.wall_slide_side = 0;
    if (resolve_overlaps()) {
        body_.velocity = {clamped_speed(body_.velocity.x), clamped_speed(body_.velocity.y)};
        if (body_.climbing()) keep_hold_of_ladder();
        if (!ladder_) find_floor();
        drop_through();
        jump();
        if (!ladder_ && intent_.climb != 0) grab_ladder();
        if (ladder_) {
            climb();
        } else {
            steer();
            move_along_x();
            if (!floor_ && !falls_next_tick_) move_along_y();
        }
        if (momentum_ && !floor_ && !ladder_) keep_momentum();
    }
    if (is_finite(Vektor2D(mover_.soles()))) body_.position = mover_.soles();
    body_.ground = floor_ ? floor_->id : PieceId{};
    body_.ladder = ladder_ ? ladder_->id : PieceId{};
    memory_.drop = floor_ || falls_next_tick_ ? 0 : drop_so_far();
    return events_;
}

bool PlatformStep::resolve_overlaps() {
    std::optional<Piece> crusher = mover_.ride_moving_pieces(body_);
    if (!crusher) crusher = mover_.leave_solids();
    if (!crusher) return true;
    report(Condition::crushed, *crusher);
    body_.velocity = memory_.momentum = {0, 0};
    end_rise();
    return false;
}

void PlatformStep::find_floor() {
    if (body_.velocity.y > 0) {
        memory_.coyote_ticks = 0;
        return;
    }
    if (intent_.drop && body_.velocity.y < 0) mover_.heed_one_way(false);
    floor_ = mover_.settle();
    if (!floor_) return;
    // A floor that has only now caught it has not carried it, so its momentum must.
    carried_by_floor_ = floor_->surface_speed + shared_speed(memory_.momentum.x, floor_->move.x);
    // A body that was simply placed on a floor has not landed. One that fell has, and so has one that a
    // rising floor caught.
    const double gap_before = floor_->move.y - (mover_.soles().y - body_.position.y);
    if (!body_.standing() && (body_.velocity.y < 0 || gap_before > 4 * mover_.tolerance())) land(*floor_);
    body_.velocity.y = 0;
    take_support(*floor_);
    end_rise();
}

void PlatformStep::drop_through() {
    if (!intent_.drop) return;
    mover_.heed_one_way(false);
    if (!floor_ || floor_->solidity == Solidity::solid) return;
    const Piece platform = *floor_;
    floor_ = mover_.settle();
    if (floor_) return;
    report(Condition::dropped_through, platform);
    mover_.sink();
    keep_ahead_of(platform);
    carried_by_floor_ = 0;
    memory_.coyote_ticks = 0;
}

// The top of a platform can fall faster than a body starts to, if the platform sinks or the body runs
// down it. The body would then be above it again and land on it, so it starts at the top's own speed.
void PlatformStep::keep_ahead_of(const Piece& platform) {
    const Vektor2D top = between(platform.top_left(), platform.top_right());
    const float descent = top.x > 0 ? top.y / top.x * (platform.move.x - body_.velocity.x) : 0;
    const float top_speed = clamped_speed(descent - platform.move.y);
    const float first_fall = std::min(tuning_.gravity, tuning_.fall_speed);
    if (top_speed <= 0 || top_speed < first_fall) return;
    if (top_speed < tuning_.fall_speed) {
        body_.velocity.y = -top_speed;
        // Each tick's walk comes before its fall, so it needs a head start of one walk's descent.
        if (descent > 0) mover_.lift(-clamped_speed(descent));
    } else {
        // It cannot overtake this platform, but a fall on this tick could catch up with it on the next.
        falls_next_tick_ = top_speed <= 2 * first_fall;
    }
}

void PlatformStep::steer() {
    if (memory_.push_ticks > 0) {
        --memory_.push_ticks;
        return;
    }
    float& speed = body_.velocity.x;
    float goal = clamped_axis(intent_.walk) * tuning_.walk_speed * (floor_ ? 1 : tuning_.air_share);
    if (memory_.momentum.x != 0) goal += memory_.momentum.x;
    const bool braking = (goal - speed) * speed < 0;
    float rate = !floor_ ? tuning_.air_acceleration : braking ? tuning_.deceleration : tuning_.acceleration;
    if (floor_ && floor_->grip != 1) {
        // On ice, an instant acceleration counts as one that takes a tick to reach full speed.
        if (std::isinf(rate) && floor_->grip < 1) rate = std::max(tuning_.walk_speed, std::abs(speed));
        rate *= floor_->grip;
    }
    speed = clamped_speed(approach(speed, goal, rate));
}

void PlatformStep::move_along_x() {
    float& speed = body_.velocity.x;
    double distance = double{speed} + carried_by_floor_;
    if (distance == 0) return;
    if (floor_ && tuning_.slips_into_gaps) distance = mover_.cut_at_hole(distance);

    const DVec2 start = mover_.soles();
    const bool rightwards = distance > 0;
    const double room = mover_.room_towards(distance);
    if (const std::optional<Piece> wall = mover_.walk(distance, room, floor_.has_value())) {
        report(rightwards ? Condition::wall_on_right : Condition::wall_on_left, *wall);
        stop_at(*wall, distance);
        if (tuning_.slips_into_gaps && intent_.walk * distance > 0) {
            const double rest = std::abs(distance) - std::abs(mover_.soles().x - start.x);
            blocked_move_ = std::copysign(std::max(rest, mover_.tolerance()), distance);
        }
    } else if (std::abs(distance) > room) {
        stop_at({}, distance);
    }
    if (!floor_) return;
    if (const std::optional<Piece> next = mover_.follow_floor(start, *floor_)) {
        floor_ = next;
        return;
    }
    report(rightwards ? Condition::passed_right_ledge : Condition::passed_left_ledge, *floor_);
    floor_.reset();
    falls_next_tick_ = true;
    // Otherwise the next tick's walk, which comes before its fall, could carry it over a narrow hole.
    if (tuning_.slips_into_gaps) mover_.sink();
}

// A body that uses walls or has a platform's speed keeps up with a wall that moves away from it.
void PlatformStep::stop_at(const Piece& wall, double distance) {
    float &speed = body_.velocity.x, &momentum = memory_.momentum.x;
    const bool keeps_up = !floor_ && (uses_walls() || momentum != 0);
    if (speed * distance > 0) speed = keeps_up ? shared_speed(speed, wall.move.x) : 0;
    if (momentum * distance > 0) momentum = shared_speed(momentum, wall.move.x);
    memory_.push_ticks = 0;
}

void PlatformStep::move_along_y() {
    float& speed = body_.velocity.y;
    if (memory_.rise_ticks > 0 && speed > 0) {
        --memory_.rise_ticks;
    } else {
        speed = clamped_speed(approach(speed, -tuning_.fall_speed, tuning_.gravity));
    }
    peak_ = std::max(peak_, mover_.soles().y);
    if (uses_walls()) touch_walls();
    if (speed <= 0) end_rise();
    if (blocked_move_ != 0 && mover_.slip_into_gap(blocked_move_, speed)) return;
    if (speed <= 0) {
        if (const std::optional<Piece> floor = mover_.fall(speed)) land(*floor);
    } else if (const auto ceiling = mover_.rise(speed, tuning_.corner_correction, body_.velocity.x)) {
        report(Condition::ceiling, *ceiling);
        speed = 0;
        end_rise();
    }
    // With no speed there was no move to meet a floor, though the walk may have brought it onto one.
    if (!floor_ && speed == 0) {
        if (const std::optional<Piece> floor = mover_.settle()) land(*floor);
    }
}

void PlatformStep::land(const Piece& floor) {
    const std::array<Vektor2D, 2> feet = feet_of({.position = mover_.soles(), .size = body_.size}, tuning_);
    const bool on_left_end =
        mover_.has_floor_under(feet[1].x, floor) && !mover_.has_floor_under(feet[0].x, floor);
    PlatformEvent& event = report(on_left_end ? Condition::landed_on_left_end : Condition::landed, floor);
    event.drop = drop_so_far();
    event.hard = event.drop > tuning_.hard_drop;
    floor_ = floor;
    ladder_.reset();
    body_.velocity.y = 0;
    take_support(floor);
}

// Ends all that belongs to being in the air. From here on the support carries the body, so the part of its
// momentum that the support shares leaves its own velocity.
void PlatformStep::take_support(const Piece& support) {
    peak_ = mover_.soles().y;
    if (tuning_.platform_momentum > 0) {
        momentum_ = momentum_from(support);
        body_.velocity.x -= shared_speed(memory_.momentum.x, momentum_->x);
    }
    memory_.momentum = {0, 0};
    memory_.air_jumps_made = memory_.wall_side = memory_.wall_ticks = memory_.push_ticks = 0;
    body_.wall_slide_side = 0;
}

// A platform that sinks takes nothing from a jump.
Vektor2D PlatformStep::momentum_from(const Piece& support) const {
    const float share = tuning_.platform_momentum;
    return {clamped_speed(share * (support.move.x + support.surface_speed)),
            clamped_speed(share * std::max(support.move.y, 0.0F))};
}

// This comes after the tick's moves, because the platform has already carried the body on this tick.
void PlatformStep::keep_momentum() {
    memory_.momentum = *momentum_;
    body_.velocity.x += momentum_->x;
    if (memory_.jumping) body_.velocity.y += momentum_->y;
}

float PlatformStep::drop_so_far() const {
    return static_cast<float>(std::min(1e38, std::max(0.0, peak_ - mover_.soles().y)));
}

PlatformEvent& PlatformStep::report(Condition condition, const Piece& piece) {
    assert(events_.size_ < events_.events_.size());
    return events_.events_[events_.size_++] = {condition, piece, mover_.soles()};
}

}  // namespace shmup::detail
