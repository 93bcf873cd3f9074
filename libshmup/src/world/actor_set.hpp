#pragma once

#include <bit>
#include <cstdint>

#include <shmup/base/scratch.hpp>

namespace shmup::detail {

/// A set of actors' indices, as a bit for each. Copies start empty.
class ActorSet {
public:
    explicit ActorSet(std::size_t most_actors) : words_(words_for(most_actors)) {}

    /// Empties it, and leaves it with no room.
    void clear() { words_.clear(); }
    /// Makes room for the indices below `actors`.
    void grow(std::size_t actors) { words_.resize(words_for(actors)); }

    void insert(std::uint32_t index) { words_[index / 64] |= std::uint64_t{1} << index % 64; }
    void erase(std::uint32_t index) { words_[index / 64] &= ~(std::uint64_t{1} << index % 64); }
    bool contains(std::uint32_t index) const { return (words_[index / 64] >> index % 64 & 1U) != 0; }
    /// In rising order, which is oldest first. Indices that `visit` inserts may or may not be visited.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                visit(64 * word + static_cast<std::uint32_t>(std::countr_zero(bits)));
        }
    }

private:
    static std::size_t words_for(std::size_t actors) { return (actors + 63) / 64; }

    Scratch<std::uint64_t> words_;
};

}  // namespace shmup::detail
