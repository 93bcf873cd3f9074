#pragma once

#include <algorithm>

#include "projectiles/broad_phase/candidate_batch.hpp"
#include "projectiles/broad_phase/proxy_set.hpp"

namespace shmup::detail {

/// The last filter of the broad phase. It pairs a batch's candidates with the proxies that the grid or the
/// index names, and drops the pairs whose bounding circles stay apart. With `test_boxes` it compares their
/// bounding boxes too, which pays only if some proxy is not round.
///
/// Whether a pair is kept is hard to predict, so the list is filled without branching on it.
template <bool test_boxes>
class PairFinder {
public:
    PairFinder(const CandidateBatch& batch, const KindTable& kinds, const ProxySet& proxies,
               Scratch<CandidatePair>& memory)
        : batch_(batch),
          kinds_(kinds.data()),
          proxies_(proxies.all().data()),
          set_(proxies),
          pairs_(memory) {}

    SHMUP_INLINE void add_from_grid() {
        for (const Row slot : std::span(batch_.paired.data(), batch_.paired_count))
            add_if_near(slot, batch_.numbers[slot] - 1);
    }

    SHMUP_INLINE void add_from_index() {
        if (set_.in_cells()) return add_from_cells();
        set_.index().for_each_near(batch_.slices.data(), batch_.queries.data(), batch_.query_count,
                                   [this](Row slot, std::uint32_t proxy) { add_if_near(slot, proxy); });
    }

    /// The pairs of one slot are in the order of their proxies.
    std::span<const CandidatePair> found() const { return {pairs_.data(), count_}; }

private:
    void add_from_cells() {
        for (const Row slot : std::span(batch_.queries.data(), batch_.query_count)) {
            const PackedFlags own = batch_.flags[slot];
            const Vektor2D from = batch_.start(slot);
            set_.for_each_near(bounds_of_move(from, from + batch_.move(slot), flag::radius_of(own)),
                               flag::faction_of(own), [&](std::uint32_t proxy) { add_if_near(slot, proxy); });
        }
    }

    SHMUP_INLINE void add_if_near(Row slot, std::uint32_t index) {
        if (count_ == pairs_.size()) pairs_.resize(std::max(2 * count_, scratch_room));
        const bool near = may_touch(slot, proxies_[index]);
        pairs_[count_] = {slot, index};
        count_ += near ? 1 : 0;
    }

    SHMUP_INLINE bool may_touch(Row slot, const Proxy& proxy) const {
        const PackedFlags own = batch_.flags[slot];
        const float radius = kinds_[flag::kind_of(own)].radius;
        const Vektor2D from = batch_.start(slot);
        const Vektor2D move = batch_.move(slot);
        unsigned touches = proxy.attackers.bits() >> (own & flag::faction_bits);
        touches &= may_meet(from - proxy.position, move - proxy.move,
                            radius + proxy.radii[(own & flag::grazed) != 0 ? 1 : 0]);
        if constexpr (test_boxes) {
            const Vektor2D to = from + move;
            touches &= std::max(from.x, to.x) + radius >= proxy.bounds.min.x;
            touches &= std::max(from.y, to.y) + radius >= proxy.bounds.min.y;
            touches &= std::min(from.x, to.x) - radius <= proxy.bounds.max.x;
            touches &= std::min(from.y, to.y) - radius <= proxy.bounds.max.y;
        }
        return touches != 0;
    }

    const CandidateBatch& batch_;
    const StoredKind* kinds_;
    const Proxy* proxies_;
    const ProxySet& set_;
    Scratch<CandidatePair>& pairs_;
    std::size_t count_ = 0;
};

}  // namespace shmup::detail
