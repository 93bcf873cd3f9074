#include "projectiles/simd/kernels.hpp"

// The SIMD loop that moves every projectile and picks the candidates among them. Each test is written as a
// number that is negative for a candidate, so that the tests combine by bitwise logic on their sign bits.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include "projectiles/simd/grid_lanes.hpp"
#include "projectiles/simd/wall_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// Sets the sign bit of each projectile that needs a closer look: it is fast, large or special, outside the
// safe region, or within a direct circle.
template <int direct_count>
HWY_INLINE UintVec candidate_signs(const BroadPhasePlan& plan, FloatVec x, FloatVec y, FloatVec vx,
                                   FloatVec vy, UintVec flags) {
    const auto in_circle = [&](int index) HWY_ATTR {
        const BroadPhasePlan::DirectCircle& circle = plan.direct[index];
        const FloatVec dx = x - floats(circle.centre.x);
        const FloatVec dy = y - floats(circle.centre.y);
        return as_uints(hn::MulAdd(dx, dx, hn::MulSub(dy, dy, floats(circle.radius_squared))));
    };
    const FloatVec slowness = hn::NegMulAdd(vx, vx, hn::NegMulAdd(vy, vy, floats(plan.speed * plan.speed)));
    UintVec signs = hn::Or3(as_uints(slowness), outside_signs(plan, 0, x), outside_signs(plan, 1, y));
    signs = hn::Or3(signs, uints(plan.typical) - flags, in_circle(0));
    for (int index = 1; index < direct_count; ++index) signs |= in_circle(index);
    return signs;
}

// With `some_frozen`, rows may be frozen, and the last vector may be partly beyond the end. It has no branch
// on what it finds, since that is hard to predict.
template <int direct_count, bool with_grid, bool some_frozen>
HWY_NOINLINE void move_block(const BroadPhasePlan& given, const ColumnPointers& pointers, Row rows,
                             Block& block) {
    const FloatTag d;
    // No store can change these copies, so they stay in registers.
    const BroadPhasePlan plan = given;
    const ColumnPointers columns = pointers;
    for (std::size_t vector = 0; vector * lanes < rows; ++vector) {
        const std::size_t first = vector * lanes;
        if constexpr (lanes >= 16) {  // With narrower vectors, the processor keeps up by itself.
            const ColumnPointers soon = columns.from(192);
            for (const float* column : {soon.x, soon.y, soon.vx, soon.vy}) prefetch(column + first);
            prefetch(soon.flags + first);
        }
        BulletLanes bullets{hn::Load(d, columns.x + first), hn::Load(d, columns.y + first),
                            hn::Load(d, columns.vx + first), hn::Load(d, columns.vy + first),
                            hn::Load(UintTag(), columns.flags + first)};
        FloatVec x = bullets.x + bullets.vx;
        FloatVec y = bullets.y + bullets.vy;
        if constexpr (some_frozen) {
            bullets.flags =
                hn::IfThenElse(hn::FirstN(UintTag(), rows - first), bullets.flags, uints(flag::gone));
            const LaneMask stays = signs_of(sign_if_among(bullets.flags, plan.frozen) | bullets.flags);
            x = hn::IfThenElse(stays, bullets.x, x);
            y = hn::IfThenElse(stays, bullets.y, y);
        }
        hn::Store(x, d, columns.x + first);
        hn::Store(y, d, columns.y + first);
        hn::Store(bullets.x, d, &block.starts[0][first]);
        hn::Store(bullets.y, d, &block.starts[1][first]);

        const UintVec is_candidate =
            candidate_signs<direct_count>(plan, x, y, bullets.vx, bullets.vy, bullets.flags);
        const UintVec searching = sign_if_among(bullets.flags, plan.searching);
        block.candidates[vector] = lane_bits(
            signs_of(hn::AndNot(bullets.flags, with_grid ? is_candidate : is_candidate | searching)));
        if constexpr (with_grid)
            block.in_grid[vector] = lane_bits(signs_of(hn::AndNot(bullets.flags | is_candidate, searching)));
    }
}

template <int direct_count, bool with_grid, bool some_frozen>
Row move_rows(const BroadPhasePlan& plan, const ColumnPointers& pointers, Row first, Row end,
              CandidateBatch& batch) {
    Block block;
    GridLookups lookups;
    WallLookups wall_lookups;
    Row count = batch.count;
    while (first < end && count < CandidateBatch::enough) {
        const Row rows = std::min(end - first, Block::rows);
        const ColumnPointers columns = pointers.from(first);
        if (rows < Block::rows) block.candidates = block.in_grid = {};
        move_block<direct_count, with_grid, some_frozen>(plan, columns, rows, block);
        if (plan.has_terrain)
            find_moves_near_walls<with_grid>(plan.walls, columns, rows, block, wall_lookups);
        for (std::uint64_t left = vectors_with_any(block.candidates); left != 0; left &= left - 1) {
            const Row vector = std::countr_zero(left);
            UintVec numbers = uints(ProxyGrid::several);
            if (plan.has_terrain) {
                numbers = hn::IfThenElse(hn::RebindMask(UintTag(), lanes_of(block.near_wall[vector])),
                                         uints(CandidateBatch::near_wall), numbers);
            }
            add_candidates(bullets_of(block, columns, vector), first + vector * lanes, numbers,
                           lanes_of(block.candidates[vector]), batch, count);
        }
        if constexpr (with_grid)
            count = look_up_in_grid(plan.grid, columns, first, block, lookups, batch, count);
        first += rows;
    }
    batch.count = count;
    return first;
}

template <bool with_grid>
Row move_some(const BroadPhasePlan& plan, const ColumnPointers& columns, Row first, Row end,
              CandidateBatch& batch) {
    // A direct circle that is not in use has no size, so testing more of them than are in use does no harm.
    if (plan.frozen == 0 && plan.direct_count <= 2) {
        const auto move =
            plan.direct_count <= 1 ? move_rows<1, with_grid, false> : move_rows<2, with_grid, false>;
        first = move(plan, columns, first, end / lanes * lanes, batch);
    }
    return first == end
               ? end
               : move_rows<BroadPhasePlan::most_direct, with_grid, true>(plan, columns, first, end, batch);
}

// A wall that fills only part of its cell is often missed, which is far cheaper to see here than in a sweep.
void look_closer_at_walls(const WallGrid& walls, CandidateBatch& batch) {
    for (Row slot = 0; slot < batch.count; ++slot) {
        if (batch.numbers[slot] != CandidateBatch::near_wall) continue;
        const Vektor2D start = batch.start(slot);
        if (!walls.may_touch(
                bounds_of_move(start, start + batch.move(slot), flag::radius_of(batch.flags[slot]))))
            batch.numbers[slot] = ProxyGrid::several;
    }
}

Row move_and_find_candidates(const BroadPhasePlan& plan, const ColumnPointers& columns, Row first, Row end,
                             CandidateBatch& batch) {
    batch.count = 0;
    const Row next = (plan.grid.cells ? move_some<true> : move_some<false>)(plan, columns, first, end, batch);
    if (plan.walls.extents) look_closer_at_walls(plan.walls, batch);
    classify_candidates(plan, batch);
    return next;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(move_and_find_candidates);

Row move_and_find_candidates(const BroadPhasePlan& plan, const ColumnPointers& columns, Row first, Row end,
                             CandidateBatch& batch) {
    return HWY_DYNAMIC_DISPATCH(move_and_find_candidates)(plan, columns, first, end, batch);
}

}  // namespace shmup::detail
#endif
