#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include <shmup/base/scratch.hpp>

#include "projectiles/victim.hpp"

namespace shmup::detail {

/// Finds the victims near a region of any size. Each axis is cut into slices, and each slice has two sets of
/// victims, as bits: those that start by it, and those that end from it on. A query intersects four sets.
class VictimIndex {
public:
    /// It is sharpest within `focus`, and right everywhere.
    void build(std::span<const Victim> victims, const Rect& focus);

    /// Visits their indices in rising order.
    template <class Visit>
    void for_each_near(const Rect& region, Visit visit) const {
        const std::array<std::size_t, tables> at =
            offsets(region.max.x, region.max.y, region.min.x, region.min.y);
        const std::uint64_t* const sets = sets_.data();
        const auto near = [&](std::size_t word) {
            return sets[at[0] + word] & sets[at[1] + word] & sets[at[2] + word] & sets[at[3] + word];
        };
        // Noting first which words have any spares an unpredictable branch for each.
        for (std::size_t first = 0; first < words_; first += 64) {
            std::uint64_t occupied = 0;
            for (std::size_t word = first; word < std::min(first + 64, words_); ++word) {
                occupied |= static_cast<std::uint64_t>(near(word) != 0) << (word - first);
            }
            for (; occupied != 0; occupied &= occupied - 1) {
                const std::size_t word = first + std::countr_zero(occupied);
                for (std::uint64_t bits = near(word); bits != 0; bits &= bits - 1) {
                    visit(static_cast<std::uint32_t>(64 * word + std::countr_zero(bits)));
                }
            }
        }
    }

private:
    static constexpr std::size_t tables = 4;  ///< Starts by x, starts by y, ends from x, ends from y.

    /// Where each table's set for a coordinate begins. The tables of ends count their slices backwards.
    std::array<std::size_t, tables> offsets(float start_x, float start_y, float end_x, float end_y) const {
        const std::array<float, tables> coordinates{start_x, start_y, end_x, end_y};
        std::array<std::size_t, tables> found{};
        for (std::size_t table = 0; table < tables; ++table) {
            const float place = (coordinates[table] - origins_[table]) * scales_[table];
            const float above = place > lowest_ ? place : lowest_;
            found[table] = (static_cast<int>(above < highest_ ? above : highest_) * tables + table) * words_;
        }
        return found;
    }

    Scratch<std::uint64_t> sets_{1024};  ///< By slice, table, then word.
    std::size_t words_ = 0;
    std::array<float, tables> origins_{}, scales_{};
    float lowest_ = 0, highest_ = 0;  ///< Slices. Were they constants, compilers would clamp by branching.
};

}  // namespace shmup::detail
