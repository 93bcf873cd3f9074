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

/// Owns the arrays. Copying costs only for the rows in use.
class Columns : public ColumnPointers {
public:
    explicit Columns(Row capacity);
    Columns(const Columns& other);
    Columns& operator=(const Columns& other);
    ~Columns() = default;

    Row capacity() const { return capacity_; }

    Row size = 0;

private:
    void allocate(Row room);

    std::unique_ptr<std::byte[]> memory_;
    std::size_t bytes_ = 0;
    Row capacity_ = 0;
    Row room_ = 0;  ///< The rows allocated. It is below the capacity only in a snapshot.
};

}  // namespace shmup::detail
