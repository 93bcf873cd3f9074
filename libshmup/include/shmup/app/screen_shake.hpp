#pragma once

#include <algorithm>

#include <shmup/math/angles.hpp>

namespace shmup {

/// A camera shake that dies away. Add `offset()` to a `Camera`'s centre. It belongs to a game's view.
class ScreenShake {
public:
    ScreenShake() = default;
    /// `decay` is the share of its strength that the shake loses each tick, from 0 to 1.
    explicit ScreenShake(float decay) : decay_(decay) {}

    /// Shakes by this many world units, unless a stronger shake is under way.
    void start(float strength) { strength_ = (std::max)(strength_, strength); }

    /// Call it once a tick.
    void step() {
        strength_ = strength_ < 0.01F ? 0 : strength_ * (1 - decay_);
        // Turning by about the golden angle makes the directions look random, and never twice alike.
        angle_ = wrapped_angle(angle_ + 137);
    }

    Vektor2D offset() const { return from_angle(angle_, strength_); }

private:
    float decay_ = 0.15F;
    float strength_ = 0;
    float angle_ = 0;
};

}  // namespace shmup
