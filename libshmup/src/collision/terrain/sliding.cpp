#include "collision/terrain/sliding.hpp"

#include <algorithm>
#include <cmath>

#include <shmup/collision/contact.hpp>

#include "collision/shapes/round_sweep.hpp"
#include "collision/terrain/obstacle.hpp"
#include "collision/terrain/terrain_geometry.hpp"

// Top-down bodies move by "collide and slide": sweep to the first contact, drop the part of the remaining
// move that goes into the wall, and sweep again. A push is the same loop for a body that stands still while
// pieces move, and takes on just enough of a piece's speed to stay clear of it.

namespace shmup {
namespace {

// This many slides are enough to get into a corner, and to be pushed out of one.
constexpr int max_slides = 4;

Vektor2D along_wall(Vektor2D move, Vektor2D normal) {
    const Vektor2D along = move - glm::dot(move, normal) * normal;
    // On a slanted wall, rounding can leave the result pointing slightly into the wall, so it is tilted away.
    return normal.x * normal.y == 0 ? along : along + 1e-5F * glm::length(move) * normal;
}

struct BodyContact {
    Contact contact;
    std::size_t body;
};

std::optional<BodyContact> first_body(const Collider& mover, Vektor2D move,
                                      std::span<const Collider> bodies) {
    std::optional<BodyContact> first;
    if (bodies.empty()) return first;
    const Rect path = bounds_of(mover).swept(move);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (!path.touches(bounds_of(bodies[index]))) continue;
        const std::optional<Contact> contact = sweep(mover, move, bodies[index]);
        if (!contact || glm::dot(contact->normal, move) >= 0) continue;
        if (!first || contact->time < first->contact.time) first = {*contact, index};
    }
    return first;
}

// Whether moving a body out of one solid would take its centre into another, and so perhaps through it. That
// is allowed when the centre starts inside the fixed walls, because it has no other way out.
bool enters_a_solid(const Terrain& terrain, Vektor2D start, Vektor2D from, Vektor2D move) {
    const detail::RoundedPolygon point(Collider{.shape = Point{}});
    const double margin = detail::rounding_at(start, from + move);
    bool buried = false, enters = false;
    terrain.for_each_piece(Rect{from, from}.swept(move).joined({start, start}), [&](const Piece& piece) {
        if (piece.solidity != Solidity::solid) return;
        const detail::Obstacle obstacle(piece, point, 0);
        if (obstacle.crossing(start, {0, 0}, margin)) {
            buried = buried || detail::source_of(piece.id) != detail::PieceSource::spawned;
        } else if (const auto times = obstacle.crossing(from, move, margin)) {
            enters = enters || times->in <= 1;
        }
    });
    return enters && !buried;
}

void note_block(Slide& slide, Vektor2D normal, PieceId piece, std::optional<std::size_t> body) {
    if (!slide.blocked()) slide.normal = normal;
    if (!slide.piece) slide.piece = piece;
    if (!slide.body) slide.body = body;
}

}  // namespace

Slide detail::slide_body(const Terrain& terrain, const Collider& mover, Vektor2D move,
                         std::span<const Collider> bodies, PathCorners* corners) {
    if (corners != nullptr) corners->clear();
    Slide slide{.position = mover.position};
    if (!is_finite(move)) return slide;
    Collider placed = mover;
    std::optional<TerrainContact> wall = terrain.sweep(placed, move);
    for (int pushes = 0; wall && wall->depth > 0; ++pushes) {
        note_block(slide, wall->normal, wall->piece.id, std::nullopt);
        const Vektor2D out = wall->depth * wall->normal;
        slide.crushed =
            pushes == 2 * max_slides || enters_a_solid(terrain, mover.position, placed.position, out);
        if (slide.crushed) return slide;
        placed.position += out;
        wall = terrain.sweep(placed, move);
    }

    if (corners != nullptr) corners->add(mover.position, {0, placed.position});

    Vektor2D rest = move, last_normal{0, 0};
    float elapsed = 0;
    for (int slides = 0; slides < max_slides; ++slides) {
        if (slides > 0) wall = terrain.sweep(placed, rest);
        const std::optional<BodyContact> body = first_body(placed, rest, bodies);
        if (!wall && !body) {
            placed.position += rest;
            break;
        }
        const bool body_first = body && (!wall || body->contact.time < wall->time);
        const float time = body_first ? body->contact.time : wall->time;
        const Vektor2D normal = body_first ? body->contact.normal : wall->normal;
        if (body_first) {
            note_block(slide, normal, {}, body->body);
            placed.position += time * rest;
        } else {
            note_block(slide, normal, wall->piece.id, std::nullopt);
            placed.position = wall->position;
        }
        elapsed += time * (1 - elapsed);
        if (corners != nullptr) corners->add(mover.position, {elapsed, placed.position});
        rest = along_wall((1 - time) * rest, normal);
        if (glm::dot(rest, move) <= 0 || glm::dot(rest, last_normal) < 0) break;
        last_normal = normal;
    }
    if (is_finite(placed.position)) slide.position = placed.position;
    return slide;
}

Slide detail::push_body(const Terrain& terrain, const Collider& body, PathCorners* corners) {
    if (corners != nullptr) corners->clear();
    Slide slide{.position = body.position};
    Vektor2D rest{0, 0};
    float duration = 1;
    std::optional<TerrainContact> last;
    for (int slides = 0; slides < 2 * max_slides; ++slides) {
        const auto wall =
            terrain.sweep({body.shape, slide.position, body.angle}, rest, {.duration = duration});
        if (!wall) slide.position += rest;
        if (!wall || wall->depth > 0) return slide;
        note_block(slide, wall->normal, wall->piece.id, std::nullopt);
        slide.position = wall->position;
        duration *= 1 - wall->time;
        rest *= 1 - wall->time;
        if (corners != nullptr) corners->add(body.position, {1 - duration, slide.position});

        // How far it must go along a contact's normal to stay clear, with a little to spare for rounding.
        const auto need = [&](const TerrainContact& contact) {
            const float along = duration * glm::dot(contact.piece.move, contact.normal);
            return along + 1e-4F * (std::abs(along) + glm::length(rest));
        };
        const float gain = need(*wall);
        rest += (gain - glm::dot(rest, wall->normal)) * wall->normal;
        if (last && last->piece.id != wall->piece.id && glm::dot(rest, last->normal) < need(*last)) {
            // Between two walls, solve for the one move that keeps it clear of both.
            const float opening = cross_product(wall->normal, last->normal);
            if (std::abs(opening) < 0.1F && glm::dot(wall->normal, last->normal) < 0) break;
            if (std::abs(opening) >= 0.1F)
                rest = (need(*last) * turned_left(wall->normal) - gain * turned_left(last->normal)) / opening;
        }
        last = wall;
    }
    slide.crushed = true;
    return slide;
}

Slide Terrain::slide(const Collider& mover, Vektor2D move, std::span<const Collider> bodies) const {
    return detail::slide_body(*this, mover, move, bodies, nullptr);
}

Slide Terrain::push(const Collider& body) const {
    return detail::push_body(*this, body, nullptr);
}

}  // namespace shmup
