#include "platformer/path_recorder.hpp"

#include <algorithm>
#include <limits>

namespace shmup::detail {
namespace {

struct Waypoint {
    double time;
    DVec2 position;
};

// How far the body would be from `middle` if it went straight from `before` to `after`.
double deviation(const Waypoint& before, const Waypoint& middle, const Waypoint& after) {
    const double share = (middle.time - before.time) / (after.time - before.time);
    return glm::distance(before.position + share * (after.position - before.position), middle.position);
}

}  // namespace

void PathRecorder::add(const Leg& leg) {
    if (count_ < max_legs && leg.start < leg.end && leg.move != DVec2(0, 0)) legs_[count_++] = leg;
}

DVec2 PathRecorder::progress(std::span<const Leg> legs, double time) {
    DVec2 sum(0, 0);
    for (const Leg& leg : legs)
        sum += std::clamp((time - leg.start) / (leg.end - leg.start), 0.0, 1.0) * leg.move;
    return sum;
}

PathCorners PathRecorder::corners(Vektor2D start, Vektor2D end, double tolerance) const {
    std::array<double, 2 * max_legs> times;
    std::size_t time_count = 0;
    for (const Leg& leg : legs()) {
        if (leg.start > 0) times[time_count++] = leg.start;
        if (leg.end < 1) times[time_count++] = leg.end;
    }
    if (time_count == 0) return {};
    std::sort(times.data(), times.data() + time_count);

    const DVec2 unexplained = DVec2(end) - DVec2(start) - progress(legs(), 1);
    std::array<Waypoint, 2 * max_legs + 2> points;
    std::size_t count = 0;
    points[count++] = {0, start};
    for (const double time : std::span(times.data(), time_count)) {
        if (time > points[count - 1].time && time < 1)
            points[count++] = {time, DVec2(start) + progress(legs(), time) + time * unexplained};
    }
    points[count++] = {1, end};

    // Drop the slightest corner until all that are left matter and fit.
    while (count > 2) {
        std::size_t slightest = 1;
        double least = std::numeric_limits<double>::infinity();
        for (std::size_t index = 1; index + 1 < count; ++index) {
            const double size = deviation(points[index - 1], points[index], points[index + 1]);
            if (size < least) slightest = index;
            least = std::min(least, size);
        }
        if (least > tolerance && count - 2 <= PathCorners::capacity) break;
        std::copy(points.data() + slightest + 1, points.data() + count, points.data() + slightest);
        --count;
    }
    PathCorners corners;
    for (const Waypoint& point : std::span(points.data() + 1, count - 2))
        corners.add(start, {static_cast<float>(point.time), point.position});
    return corners;
}

}  // namespace shmup::detail
