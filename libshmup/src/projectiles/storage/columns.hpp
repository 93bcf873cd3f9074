#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "base/internal.hpp"
#include "projectiles/storage/packed_flags.hpp"

namespace shmup::detail {

/// A place in the columns. Rows are in the order of their ids.
using Row = std::uint32_t;

/// The vector loops may read and write this many rows beyond the last.
inline constexpr Row spare_rows = 16;

/// The 32 bytes of a plain bullet, as an aligned array for each field.
struct ColumnPointers {
    float *x = nullptr, *y = nullptr, *vx = nullptr, *vy = nullptr;
    PackedFlags* flags = nullptr;
    std::uint32_t* expiry = nullptr;     ///< The clock's reading at the end of its last move.
    std::uint64_t* packed_id = nullptr;  ///< Its id; and in the low bits, its metadata's index plus 1, or 0.

    ColumnPointers from(Row row) const {
        return {x + row, y + row, vx + row, vy + row, flags + row, expiry + row, packed_id + row};
    }
};

/// Working memory for steering, in row order. It is not state, and is valid only in the step that wrote it.
struct SteeringColumns {
    /// For a projectile that homes, where its target is. With no target, this is its own position.
    float *goal_x = nullptr, *goal_y = nullptr;
    /// For a projectile whose shape turns: its heading before it homed, and before it fell.
    float *unhomed_x = nullptr, *unhomed_y = nullptr, *heading_x = nullptr, *heading_y = nullptr;
    Row* left_over = nullptr;  ///< A list of the rows that the vector loop did not steer.
};

/// Owns the arrays. Copying costs only for the rows in use.
class Columns : public ColumnPointers {
public:
    explicit Columns(Row capacity);
    Columns(const Columns& other);
    Columns& operator=(const Columns& other);
    ~Columns() = default;

    Row capacity() const { return capacity_; }

    Row size = 0;
    /// Each row's number in the `MotionTable`, and 0 in a gap. It is kept up and copied only while
    /// `with_motion` is set, so that a game in which nothing steers never touches it.
    std::uint32_t* motion = nullptr;
    bool with_motion = false;
    SteeringColumns steering;

private:
    void allocate(Row room, std::size_t arrays);

    std::unique_ptr<std::byte[]> memory_;
    std::size_t bytes_ = 0;
    std::size_t arrays_ = 0;  ///< The arrays allocated. A snapshot has only those that it needs.
    Row capacity_ = 0;
    Row room_ = 0;  ///< The rows allocated. It is below the capacity only in a snapshot.
};

}  // namespace shmup::detail
