#pragma once

#include <optional>

#include <shmup/collision/terrain.hpp>

namespace shmup::detail {

/// Casts rays at the walls as they stand partway through the tick, within one region. The terrain itself has
/// already been stepped to the end of the tick.
class WallsInMotion {
public:
    WallsInMotion(const Terrain& terrain, const Rect& region);

    /// The length of the longest move that a wall in the region makes in this tick.
    float longest_move() const { return longest_move_; }

    /// As `Terrain::ray`, at a time from 0 to 1.
    std::optional<TerrainContact> ray(Vektor2D from, Vektor2D to, float time) const;
    /// Whether there is line of sight. A point on a wall's face can be seen, and one inside a wall cannot.
    bool sees(Vektor2D from, Vektor2D to, float time) const;
    /// Whether something within `radius` of the segment is part of the collider, with no wall between it and
    /// the segment. `hint` is a point near which to look first.
    bool reaches(Vektor2D from, Vektor2D to, float radius, const Collider& other, Vektor2D hint,
                 float time) const;

private:
    const Terrain& terrain_;
    float longest_move_ = 0;
};

/// How far along the segment, from 0 to 1, its nearest point to `point` is.
float share_along(Vektor2D from, Vektor2D to, Vektor2D point);

}  // namespace shmup::detail
