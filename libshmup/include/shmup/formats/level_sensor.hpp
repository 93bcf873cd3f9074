#pragma once

#include <shmup/formats/level.hpp>
#include <shmup/world/actor_spec.hpp>

namespace shmup {

/// A sensor, or trigger, with the outline of a level's object, for `World::spawn`. It has the object's type,
/// and its `id` as the tag. Nothing hits it, and it outlasts the playfield's edge. An ellipse becomes the
/// capsule of its size. A polygon, or a line with more than two points, is an error.
Result<ActorSpec> sensor_from(const LevelObject& object, FactionSet senses);

}  // namespace shmup
