#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <shmup/base/scratch.hpp>

#include "base/internal.hpp"
#include "projectiles/victim.hpp"

namespace shmup::detail {

/// Adding this rounds a float to a whole number, and leaves that in its lowest bits.
inline constexpr float rounder = 0x1.8p23F;

/// How the index cuts each axis into slices. What lies beyond them counts as the nearest.
struct IndexLayout {
    /// A place times the scale, plus the bias, is its slice plus the rounder.
    Vektor2D scale{0, 0}, bias{0, 0};
    float first = rounder, last = rounder;

    /// A byte each, from the lowest: of its least x and y, then its greatest.
    SHMUP_INLINE std::uint32_t slices_of(const Rect& region) const {
        const auto slice = [this](float place) {
            const float above = place > first ? place : first;
            return static_cast<std::uint32_t>(static_cast<int>((above < last ? above : last) - rounder));
        };
        const Rect placed{region.min * scale + bias, region.max * scale + bias};
        return slice(placed.min.x) | slice(placed.min.y) << 8 | slice(placed.max.x) << 16 |
               slice(placed.max.y) << 24;
    }
};

/// Finds the victims near a region of any size. Each slice has two sets of victims, as bits: those that end
/// from it on, and those that start by it. A query intersects four sets.
class VictimIndex {
public:
    static constexpr std::uint32_t set_size = 256;
    using Set = std::array<std::uint64_t, set_size / 64>;
    /// The sets of `set_size` victims: by slice, then as the bytes of `slices_of`.
    struct alignas(64) Slice {
        std::array<Set, 4> sets;
    };
    /// A query that has found some victims.
    struct alignas(32) Find {
        Set victims;
        std::uint32_t words;  ///< A bit for each word of the set that is not 0.
        std::uint32_t offset;
    };

    /// It is sharpest within `focus`, and right everywhere.
    void build(std::span<const Victim> victims, const Rect& focus);
    const IndexLayout& layout() const { return layout_; }

    /// Visits their indices in rising order.
    template <class Visit>
    void for_each_near(const Rect& region, Visit visit) const {
        const std::uint32_t slices = layout_.slices_of(region);
        const std::uint32_t offset = 0;
        for_each_near(&slices, &offset, 1,
                      [&](std::uint32_t /*offset*/, std::uint32_t index) { visit(index); });
    }

    /// The same for many regions, each named by an offset.
    template <class Visit>
    void for_each_near(const std::uint32_t* slices, const std::uint32_t* offsets, std::uint32_t count,
                       Visit visit) const {
        if (one_word_) return for_each_in_a_word(slices, offsets, count, visit);
        std::array<Find, most> finds;
        for (std::uint32_t done = 0; done < count; done += most) {
            for (std::uint32_t page = 0; page < pages_; ++page) {
                const std::uint32_t found =
                    look_up(page, slices + done, offsets + done, std::min(count - done, most), finds.data());
                for (const Find& find : std::span(finds.data(), found)) {
                    for (std::uint32_t words = find.words; words != 0; words &= words - 1) {
                        const int word = std::countr_zero(words);
                        for (std::uint64_t bits = find.victims[word]; bits != 0; bits &= bits - 1) {
                            visit(find.offset, page * set_size + 64 * word + std::countr_zero(bits));
                        }
                    }
                }
            }
        }
    }

private:
    static constexpr std::uint32_t most = 128;  ///< Queries at a time.

    template <class Visit>
    void for_each_in_a_word(const std::uint32_t* slices, const std::uint32_t* offsets, std::uint32_t count,
                            Visit visit) const {
        const Slice* const page = slices_.data();
        std::array<std::uint64_t, most> sets;
        std::array<std::uint32_t, most> finders;
        for (std::uint32_t query = 0; query < count;) {
            std::size_t found = 0;
            for (const std::uint32_t end = std::min(query + most, count); query < end; ++query) {
                const std::uint32_t own = slices[query];
                const std::uint64_t common = page[own & 255].sets[0][0] & page[own >> 8 & 255].sets[1][0] &
                                             page[own >> 16 & 255].sets[2][0] & page[own >> 24].sets[3][0];
                sets[found] = common;
                finders[found] = query;
                found += common != 0 ? 1 : 0;
            }
            for (std::size_t find = 0; find < found; ++find) {
                for (std::uint64_t bits = sets[find]; bits != 0; bits &= bits - 1)
                    visit(offsets[finders[find]], std::countr_zero(bits));
            }
        }
    }
    std::uint32_t look_up(std::uint32_t page, const std::uint32_t* slices, const std::uint32_t* offsets,
                          std::uint32_t count, Find* finds) const;

    Scratch<Slice> slices_{64};  ///< By page of `set_size` victims, then slice.
    std::uint32_t pages_ = 0, slices_a_page_ = 0;
    bool one_word_ = false;  ///< Whether the first word of the first page holds every victim.
    IndexLayout layout_;
};

}  // namespace shmup::detail
