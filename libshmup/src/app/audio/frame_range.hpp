#pragma once

#include <cstdint>
#include <optional>

namespace shmup::detail {

/// The frames of a sound from `start` up to, but not including, `end`.
struct FrameRange {
    std::int64_t start = 0;
    std::int64_t end = 0;

    std::int64_t size() const { return end - start; }
    bool operator==(const FrameRange&) const = default;
};

/// The frame of a sound that is heard after it has played for that many, going round its loop if it has one.
inline std::int64_t looped_frame(std::int64_t played, const std::optional<FrameRange>& loop) {
    return loop && played >= loop->end ? loop->start + (played - loop->start) % loop->size() : played;
}

}  // namespace shmup::detail
