#pragma once

#include <optional>
#include <span>

#include <shmup/collision/contact.hpp>

namespace shmup::detail {

/// A shape that moves and turns at a steady rate from each pose to the next. There are at least two poses, in
/// order of time. Two poses at one time are a jump, which is not swept.
struct ShapePath {
    Shape shape{};
    std::span<const TimedPose> poses{};
    /// From a pose's position, which the shape turns about, to its centre when the angle is 0.
    Vektor2D offset{0, 0};

    Collider at(float time) const;
    /// About how far a point that is `radius` from the pivot moves along the whole path.
    float travel(float radius) const;
};

/// The first contact between two times, which both paths must cover. Its time is a share of the whole tick.
std::optional<Contact> first_contact_between(const ShapePath& mover, const ShapePath& other, float from,
                                             float until);

}  // namespace shmup::detail
