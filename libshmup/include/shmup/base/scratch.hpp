#pragma once

#include <cstddef>
#include <vector>

#include <shmup/base/snapshot.hpp>

namespace shmup {

/// A vector for events and working memory, which are not state. It grows as needed. A new copy is empty but
/// has the original's capacity, so a copied game allocates nothing as it steps. Assigning to one only empties
/// it.
template <class T>
class Scratch : public std::vector<T> {
public:
    Scratch() = default;
    explicit Scratch(std::size_t room) { this->reserve(room); }
    Scratch(const Scratch& other) : std::vector<T>() {
        if (!detail::making_snapshot()) this->reserve(other.capacity());
    }
    Scratch(Scratch&&) noexcept = default;
    Scratch& operator=(const Scratch& other) {
        if (this == &other) return *this;
        this->clear();
        if (detail::making_snapshot()) std::vector<T>().swap(*this);
        return *this;
    }
    Scratch& operator=(Scratch&&) noexcept = default;
    ~Scratch() = default;
};

}  // namespace shmup
