#pragma once

#include <array>

#include <shmup/ai/sight.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/collision/terrain.hpp>

// Occlusion culling, which lets a mind rule out a whole army behind a wall without casting a ray at each
// soldier.
//
// When a ray is blocked, the wall that blocked it becomes an occluder: its piece, lengthened over the pieces
// that continue it. An occluder casts a shadow from the eye, and a region that the shadows cover cannot be
// seen. Occluders are shrunk by more than a ray's rounding, so culling never changes an answer.

namespace shmup::detail {

struct Eye {
    SightSpec sight{};
    Vektor2D position{0, 0};
    float angle = 0;
};

class OcclusionCuller {
public:
    /// `targets` holds all that will be asked about. `occluders` passes the latest ones on from eye to eye,
    /// and must be cleared when the terrain changes.
    OcclusionCuller(const Terrain& terrain, const Eye& eye, const Rect& targets, Scratch<Rect>& occluders);

    /// False only when no point of the region can be seen.
    bool may_see(const Rect& region) const;
    /// Gives the same answer as `shmup::sees`.
    bool sees(Vektor2D target);

private:
    /// All that lies between two directions from the eye, and beyond the segment that joins their ends.
    struct Shadow {
        glm::dvec2 right, left;
    };

    bool in_field_of_view(const Rect& region) const;
    bool in_shadow(const Rect& region) const;
    void cast_shadow(const Rect& occluder);

    const Terrain& terrain_;
    const Eye& eye_;
    Scratch<Rect>& occluders_;
    float margin_;
    std::array<Shadow, 24> shadows_{};  ///< A ring, in which the newest replaces the oldest.
    std::size_t shadows_cast_ = 0;
    bool inside_wall_ = false;
};

}  // namespace shmup::detail
