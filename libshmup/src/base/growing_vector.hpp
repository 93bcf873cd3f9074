#pragma once

#include <cstddef>
#include <vector>

namespace shmup::detail {

/// A vector for state that has no limit. A new copy has as much room as its original, so that it too
/// allocates only when it grows past every earlier size.
template <class T>
class GrowingVector : public std::vector<T> {
public:
    GrowingVector() = default;
    explicit GrowingVector(std::size_t room) { this->reserve(room); }
    GrowingVector(const GrowingVector& other) : std::vector<T>() {
        this->reserve(other.capacity());
        *this = other;
    }
    GrowingVector(GrowingVector&&) noexcept = default;
    GrowingVector& operator=(const GrowingVector&) = default;
    GrowingVector& operator=(GrowingVector&&) noexcept = default;
    ~GrowingVector() = default;
};

}  // namespace shmup::detail
