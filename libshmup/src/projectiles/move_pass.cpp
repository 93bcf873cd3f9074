// Where the time goes, with 100,000 bullets. When half of them can hit 200 targets, a quarter of a step moves
// the bullets; two fifths fills the grid and looks bullets up in it, in cells that miss the first cache; and
// most of the rest sweeps, sorts and reports a thousand events. When nearly all can hit only two players, two
// thirds of a step is the vector loop. A step works through 2 MB, so the size of the caches counts.

#include "projectiles/move_pass.hpp"

#include <algorithm>

#include "projectiles/lasers/laser_moves.hpp"
#include "projectiles/narrow_phase/turning.hpp"
#include "projectiles/simd/kernels.hpp"

namespace shmup::detail {
namespace {

// A chunk fits in the cache many times over, and is long enough for the processor to prefetch it.
constexpr Row rows_in_a_chunk = 16384;

}  // namespace

// Every other step takes the chunks from the last to the first, and so starts with those that the step before
// left in the cache. No result depends on the order.
void MovePass::move_and_find_contacts(const BroadPhasePlan& plan, const NarrowPhase& narrow) {
    const BulletStore& store = narrow.state.store;
    narrow.contacts.clear();
    Scratch<Row>& outside = maybe_outside_;
    outside.clear();
    const bool backwards = last_rows_cached_;
    last_rows_cached_ = !backwards;
    const Row rows = store.first_new();
    const Row chunks = (rows + rows_in_a_chunk - 1) / rows_in_a_chunk;
    CandidateBatch batch;
    for (Row done = 0; done < chunks; ++done) {
        Row row = rows_in_a_chunk * (backwards ? chunks - 1 - done : done);
        const Row end = std::min(row + rows_in_a_chunk, rows);
        const std::ptrdiff_t listed = std::ssize(outside);
        while (row < end) {
            row = move_and_find_candidates(plan, store.columns(), row, end, batch);
            narrow.proxies.all_round() ? test_candidates<false>(batch, narrow)
                                       : test_candidates<true>(batch, narrow);
        }
        if (!std::is_sorted(outside.begin() + listed, outside.end()))
            std::sort(outside.begin() + listed, outside.end());
        if (backwards) std::reverse(outside.begin() + listed, outside.end());
    }
    if (backwards) std::reverse(outside.begin(), outside.end());
}

template <bool test_boxes>
void MovePass::test_candidates(const CandidateBatch& batch, const NarrowPhase& narrow) {
    BulletStore& store = narrow.state.store;
    for (const Row row : std::span(batch.displaced.data(), batch.displaced_count))
        store.set_flag(row, flag::displaced, false);
    if (batch.special_count > 0) sweep_specials(batch, narrow);
    maybe_outside_.insert(maybe_outside_.end(), batch.outside.data(),
                          batch.outside.data() + batch.outside_count);
    PairFinder<test_boxes> pairs(batch, store.kinds(), narrow.proxies, pairs_);
    pairs.add_from_grid();
    pairs.add_from_index();
    sweep_pairs(narrow, batch, pairs.found());
}

void MovePass::sweep_specials(const CandidateBatch& batch, const NarrowPhase& narrow) {
    const BulletStore& store = narrow.state.store;
    const std::span<const Row> slots(batch.specials.data(), batch.special_count);
    if (narrow.scene.terrain && store.has_metadata()) {
        // A bounce reads a chain of three records, which all miss the cache. Here those waits overlap.
        for (const Row slot : slots) prefetch(store.columns().packed_id + batch.rows[slot]);
        for (const Row slot : slots) prefetch(&store.metadata(batch.rows[slot]));
        for (const Row slot : slots) {
            const BulletBehaviour& behaviour = store.behaviour(batch.rows[slot]);
            prefetch(&behaviour.bounces);
            prefetch(&behaviour.previous);
        }
    }
    const TileBounces tiles(narrow.scene.terrain);
    for (const Row slot : slots) sweep_candidate(narrow, tiles, batch.rows[slot], batch.start(slot));
}

// The vector loop has already put the row at the end of a straight move from `start`.
void MovePass::sweep_candidate(const NarrowPhase& narrow, const TileBounces& tiles, Row row, Vektor2D start) {
    BulletStore& store = narrow.state.store;
    if (store.has(row, flag::laser)) {
        move_laser(narrow, row, start);
    } else if (!sweep_among_tiles(narrow, tiles, row, start)) {
        const StoredKind& stored = narrow.state.kind(row);
        sweep_move(narrow, {row, stored.kind.shape, stored.radius, turn_of_shape(narrow.state, row, stored)},
                   start);
    }
    if (store.has(row, flag::not_entered) || !narrow.scene.bounds.contains(store.position(row)))
        maybe_outside_.push_back(row);
}

}  // namespace shmup::detail
