#pragma once

#include "projectiles/broad_phase/pair_finder.hpp"
#include "projectiles/narrow_phase/sweeps.hpp"

namespace shmup::detail {

/// The one pass over all projectiles: it moves them, and hands the broad phase's candidates to the narrow
/// phase, a batch at a time, while they are still in the cache.
class MovePass {
public:
    /// Moves every projectile that is not new, and fills `narrow.contacts` with what it meets on the way.
    void move_and_find_contacts(const BroadPhasePlan& plan, const NarrowPhase& narrow);

    /// The rows that the last pass may have taken out of the bounds, in order.
    std::span<const Row> maybe_outside() const { return maybe_outside_; }
    /// Call it after any other work that has run through all the rows from first to last.
    void note_last_rows_cached() { last_rows_cached_ = true; }

private:
    template <bool test_boxes>
    void test_candidates(const CandidateBatch& batch, const NarrowPhase& narrow);
    void sweep_specials(const CandidateBatch& batch, const NarrowPhase& narrow);
    void sweep_candidate(const NarrowPhase& narrow, const TileBounces& tiles, Row row, Vektor2D start);

    Scratch<CandidatePair> pairs_{scratch_room};
    Scratch<Row> maybe_outside_{scratch_room};
    bool last_rows_cached_ = false;
};

}  // namespace shmup::detail
