#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "collision/internal.hpp"

namespace shmup::detail {

/// Works out the path that a platform body takes through a tick. The controller makes its moves one after
/// another (carried, along x, along y), but they stand for motions that happen at once. So each is recorded
/// as a leg with its own span of time, and the path is the sum of the legs.
class PathRecorder {
public:
    /// A displacement that is made steadily between two shares of the tick.
    struct Leg {
        double start, end;
        DVec2 move;
    };

    /// A leg for which there is no room is left out.
    void add(const Leg& leg);
    std::span<const Leg> legs() const { return {legs_.data(), count_}; }
    /// How far some legs have taken the body by a time.
    static DVec2 progress(std::span<const Leg> legs, double time);

    /// Whatever the legs do not explain of the move from `start` to `end` is spread over the whole tick.
    /// A corner that is within `tolerance` of a straight path is left out.
    PathCorners corners(Vektor2D start, Vektor2D end, double tolerance) const;

private:
    static constexpr std::size_t max_legs = 24;

    std::array<Leg, max_legs> legs_;
    std::size_t count_ = 0;
};

}  // namespace shmup::detail
