#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <shmup/platformer/controller.hpp>

#include "platformer/body_mover.hpp"

namespace shmup::detail {

inline float clamped_speed(float speed) {
    return std::isnan(speed) ? 0 : std::clamp(speed, -1e9F, 1e9F);
}

/// An intent's `walk` or `climb`, within its range.
inline float clamped_axis(float axis) {
    return std::clamp(clamped_speed(axis), -1.0F, 1.0F);
}

/// The rules and the events of one tick of one body. `run` calls the stages in order.
class PlatformStep {
public:
    PlatformStep(PlatformBody& body, const PlatformIntent& intent, const PlatformTuning& tuning,
                 BodyMover& mover)
        : body_(body),
          memory_(body.memory),
          intent_(intent),
          tuning_(tuning),
          mover_(mover),
          peak_(double{body.position.y} + body.memory.drop) {}

    PlatformEvents run();

private:
    // In platform_step.cpp: floors, walking and falling.
    bool resolve_overlaps();
    void find_floor();
    void drop_through();
    void keep_ahead_of(const Piece& platform);
    void steer();
    void move_along_x();
    void stop_at(const Piece& wall, double distance);
    void move_along_y();
    void land(const Piece& floor);
    void take_support(const Piece& support);
    void keep_momentum();
    Vektor2D momentum_from(const Piece& support) const;
    float drop_so_far() const;
    PlatformEvent& report(Condition condition, const Piece& piece);

    // In jumps.cpp: every kind of jump, and the walls that it slides down and jumps from.
    void jump();
    void start_jump(Condition condition, const Piece& from, float speed);
    void jump_from_wall();
    void cut_jump();
    void end_rise();
    bool uses_walls() const { return tuning_.wall_jump_speed > 0 || std::isfinite(tuning_.wall_slide_speed); }
    void touch_walls();

    // In climbing.cpp.
    void keep_hold_of_ladder();
    void grab_ladder();
    void climb();
    void climb_up(double distance);
    void climb_down(double distance);

    PlatformBody& body_;
    PlatformBody::Memory& memory_;
    const PlatformIntent& intent_;
    const PlatformTuning& tuning_;
    BodyMover& mover_;
    double peak_;  ///< The greatest height of its soles since it left the ground.
    std::optional<Piece> floor_, ladder_;
    /// Set if it has stood or climbed on this tick: what it keeps of that piece's velocity if it leaves.
    std::optional<Vektor2D> momentum_;
    float carried_by_floor_ = 0;  ///< What a conveyor adds to the move along x.
    double blocked_move_ = 0;     ///< What a wall left of the move along x, if it may slip into a gap there.
    bool falls_next_tick_ = false;
    bool may_grab_ladder_ = true;
    PlatformEvents events_;
};

}  // namespace shmup::detail
