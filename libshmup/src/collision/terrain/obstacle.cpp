#include "collision/terrain/obstacle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace shmup::detail {

Obstacle::Obstacle(const Piece& piece, const RoundedPolygon& mover, double tolerance)
    : radius_(mover.radius() > tolerance ? mover.radius() : 0) {
    if (piece.slope == Slope() && add_upright_sum(piece.bounds, mover.half_axes(), 4 * tolerance)) return;
    const Rect& box = piece.bounds;
    Corners corners{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    if (piece.slope != Slope())
        corners = {piece.bottom_left(), piece.bottom_right(), piece.top_right(), piece.top_left()};
    auto& [low_left, low_right, right, left] = corners;
    const double missing_width = 4 * tolerance - (right.x - left.x);
    if (missing_width > 0) {
        low_left.x = left.x -= missing_width / 2;
        low_right.x = right.x += missing_width / 2;
    }
    if (left.y != right.y) top_normal_ = glm::normalize(DVec2(left.y - right.y, right.x - left.x));

    const double height = std::max(left.y - low_left.y, right.y - low_right.y);
    if (low_left.y == low_right.y || left.x == right.x) {
        low_left.y = low_right.y = std::min(low_left.y, low_right.y) - std::max(4 * tolerance - height, 0.0);
        add_outline(corners, {0, -1});
    } else if (height * top_normal_.y > 4 * tolerance) {
        add_outline(corners, glm::normalize(DVec2(low_right.y - low_left.y, left.x - right.x)));
    } else {
        add_thin_outline(corners, 4 * tolerance);
    }
    for (const DVec2 half_axis : mover.half_axes()) grow_by(half_axis);
}

// The commonest case, a box grown by an upright box, gives the very sides that `grow_by` would, in far less
// time.
bool Obstacle::add_upright_sum(const Rect& box, std::span<const DVec2> half_axes, double least_size) {
    if (half_axes.size() != 2 || half_axes[0].y != 0 || half_axes[1].x != 0) return false;
    if (!(std::min(double{box.max.x} - box.min.x, double{box.max.y} - box.min.y) > least_size)) return false;
    const double left = box.min.x - half_axes[0].x, right = box.max.x + half_axes[0].x;
    const double bottom = box.min.y - half_axes[1].y, top = box.max.y + half_axes[1].y;
    sides_[0] = {{left, bottom}, {0, -1}};
    sides_[1] = {{right, bottom}, {1, 0}};
    sides_[2] = {{right, top}, {0, 1}};
    sides_[3] = {{left, top}, {-1, 0}};
    count_ = 4;
    return true;
}

void Obstacle::add_outline(const Corners& corners, DVec2 bottom_normal) {
    const auto& [low_left, low_right, right, left] = corners;
    add_side(low_left, bottom_normal);
    if (right.y > low_right.y) add_side(low_right, {1, 0});
    add_side(right, top_normal_);
    if (left.y > low_left.y) add_side(left, {-1, 0});
}

// A slanted piece that is too thin becomes a rectangle under its top edge. Thickening it straight down would
// make a steep one far longer.
void Obstacle::add_thin_outline(const Corners& corners, double thickness) {
    const auto& [low_left, low_right, right, left] = corners;
    const DVec2 along{top_normal_.y, -top_normal_.x}, down = -thickness * top_normal_;
    const DVec2 start = left + std::min(glm::dot(low_left - left, along), 0.0) * along;
    const DVec2 end = right + std::max(glm::dot(low_right - right, along), 0.0) * along;
    is_thin_diagonal_ = true;
    add_side(start + down, -top_normal_);
    add_side(end + down, along);
    add_side(end, top_normal_);
    add_side(start, -along);
}

// Adds a segment to the polygon. Each side moves out by the half-axis, in whichever direction is outwards for
// it. Where two neighbours move in opposite directions, a new side joins them.
void Obstacle::grow_by(DVec2 half_axis) {
    const std::array<Side, 8> old = sides_;
    const std::size_t old_count = std::exchange(count_, 0);
    const auto shift_of = [&](const Side& side) {
        const double outwards = glm::dot(side.normal, half_axis);
        return outwards > 0 ? 1.0 : outwards < 0 ? -1.0 : 0.0;
    };
    double before = shift_of(old[old_count - 1]);
    for (std::size_t index = 0; index < old_count; ++index) {
        const Side& side = old[index];
        const double shift = shift_of(side);
        if (before * shift < 0) {
            add_side(side.start + before * half_axis,
                     shift * DVec2(half_axis.y, -half_axis.x) / glm::length(half_axis));
        }
        add_side(side.start + (shift != 0 ? shift : before) * half_axis, side.normal);
        before = shift;
    }
}

Obstacle::Nearest Obstacle::nearest(DVec2 point) const {
    Nearest best{-std::numeric_limits<double>::infinity()};
    std::size_t furthest = 0;
    for (std::size_t index = 0; index < count_; ++index) {
        const double distance = gap(sides_[index], point);
        if (distance <= best.distance) continue;
        best = {distance, sides_[index].normal};
        furthest = index;
    }
    if (best.distance <= -radius_) return best;

    // Outside the polygon, the nearest point lies on the side whose line is furthest away.
    const auto overshoot = [&](std::size_t index) {
        const DVec2 along = sides_[index].along();
        return glm::dot(point - sides_[index].start, along) < 0 ? -1
               : glm::dot(point - end_of(index), along) > 0     ? 1
                                                                : 0;
    };
    const int way = overshoot(furthest);
    if (way == 0) return best;
    // A mover that lies along a slope makes sides that are in one line, and rounding may have chosen the
    // wrong one.
    const std::size_t next = (furthest + count_ + way) % count_;
    if (glm::dot(sides_[next].normal, best.normal) > 1 - 1e-12) {
        const int next_way = overshoot(next);
        if (next_way == 0) return {gap(sides_[next], point), sides_[next].normal};
        if (next_way == way) furthest = next;
    }
    const DVec2 spoke = point - (way < 0 ? sides_[furthest].start : end_of(furthest));
    const double length = glm::length(spoke);
    return length > 0 ? Nearest{length - radius_, spoke / length} : best;
}

std::optional<Obstacle::Crossing> Obstacle::crossing(DVec2 from, DVec2 move, double margin) const {
    Crossing times{0, std::numeric_limits<double>::infinity()};
    for (const Side& side : sides()) {
        const double distance = gap(side, from) - margin;
        const double closing = -glm::dot(side.normal, move);
        if (closing > 0) {
            times.in = std::max(times.in, distance / closing);
        } else if (distance > 0) {
            return std::nullopt;
        } else if (closing < 0) {
            times.out = std::min(times.out, distance / closing);
        }
    }
    return times.in <= times.out ? std::optional(times) : std::nullopt;
}

std::optional<double> Obstacle::entry(DVec2 from, DVec2 move, double margin) const {
    const std::optional<Crossing> sharp = crossing(from, move, margin);
    if (!sharp) return std::nullopt;
    if (radius_ == 0 || nearest(from + sharp->in * move).distance <= margin + 1e-9 * radius_)
        return sharp->in;

    // The point entered the unrounded outline near a corner, so test the circle round each corner.
    const double reach = radius_ + margin;
    const double speed_squared = glm::dot(move, move);
    std::optional<double> first;
    const auto offer = [&](double time) { first = std::min(time, first.value_or(time)); };
    for (std::size_t index = 0; index < count_; ++index) {
        const Side& side = sides_[index];
        const DVec2 offset = from - side.start;
        const double closing = -glm::dot(offset, move);
        const double miss = offset.x * move.y - offset.y * move.x;
        const double depth = reach * reach * speed_squared - miss * miss;
        if (closing > 0 && depth > 0) offer(std::max(0.0, (closing - std::sqrt(depth)) / speed_squared));
    }
    return first;
}

}  // namespace shmup::detail
