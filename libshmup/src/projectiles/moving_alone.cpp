#include "projectiles/kernels.hpp"

// The one pass over all projectiles. Its tests are written as numbers that are negative for a suspect, so
// that their signs combine with plain logic.

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "projectiles/moving_alone.cpp"
#include <hwy/foreach_target.h>

#include "projectiles/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// For each vector of a batch, a bit for each of its lanes.
struct alignas(64) LaneBits : std::array<std::uint32_t, Batch::most_rows / lanes + lanes> {};

// The vectors that have any such bit: each one's offset, and below that its 16 bits.
using Entries = std::span<const std::uint32_t>;

// The list takes the place of the bits.
HWY_INLINE Entries entries_of(LaneBits& bits, Row rows, const LaneBits* except = nullptr) {
    const Row vectors = (rows + lanes - 1) / lanes;
    std::size_t count = 0;
    for (Row vector = 0; vector < vectors; vector += lanes) {
        Word own = hn::Load(Words(), bits.data() + vector);
        if (except) own = hn::AndNot(hn::Load(Words(), except->data() + vector), own);
        const Choice any =
            hn::And(hn::RebindMask(Reals(), own != word(0)), hn::FirstN(Reals(), vectors - vector));
        store_chosen((hn::Iota(Words(), 0) + word(vector)) * word(lanes << 16) | own, any,
                     bits.data() + count);
        count += hn::CountTrue(Reals(), any);
    }
    return {bits.data(), count};
}

HWY_INLINE Choice lanes_of(const std::uint32_t& entry) {
    return hn::LoadMaskBits(Reals(), reinterpret_cast<const std::uint8_t*>(&entry));
}

HWY_INLINE Word offsets_of(std::uint32_t entry) {
    return hn::Iota(Words(), 0) + word(entry >> 16);
}

HWY_INLINE void append(Word words, Choice chosen, std::uint32_t*& end) {
    store_chosen(words, chosen, end);
    end += hn::CountTrue(Reals(), chosen);
}

// Negative beyond the calm, along one axis.
HWY_INLINE Word stray_signs(const Sieve& sieve, int axis, Real place) {
    const Real apart = place - real(sieve.calm_centre[axis]);
    return as_word(hn::NegMulAdd(apart, apart, real(sieve.calm_half_squared[axis])));
}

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
template <int watch_count, bool some_rest>
HWY_NOINLINE void move_rows(const Sieve& given, Batch& batch, Row begin, Row end, LaneBits& alarmed,
                            LaneBits& sought) {
    const Reals d;
    // No store can change these copies, so they stay in registers.
    const Sieve sieve = given;
    const ColumnPointers columns = batch.columns;
    for (std::size_t offset = begin; offset < end; offset += lanes) {
        if constexpr (lanes >= 8) {
            const ColumnPointers soon = columns.from(192);
            for (const float* column : {soon.x, soon.y, soon.vx, soon.vy}) prefetch(column + offset);
            prefetch(soon.badge + offset);
        }
        Word badges = hn::Load(Words(), columns.badge + offset);
        Real x = hn::Load(d, columns.x + offset);
        Real y = hn::Load(d, columns.y + offset);
        const Real vx = hn::Load(d, columns.vx + offset);
        const Real vy = hn::Load(d, columns.vy + offset);
        hn::Store(x, d, batch.start_x.data() + offset);
        hn::Store(y, d, batch.start_y.data() + offset);
        if constexpr (some_rest) {
            badges = hn::IfThenElse(hn::FirstN(Words(), end - offset), badges, word(badge::gone));
            const Choice rests = signs_of(sign_if_among(badges, sieve.frozen) | badges);
            x = hn::IfThenElse(rests, x, x + vx);
            y = hn::IfThenElse(rests, y, y + vy);
        } else {
            x += vx;
            y += vy;
        }
        hn::Store(x, d, columns.x + offset);
        hn::Store(y, d, columns.y + offset);

        const Word alarm = alarm_signs<watch_count>(sieve, x, y, vx, vy, badges);
        alarmed[offset / lanes] = bits_of(d, signs_of(hn::AndNot(badges, alarm)));
        sought[offset / lanes] =
            bits_of(d, signs_of(hn::AndNot(badges, sign_if_among(badges, sieve.sought))));
    }
}

// Where a batch's moves start and end, by axis.
struct Moves {
    explicit Moves(const Batch& batch)
        : starts{batch.start_x.data(), batch.start_y.data()}, ends{batch.columns.x, batch.columns.y} {}
    HWY_INLINE Real start(int axis, std::uint32_t entry) const {
        return hn::Load(Reals(), starts[axis] + (entry >> 16));
    }
    HWY_INLINE Real end(int axis, std::uint32_t entry) const {
        return hn::Load(Reals(), ends[axis] + (entry >> 16));
    }

    std::array<const float*, 2> starts, ends;
};

// A vector of moves on the map: their cells, and their middles from their cells' corners.
struct Places {
    alignas(sizeof(Word)) std::array<std::uint32_t, lanes> cells;
    std::array<std::array<float, lanes>, 2> middles;
};

// A field of a cell, in cells, plus a power of two. Given that exponent, the field's own bits are the float.
constexpr float field_base(int shift) {
    return static_cast<float>(1 << (20 - shift));
}

HWY_INLINE Real field_of(Word cells, int shift) {
    return hn::BitCast(
        Reals(), hn::OrAnd(as_word(real(field_base(shift))), cells, word(VictimMap::place_mask << shift)));
}

// This and the tests are several loops, because as one they would be held up by the length of their chain.
void find_places(const VictimMap& given, const Batch& batch, Entries sought, Places* places) {
    const VictimMap map = given;
    const Moves moves(batch);
    Places* end = places;
    for (const std::uint32_t entry : sought) {
        const auto index = [&](int axis, int count, int shift) HWY_ATTR {
            const Real sum = moves.start(axis, entry) + moves.end(axis, entry);
            const Real cell = hn::MulAdd(sum, real(0.5F * map.scale), real(rounder - map.first[axis]));
            const Real corner = cell - real(rounder - map.first[axis] + field_base(shift) +
                                            VictimMap::place_of_middle / VictimMap::eighths);
            hn::Store(hn::MulSub(sum, real(0.5F * map.scale), corner), Reals(), end->middles[axis].data());
            // A place beyond the map comes to its border.
            return hn::Min(as_word(cell) - as_word(real(rounder)), word(count - 1));
        };
        const Word row = index(1, map.rows, VictimMap::y_shift);
        hn::Store(row * word(map.columns) + index(0, map.columns, VictimMap::x_shift), Words(),
                  end->cells.data());
        ++end;
    }
    // No slower than a gather instruction, and on some processors much quicker.
    for (; places != end; ++places) {
        for (std::uint32_t& cell : places->cells) cell = map.cells[cell];
    }
}

// Tests each move against the circle in its cell. Where there are several victims, it raises the alarm.
void list_leads(const VictimMap& map, Batch& batch, Entries sought, LaneBits& alarmed) {
    const Reals d;
    std::array<Places, Batch::most_rows / lanes> places;
    find_places(map, batch, sought, places.data());
    const Places* place = places.data();
    const Real scale = real(map.scale);
    const ColumnPointers columns = batch.columns;
    std::uint32_t* leads = batch.leads.data();
    for (const std::uint32_t& entry : sought) {
        const Word cells = hn::Load(Words(), place->cells.data());
        const Real dx = hn::Load(d, place->middles[0].data()) - field_of(cells, VictimMap::x_shift);
        const Real dy = hn::Load(d, place->middles[1].data()) - field_of(cells, VictimMap::y_shift);
        const Real radius =
            hn::BitCast(d, hn::OrAnd(as_word(real(field_base(0))), cells, word(VictimMap::radius_mask))) -
            real(field_base(0));
        ++place;
        // As in `may_meet`. A frozen one's velocity only makes the test looser.
        const Row offset = entry >> 16;
        const Real gain =
            hn::Abs(hn::MulAdd(dx, hn::Load(d, columns.vx + offset), dy * hn::Load(d, columns.vy + offset)));
        const Choice near =
            hn::And(hn::MulAdd(dx, dx, dy * dy) <= hn::MulAdd(gain, scale, radius * radius), lanes_of(entry));
        const Choice several = hn::RebindMask(d, cells < word(1U << VictimMap::number_shift));
        alarmed[offset / lanes] |= bits_of(d, hn::And(near, several));
        append(hn::AndNot(word(Batch::most_rows - 1), cells) | offsets_of(entry), hn::AndNot(several, near),
               leads);
    }
    batch.lead_count = static_cast<Row>(leads - batch.leads.data());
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

template <bool alarmed>
void list_queries(const Sieve& given, Batch& batch, Entries entries) {
    const Sieve sieve = given;
    const IndexLayout& layout = sieve.index;
    const Moves moves(batch);
    const Badge* const all_badges = batch.columns.badge;
    std::uint32_t* specials = batch.specials.data() + batch.special_count;
    std::uint32_t* strays = batch.strays.data() + batch.stray_count;
    std::size_t count = batch.query_count;
    for (const std::uint32_t& entry : entries) {
        const Word badges = hn::Load(Words(), all_badges + (entry >> 16));
        const Real x = moves.end(0, entry);
        const Real y = moves.end(1, entry);
        Choice asking = lanes_of(entry);
        if constexpr (alarmed) {
            const Choice special =
                hn::And(asking, hn::RebindMask(Reals(), (badges & word(badge::special)) != word(0)));
            asking = hn::AndNot(special, asking);
            if (!hn::AllFalse(Reals(), special)) append(offsets_of(entry), special, specials);
            append(offsets_of(entry),
                   hn::And(asking, signs_of(stray_signs(sieve, 0, x) | stray_signs(sieve, 1, y))), strays);
        }
        const Word radius_bits =
            hn::ShiftLeft<badge::dropped_digits - badge::radius_shift>(badges & word(badge::radius_bits));
        const Real radius =
            hn::BitCast(Reals(), radius_bits + word(badge::smallest_radius << badge::dropped_digits));
        const Word slices = slices_along(layout, 0, moves.start(0, entry), x, radius) |
                            hn::ShiftLeft<8>(slices_along(layout, 1, moves.start(1, entry), y, radius));
        store_chosen(offsets_of(entry), asking, batch.queries.data() + count);
        store_chosen(slices, asking, batch.slices.data() + count);
        count += hn::CountTrue(Reals(), asking);
    }
    batch.special_count = static_cast<Row>(specials - batch.specials.data());
    batch.stray_count = static_cast<Row>(strays - batch.strays.data());
    batch.query_count = static_cast<Row>(count);
}

void move_and_sift(const Sieve& sieve, Batch& batch) {
    batch.special_count = batch.lead_count = batch.query_count = batch.stray_count = 0;
    LaneBits alarmed, sought;
    // A watch that is not in use holds nothing.
    const Row plain = sieve.frozen == 0 && sieve.watch_count <= 2 ? batch.count / lanes * lanes : 0;
    (sieve.watch_count <= 1 ? move_rows<1, false> : move_rows<2, false>)(sieve, batch, 0, plain, alarmed,
                                                                         sought);
    if (plain < batch.count)
        move_rows<Sieve::most_watched, true>(sieve, batch, plain, batch.count, alarmed, sought);
    if (sieve.map.cells) {
        list_leads(sieve.map, batch, entries_of(sought, batch.count, &alarmed), alarmed);
    } else {
        list_queries<false>(sieve, batch, entries_of(sought, batch.count, &alarmed));
    }
    list_queries<true>(sieve, batch, entries_of(alarmed, batch.count));
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(move_and_sift);

void move_and_sift(const Sieve& sieve, Batch& batch) {
    HWY_DYNAMIC_DISPATCH(move_and_sift)(sieve, batch);
}

}  // namespace shmup::detail
#endif
