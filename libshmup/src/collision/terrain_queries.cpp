#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <shmup/collision/contact.hpp>
#include <shmup/collision/terrain.hpp>

#include "collision/round_sweep.hpp"
#include "collision/terrain_geometry.hpp"
#include "collision/terrain_sweep.hpp"

namespace shmup {
namespace {

using detail::Wide;

// Enough for a corner, and for a push out of one.
constexpr int most_slides = 4;

Vektor2D off_wall(Vektor2D velocity, Vektor2D normal) {
    return glm::dot(velocity, normal) < 0 ? reflected(velocity, normal) : velocity;
}

Vektor2D along_wall(Vektor2D move, Vektor2D normal) {
    const Vektor2D along = move - glm::dot(move, normal) * normal;
    // Unless the wall is upright or level, rounding can leave this closing on it.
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

// Whether putting a body out of a solid would take its middle into another, and so perhaps through that.
// One whose middle starts in the fixed walls has no other way out of them.
bool enters_a_solid(const Terrain& terrain, Vektor2D start, Vektor2D from, Vektor2D move) {
    const detail::RoundedPolygon middle(Collider{.shape = Point{}});
    const double margin = detail::rounding_at(start, from + move);
    bool buried = false, enters = false;
    terrain.for_each_piece(Rect{from, from}.swept(move).joined({start, start}), [&](const Piece& piece) {
        if (piece.solidity != Solidity::solid) return;
        const detail::Obstacle obstacle(piece, middle, 0);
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

Vektor2D bounced(Vektor2D velocity, const TerrainContact& contact) {
    const Vektor2D before = velocity - contact.piece.move;
    const Vektor2D after = off_wall(off_wall(before, contact.normal), contact.second_normal);
    const bool wedged = glm::dot(after, contact.normal) < 0;
    return (wedged ? -before : after) + contact.piece.move;
}

std::optional<TerrainContact> Terrain::sweep(const Collider& mover, Vektor2D move,
                                             SweepOptions options) const {
    if (empty()) return std::nullopt;
    return detail::TerrainSweep(*this, mover, move, options).first_contact();
}

std::optional<TerrainContact> Terrain::ray(Vektor2D from, Vektor2D to) const {
    if (empty()) return std::nullopt;
    return detail::TerrainSweep(*this, {.position = from}, Wide(to) - Wide(from), {}).first_contact();
}

bool Terrain::sees(Vektor2D from, Vektor2D to) const {
    if (!is_finite(from) || !is_finite(to)) return false;
    if (empty()) return true;
    if (std::tie(to.x, to.y) < std::tie(from.x, from.y)) std::swap(from, to);
    const detail::TerrainSweep sight(*this, {.position = from}, Wide(to) - Wide(from), {});
    const std::optional<TerrainContact> contact = sight.first_contact();
    if (!contact) return true;
    // A point on a wall's face can be seen.
    return contact->time > 0 && glm::distance(contact->position, to) <= 4 * sight.slack();
}

bool Terrain::overlaps(const Collider& collider) const {
    const Rect region = bounds_of(collider);
    if (empty() || !is_finite(region.size())) return false;
    const detail::RoundedPolygon form(collider);
    bool touches = false;
    for_each_piece(region, [&](const Piece& piece) {
        if (touches || piece.solidity != Solidity::solid) return;
        touches = detail::Obstacle(piece, form, 0).nearest(collider.position).distance <= 0;
    });
    return touches;
}

Slide Terrain::slide(const Collider& mover, Vektor2D move, std::span<const Collider> bodies) const {
    Slide slide{.position = mover.position};
    if (!is_finite(move)) return slide;
    Collider placed = mover;
    std::optional<TerrainContact> wall = sweep(placed, move);
    for (int pushes = 0; wall && wall->depth > 0; ++pushes) {
        note_block(slide, wall->normal, wall->piece.id, std::nullopt);
        const Vektor2D out = wall->depth * wall->normal;
        slide.crushed =
            pushes == 2 * most_slides || enters_a_solid(*this, mover.position, placed.position, out);
        if (slide.crushed) return slide;
        placed.position += out;
        wall = sweep(placed, move);
    }

    Vektor2D rest = move, last_normal{0, 0};
    for (int slides = 0; slides < most_slides; ++slides) {
        if (slides > 0) wall = sweep(placed, rest);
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
        rest = along_wall((1 - time) * rest, normal);
        if (glm::dot(rest, move) <= 0 || glm::dot(rest, last_normal) < 0) break;
        last_normal = normal;
    }
    if (is_finite(placed.position)) slide.position = placed.position;
    return slide;
}

Slide Terrain::push(const Collider& body) const {
    Slide slide{.position = body.position};
    Vektor2D rest{0, 0};
    float duration = 1;
    std::optional<TerrainContact> last;
    for (int slides = 0; slides < 2 * most_slides; ++slides) {
        const auto wall = sweep({body.shape, slide.position, body.angle}, rest, {.duration = duration});
        if (!wall) slide.position += rest;
        if (!wall || wall->depth > 0) return slide;
        note_block(slide, wall->normal, wall->piece.id, std::nullopt);
        slide.position = wall->position;
        duration *= 1 - wall->time;
        rest *= 1 - wall->time;

        // How far it must go along a contact's normal to stay clear, with a little to spare for rounding.
        const auto need = [&](const TerrainContact& contact) {
            const float along = duration * glm::dot(contact.piece.move, contact.normal);
            return along + 1e-4F * (std::abs(along) + glm::length(rest));
        };
        const float gain = need(*wall);
        rest += (gain - glm::dot(rest, wall->normal)) * wall->normal;
        if (last && last->piece.id != wall->piece.id && glm::dot(rest, last->normal) < need(*last)) {
            // Between two walls, it goes the one way that keeps to both.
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

}  // namespace shmup
