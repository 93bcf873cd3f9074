#include "collision/terrain/contact_faces.hpp"

#include <algorithm>
#include <cmath>

namespace shmup::detail {
namespace {

// Directions closer than this, in radians, are the same.
constexpr double same_direction = 1e-4;

}  // namespace

double ContactFaces::add(PieceId piece, const Obstacle& obstacle) {
    const Obstacle::Nearest nearest = obstacle.nearest(point_);
    if (nearest.distance > margin_ || wedge_count_ == wedges_.size()) return nearest.distance;

    const Obstacle::Side plane{point_, nearest.normal};
    Wedge& wedge = wedges_[wedge_count_++];
    wedge = {{Face{plane.normal, plane.along(), piece}, Face{plane.normal, -plane.along(), piece}},
             obstacle.radius() > 0,
             point_ - (nearest.distance + obstacle.radius()) * nearest.normal};

    const std::span<const Obstacle::Side> sides = obstacle.sides();
    double nearest_corner = margin_;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Obstacle::Side& before = sides[index];
        const Obstacle::Side& after = sides[(index + 1) % sides.size()];
        if (before.normal == nearest.normal) wedge.round = false;
        const double distance =
            std::max(std::abs(obstacle.gap(before, point_)), std::abs(obstacle.gap(after, point_)));
        if (obstacle.radius() > 0 || distance > nearest_corner) continue;
        nearest_corner = distance;
        wedge.faces = {Face{before.normal, -before.along(), piece}, Face{after.normal, after.along(), piece}};
    }
    return nearest.distance;
}

// Beside a seam, a round mover that touches one piece's face nearly touches the next piece's corner too. Such
// a corner is part of the flat face, and is no contact of its own.
bool ContactFaces::on_a_flat_face(const Wedge& wedge) const {
    return std::any_of(wedges_.begin(), wedges_.begin() + wedge_count_, [&](const Wedge& flat) {
        return !flat.round && glm::dot(flat.faces[0].normal, wedge.corner - flat.corner) <= margin_ / 4;
    });
}

bool ContactFaces::covered(const Face& face) const {
    const DVec2 just_outside = face.away + same_direction * face.normal;
    return std::any_of(wedges_.begin(), wedges_.begin() + wedge_count_, [&](const Wedge& wedge) {
        return glm::dot(wedge.faces[0].normal, just_outside) < 0 &&
               glm::dot(wedge.faces[1].normal, just_outside) < 0;
    });
}

bool ContactFaces::drop_seams() {
    for (std::size_t index = wedge_count_; index-- > 0;) {
        if (wedges_[index].round && on_a_flat_face(wedges_[index])) wedges_[index] = wedges_[--wedge_count_];
    }
    for (const Wedge& wedge : std::span(wedges_.data(), wedge_count_)) {
        for (const Face& face : wedge.faces) {
            if (!covered(face)) open_[open_count_++] = face;
        }
    }
    return open_count_ > 0;
}

// Where two pieces touch only at the point, each side of them has open faces. Going round the point from this
// face to the way that the mover comes, one passes a whole piece if the face is on the far side.
bool ContactFaces::behind_a_piece(const Face& face, DVec2 direction) const {
    const auto is_anticlockwise = [](const Face& one) {
        return one.away.x * one.normal.y > one.away.y * one.normal.x;
    };
    return std::any_of(open_.begin(), open_.begin() + open_count_, [&](const Face& other) {
        return is_anticlockwise(other) == is_anticlockwise(face) &&
               glm::dot(other.away, face.normal) > 10 * same_direction &&
               glm::dot(other.away + direction, face.away) > -10 * same_direction;
    });
}

const ContactFaces::Face* ContactFaces::facing(DVec2 direction) const {
    const Face* best = nullptr;
    double most = 0;
    for (const Face& face : std::span(open_.data(), open_count_)) {
        const double closing = -glm::dot(face.normal, direction);
        if (closing <= most || behind_a_piece(face, direction)) continue;
        best = &face;
        most = closing;
    }
    return best;
}

const ContactFaces::Face* ContactFaces::second_wall(const Face& first, DVec2 direction) const {
    for (const Face& face : std::span(open_.data(), open_count_)) {
        const bool in_front = glm::dot(face.away, first.normal) > 10 * same_direction;
        if (in_front && glm::dot(face.normal, direction) <= same_direction) return &face;
    }
    return nullptr;
}

}  // namespace shmup::detail
