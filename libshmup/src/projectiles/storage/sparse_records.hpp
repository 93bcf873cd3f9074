#pragma once

#include <shmup/projectiles/bullet.hpp>

#include "base/internal.hpp"

// What the sparse tables hold. A record's id is listed with its projectile.

namespace shmup::detail {

/// A projectile that is waiting out its spawn delay.
struct SpawnDelay {
    BulletId id{};
    int left = 0;  ///< Above 0.
    int whole = 0;

    float opacity() const { return 1 - static_cast<float>(left) / (static_cast<float>(whole) + 1); }

    void fields(StateFields& field) {
        field("left", left)("whole", whole);
        not_listed(field, id);
    }
};

/// A projectile in orbit.
struct Orbiter {
    enum class Place : std::uint8_t {
        unmeasured,  ///< Its next move starts from wherever it is.
        on_owner,    ///< It is a new shot, which is kept at its owner's position until it moves.
        measured,    ///< The next three fields say where it is.
    };

    BulletId id{};
    BulletOrbit orbit{};  ///< It has a `target` or a `centre`. With no duration left, it has been released.
    Place place = Place::unmeasured;
    Vektor2D centre{0, 0};
    float angle = 0, distance = 0;
    /// That of its last move in this orbit. A projectile that has another by now has been released.
    std::optional<Vektor2D> velocity{};
    /// The degrees that the orbit turns its heading by, or nothing for a jump. Valid only in the step that
    /// wrote it.
    std::optional<float> swept_turn = 0;

    bool holds(Vektor2D velocity_now) const {
        return orbit.duration > 0 && velocity.value_or(velocity_now) == velocity_now;
    }

    void fields(StateFields& field) {
        field("settings", orbit)("place", place);
        if (place == Place::measured) field("centre", centre)("angle", angle)("distance", distance);
        field("velocity", velocity);
        not_listed(field, id, swept_turn);
    }
};

/// A projectile that `Motion::homing_slows` has slowed for one move.
struct SlowedHoming {
    BulletId id{};
    float speed = 0;
    float full_speed = 0;

    void fields(StateFields& field) {
        field("speed", speed)("full_speed", full_speed);
        not_listed(field, id);
    }
};

}  // namespace shmup::detail
