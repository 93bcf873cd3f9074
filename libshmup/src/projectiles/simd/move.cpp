#include "projectiles/kernels.hpp"

// The one pass over all projectiles. Its tests are written as numbers that are negative for a suspect, so
// that their signs combine with plain logic.

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "projectiles/simd/move.cpp"
#include <hwy/foreach_target.h>

#include "projectiles/map_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// Negative for what is unusual, outside the calm, or within a watch.
template <int watch_count>
HWY_INLINE Word alarm_signs(const Sieve& sieve, Real x, Real y, Real vx, Real vy, Word badges) {
    const auto watched = [&](int index) HWY_ATTR {
        const Sieve::Watch& watch = sieve.watches[index];
        const Real dx = x - real(watch.centre.x);
        const Real dy = y - real(watch.centre.y);
        return as_word(hn::MulAdd(dx, dx, hn::MulSub(dy, dy, real(watch.radius_squared))));
    };
    const Real slowness = hn::NegMulAdd(vx, vx, hn::NegMulAdd(vy, vy, real(sieve.speed * sieve.speed)));
    Word signs = hn::Or3(as_word(slowness), stray_signs(sieve, 0, x), stray_signs(sieve, 1, y));
    signs = hn::Or3(signs, word(sieve.usual) - badges, watched(0));
    for (int index = 1; index < watch_count; ++index) signs |= watched(index);
    return signs;
}

// With `some_rest`, rows may be frozen, and the last vector may be partly beyond the end. It has no branch on
// what it finds, since that is hard to predict.
template <int watch_count, bool mapped, bool some_rest>
HWY_NOINLINE void move_block(const Sieve& given, const ColumnPointers& pointers, Row rows, Block& block) {
    const Reals d;
    // No store can change these copies, so they stay in registers.
    const Sieve sieve = given;
    const ColumnPointers columns = pointers;
    for (std::size_t vector = 0; vector * lanes < rows; ++vector) {
        const std::size_t first = vector * lanes;
        if constexpr (lanes >= 16) {  // With narrower vectors, the processor keeps up by itself.
            const ColumnPointers soon = columns.from(192);
            for (const float* column : {soon.x, soon.y, soon.vx, soon.vy}) prefetch(column + first);
            prefetch(soon.badge + first);
        }
        Flock flock{hn::Load(d, columns.x + first), hn::Load(d, columns.y + first),
                    hn::Load(d, columns.vx + first), hn::Load(d, columns.vy + first),
                    hn::Load(Words(), columns.badge + first)};
        Real x = flock.x + flock.vx;
        Real y = flock.y + flock.vy;
        if constexpr (some_rest) {
            flock.badges = hn::IfThenElse(hn::FirstN(Words(), rows - first), flock.badges, word(badge::gone));
            const Choice rests = signs_of(sign_if_among(flock.badges, sieve.frozen) | flock.badges);
            x = hn::IfThenElse(rests, flock.x, x);
            y = hn::IfThenElse(rests, flock.y, y);
        }
        hn::Store(x, d, columns.x + first);
        hn::Store(y, d, columns.y + first);
        hn::Store(flock.x, d, &block.starts[0][first]);
        hn::Store(flock.y, d, &block.starts[1][first]);

        const Word alarm = alarm_signs<watch_count>(sieve, x, y, flock.vx, flock.vy, flock.badges);
        const Word sought = sign_if_among(flock.badges, sieve.sought);
        block.suspects[vector] =
            bits_of(d, signs_of(hn::AndNot(flock.badges, mapped ? alarm : alarm | sought)));
        if constexpr (mapped)
            block.asking[vector] = bits_of(d, signs_of(hn::AndNot(flock.badges | alarm, sought)));
    }
}

template <int watch_count, bool mapped, bool some_rest>
Row move_rows(const Sieve& sieve, const ColumnPointers& pointers, Row first, Row end, Batch& batch) {
    Block block;
    Places places;
    Row count = batch.count;
    while (first < end && count < Batch::enough) {
        const Row rows = std::min(end - first, Block::rows);
        const ColumnPointers columns = pointers.from(first);
        if (rows < Block::rows) block.suspects = block.asking = {};
        move_block<watch_count, mapped, some_rest>(sieve, columns, rows, block);
        for (std::uint64_t left = vectors_with_any(block.suspects); left != 0; left &= left - 1) {
            const Row vector = std::countr_zero(left);
            add_suspects(flock_of(block, columns, vector), first + vector * lanes, word(VictimMap::several),
                         lanes_of(block.suspects[vector]), batch, count);
        }
        if constexpr (mapped) count = consult_map(sieve.map, columns, first, block, places, batch, count);
        first += rows;
    }
    batch.count = count;
    return first;
}

template <bool mapped>
Row move_some(const Sieve& sieve, const ColumnPointers& columns, Row first, Row end, Batch& batch) {
    // A watch that is not in use holds nothing.
    if (sieve.frozen == 0 && sieve.watch_count <= 2) {
        const auto move = sieve.watch_count <= 1 ? move_rows<1, mapped, false> : move_rows<2, mapped, false>;
        first = move(sieve, columns, first, end / lanes * lanes, batch);
    }
    return first == end ? end
                        : move_rows<Sieve::most_watched, mapped, true>(sieve, columns, first, end, batch);
}

Row move_and_sift(const Sieve& sieve, const ColumnPointers& columns, Row first, Row end, Batch& batch) {
    batch.count = 0;
    const Row next =
        (sieve.map.cells ? move_some<true> : move_some<false>)(sieve, columns, first, end, batch);
    list_by_need(sieve, batch);
    return next;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(move_and_sift);

Row move_and_sift(const Sieve& sieve, const ColumnPointers& columns, Row first, Row end, Batch& batch) {
    return HWY_DYNAMIC_DISPATCH(move_and_sift)(sieve, columns, first, end, batch);
}

}  // namespace shmup::detail
#endif
