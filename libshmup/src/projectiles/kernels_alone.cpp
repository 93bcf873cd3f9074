#include <algorithm>
#include <limits>

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/kernels.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "projectiles/kernels_alone.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Reals = hn::CappedTag<float, 16>;
using Words = hn::RebindToUnsigned<Reals>;
using Integers = hn::RebindToSigned<Reals>;
using Real = hn::Vec<Reals>;
using Word = hn::Vec<Words>;
using Choice = hn::Mask<Reals>;

// Adding this rounds a float to a whole number, and leaves that in its lowest bits.
constexpr float rounder = 0x1.8p23F;

using Offsets = std::array<std::uint16_t, Batch::most_rows + 1>;

HWY_INLINE Real real(float value) {
    return hn::Set(Reals(), value);
}

HWY_INLINE Word faction_bit(Word badges) {
    return hn::Set(Words(), 1) << hn::And(badges, hn::Set(Words(), badge::faction_bits));
}

HWY_INLINE Choice any_of(Word bits, std::uint32_t wanted) {
    return hn::RebindMask(Reals(), hn::Ne(hn::And(bits, hn::Set(Words(), wanted)), hn::Zero(Words())));
}

HWY_INLINE Choice living(Word badges) {
    return hn::RebindMask(Reals(), hn::Gt(hn::BitCast(Integers(), badges), hn::Set(Integers(), -1)));
}

HWY_INLINE std::uint64_t bits_of(Choice choice) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Reals(), choice, bytes.data());
    std::uint16_t bits = 0;
    hwy::CopyBytes<2>(bytes.data(), &bits);
    return bits;
}

// Appends the chosen lanes, and may write a whole vector.
HWY_INLINE void append(Word words, Choice chosen, std::uint32_t* list, Row& count) {
    hn::StoreU(hn::Compress(words, hn::RebindMask(Words(), chosen)), Words(), list + count);
    count += static_cast<Row>(hn::CountTrue(Reals(), chosen));
}

// Returns how many vectors hold a row of a mapped faction, and lists where they start.
template <int watch_count, bool some_rest>
HWY_NOINLINE Row move_rows(const ColumnPointers& columns, Row first, Row count, const Sieve& given,
                           Batch& batch, Offsets& mapped) {
    const Reals d;
    const auto lanes = static_cast<Row>(hn::Lanes(d));
    const Sieve sieve = given;  // No store can change a copy, so it stays in registers.
    float* const xs = columns.x + first;
    float* const ys = columns.y + first;
    const float* const vxs = columns.vx + first;
    const float* const vys = columns.vy + first;
    const Badge* const all_badges = columns.badge + first;
    const auto usual = hn::Set(Integers(), static_cast<std::int32_t>(sieve.usual));
    Row mapped_count = 0;
    for (std::size_t group = 0; group < count; group += rows_per_group) {
        std::uint64_t flags = 0;
        for (std::size_t lane = 0; lane < rows_per_group; lane += lanes) {
            const std::size_t offset = group + lane;
            const Word badges = hn::Load(Words(), all_badges + offset);
            const Word faction = faction_bit(badges);
            Real x = hn::Load(d, xs + offset);
            Real y = hn::Load(d, ys + offset);
            hn::Store(x, d, batch.start_x.data() + offset);
            hn::Store(y, d, batch.start_y.data() + offset);
            const Choice counted = hn::FirstN(d, count - std::min<std::size_t>(offset, count));
            if constexpr (some_rest) {
                const Choice moving = hn::AndNot(any_of(faction, sieve.frozen), counted);
                x = hn::IfThenElse(moving, x + hn::Load(d, vxs + offset), x);
                y = hn::IfThenElse(moving, y + hn::Load(d, vys + offset), y);
            } else {
                x += hn::Load(d, vxs + offset);
                y += hn::Load(d, vys + offset);
            }
            hn::Store(x, d, xs + offset);
            hn::Store(y, d, ys + offset);

            // A gone row is nowhere, and fails every one of these.
            Choice flagged = hn::RebindMask(d, hn::BitCast(Integers(), badges) > usual);
            flagged = hn::Or(flagged, hn::Or(x<real(sieve.calm.min.x), x> real(sieve.calm.max.x)));
            flagged = hn::Or(flagged, hn::Or(y<real(sieve.calm.min.y), y> real(sieve.calm.max.y)));
            for (int index = 0; index < watch_count; ++index) {
                const Sieve::Watch& watch = sieve.watches[index];
                const Real dx = x - real(watch.centre.x);
                const Real dy = y - real(watch.centre.y);
                flagged = hn::Or(flagged, hn::MulAdd(dx, dx, dy * dy) <= real(watch.radius_squared));
            }
            flags |= bits_of(some_rest ? hn::And(flagged, counted) : flagged) << lane;
            mapped[mapped_count] = static_cast<std::uint16_t>(offset);
            mapped_count += hn::AllFalse(d, any_of(faction, sieve.mapped)) ? 0 : 1;
        }
        batch.flagged[group / rows_per_group] = flags;
    }
    return mapped_count;
}

template <bool some_rest>
auto move_rows_for(int watch_count) {
    // A watch that is not in use holds nothing.
    if (watch_count <= 1) return move_rows<1, some_rest>;
    return watch_count == 2 ? move_rows<2, some_rest> : move_rows<Sieve::most_watched, some_rest>;
}

// The rounder plus the index, along one axis, of the cell that holds the middle of a move.
HWY_INLINE Real cell_along(const float* start, const float* end, float scale, float first, int cells) {
    const Real sum = hn::Load(Reals(), start) + hn::Load(Reals(), end);
    const Real cell = hn::MulAdd(sum, real(0.5F * scale), real(rounder - first));
    return hn::Min(hn::Max(cell, real(rounder)), real(rounder + static_cast<float>(cells - 1)));
}

// Packs the mapped rows together first, since a gather costs the same however few of its lanes are wanted.
void find_leads(const ColumnPointers& columns, Row first, Row count, const Sieve& sieve, Batch& batch,
                std::span<const std::uint16_t> vectors) {
    const Words d;
    const VictimMap map = sieve.map;
    const std::uint32_t mapped = sieve.mapped;
    const Badge* const all_badges = columns.badge + first;
    const float* const xs = columns.x + first;
    const float* const ys = columns.y + first;
    const Word lanes = hn::Iota(d, 0);
    std::uint32_t* const leads = batch.leads.data();
    Row listed = 0;
    for (const Row offset : vectors) {
        const Word badges = hn::Load(d, all_badges + offset);
        const Real column =
            cell_along(&batch.start_x[offset], xs + offset, map.scale, map.first.x, map.columns);
        const Real row = cell_along(&batch.start_y[offset], ys + offset, map.scale, map.first.y, map.rows);
        const Real cell = hn::MulAdd(row - real(rounder), real(static_cast<float>(map.columns)), column);
        const Word lead =
            hn::Or(hn::ShiftLeft<Batch::offset_bits>(hn::BitCast(d, cell)), lanes + hn::Set(d, offset));
        append(lead, hn::And(any_of(faction_bit(badges), mapped), living(badges)), leads, listed);
    }
    while (listed > 0 && leads[listed - 1] % Batch::most_rows >= count) --listed;
    batch.lead_count = listed;
    if (!map.cells) return;

    hn::StoreU(hn::Zero(d), d, leads + listed);
    Row kept = 0;
    for (Row index = 0; index < listed; index += static_cast<Row>(hn::Lanes(d))) {
        const Word lead = hn::LoadU(d, leads + index);
        const Word cell =
            hn::GatherIndex(d, map.cells, hn::BitCast(Integers(), hn::ShiftRight<Batch::offset_bits>(lead)));
        const Choice occupied =
            hn::And(hn::RebindMask(Reals(), cell != hn::Zero(d)), hn::FirstN(Reals(), listed - index));
        const Word offset = hn::And(lead, hn::Set(d, Batch::most_rows - 1));
        append(hn::Or(hn::ShiftLeft<Batch::offset_bits>(cell), offset), occupied, leads, kept);
    }
    batch.lead_count = kept;
}

void move_and_sift(const ColumnPointers& columns, Row first, Row count, const Sieve& sieve, Batch& batch) {
    const bool some_rest = sieve.frozen != 0 || count % rows_per_group != 0;
    const auto move =
        some_rest ? move_rows_for<true>(sieve.watch_count) : move_rows_for<false>(sieve.watch_count);
    Offsets mapped;
    const Row mapped_count = move(columns, first, count, sieve, batch, mapped);
    find_leads(columns, first, count, sieve, batch, {mapped.data(), mapped_count});
}

HWY_INLINE float clamped(float value, float low, float high) {
    const float above = value > low ? value : low;
    return above < high ? above : high;
}

void draw_map(const VictimMap& given, std::span<const Victim> victims, std::uint32_t factions, float reach) {
    const hn::CappedTag<float, 8> d;  // Most victims are no wider.
    const hn::RebindToUnsigned<decltype(d)> words;
    const VictimMap map = given;
    std::fill_n(map.cells, map.columns * map.rows, VictimMap::none);
    const Vektor2D last(map.columns - 1, map.rows - 1);
    const float none = last.x - last.x;  // Were it a constant, compilers would clamp by branching.
    for (std::uint32_t index = 0; index < victims.size(); ++index) {
        const Victim& victim = victims[index];
        if ((victim.attackers.bits() & factions) == 0) continue;
        // In cells: a box, grown by half a cell, and a radius. Clamping two points never parts them further.
        const float grown = 0.51F - victim.corner * map.scale;
        const float left = clamped(victim.bounds.min.x * map.scale - map.first.x - grown, none, last.x);
        const float bottom = clamped(victim.bounds.min.y * map.scale - map.first.y - grown, none, last.y);
        const float right = clamped(victim.bounds.max.x * map.scale - map.first.x + grown, none, last.x);
        const float top = clamped(victim.bounds.max.y * map.scale - map.first.y + grown, none, last.y);
        const float radius = 1.001F * (victim.corner + reach) * map.scale;
        const int first_row = static_cast<int>(clamped(bottom - radius + 0.999F, none, last.y));
        const int last_row = static_cast<int>(clamped(top + radius, none, last.y));
        const int last_column = static_cast<int>(clamped(right + radius, none, last.x));
        const auto own = hn::Set(words, index + VictimMap::first_victim);
        for (int column = static_cast<int>(clamped(left - radius + 0.999F, none, last.x));
             column <= last_column; column += static_cast<int>(hn::Lanes(d))) {
            const auto x = hn::Iota(d, 0) + hn::Set(d, static_cast<float>(column));
            const auto dx = hn::Max(hn::Max(hn::Set(d, left) - x, x - hn::Set(d, right)), hn::Zero(d));
            const auto room = hn::IfThenElse(x <= hn::Set(d, last.x), hn::Set(d, radius * radius) - dx * dx,
                                             hn::Set(d, -1));
            auto y = hn::Set(d, static_cast<float>(first_row));
            for (int row = first_row; row <= last_row; ++row, y += hn::Set(d, 1)) {
                const auto dy = hn::Max(hn::Max(hn::Set(d, bottom) - y, y - hn::Set(d, top)), hn::Zero(d));
                std::uint32_t* const cells = map.cells + row * map.columns + column;
                const auto before = hn::LoadU(words, cells);
                const auto after =
                    hn::IfThenElse(before == hn::Zero(words), own, hn::Set(words, VictimMap::several));
                hn::StoreU(hn::IfThenElse(hn::RebindMask(words, dy * dy <= room), after, before), words,
                           cells);
            }
        }
    }
}

void drop_gone_rows(const ColumnPointers& pointers, Row rows) {
    const ColumnPointers columns = pointers;
    const std::array<float*, 4> reals{columns.x, columns.y, columns.vx, columns.vy};
    const auto lanes = static_cast<Row>(hn::Lanes(Reals()));
    Row kept = 0;
    for (Row row = 0; row < rows; row += lanes) {
        const Word badges = hn::Load(Words(), columns.badge + row);
        const Choice alive = living(badges);
        for (Row lane = 0, serial = kept; lane < lanes; ++lane) {
            columns.serial[serial] = columns.serial[row + lane];
            serial += (columns.badge[row + lane] & badge::gone) == 0 ? 1 : 0;
        }
        for (float* const column : reals) {
            hn::StoreU(hn::Compress(hn::Load(Reals(), column + row), alive), Reals(), column + kept);
        }
        const Word expiries = hn::Load(Words(), columns.expiry + row);
        hn::StoreU(hn::Compress(expiries, hn::RebindMask(Words(), alive)), Words(), columns.expiry + kept);
        append(badges, alive, columns.badge, kept);
    }
}

std::uint32_t nearest_prey(const PreyColumns& prey, Vektor2D position, Faction faction) {
    const Words d;
    Real least = real(std::numeric_limits<float>::infinity());
    Word nearest = hn::Set(d, prey.count);
    for (std::uint32_t index = 0; index < prey.count; index += static_cast<std::uint32_t>(hn::Lanes(d))) {
        const Real dx = hn::LoadU(Reals(), prey.x + index) - real(position.x);
        const Real dy = hn::LoadU(Reals(), prey.y + index) - real(position.y);
        const Real squared = dx * dx + dy * dy;  // Never fused: this decides a result.
        const Choice nearer = hn::And(
            squared < least, any_of(hn::LoadU(d, prey.attackers + index), FactionSet(faction).bits()));
        least = hn::IfThenElse(nearer, squared, least);
        nearest = hn::IfThenElse(hn::RebindMask(d, nearer), hn::Iota(d, 0) + hn::Set(d, index), nearest);
    }
    const auto best = hn::RebindMask(d, least == hn::MinOfLanes(Reals(), least));
    return hn::GetLane(hn::MinOfLanes(d, hn::IfThenElse(best, nearest, hn::Set(d, prey.count))));
}

std::int32_t soonest_expiry(const ColumnPointers& columns, Row first, Row count, std::uint32_t now) {
    const Integers d;
    const auto never = hn::Set(d, std::numeric_limits<std::int32_t>::max());
    auto soonest = never;
    for (Row offset = 0; offset < count; offset += static_cast<Row>(hn::Lanes(d))) {
        const Word left = hn::Load(Words(), columns.expiry + first + offset) - hn::Set(Words(), now);
        const Choice counted = hn::And(living(hn::Load(Words(), columns.badge + first + offset)),
                                       hn::FirstN(Reals(), count - offset));
        soonest = hn::Min(soonest, hn::IfThenElse(hn::RebindMask(d, counted), hn::BitCast(d, left), never));
    }
    return hn::GetLane(hn::MinOfLanes(d, soonest));
}

void delay_expiry(const ColumnPointers& columns, Row rows, std::uint32_t factions) {
    const Words d;
    for (Row row = 0; row < rows; row += static_cast<Row>(hn::Lanes(d))) {
        const Choice delayed = hn::And(any_of(faction_bit(hn::Load(d, columns.badge + row)), factions),
                                       hn::FirstN(Reals(), rows - row));
        const Word delay = hn::IfThenElseZero(hn::RebindMask(d, delayed), hn::Set(d, 1));
        hn::Store(hn::Load(d, columns.expiry + row) + delay, d, columns.expiry + row);
    }
}

const char* target_name() {
    return HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL ? "AVX-512" : hwy::TargetName(HWY_TARGET);
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(move_and_sift);
HWY_EXPORT(draw_map);
HWY_EXPORT(nearest_prey);
HWY_EXPORT(drop_gone_rows);
HWY_EXPORT(soonest_expiry);
HWY_EXPORT(delay_expiry);
HWY_EXPORT(target_name);

void move_and_sift(const ColumnPointers& columns, Row first, Row count, const Sieve& sieve, Batch& batch) {
    HWY_DYNAMIC_DISPATCH(move_and_sift)(columns, first, count, sieve, batch);
}

void draw_map(const VictimMap& map, std::span<const Victim> victims, std::uint32_t factions, float reach) {
    HWY_DYNAMIC_DISPATCH(draw_map)(map, victims, factions, reach);
}

std::uint32_t nearest_prey(const PreyColumns& prey, Vektor2D position, Faction faction) {
    return HWY_DYNAMIC_DISPATCH(nearest_prey)(prey, position, faction);
}

void drop_gone_rows(const ColumnPointers& columns, Row rows) {
    HWY_DYNAMIC_DISPATCH(drop_gone_rows)(columns, rows);
}

std::int32_t soonest_expiry(const ColumnPointers& columns, Row first, Row count, std::uint32_t now) {
    return HWY_DYNAMIC_DISPATCH(soonest_expiry)(columns, first, count, now);
}

void delay_expiry(const ColumnPointers& columns, Row rows, std::uint32_t factions) {
    HWY_DYNAMIC_DISPATCH(delay_expiry)(columns, rows, factions);
}

const char* dispatched_target_name() {
    return HWY_DYNAMIC_DISPATCH(target_name)();
}

}  // namespace shmup::detail

const char* shmup::instruction_set() {
    return detail::dispatched_target_name();
}
#endif
