// Filling a batch, and listing its suspects by need. Included once for each instruction set.
#if defined(SHMUP_PROJECTILES_BATCH_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_BATCH_LANES
#undef SHMUP_PROJECTILES_BATCH_LANES
#else
#define SHMUP_PROJECTILES_BATCH_LANES
#endif

#include <algorithm>
#include <bit>

#include "projectiles/kernels.hpp"
#include "projectiles/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// A vector of projectiles, before their move.
struct Flock {
    Real x, y, vx, vy;
    Word badges;
};

// Rows that have just been moved, and what the pass found among them.
struct Block {
    static constexpr Row rows = std::min(Batch::most_late, 64 * lanes);
    static constexpr Row vectors = rows / lanes;
    using Choices = std::array<std::uint32_t, vectors>;  // A bit for each lane.

    alignas(64) std::array<std::array<float, rows>, 2> starts;
    alignas(64) Choices suspects;
    alignas(64) Choices asking;  // For the map.
};

// A bit for each vector.
HWY_INLINE std::uint64_t vectors_with_any(const Block::Choices& choices) {
    std::uint64_t none = 0;
    for (Row first = 0; first < Block::vectors; first += lanes)
        none |= std::uint64_t{bits_of(Words(), hn::Load(Words(), &choices[first]) == word(0))} << first;
    return ~none & (~std::uint64_t{0} >> (64 - Block::vectors));
}

HWY_INLINE Choice lanes_of(std::uint64_t bits) {
    return hn::LoadMaskBits(Reals(), reinterpret_cast<const std::uint8_t*>(&bits));
}

// The columns start where the block does.
HWY_INLINE Flock flock_of(const Block& block, const ColumnPointers& columns, std::size_t vector) {
    const Reals d;
    const std::size_t first = vector * lanes;
    return {hn::Load(d, &block.starts[0][first]), hn::Load(d, &block.starts[1][first]),
            hn::Load(d, columns.vx + first), hn::Load(d, columns.vy + first),
            hn::Load(Words(), columns.badge + first)};
}

HWY_INLINE Word rows_from(Row first) {
    return hn::Iota(Words(), 0) + word(first);
}

HWY_INLINE void append(Word words, Choice chosen, std::uint32_t* list, Row& count) {
    store_chosen(words, chosen, list + count);
    count += static_cast<Row>(hn::CountTrue(Reals(), chosen));
}

HWY_INLINE void add_suspects(const Flock& flock, Row first, Word numbers, Choice chosen, Batch& batch,
                             Row& count) {
    store_chosen(as_word(flock.x), chosen, &batch.starts[0][count]);
    store_chosen(as_word(flock.y), chosen, &batch.starts[1][count]);
    store_chosen(as_word(flock.vx), chosen, &batch.moves[0][count]);
    store_chosen(as_word(flock.vy), chosen, &batch.moves[1][count]);
    store_chosen(flock.badges, chosen, &batch.badges[count]);
    store_chosen(numbers, chosen, &batch.numbers[count]);
    append(rows_from(first), chosen, batch.rows.data(), count);
}

// Negative beyond the calm, along one axis.
HWY_INLINE Word stray_signs(const Sieve& sieve, int axis, Real place) {
    const Real apart = place - real(sieve.calm_centre[axis]);
    return as_word(hn::NegMulAdd(apart, apart, real(sieve.calm_half_squared[axis])));
}

// As `IndexLayout::slices_of`, for one axis.
HWY_INLINE Word slices_along(const IndexLayout& layout, int axis, Real start, Real end, Real radius) {
    const auto slice = [&](Real place) HWY_ATTR {
        const Real scaled = hn::MulAdd(place, real(layout.scale[axis]), real(layout.bias[axis]));
        return as_word(hn::Min(hn::Max(scaled, real(rounder)), real(layout.last)));
    };
    return hn::OrAnd(hn::ShiftLeft<16>(slice(hn::Max(start, end) + radius)),
                     slice(hn::Min(start, end) - radius), word(255));
}

inline void list_by_need(const Sieve& given, Batch& batch) {
    const Reals d;
    const Sieve sieve = given;
    const Row count = batch.count;
    Row specials = 0, leads = 0, queries = 0, strays = 0;
    for (Row slot = 0; slot < count; slot += lanes) {
        const Word badges = hn::Load(Words(), &batch.badges[slot]);
        const Choice used = hn::FirstN(d, count - slot);
        const Choice special = hn::And(used, hn::RebindMask(d, (badges & word(badge::special)) != word(0)));
        const Choice led = hn::And(
            used, hn::RebindMask(d, hn::Load(Words(), &batch.numbers[slot]) != word(VictimMap::several)));
        const Choice asking = hn::AndNot(hn::Or(special, led), used);
        const Word radius_bits =
            hn::ShiftLeft<badge::dropped_digits - badge::radius_shift>(badges & word(badge::radius_bits));
        const Real radius =
            hn::BitCast(d, radius_bits + word(badge::smallest_radius << badge::dropped_digits));
        const Choice rests = signs_of(sign_if_among(badges, sieve.frozen));
        Word stray = word(0);
        const auto slices_on = [&](int axis) HWY_ATTR {
            const Real start = hn::Load(d, &batch.starts[axis][slot]);
            const Real move = hn::IfThenZeroElse(rests, hn::Load(d, &batch.moves[axis][slot]));
            hn::Store(move, d, &batch.moves[axis][slot]);
            stray |= stray_signs(sieve, axis, start + move);
            return slices_along(sieve.index, axis, start, start + move, radius);
        };
        const Word across = slices_on(0);
        store_chosen(across | hn::ShiftLeft<8>(slices_on(1)), asking, &batch.slices[queries]);
        append(rows_from(slot), asking, batch.queries.data(), queries);
        append(rows_from(slot), special, batch.specials.data(), specials);
        append(rows_from(slot), led, batch.leads.data(), leads);
        append(hn::Load(Words(), &batch.rows[slot]), hn::And(asking, signs_of(stray)), batch.strays.data(),
               strays);
    }
    batch.special_count = specials;
    batch.lead_count = leads;
    batch.query_count = queries;
    batch.stray_count = strays;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
