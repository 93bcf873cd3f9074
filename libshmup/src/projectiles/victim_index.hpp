#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include <shmup/base/scratch.hpp>

#include "projectiles/kernels.hpp"

namespace shmup::detail {

/// One of a step's targets, or a bullet that can be shot down, that some projectile may meet.
struct Victim {
    Vektor2D position{0, 0}, move{0, 0};
    float radius = 0;  ///< Holds its hurt and graze shapes, with a margin for rounding.
    FactionSet attackers{};
    std::uint32_t source = 0;  ///< Its index among the targets, or its row.
    bool is_bullet = false;
    Faction faction{};
    Hazard hazard{};

    Rect bounds() const { return hazard.core.grown(hazard.radius); }
};

/// Finds the victims near a region of any size. Each axis is cut into slices, and each slice has two sets of
/// victims, as bits: those that start by it, and those that end from it on. A query intersects four sets.
class VictimIndex {
public:
    /// It is sharpest within `focus`, and right everywhere.
    void build(std::span<const Victim> victims, const Rect& focus);

    /// Visits their indices in rising order.
    template <class Visit>
    void for_each_near(const Rect& region, Visit visit) const {
        const glm::ivec2 low = slice_of(region.min);
        const glm::ivec2 high = slice_of(region.max);
        const std::uint64_t* const left = set(start_x, high.x);
        const std::uint64_t* const right = set(end_x, low.x);
        const std::uint64_t* const below = set(start_y, high.y);
        const std::uint64_t* const above = set(end_y, low.y);
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::uint64_t bits = left[word] & right[word] & below[word] & above[word]; bits != 0;
                 bits &= bits - 1) {
                visit(static_cast<std::uint32_t>(64 * word + std::countr_zero(bits)));
            }
        }
    }

private:
    enum Table { start_x, end_x, start_y, end_y, tables };

    glm::ivec2 slice_of(Vektor2D point) const {
        return {glm::clamp((point - origin_) * scale_, 0.0F, static_cast<float>(slices_ - 1))};
    }
    std::size_t offset(Table table, int slice) const { return (table * slices_ + slice) * words_; }
    const std::uint64_t* set(Table table, int slice) const { return sets_.data() + offset(table, slice); }

    Scratch<std::uint64_t> sets_{1024};
    std::size_t words_ = 0;
    int slices_ = 1;
    Vektor2D origin_{0, 0}, scale_{0, 0};
};

}  // namespace shmup::detail
