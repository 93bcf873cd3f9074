#pragma once

// The private parts of the ai module that other modules may use. They include only this header.

#include <algorithm>
#include <array>
#include <cstddef>

#include <shmup/ai/mind.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup::detail {

/// Tells a mind that has just thought that something else will add to its move.
void note_carried(Memory& memory, Vektor2D move);

/// Tells whether hunters come in so many sizes that they should set `Thinker::round_up_size`. Count them
/// afresh on each tick, so that the answer depends on the state alone.
class HunterSizes {
public:
    void add(Vektor2D half_size) {
        Vektor2D* const end = sizes_.data() + count_;
        if (!too_many() && std::find(sizes_.data(), end, half_size) == end) sizes_[count_++] = half_size;
    }
    bool too_many() const { return count_ == sizes_.size(); }

private:
    static constexpr std::size_t max_exact_sizes = 32;

    std::array<Vektor2D, max_exact_sizes + 1> sizes_{};
    std::size_t count_ = 0;
};

}  // namespace shmup::detail
