#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <shmup/math/vektor2d.hpp>

namespace shmup::detail {

struct PathCorner {
    float time = 0;  ///< The share of the tick, from 0 up to but not including 1.
    Vektor2D position{0, 0};
};

/// The places where a body changed its direction or its speed during one tick, in order of time. Its true
/// path runs straight and steadily from its start, through each corner, to its end. A corner at time 0 is
/// where it was put on being pushed out of a solid.
class PathCorners {
public:
    static constexpr std::size_t capacity = 8;

    std::span<const PathCorner> all() const { return {corners_.data(), count_}; }
    bool empty() const { return count_ == 0; }
    void clear() { count_ = 0; }

    /// Leaves out a corner that adds nothing to the path from `start`. When full, it replaces the last one.
    void add(Vektor2D start, PathCorner corner) {
        const PathCorner last = empty() ? PathCorner{0, start} : corners_[count_ - 1];
        if (!(corner.time < 1) || !is_finite(corner.position)) return;
        if (corner.time == last.time && corner.position == last.position) return;
        if (count_ < capacity) ++count_;
        corners_[count_ - 1] = corner;
    }

private:
    std::array<PathCorner, capacity> corners_{};
    std::size_t count_ = 0;
};

}  // namespace shmup::detail
