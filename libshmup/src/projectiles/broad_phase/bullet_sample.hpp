#pragma once

#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// What most of a step's projectiles are like. The broad phase is sized by it, and no result depends on it.
struct BulletSample {
    float radius = 0, speed = 0;  ///< Most are within these.
    PackedFlags typical = 0;      ///< Greater flags belong to one that is special, or larger than `radius`.
    Rect region{};                ///< It holds nearly all that are within the bounds.
    Row count = 0;                ///< The rows that move.

    /// Half the side of the box round a typical move.
    float half_size() const { return radius + 0.5F * speed; }
};

/// Looks at a few dozen rows.
BulletSample sample_bullets(const BulletStore& store, const StepScene& scene, bool with_region);

}  // namespace shmup::detail
