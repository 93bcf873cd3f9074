#pragma once

#include <cstddef>
#include <vector>

#include <shmup/base/snapshot.hpp>

namespace shmup {

/// A vector for what is not state: events and working memory. It grows as needed. A new copy is empty
/// but as roomy as its original, so its steady steps allocate nothing; assigning only empties it.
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
