#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <shmup/base/scratch.hpp>

#include "base/internal.hpp"
#include "projectiles/broad_phase/proxy.hpp"

namespace shmup::detail {

/// Adding this rounds a float to a whole number, and leaves that in its lowest bits.
inline constexpr float rounding_bias = 0x1.8p23F;

/// How the index cuts each axis into slices. A place beyond them counts as in the nearest slice.
struct IndexLayout {
    /// A coordinate times the scale, plus the bias, is its slice plus `rounding_bias`.
    Vektor2D scale{0, 0}, bias{0, 0};
    float first = rounding_bias, last = rounding_bias;

    /// Packs four slices, a byte each. From the lowest byte, they hold the region's least x and y, and then
    /// its greatest x and y.
    SHMUP_INLINE std::uint32_t slices_of(const Rect& region) const {
        const auto slice = [this](float place) {
            const float above = place > first ? place : first;
            return static_cast<std::uint32_t>(
                static_cast<int>((above < last ? above : last) - rounding_bias));
        };
        const Rect placed{region.min * scale + bias, region.max * scale + bias};
        return slice(placed.min.x) | slice(placed.min.y) << 8 | slice(placed.max.x) << 16 |
               slice(placed.max.y) << 24;
    }
};

/// Finds the proxies near a region of any size, with bit masks. Each axis is cut into slices, and each slice
/// has two sets of proxies: those that end in it or later, and those that start in it or earlier. The proxies
/// that overlap a region are then the intersection of four sets, one for each of its sides.
class ProxyIndex {
public:
    static constexpr std::uint32_t set_size = 256;
    using Set = std::array<std::uint64_t, set_size / 64>;
    /// One slice's four sets, for a page of `set_size` proxies, in the order of the bytes of `slices_of`.
    struct alignas(64) Slice {
        std::array<Set, 4> sets;
    };
    /// A query that has found some proxies.
    struct alignas(32) Match {
        Set proxies;
        std::uint32_t words;  ///< A bit for each word of the set that is not 0.
        std::uint32_t offset;
    };

    /// It is most selective within `focus`, and misses nothing anywhere.
    void build(std::span<const Proxy> proxies, const Rect& focus);
    const IndexLayout& layout() const { return layout_; }

    /// Visits the index of each proxy that may touch the region, in rising order.
    template <class Visit>
    void for_each_near(const Rect& region, Visit visit) const {
        const std::uint32_t slices = layout_.slices_of(region);
        const std::uint32_t offset = 0;
        for_each_near(&slices, &offset, 1,
                      [&](std::uint32_t /*offset*/, std::uint32_t index) { visit(index); });
    }

    /// The same for many regions, given by their slices. It calls `visit(the region's offset, index)`.
    template <class Visit>
    void for_each_near(const std::uint32_t* slices, const std::uint32_t* offsets, std::uint32_t count,
                       Visit visit) const {
        if (one_word_) return for_each_in_a_word(slices, offsets, count, visit);
        std::array<Match, most> matches;
        for (std::uint32_t done = 0; done < count; done += most) {
            for (std::uint32_t page = 0; page < pages_; ++page) {
                const std::uint32_t found = look_up(page, slices + done, offsets + done,
                                                    std::min(count - done, most), matches.data());
                for (const Match& match : std::span(matches.data(), found)) {
                    for (std::uint32_t words = match.words; words != 0; words &= words - 1) {
                        const int word = std::countr_zero(words);
                        for (std::uint64_t bits = match.proxies[word]; bits != 0; bits &= bits - 1) {
                            visit(match.offset, page * set_size + 64 * word + std::countr_zero(bits));
                        }
                    }
                }
            }
        }
    }

private:
    static constexpr std::uint32_t most = 64;  ///< The most queries answered at a time.

    template <class Visit>
    void for_each_in_a_word(const std::uint32_t* slices, const std::uint32_t* offsets, std::uint32_t count,
                            Visit visit) const {
        const Slice* const page = slices_.data();
        const auto common_part = [page](std::uint32_t own) {
            return page[own & 255].sets[0][0] & page[own >> 8 & 255].sets[1][0] &
                   page[own >> 16 & 255].sets[2][0] & page[own >> 24].sets[3][0];
        };
        for (std::uint32_t first = 0; first < count; first += most) {
            std::uint64_t matched = 0;
            for (std::uint32_t query = std::min(first + most, count); query-- > first;)
                matched = 2 * matched + (common_part(slices[query]) != 0 ? 1 : 0);
            for (; matched != 0; matched &= matched - 1) {
                const std::uint32_t query = first + std::countr_zero(matched);
                for (std::uint64_t bits = common_part(slices[query]); bits != 0; bits &= bits - 1)
                    visit(offsets[query], std::countr_zero(bits));
            }
        }
    }
    std::uint32_t look_up(std::uint32_t page, const std::uint32_t* slices, const std::uint32_t* offsets,
                          std::uint32_t count, Match* matches) const;

    Scratch<Slice> slices_{64};  ///< By page of `set_size` proxies, and then by slice.
    std::uint32_t pages_ = 0, slices_a_page_ = 0;
    bool one_word_ = false;  ///< Whether the first word of the first page holds every proxy.
    IndexLayout layout_;
};

}  // namespace shmup::detail
