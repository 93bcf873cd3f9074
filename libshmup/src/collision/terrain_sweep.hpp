#pragma once

#include <optional>

#include <shmup/collision/terrain.hpp>

#include "collision/obstacle.hpp"

namespace shmup::detail {

/// The faces that meet at one point of contact. Those that lie against another piece are seams, not walls.
class ContactFaces {
public:
    struct Face {
        Wide normal;
        Wide away;  ///< Along the face, from the point.
        PieceId piece;
    };

    /// `band` is how near a side must be to count as passing through the point.
    ContactFaces(Wide point, double band) : point_(point), band_(band) {}

    void add(PieceId piece, const Obstacle& obstacle);
    /// Call it after the last `add`. Returns whether any face is left.
    bool drop_seams();
    /// The face that a direction of length 1 meets most squarely; null if it closes on none.
    const Face* facing(Wide direction) const;
    /// The face that makes an inside corner with `first`, if the direction does not leave it.
    const Face* cornering(const Face& first, Wide direction) const;

private:
    /// What one piece fills next to the point: all that is behind two faces, which may be one plane.
    struct Wedge {
        std::array<Face, 2> faces;
        bool round;   ///< The mover's curve touches a corner of the piece.
        Wide corner;  ///< That corner.
    };

    bool on_a_flat_face(const Wedge& wedge) const;
    bool covered(const Face& face) const;

    Wide point_;
    double band_;
    std::array<Wedge, 16> wedges_;
    std::size_t wedge_count_ = 0;
    std::array<Face, 32> open_;
    std::size_t open_count_ = 0;
};

/// One sweep of a shape through a terrain.
///
/// A piece stops the mover only if the path goes deeper into it than rounding explains, so nothing snags
/// on a seam. That alone would let a point slip between two pieces, so a mover with no width is also
/// stopped when it grazes pieces on its left and on its right at once.
class TerrainSweep {
public:
    TerrainSweep(const Terrain& terrain, const Collider& mover, Wide move, SweepOptions options);

    std::optional<TerrainContact> first_contact() const;
    /// How far positions may be out through rounding alone.
    double slack() const { return slack_; }

private:
    enum class Meeting { inside, entering, grazing };
    struct Candidate {
        double time = 0;
        double depth = 0;
        Meeting meeting = Meeting::entering;
        Piece piece{};
        bool operator<(const Candidate& other) const;
    };
    /// The move as one piece sees it, with the piece where it ends up.
    struct Approach {
        Wide from;
        Wide move;
        Wide at(double time) const { return from + time * move; }
    };
    struct Graze {
        Obstacle::Crossing times;
        bool on_left;
    };

    Approach approach_to(const Piece& piece) const;
    Rect region_between(double start, double end) const;
    std::optional<Obstacle::Crossing> times_in_terrain() const;
    int stretch_count(double distance) const;
    std::optional<TerrainContact> first_contact_between(double start, double end) const;

    bool can_stop(const Piece& piece, const Obstacle& obstacle) const;
    bool has_no_width(Wide move) const;
    std::optional<Candidate> meet(const Piece& piece) const;
    std::optional<Graze> graze(const Obstacle& obstacle, const Approach& approach) const;
    bool pinched(const Candidate& candidate) const;

    std::optional<TerrainContact> confirm(const Candidate& candidate) const;
    Obstacle::Nearest way_out(const Piece& piece) const;
    TerrainContact contact_with(const Piece& piece, double time, Wide normal) const;

    const Terrain& terrain_;
    RoundedPolygon form_;
    Wide from_, move_, extent_;
    SweepOptions options_;
    double slack_ = 0;
};

}  // namespace shmup::detail
