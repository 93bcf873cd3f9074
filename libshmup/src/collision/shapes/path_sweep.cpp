#include "collision/shapes/path_sweep.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

// Two paths are cut at every time at which either has a pose. Between two cuts both shapes move and turn at
// steady rates, which is what `sweep_turning` takes.

namespace shmup {
namespace {

TimedPose pose_between(const TimedPose& from, const TimedPose& to, float time) {
    const double share = (double{time} - from.time) / (double{to.time} - from.time);
    const glm::dvec2 start = from.position;
    return {time, start + share * (glm::dvec2(to.position) - start),
            static_cast<float>(from.angle + share * (double{to.angle} - from.angle))};
}

// Walks along a path, from one cut to the next.
class PathCursor {
public:
    explicit PathCursor(std::span<const TimedPose> path) : path_(path), pose_(path.front()) {}

    bool finished() const { return next_ == path_.size(); }
    float next_time() const { return finished() ? 1 : std::min(path_[next_].time, 1.0F); }

    // Moves on to a time that is not after the next pose, and gives the motion that leads there.
    detail::ShapeMotion advance_to(float time, const Shape& shape) {
        const TimedPose from = pose_;
        if (!finished() && next_time() <= time) {
            pose_ = path_[next_++];
        } else if (!finished() && next_ > 0) {
            pose_ = pose_between(path_[next_ - 1], path_[next_], time);
        }
        return detail::motion_between(shape, from, pose_);
    }

private:
    std::span<const TimedPose> path_;
    TimedPose pose_;
    std::size_t next_ = 0;
};

bool is_usable_path(std::span<const TimedPose> path) {
    return !path.empty() && std::all_of(path.begin(), path.end(),
                                        [](const TimedPose& pose) { return std::isfinite(pose.time); });
}

bool is_still(const detail::ShapeMotion& motion) {
    return motion.move == Vektor2D(0, 0) && motion.turn == 0;
}

}  // namespace

TimedPose detail::pose_at(std::span<const TimedPose> path, float time) {
    assert(!path.empty());
    const auto next =
        std::find_if(path.begin(), path.end(), [&](const TimedPose& pose) { return pose.time > time; });
    if (next == path.begin()) return {time, path.front().position, path.front().angle};
    if (next == path.end()) return {time, path.back().position, path.back().angle};
    return pose_between(*(next - 1), *next, time);
}

detail::ShapeMotion detail::motion_between(const Shape& shape, const TimedPose& from, const TimedPose& to) {
    return {shape, from.position, to.position - from.position, from.angle, double{to.angle} - from.angle};
}

Rect detail::bounds_along(const Shape& shape, std::span<const TimedPose> path) {
    assert(!path.empty());
    Rect bounds = bounds_of({shape, path.back().position, path.back().angle});
    for (std::size_t index = 1; index < path.size(); ++index)
        bounds = bounds.joined(bounds_along(motion_between(shape, path[index - 1], path[index])));
    return bounds;
}

std::optional<Contact> sweep_paths(const Shape& mover, std::span<const TimedPose> path, const Shape& other,
                                   std::span<const TimedPose> other_path) {
    if (!is_usable_path(path) || !is_usable_path(other_path)) return std::nullopt;
    PathCursor mover_cursor(path), other_cursor(other_path);
    for (float start = 0; start < 1 || !mover_cursor.finished() || !other_cursor.finished();) {
        const float end = std::max(start, std::min(mover_cursor.next_time(), other_cursor.next_time()));
        const detail::ShapeMotion motion = mover_cursor.advance_to(end, mover);
        const detail::ShapeMotion other_motion = other_cursor.advance_to(end, other);
        if (end == start && is_still(motion) && is_still(other_motion)) continue;
        if (std::optional<Contact> contact = detail::sweep_turning(motion, other_motion)) {
            contact->time = std::min(start + contact->time * (end - start), end);
            return contact;
        }
        start = end;
    }
    return std::nullopt;
}

}  // namespace shmup
