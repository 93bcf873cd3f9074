#pragma once

#include <array>
#include <cstddef>

#include "collision/terrain/obstacle.hpp"

namespace shmup::detail {

/// Collects the faces of all the pieces that meet at one point of contact. A face that lies against another
/// piece is a seam inside the wall, and must not stop or deflect anything (a "ghost collision").
class ContactFaces {
public:
    struct Face {
        DVec2 normal;
        DVec2 away;  ///< Along the face, from the point.
        PieceId piece;
    };

    /// `margin` is how near a side must be to count as passing through the point.
    ContactFaces(DVec2 point, double margin) : point_(point), margin_(margin) {}

    /// Returns the distance from the point to the obstacle, which is negative inside it.
    double add(PieceId piece, const Obstacle& obstacle);
    /// Call it after the last `add`. Returns whether any face is left.
    bool drop_seams();
    /// The face that a unit direction meets most squarely, or null if it moves towards none.
    const Face* facing(DVec2 direction) const;
    /// The face that makes an inside corner with `first`, unless the direction leads away from that face.
    const Face* second_wall(const Face& first, DVec2 direction) const;

private:
    /// The space that one piece fills next to the point: all that is behind both faces. On a flat side the
    /// two faces lie in one line.
    struct Wedge {
        std::array<Face, 2> faces;
        bool round;    ///< The mover's curve touches a corner of the piece.
        DVec2 corner;  ///< That corner.
    };

    bool on_a_flat_face(const Wedge& wedge) const;
    bool covered(const Face& face) const;
    bool behind_a_piece(const Face& face, DVec2 direction) const;

    DVec2 point_;
    double margin_;
    std::array<Wedge, 16> wedges_;
    std::size_t wedge_count_ = 0;
    std::array<Face, 32> open_;
    std::size_t open_count_ = 0;
};

}  // namespace shmup::detail
