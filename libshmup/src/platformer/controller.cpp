#include <algorithm>
#include <cassert>
#include <cmath>

#include <shmup/platformer/controller.hpp>

#include "platformer/body_mover.hpp"
#include "platformer/internal.hpp"

// A kinematic character controller: there are no forces, and the body goes exactly where its rules send it.
// On each tick, moving pieces carry and push it, it finds its floor, it may drop through that or jump, and
// then it moves along x and along y. Moving one axis at a time keeps every case simple: what stops x is a
// wall, and what stops y is a floor or a ceiling. This file has the rules and the events. BodyMover has the
// geometry.

namespace shmup {
namespace {

float clamped_speed(float speed) {
    return std::isnan(speed) ? 0 : std::clamp(speed, -1e9F, 1e9F);
}

std::optional<Piece> hold(PlatformBody& body, detail::BodyMover& mover) {
    std::optional<Piece> crusher = mover.ride_moving_pieces(body.ground);
    if (!crusher) crusher = mover.leave_solids();
    if (body.standing()) body.ground = mover.settle().value_or(Piece{}).id;
    if (is_finite(Vektor2D(mover.soles()))) body.position = mover.soles();
    return crusher;
}

// Calls `move` with a mover for the body, and sets the corners of the path that it takes.
template <class Move>
auto with_path(const PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain,
               detail::PathCorners& corners, Move move) {
    const Vektor2D start = body.position;
    detail::PathRecorder recorder;
    detail::BodyMover mover(body, tuning, terrain);
    mover.record_path(recorder);
    auto result = move(mover);
    corners = recorder.corners(start, body.position, 8 * mover.tolerance());
    return result;
}

}  // namespace

/// One tick of one body. `run` calls the stages in order.
class detail::PlatformStep {
public:
    PlatformStep(PlatformBody& body, const PlatformIntent& intent, const PlatformTuning& tuning,
                 BodyMover& mover)
        : body_(body),
          memory_(body.memory),
          intent_(intent),
          tuning_(tuning),
          mover_(mover),
          peak_(double{body.position.y} + body.memory.drop) {}

    PlatformEvents run() {
        if (resolve_overlaps()) {
            find_floor();
            drop_through();
            jump();
            move_along_x();
            if (!floor_ && !falls_next_tick_) move_along_y();
        }
        if (is_finite(Vektor2D(mover_.soles()))) body_.position = mover_.soles();
        body_.ground = floor_ ? floor_->id : PieceId{};
        memory_.drop = floor_ || falls_next_tick_ ? 0 : drop_so_far();
        return events_;
    }

private:
    bool resolve_overlaps() {
        std::optional<Piece> crusher = mover_.ride_moving_pieces(body_.ground);
        if (!crusher) crusher = mover_.leave_solids();
        if (!crusher) return true;
        report(Condition::crushed, *crusher);
        body_.velocity = {0, 0};
        end_rise();
        return false;
    }

    void find_floor() {
        body_.velocity = {clamped_speed(body_.velocity.x), clamped_speed(body_.velocity.y)};
        if (body_.velocity.y > 0) {
            memory_.coyote_ticks = 0;
            return;
        }
        if (intent_.drop && body_.velocity.y < 0) mover_.ignore_one_way();
        floor_ = mover_.settle();
        if (!floor_) return;
        // A body that was simply placed on a floor has not landed. One that fell has, and so has one that a
        // rising floor caught.
        const double gap_before = floor_->move.y - (mover_.soles().y - body_.position.y);
        if (!body_.standing() && (body_.velocity.y < 0 || gap_before > 4 * mover_.tolerance())) land(*floor_);
        body_.velocity.y = 0;
        peak_ = mover_.soles().y;
        end_rise();
    }

    void drop_through() {
        if (!intent_.drop) return;
        mover_.ignore_one_way();
        if (!floor_ || floor_->solidity == Solidity::solid) return;
        const Piece platform = *floor_;
        floor_ = mover_.settle();
        if (floor_) return;
        report(Condition::dropped_through, platform);
        mover_.sink();
        keep_ahead_of(platform);
        memory_.coyote_ticks = 0;
    }

    // The top of a platform can fall faster than a body starts to, if the platform sinks or the body runs
    // down it. The body would then be above it again and land on it, so it starts at the top's own speed.
    void keep_ahead_of(const Piece& platform) {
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

    void jump() {
        const bool wanted = intent_.jump || memory_.buffer_ticks > 0;
        const bool allowed = floor_ || memory_.coyote_ticks > 0;
        memory_.buffer_ticks =
            intent_.jump ? tuning_.jump_buffer_ticks : std::max(memory_.buffer_ticks, 1) - 1;
        memory_.coyote_ticks = floor_ ? tuning_.coyote_ticks : std::max(memory_.coyote_ticks, 1) - 1;
        if (wanted && allowed) {
            report(Condition::jumped, floor_.value_or(Piece{}));
            floor_.reset();
            body_.velocity.y = clamped_speed(tuning_.jump_speed);
            memory_ = {.rise_ticks = tuning_.jump_ticks, .jumping = true};
        } else if (memory_.jumping && !intent_.hold_jump && tuning_.jump_cut < 1) {
            if (body_.velocity.y > 0) body_.velocity.y = clamped_speed(body_.velocity.y * tuning_.jump_cut);
            end_rise();
        }
    }

    void move_along_x() {
        float& speed = body_.velocity.x;
        const float walk = std::clamp(clamped_speed(intent_.walk), -1.0F, 1.0F);
        const float goal = walk * tuning_.walk_speed * (floor_ ? 1 : tuning_.air_share);
        const bool braking = (goal - speed) * speed < 0;
        const float on_ground = braking ? tuning_.deceleration : tuning_.acceleration;
        speed = clamped_speed(approach(speed, goal, floor_ ? on_ground : tuning_.air_acceleration));
        if (speed == 0) return;

        const DVec2 start = mover_.soles();
        const bool rightwards = speed > 0;
        const double room = mover_.room_towards(speed);
        const std::optional<Piece> wall = mover_.walk(speed, room);
        if (wall) report(rightwards ? Condition::wall_on_right : Condition::wall_on_left, *wall);
        if (wall || std::abs(speed) > room) speed = 0;
        if (!floor_) return;
        if (const std::optional<Piece> next = mover_.follow_floor(start, *floor_)) {
            floor_ = next;
        } else {
            report(rightwards ? Condition::passed_right_ledge : Condition::passed_left_ledge, *floor_);
            floor_.reset();
            falls_next_tick_ = true;
        }
    }

    void move_along_y() {
        float& speed = body_.velocity.y;
        if (memory_.rise_ticks > 0 && speed > 0) {
            --memory_.rise_ticks;
        } else {
            speed = clamped_speed(approach(speed, -tuning_.fall_speed, tuning_.gravity));
        }
        peak_ = std::max(peak_, mover_.soles().y);
        if (speed <= 0) {
            end_rise();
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

    void land(const Piece& floor) {
        PlatformBody landed = body_;
        landed.position = mover_.soles();
        const std::array<Vektor2D, 2> feet = feet_of(landed, tuning_);
        const bool on_left_end =
            mover_.has_floor_under(feet[1].x, floor) && !mover_.has_floor_under(feet[0].x, floor);
        PlatformEvent& event = report(on_left_end ? Condition::landed_on_left_end : Condition::landed, floor);
        event.drop = drop_so_far();
        event.hard = event.drop > tuning_.hard_drop;
        floor_ = floor;
        body_.velocity.y = 0;
    }

    void end_rise() {
        memory_.rise_ticks = 0;
        memory_.jumping = false;
    }

    float drop_so_far() const {
        return static_cast<float>(std::min(1e38, std::max(0.0, peak_ - mover_.soles().y)));
    }

    PlatformEvent& report(Condition condition, const Piece& piece) {
        assert(events_.size_ < events_.events_.size());
        return events_.events_[events_.size_++] = {condition, piece, mover_.soles()};
    }

    PlatformBody& body_;
    PlatformBody::Memory& memory_;
    const PlatformIntent& intent_;
    const PlatformTuning& tuning_;
    BodyMover& mover_;
    double peak_;
    std::optional<Piece> floor_;
    bool falls_next_tick_ = false;
    PlatformEvents events_;
};

PlatformEvents step_body(PlatformBody& body, const PlatformIntent& intent, const PlatformTuning& tuning,
                         const Terrain& terrain) {
    if (!is_finite(body.bounds().size())) return {};
    detail::BodyMover mover(body, tuning, terrain);
    return detail::PlatformStep(body, intent, tuning, mover).run();
}

PlatformEvents detail::step_body(PlatformBody& body, const PlatformIntent& intent,
                                 const PlatformTuning& tuning, const Terrain& terrain, PathCorners& corners,
                                 SideLimits limits) {
    corners.clear();
    if (!is_finite(body.bounds().size())) return {};
    return with_path(body, tuning, terrain, corners, [&](BodyMover& mover) {
        mover.set_limits(limits);
        return PlatformStep(body, intent, tuning, mover).run();
    });
}

std::optional<Piece> hold_body(PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain) {
    if (!is_finite(body.bounds().size())) return std::nullopt;
    detail::BodyMover mover(body, tuning, terrain);
    return hold(body, mover);
}

std::optional<Piece> detail::hold_body(PlatformBody& body, const PlatformTuning& tuning,
                                       const Terrain& terrain, PathCorners& corners) {
    corners.clear();
    if (!is_finite(body.bounds().size())) return std::nullopt;
    return with_path(body, tuning, terrain, corners, [&](BodyMover& mover) { return hold(body, mover); });
}

std::optional<Piece> shove_to(PlatformBody& body, float x, const PlatformTuning& tuning,
                              const Terrain& terrain) {
    if (!is_finite(body.bounds().size()) || !std::isfinite(x) || x == body.position.x) return std::nullopt;
    detail::BodyMover mover(body, tuning, terrain);
    // A body with no width is padded by its rounding, which grows with its coordinates, and so perhaps into a
    // wall.
    if (std::abs(body.size.x) < 16 * mover.tolerance()) mover.leave_solids();
    const detail::DVec2 start = mover.soles();
    const std::optional<Piece> wall = mover.walk(x - start.x);
    if (const std::optional<Piece> floor = terrain.find(body.ground))
        body.ground = mover.follow_floor(start, *floor).value_or(Piece{}).id;
    if (is_finite(Vektor2D(mover.soles()))) body.position = mover.soles();
    return wall;
}

bool fits(const PlatformBody& body, const Terrain& terrain) {
    return is_finite(body.bounds().size()) && !detail::BodyMover(body, {}, terrain).solid_around();
}

}  // namespace shmup
