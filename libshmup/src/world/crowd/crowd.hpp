#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <shmup/base/scratch.hpp>
#include <shmup/math/rect.hpp>

// Soft separation of circles. Each overlapping pair is pushed apart by half of its overlap, which the two
// share by weight. All pushes are worked out from the same positions, so no member has the advantage.
//
// Members of like size share a layer, whose grid has cells as wide as its largest member. A counting sort
// puts them in the order of the cells, so that a block of eight neighbours meets a few runs of candidates.
// The block fills SIMD lanes, and each lane adds its pushes in the candidates' order, whatever the vector
// width. A grid that would have too many cells wraps round, which only adds candidates.

namespace shmup::detail {

/// Members in the order of their cells. The arrays can be read a whole block past their ends.
struct CrowdColumns {
    static constexpr std::uint32_t block = 8;

    Scratch<float> x, y, radius, weight;
    Scratch<std::uint32_t> faction_bit, pushed_by, index;
};

/// The sums for one block of members.
struct CrowdSums {
    std::array<float, CrowdColumns::block> x{}, y{};
    std::array<float, CrowdColumns::block> shares{};  ///< Of the overlaps, that the member takes.
};

/// The members from `first` up to `end`.
struct CrowdRun {
    std::uint32_t first = 0, end = 0;
};

/// Sums what the runs' members do to the block that starts at `first`.
void sum_crowd_pushes(const CrowdColumns& columns, std::uint32_t first, std::span<const CrowdRun> runs,
                      CrowdSums& sums);

/// Working memory: copies start empty.
class Crowd {
public:
    struct Member {
        Vektor2D position{0, 0};
        float radius = 0;
        float weight = 1;
        std::uint32_t faction_bit = 0;
        std::uint32_t pushed_by = 0;  ///< The bits of the factions that push it.
        std::uint32_t index = 0;
    };
    struct Push {
        std::uint32_t index = 0;
        Vektor2D move{0, 0};
    };

    void clear() { members_.clear(); }
    /// `serial` is a number that is the member's own, and the same on every tick.
    void add(const Member& member, std::uint64_t serial);
    /// The members that are pushed. Call it once after adding them all.
    std::span<const Push> separate();

private:
    struct Layer {
        std::uint32_t count = 0;
        Rect centres{};
        float radius = 0;  ///< The largest.
        double scale = 1;  ///< Cells for each unit.
        std::uint32_t columns = 1, rows = 1;
        std::uint32_t first_cell = 0;

        std::uint32_t cell_along(int axis, float place) const;
    };

    void plan_layers();
    void sort_into_cells();
    void add_runs(const Layer& layer, const Rect& region);
    std::uint32_t push_block(const Layer& own, std::uint32_t first, std::uint32_t row_end);

    Scratch<Member> members_;
    Scratch<std::uint8_t> layer_of_;  ///< By member.
    Scratch<std::uint32_t> cell_of_;  ///< By member.
    Scratch<Layer> layers_;
    Scratch<std::uint32_t> starts_;  ///< For each cell of each layer, its first member in `columns_`.
    CrowdColumns columns_;
    Scratch<CrowdRun> runs_;
    Scratch<Push> pushes_;
};

}  // namespace shmup::detail
