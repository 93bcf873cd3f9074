#pragma once

#include <span>

#include <shmup/collision/contact.hpp>

#include "collision/shapes/turning_sweep.hpp"

// Helpers for the paths that `sweep_paths` takes. A path must not be empty.

namespace shmup::detail {

/// Where a path is at a time. Before its first pose and after its last it stands still.
TimedPose pose_at(std::span<const TimedPose> path, float time);

/// The motion of a shape that turns about its centre between two poses.
ShapeMotion motion_between(const Shape& shape, const TimedPose& from, const TimedPose& to);

/// A region that holds the shape all along its path.
Rect bounds_along(const Shape& shape, std::span<const TimedPose> path);

}  // namespace shmup::detail
