#pragma once

#include <optional>

#include <shmup/base/fields.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup {

class Terrain;

/// What limits sight, besides walls. A target exactly at either limit is seen.
struct SightSpec {
    std::optional<float> range{};  ///< Without a range it sees any distance.
    float cone = 360;              ///< Degrees from edge to edge, centred on the way the eye faces.

    bool operator==(const SightSpec&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// Whether an eye that faces `angle` sees a point. It always sees the point that it is on.
bool sees(const Terrain& terrain, const SightSpec& sight, Vektor2D eye, float angle, Vektor2D target);

/// Where a shot fired now from `from` first meets a target that keeps its velocity, if it ever can.
std::optional<Vektor2D> interception(Vektor2D from, float shot_speed, Vektor2D target,
                                     Vektor2D target_velocity);

/// The angle to the interception, or straight at a target that cannot be caught. Never NaN.
float leading_angle(Vektor2D from, float shot_speed, Vektor2D target, Vektor2D target_velocity);

}  // namespace shmup
