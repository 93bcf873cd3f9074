// The parts of BodyMover that find ladders. Ladder pieces that touch count as one ladder, so a column of
// cells has one top, and a field of them is a net that can be climbed anywhere.

#include <algorithm>
#include <cmath>

#include "platformer/body_mover.hpp"

namespace shmup::detail {

std::optional<Piece> BodyMover::ladder_in_reach(double way) const {
    const DVec2 low{centre_.x, soles().y - 2 * tolerance_};
    const DVec2 high{centre_.x, centre_.y + half_size_.y - 2 * tolerance_};
    std::optional<Piece> found;
    terrain_.for_each_piece({low, high}, [&](const Piece& piece) {
        if (piece.solidity != Solidity::ladder) return;
        const Rect& box = piece.bounds;
        if (!found || (way < 0 ? box.min.y < found->bounds.min.y : box.max.y > found->bounds.max.y))
            found = piece;
    });
    return found;
}

// Where the ladders end that follow each other from a point, along one axis.
double BodyMover::ladder_end(DVec2 from, int axis, double way, double limit) const {
    double end = from[axis];
    for (int joined = 0; joined < max_pieces && (end - centre_[axis]) * way <= limit; ++joined) {
        DVec2 here = from, beyond = from;
        here[axis] = end;
        beyond[axis] = end + 4 * tolerance_ * way;
        const double before = end;
        terrain_.for_each_piece({glm::min(here, beyond), glm::max(here, beyond)}, [&](const Piece& piece) {
            const double edge = way > 0 ? piece.bounds.max[axis] : piece.bounds.min[axis];
            if (piece.solidity == Solidity::ladder && (edge - end) * way > 0) end = edge;
        });
        if (end == before) break;
    }
    return end;
}

double BodyMover::ladder_length(const Piece& ladder, double way, double limit) const {
    const DVec2 from{centre_.x, way > 0 ? ladder.bounds.max.y : ladder.bounds.min.y};
    return (ladder_end(from, 1, way, limit + half_size_.y) - soles().y) * way;
}

bool BodyMover::continues_above(const Piece& ladder, double x) const {
    // The point is kept off the ladder's sides, so that a taller ladder beside it does not count.
    const double reach = std::max(ladder.bounds.half_size().x - 4 * tolerance_, 0.0);
    const double middle = ladder.bounds.centre().x, top = ladder.bounds.max.y;
    const DVec2 point{std::clamp(x, middle - reach, middle + reach), top};
    return ladder_end(point, 1, 1, top - centre_.y + tolerance_) > top + tolerance_;
}

void BodyMover::line_up_with(const Piece& ladder) {
    const DVec2 from{centre_.x, ladder.bounds.centre().y};
    const double least = ladder_end(from, 0, -1, 2 * half_size_.x) + half_size_.x;
    const double most = ladder_end(from, 0, 1, 2 * half_size_.x) - half_size_.x;
    const double shift = (least < most ? std::clamp(centre_.x, least, most) : (least + most) / 2) - centre_.x;
    if (std::abs(shift) > tolerance_ / 2) walk(shift, room_towards(shift));
}

bool BodyMover::fits_down(const Piece& ladder) const {
    BodyMover trial = *this;
    trial.recorder_ = nullptr;
    trial.one_way_ = false;
    trial.line_up_with(ladder);
    return !trial.lift(-4 * tolerance_);
}

}  // namespace shmup::detail
