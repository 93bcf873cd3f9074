#include "projectiles/narrow_phase/shape_path.hpp"

#include <algorithm>

#include <glm/trigonometric.hpp>

#include "collision/internal.hpp"

namespace shmup::detail {
namespace {

// The index of the pose that starts the stretch in which the path is just after that time.
std::size_t stretch_after(const ShapePath& path, float time, std::size_t first = 0) {
    while (first + 2 < path.poses.size() && path.poses[first + 1].time <= time) ++first;
    return first;
}

// The motion between two times within one stretch.
ShapeMotion motion_within(const ShapePath& path, std::size_t stretch, float from, float until) {
    const TimedPose &start = path.poses[stretch], &end = path.poses[stretch + 1];
    const double duration = double{end.time} - start.time;
    const double before = duration > 0 ? (double{from} - start.time) / duration : 1;
    const double share = duration > 0 ? (double{until} - from) / duration : 0;
    const glm::dvec2 move = glm::dvec2(end.position) - glm::dvec2(start.position);
    const double turn = double{end.angle} - start.angle;
    return {path.shape,   glm::dvec2(start.position) + before * move,
            share * move, start.angle + before * turn,
            share * turn, path.offset};
}

}  // namespace

Collider ShapePath::at(float time) const {
    return collider_at(motion_within(*this, stretch_after(*this, time), time, time), 0);
}

float ShapePath::travel(float radius) const {
    float distance = 0;
    for (std::size_t index = 1; index < poses.size(); ++index) {
        distance += glm::distance(poses[index - 1].position, poses[index].position) +
                    radius * glm::radians(std::abs(poses[index].angle - poses[index - 1].angle));
    }
    return distance;
}

std::optional<Contact> first_contact_between(const ShapePath& mover, const ShapePath& other, float from,
                                             float until) {
    for (std::size_t own = 0, others = 0;;) {
        own = stretch_after(mover, from, own);
        others = stretch_after(other, from, others);
        const float end = std::min({mover.poses[own + 1].time, other.poses[others + 1].time, until});
        std::optional<Contact> contact =
            sweep_turning(motion_within(mover, own, from, end), motion_within(other, others, from, end));
        if (contact) contact->time = std::min(from + contact->time * (end - from), end);
        if (contact || end >= until || !(end > from)) return contact;
        from = end;
    }
}

}  // namespace shmup::detail
