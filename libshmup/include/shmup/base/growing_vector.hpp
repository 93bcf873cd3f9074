#pragma once

#include <cstddef>
#include <vector>

#include <shmup/base/snapshot.hpp>

namespace shmup::detail {

/// A vector for state that has no limit. A new copy has as much room as its original, so that it too
/// allocates only when it grows past every earlier size.
template <class T>
class GrowingVector : public std::vector<T> {
public:
    GrowingVector() = default;
    explicit GrowingVector(std::size_t room) { this->reserve(room); }
    GrowingVector(const GrowingVector& other) : std::vector<T>() {
        if (!making_snapshot()) this->reserve(other.capacity());
        *this = other;
    }
    GrowingVector(GrowingVector&&) noexcept = default;
    GrowingVector& operator=(const GrowingVector& other) {
        if (this == &other) return *this;
        if (making_snapshot()) {
            copy_into_snapshot(*this, other);
        } else {
            std::vector<T>::operator=(other);
        }
        return *this;
    }
    GrowingVector& operator=(GrowingVector&&) noexcept = default;
    ~GrowingVector() = default;
};

}  // namespace shmup::detail
