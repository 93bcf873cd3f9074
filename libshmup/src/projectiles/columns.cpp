#include "projectiles/columns.hpp"

#include <algorithm>

namespace shmup::detail {

static_assert(4 * sizeof(*ColumnPointers().x) + sizeof(Badge) + sizeof(*ColumnPointers().expiry) +
                      sizeof(*ColumnPointers().serial) ==
                  32,
              "the promised size of a plain bullet");

Columns::Columns(Row capacity) {
    allocate(capacity);
}

Columns::Columns(const Columns& other) : Columns(other.capacity_) {
    *this = other;
}

Columns& Columns::operator=(const Columns& other) {
    if (this == &other) return *this;
    if (capacity_ != other.capacity_) allocate(other.capacity_);
    size = other.size;
    std::copy_n(other.x, size, x);
    std::copy_n(other.y, size, y);
    std::copy_n(other.vx, size, vx);
    std::copy_n(other.vy, size, vy);
    std::copy_n(other.badge, size, badge);
    std::copy_n(other.expiry, size, expiry);
    std::copy_n(other.serial, size, serial);
    return *this;
}

void Columns::allocate(Row capacity) {
    constexpr std::size_t page = 4096, stagger = 576;
    // Each column starts at its own place in a page, so that they do not compete for the same cache sets.
    // But x and y, which a step writes, share the first place: a load waits for recent stores to its place.
    const std::size_t stride = ((capacity + spare_rows) * sizeof(float) / page + 1) * page + stagger;
    std::size_t room = 8 * stride + page;
    // Left uninitialised, so that capacity which is never used costs no memory and no time.
    memory_.reset(new std::byte[room]);  // NOLINT(modernize-make-unique)
    void* start = memory_.get();
    auto* const first = static_cast<std::byte*>(std::align(page, 8 * stride, start, room));
    x = reinterpret_cast<float*>(first);
    y = reinterpret_cast<float*>(first + stride - stagger);
    vx = reinterpret_cast<float*>(first + 2 * stride);
    vy = reinterpret_cast<float*>(first + 3 * stride);
    badge = reinterpret_cast<Badge*>(first + 4 * stride);
    expiry = reinterpret_cast<std::uint32_t*>(first + 5 * stride);
    serial = reinterpret_cast<std::uint64_t*>(first + 6 * stride);
    capacity_ = capacity;
}

}  // namespace shmup::detail
