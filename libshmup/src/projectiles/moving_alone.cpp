#include "projectiles/kernels.hpp"

// The one pass over all projectiles. Its tests are written as numbers that are negative for a suspect, so
// that their signs combine with plain logic.

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "projectiles/moving_alone.cpp"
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

// With `some_rest`, rows may be frozen, and the last vector may be partly beyond the end.
template <int watch_count, bool mapped, bool some_rest>
HWY_NOINLINE Row move_rows(const Sieve& given, const ColumnPointers& pointers, Row begin, Row end,
                           Batch& batch) {
    const Reals d;
    // No store can change these copies, so they stay in registers.
    const Sieve sieve = given;
    const ColumnPointers columns = pointers;
    Waiting waiting;
    Row count = batch.count;
    std::size_t first = begin;
    while (first < end && count < Batch::enough) {
        Row waiting_count = 0;
        for (; first < end && count < Batch::enough && waiting_count < Waiting::most; first += lanes) {
            if constexpr (lanes >= 8) {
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
                flock.badges =
                    hn::IfThenElse(hn::FirstN(Words(), end - first), flock.badges, word(badge::gone));
                const Choice rests = signs_of(sign_if_among(flock.badges, sieve.frozen) | flock.badges);
                x = hn::IfThenElse(rests, flock.x, x);
                y = hn::IfThenElse(rests, flock.y, y);
            }
            hn::Store(x, d, columns.x + first);
            hn::Store(y, d, columns.y + first);

            const Word alarm = alarm_signs<watch_count>(sieve, x, y, flock.vx, flock.vy, flock.badges);
            const Word sought = sign_if_among(flock.badges, sieve.sought);
            const Choice suspect = signs_of(hn::AndNot(flock.badges, mapped ? alarm : alarm | sought));
            if (!hn::AllFalse(d, suspect))
                add_suspects(flock, static_cast<Row>(first), word(VictimMap::several), suspect, batch, count);
            if constexpr (mapped) {
                const std::uint32_t asking = bits_of(d, signs_of(hn::AndNot(flock.badges | alarm, sought)));
                if (asking == 0) continue;
                find_places(sieve.map, flock, x, y, waiting.places[waiting_count]);
                waiting.firsts[waiting_count] = static_cast<Row>(first);
                waiting.sought[waiting_count++] = asking;
            }
        }
        if constexpr (mapped) count = consult_map(given.map, pointers, waiting, waiting_count, batch, count);
    }
    batch.count = count;
    return static_cast<Row>(std::min<std::size_t>(first, end));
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
