#include "projectiles/storage/columns.hpp"

#include <algorithm>

namespace shmup::detail {

static_assert(4 * sizeof(*ColumnPointers().x) + sizeof(PackedFlags) + sizeof(*ColumnPointers().expiry) +
                      sizeof(*ColumnPointers().packed_id) ==
                  32,
              "the promised size of a plain bullet");

// In arrays of 4 bytes a row. The ids take two.
constexpr std::size_t plain_arrays = 8, arrays_with_motion = 9, arrays_for_a_step = 16;

Columns::Columns(Row capacity) : capacity_(capacity) {
    allocate(capacity, arrays_for_a_step);
}

// NOLINTNEXTLINE(bugprone-copy-constructor-init): the pointers must not be shared with the original
Columns::Columns(const Columns& other) : ColumnPointers() {
    *this = other;
}

Columns& Columns::operator=(const Columns& other) {
    if (this == &other) return *this;
    const Row room = making_snapshot() ? static_cast<Row>(snapshot_room(room_, other.size)) : other.capacity_;
    const std::size_t arrays_in_use = other.with_motion ? arrays_with_motion : plain_arrays;
    const std::size_t arrays = making_snapshot() ? arrays_in_use : arrays_for_a_step;
    if (room != room_ || arrays > arrays_) allocate(room, arrays);
    count_in_snapshot(bytes_);
    capacity_ = other.capacity_;
    size = other.size;
    std::copy_n(other.x, size, x);
    std::copy_n(other.y, size, y);
    std::copy_n(other.vx, size, vx);
    std::copy_n(other.vy, size, vy);
    std::copy_n(other.flags, size, flags);
    std::copy_n(other.expiry, size, expiry);
    std::copy_n(other.packed_id, size, packed_id);
    with_motion = other.with_motion;
    if (with_motion) std::copy_n(other.motion, size, motion);
    return *this;
}

void Columns::allocate(Row room, std::size_t arrays) {
    // A snapshot is never stepped, so its columns are packed closely.
    const bool packed = making_snapshot();
    const std::size_t page = packed ? 64 : 4096, stagger = packed ? 0 : 576;
    // Each column starts at its own offset in a page, so that they do not compete for the same cache sets.
    // Only x and y, which a step writes, share the first offset. A load waits for recent stores to the same
    // offset in any page, and this way the loads from the other columns meet none.
    const std::size_t stride = ((room + spare_rows) * sizeof(float) / page + 1) * page + stagger;
    std::size_t space = bytes_ = arrays * stride + page;
    // Left uninitialised, so that capacity which is never used costs no memory and no time.
    memory_.reset(new std::byte[space]);  // NOLINT(modernize-make-unique)
    void* start = memory_.get();
    auto* const first = static_cast<std::byte*>(std::align(page, arrays * stride, start, space));
    x = reinterpret_cast<float*>(first);
    y = reinterpret_cast<float*>(first + stride - stagger);
    vx = reinterpret_cast<float*>(first + 2 * stride);
    vy = reinterpret_cast<float*>(first + 3 * stride);
    flags = reinterpret_cast<PackedFlags*>(first + 4 * stride);
    expiry = reinterpret_cast<std::uint32_t*>(first + 5 * stride);
    packed_id = reinterpret_cast<std::uint64_t*>(first + 6 * stride);
    const auto optional = [&](std::size_t index) {
        return index < arrays ? first + index * stride : nullptr;
    };
    const auto floats = [&](std::size_t index) { return reinterpret_cast<float*>(optional(index)); };
    motion = reinterpret_cast<std::uint32_t*>(optional(8));
    steering = {floats(9),
                floats(10),
                floats(11),
                floats(12),
                floats(13),
                floats(14),
                reinterpret_cast<Row*>(optional(15))};
    room_ = room;
    arrays_ = arrays;
}

}  // namespace shmup::detail
