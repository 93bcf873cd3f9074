#pragma once

#include <optional>

#include <shmup/collision/terrain.hpp>

#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// What walls do to one bullet that has `BulletPhysics`, during one tick.
class Rebounds {
public:
    struct Result {
        Vektor2D position{0, 0}, velocity{0, 0};
        bool impact = false;  ///< If not, the wall only bears or pushes it, and makes no event.
    };

    /// Call it after steering.
    Rebounds(const ProjectileState& state, Row row);

    /// As `Terrain::sweep`, with the one-way platforms that it lands on.
    std::optional<TerrainContact> first_wall(const Terrain& terrain, Vektor2D start, Vektor2D move,
                                             float duration) const;
    /// Whether this wall and those before it are closing on it, and leave it no room in this tick.
    bool is_crushed_by(const TerrainContact& wall, float time) const;
    /// How it goes on from a wall that it has met at that share of the tick. Call it for each wall in turn.
    Result off(const TerrainContact& wall, float time, Vektor2D velocity);
    /// Call it when a side of the playfield has set it moving, so that it heeds walls again if it lay still.
    void wake() { stalls_ = lies_still() ? 0 : stalls_; }

private:
    /// A wall that it has met in this tick.
    struct Met {
        Vektor2D normal{0, 0}, move{0, 0};
        Vektor2D place{0, 0};  ///< Where it met it, moved on with the wall to the end of the tick.
        bool bears = false;    ///< Whether it stayed against it.

        float closing_speed(Vektor2D velocity) const { return glm::dot(move - velocity, normal); }
    };

    struct Rebound {
        Vektor2D velocity{0, 0};
        bool impact = false;
        bool borne = false;  ///< Whether it stays against the wall.
    };

    Rebound off_face(const Piece& piece, Vektor2D normal, float time, Vektor2D velocity) const;
    bool lies_still() const;
    Vektor2D on_surface(const TerrainContact& wall, float time) const;
    static Vektor2D wedged(const Met& first, const Met& second);

    const Shape& shape_;
    BulletPhysics physics_;
    Vektor2D foot_{0, 0};  ///< From its centre to the middle of its bottom.
    bool thin_ = false;    ///< Whether its shape has no width or no height.
    Vektor2D gravity_{0, 0};
    float least_speed_ = 0;  ///< Of an impact, and of a rebound.
    Met last_{};
    float last_time_ = 0;
    int stalls_ = 0;         ///< The last walls, in a row, that let no time pass.
    bool squeezed_ = false;  ///< Whether those differ in their moves.
};

}  // namespace shmup::detail
