#include <algorithm>

#include "platformer/body_mover.hpp"

// How the pieces that moved on this tick carry and push a body. The terrain has already made its step, so
// each piece is at its final place. The body first repeats the move of the floor that it stood on, or the
// ladder that it held. Then it is swept relative to each moved piece, and any that it would have met pushes
// it out along the contact's normal. Every such move is itself swept, and a push that another solid stops is
// a crush.

namespace shmup::detail {

std::optional<Piece> BodyMover::ride_moving_pieces(const PlatformBody& body) {
    if (terrain_.spawned().empty()) return std::nullopt;
    const DVec2 start = centre_;
    one_way_ = !body.climbing();
    const auto carries = [&](const Piece& piece) {
        const DVec2 carried = centre_ + DVec2(piece.move);
        if (body.climbing()) return piece.bounds.touches(region_of(carried, {0, 0}));
        return test_piece(piece, carried + DVec2(0, tolerance_), {0, -3 * tolerance_}).has_value();
    };
    const std::optional<Piece> carrier = terrain_.find(body.climbing() ? body.ladder : body.ground);
    if (carrier && carrier->move != Vektor2D(0, 0) && carries(*carrier)) {
        pushers_move_ = carrier->move;
        lift(std::max(carrier->move.y, 0.0F));
        walk(carrier->move.x);
        lift(std::min(carrier->move.y, 0.0F));
    }

    // A push can put it in the way of another piece.
    std::optional<Piece> crusher;
    for (int round = 0; round < 4 && !crusher; ++round) {
        const DVec2 before = centre_;
        terrain_.for_each_moved(region_of(start, centre_ - start), [&](const Piece& piece) {
            if (!pushed_clear_by(piece, start) && piece.solidity == Solidity::solid) crusher = piece;
        });
        if (centre_ == before) break;
    }
    pushers_move_ = {0, 0};
    one_way_ = true;
    return crusher;
}

bool BodyMover::pushed_clear_by(const Piece& piece, DVec2 start) {
    // The piece's own bounds were rounded as it moved, so look from a little further back.
    const DVec2 from = start + DVec2(piece.move) + tolerance_ * glm::sign(DVec2(piece.move));
    const std::optional<CastHit> stop = test_piece(piece, from, centre_ - from);
    if (!stop) return true;
    const DVec2 normal = stop->side.normal;
    const auto depth = [&] { return glm::dot(normal, stop->side.start - centre_); };
    if (depth() <= tolerance_ / 4) return true;
    pushers_move_ = piece.move;
    const double pace = glm::dot(normal, DVec2(piece.move));
    if (pace > depth()) move_start_time_ = 1 - depth() / pace;
    if (normal.y == 0) {
        walk(depth() * normal.x);
    } else if (is_too_steep(normal) || is_steep_ceiling(normal)) {
        // It pushes as a wall does, and lifts only a body that something holds against it.
        if (walk(depth() / normal.x) && depth() > 0) lift(depth() / normal.y);
    } else {
        // A ceiling slope pushes sideways a body that a floor holds against it.
        if (lift(depth() / normal.y) && is_ceiling_slope(normal) && depth() > 0) walk(depth() / normal.x);
    }
    move_start_time_ = 0;
    return depth() <= tolerance_;
}

}  // namespace shmup::detail
