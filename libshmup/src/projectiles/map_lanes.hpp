// Looking moves up on the map of victims. Included once for each instruction set.
#if defined(SHMUP_PROJECTILES_MAP_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHMUP_PROJECTILES_MAP_LANES
#undef SHMUP_PROJECTILES_MAP_LANES
#else
#define SHMUP_PROJECTILES_MAP_LANES
#endif

#include "projectiles/batch_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// A field of a cell, in cells, plus a power of two. Given that exponent, the field's own bits are the float.
constexpr float field_base(int shift) {
    return static_cast<float>(1 << (20 - shift));
}

HWY_INLINE Real field_of(Word cells, int shift, std::uint32_t mask) {
    return hn::BitCast(Reals(), hn::OrAnd(as_word(real(field_base(shift))), cells, word(mask << shift)));
}

// A vector of moves that waits to be looked up on the map.
struct Places {
    alignas(sizeof(Word)) std::array<std::uint32_t, lanes> cells;  // Their indices, and then their words.
    std::array<std::array<float, lanes>, 2> starts;
    std::array<std::array<float, lanes>, 2> middles;  // From the cells' corners.
};

// They are looked up a few at a time, while the processor fetches the rows that follow.
struct Waiting {
    static constexpr Row most = Batch::most_late / 16;
    std::array<Places, most> places;
    std::array<Row, most> firsts;
    std::array<std::uint32_t, most + 1> sought;  // A bit for each lane.
};

HWY_INLINE void find_places(const VictimMap& map, const Flock& flock, Real x, Real y, Places& places) {
    const auto index = [&](int axis, Real start, Real end, int count, int shift) HWY_ATTR {
        const Real sum = start + end;
        const Real cell = hn::MulAdd(sum, real(0.5F * map.scale), real(rounder - map.first[axis]));
        const Real corner = cell - real(rounder - map.first[axis] + field_base(shift) +
                                        VictimMap::place_of_middle / VictimMap::eighths);
        hn::Store(start, Reals(), places.starts[axis].data());
        hn::Store(hn::MulSub(sum, real(0.5F * map.scale), corner), Reals(), places.middles[axis].data());
        // A place beyond the map comes to its border.
        return hn::Min(as_word(cell) - as_word(real(rounder)), word(count - 1));
    };
    const Word row = index(1, flock.y, y, map.rows, VictimMap::y_shift);
    const Word column = index(0, flock.x, x, map.columns, VictimMap::x_shift);
    hn::Store(row * word(map.columns) + column, Words(), places.cells.data());
}

HWY_INLINE Choice lanes_of(const std::uint32_t& bits) {
    return hn::LoadMaskBits(Reals(), reinterpret_cast<const std::uint8_t*>(&bits));
}

// Tests each move against the circle in its cell. Returns the batch's new count.
HWY_NOINLINE inline Row consult_map(const VictimMap& map, const ColumnPointers& pointers, Waiting& waiting,
                                    Row vectors, Batch& batch, Row count) {
    const Reals d;
    const ColumnPointers columns = pointers;
    const std::uint32_t* const words = map.cells;
    const Real scale = real(map.scale);
    // No slower than a gather instruction, and on some processors much quicker.
    const auto fetch = [&](Row index) {
        for (std::uint32_t& cell : waiting.places[index].cells) cell = words[cell];
    };
    constexpr Row ahead = 3;
    for (Row index = 0; index < std::min(ahead, vectors); ++index) fetch(index);
    std::array<Row, Waiting::most> found;
    Row found_count = 0;
    for (Row index = 0; index < vectors; ++index) {
        if (index + ahead < vectors) fetch(index + ahead);
        const Places& places = waiting.places[index];
        const Word cells = hn::Load(Words(), places.cells.data());
        const Real dx = hn::Load(d, places.middles[0].data()) -
                        field_of(cells, VictimMap::x_shift, VictimMap::place_mask);
        const Real dy = hn::Load(d, places.middles[1].data()) -
                        field_of(cells, VictimMap::y_shift, VictimMap::place_mask);
        const Real radius = field_of(cells, 0, VictimMap::radius_mask) - real(field_base(0));
        // As in `may_meet`. A frozen one's velocity only makes the test looser.
        const Row first = waiting.firsts[index];
        const Real gain =
            hn::Abs(hn::MulAdd(dx, hn::Load(d, columns.vx + first), dy * hn::Load(d, columns.vy + first)));
        const std::uint32_t near =
            waiting.sought[index] &
            bits_of(d, hn::MulAdd(dx, dx, dy * dy) <= hn::MulAdd(gain, scale, radius * radius));
        waiting.sought[index] = near;
        found[found_count] = index;
        found_count += near != 0 ? 1 : 0;
    }
    for (const Row index : std::span(found.data(), found_count)) {
        const Places& places = waiting.places[index];
        const Row first = waiting.firsts[index];
        const Flock flock{hn::Load(d, places.starts[0].data()), hn::Load(d, places.starts[1].data()),
                          hn::Load(d, columns.vx + first), hn::Load(d, columns.vy + first),
                          hn::Load(Words(), columns.badge + first)};
        add_suspects(flock, first,
                     hn::ShiftRight<VictimMap::number_shift>(hn::Load(Words(), places.cells.data())),
                     lanes_of(waiting.sought[index]), batch, count);
    }
    return count;
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
