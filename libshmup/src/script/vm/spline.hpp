#pragma once

#include <algorithm>
#include <span>

#include <hwy/base.h>

#include "script/vm/instance.hpp"

namespace shmup::detail {

/// A cubic Hermite curve through points. Each segment takes time in proportion to its length, so the speed
/// along it is nearly even.
class Spline {
public:
    explicit Spline(std::span<const double> coordinates) : coordinates_(coordinates) {
        for (std::size_t index = 0; index < last(); ++index) length_ += chord(index);
    }

    HWY_INLINE glm::dvec2 at(double share) const {
        if (share >= 1 || length_ == 0) return point(last());
        double along = share * length_;
        std::size_t index = 0;
        for (; index + 1 < last() && along >= chord(index); ++index) along -= chord(index);
        const double length = chord(index);
        if (length == 0) return point(index);
        const double t = along / length;
        const glm::dvec2 segment = point(index + 1) - point(index);
        const glm::dvec2 bend =
            (1 - t) * (length * tangent(index) - segment) - t * (length * tangent(index + 1) - segment);
        return point(index) + t * segment + t * (1 - t) * bend;
    }

private:
    std::size_t last() const { return coordinates_.size() / 2 - 1; }
    glm::dvec2 point(std::size_t index) const {
        return {bounded(coordinates_[2 * index]), bounded(coordinates_[2 * index + 1])};
    }
    double chord(std::size_t index) const { return glm::length(point(index + 1) - point(index)); }
    glm::dvec2 tangent(std::size_t index) const {
        const std::size_t before = index == 0 ? 0 : index - 1;
        const std::size_t after = std::min(index + 1, last());
        const double length = (before < index ? chord(before) : 0) + (index < after ? chord(index) : 0);
        return (point(after) - point(before)) / length;
    }

    std::span<const double> coordinates_;
    double length_ = 0;
};

}  // namespace shmup::detail
