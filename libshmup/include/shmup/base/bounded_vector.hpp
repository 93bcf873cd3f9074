#pragma once

#include <cassert>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include <shmup/base/snapshot.hpp>

namespace shmup {

/// An array for state, with a capacity that is set at creation and that copies keep. A copy's cost depends on
/// the size. Assigning between equal capacities allocates nothing, and growing never moves an element.
template <class T>
class BoundedVector {
public:
    BoundedVector() = default;
    explicit BoundedVector(std::size_t capacity) : capacity_(capacity) { items_.reserve(capacity); }
    BoundedVector(const BoundedVector& other) { *this = other; }
    BoundedVector(BoundedVector&& other) noexcept = default;
    BoundedVector& operator=(const BoundedVector& other) {
        if (this == &other) return *this;
        capacity_ = other.capacity_;
        if (detail::making_snapshot()) {
            detail::copy_into_snapshot(items_, other.items_);
        } else {
            items_.reserve(capacity_);
            items_ = other.items_;
        }
        return *this;
    }
    BoundedVector& operator=(BoundedVector&& other) noexcept = default;
    ~BoundedVector() = default;

    std::size_t size() const { return items_.size(); }
    std::size_t capacity() const { return capacity_; }
    bool empty() const { return items_.empty(); }
    bool full() const { return items_.size() == capacity_; }

    T* data() { return items_.data(); }
    const T* data() const { return items_.data(); }
    T* begin() { return data(); }
    const T* begin() const { return data(); }
    T* end() { return data() + size(); }
    const T* end() const { return data() + size(); }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T& back() { return items_.back(); }
    const T& back() const { return items_.back(); }

    /// These return the new element, or null when full.
    T* push_back(T item) { return full() ? nullptr : &items_.emplace_back(std::move(item)); }
    T* insert(const T* before, T item) {
        return full() ? nullptr : &*items_.insert(items_.begin() + (before - data()), std::move(item));
    }

    void pop_back() { items_.pop_back(); }
    void clear() { items_.clear(); }
    void resize(std::size_t size) {
        assert(size <= capacity_);
        items_.resize(size);
    }
    /// These keep the order of the rest.
    void erase(const T* item) { items_.erase(items_.begin() + (item - data())); }
    template <class Predicate>
    void erase_if(Predicate doomed) {
        std::erase_if(items_, doomed);
    }

private:
    std::vector<T> items_;
    std::size_t capacity_ = 0;
};

namespace detail {
template <class T>
inline constexpr bool counts_its_snapshots<BoundedVector<T>> = std::is_trivially_copyable_v<T>;
}

}  // namespace shmup
