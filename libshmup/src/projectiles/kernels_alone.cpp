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

// Half a move, and enough more to cover the rounding of its middle.
constexpr float half_move = 0.5005F;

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

// Clamped as an integer, since a row that is not in use may hold anything.
HWY_INLINE hn::Vec<Integers> cell_of(Real coordinate, float origin, float scale, int cells) {
    const auto cell = hn::ConvertTo(Integers(), (coordinate - real(origin)) * real(scale));
    return hn::Min(hn::Max(cell, hn::Zero(Integers())), hn::Set(Integers(), cells - 1));
}

HWY_INLINE Real clearance_at(const ClearanceMap& map, Real x, Real y) {
    const float scale = 1 / map.cell_size;
    const auto row = cell_of(y, map.origin.y, scale, map.rows);
    const auto column = cell_of(x, map.origin.x, scale, map.columns);
    return hn::GatherIndex(Reals(), map.cells, row * hn::Set(Integers(), map.columns) + column);
}

template <int box_count, bool some_rest>
HWY_INLINE void sift(const ColumnPointers columns, Row first, Row count, const Sieve sieve, Batch& batch) {
    const Reals d;
    const auto lanes = static_cast<Row>(hn::Lanes(d));
    for (Row group = 0; group < count; group += rows_per_group) {
        std::uint64_t suspects = 0;
        for (Row lane = 0; lane < rows_per_group; lane += lanes) {
            const Row offset = group + lane;
            const Row row = first + offset;
            const Word badges = hn::Load(Words(), columns.badge + row);
            const Word faction = faction_bit(badges);
            const Real x = hn::Load(d, columns.x + row);
            const Real y = hn::Load(d, columns.y + row);
            Real vx = hn::Load(d, columns.vx + row);
            Real vy = hn::Load(d, columns.vy + row);
            Choice counted = living(badges);
            if constexpr (some_rest) {
                counted = hn::And(counted, hn::FirstN(d, count - std::min(offset, count)));
                const Choice moving = hn::AndNot(any_of(faction, sieve.frozen), counted);
                vx = hn::IfThenElseZero(moving, vx);
                vy = hn::IfThenElseZero(moving, vy);
            }
            const Real end_x = x + vx;
            const Real end_y = y + vy;
            hn::Store(x, d, batch.start_x.data() + offset);
            hn::Store(y, d, batch.start_y.data() + offset);
            hn::Store(end_x, d, columns.x + row);
            hn::Store(end_y, d, columns.y + row);

            Choice suspect = any_of(badges, badge::not_entered | badge::laser | badge::displaced);
            suspect = hn::Or(suspect, hn::Or(end_x<real(sieve.calm.min.x), end_x> real(sieve.calm.max.x)));
            suspect = hn::Or(suspect, hn::Or(end_y<real(sieve.calm.min.y), end_y> real(sieve.calm.max.y)));

            const Real middle_x = hn::MulAdd(vx, real(0.5F), x);
            const Real middle_y = hn::MulAdd(vy, real(0.5F), y);
            const Real radius = hn::BitCast(d, badges);
            const Real reach_x = hn::MulAdd(hn::Abs(vx), real(half_move), radius);
            const Real reach_y = hn::MulAdd(hn::Abs(vy), real(half_move), radius);
            for (int index = 0; index < box_count; ++index) {
                const Sieve::Box& box = sieve.boxes[index];
                const Choice across =
                    hn::Abs(middle_x - real(box.centre.x)) <= reach_x + real(box.half_size.x);
                const Choice up = hn::Abs(middle_y - real(box.centre.y)) <= reach_y + real(box.half_size.y);
                suspect = hn::Or(suspect, hn::And(hn::And(across, up), any_of(faction, box.factions)));
            }

            Choice mapped = hn::And(any_of(faction, sieve.mapped), counted);
            if (sieve.map.cells && !hn::AllFalse(d, mapped)) {
                const Real reach = hn::MulAdd(hn::Sqrt(hn::MulAdd(vx, vx, vy * vy)), real(half_move), radius);
                mapped = hn::And(mapped, reach >= clearance_at(sieve.map, middle_x, middle_y));
            }
            suspects |= bits_of(hn::Or(mapped, hn::And(suspect, counted))) << lane;
        }
        batch.suspects[group / rows_per_group] = suspects;
    }
}

template <bool some_rest>
void sift_any(const ColumnPointers& columns, Row first, Row count, const Sieve& sieve, Batch& batch) {
    // A box that is not in use names no faction.
    if (sieve.box_count <= 1) return sift<1, some_rest>(columns, first, count, sieve, batch);
    if (sieve.box_count == 2) return sift<2, some_rest>(columns, first, count, sieve, batch);
    sift<Sieve::most_boxes, some_rest>(columns, first, count, sieve, batch);
}

void move_and_sift(const ColumnPointers& columns, Row first, Row count, const Sieve& sieve, Batch& batch) {
    if (sieve.frozen != 0 || count % rows_per_group != 0) {
        sift_any<true>(columns, first, count, sieve, batch);
    } else {
        sift_any<false>(columns, first, count, sieve, batch);
    }
}

void mark_hazard(const ClearanceMap& map, const Hazard& hazard) {
    const Reals d;
    // In cells, from the middle of the first. Clamping two points never takes them further apart.
    const float scale = 1 / map.cell_size;
    const Vektor2D last(map.columns - 1, map.rows - 1);
    const Vektor2D low = glm::clamp((hazard.core.min - map.origin) * scale - 0.5F, Vektor2D(0, 0), last);
    const Vektor2D high = glm::clamp((hazard.core.max - map.origin) * scale - 0.5F, Vektor2D(0, 0), last);
    const float slack = hazard.radius + 0.72F * map.cell_size;  // Half a cell's diagonal, and rounding.
    const float range = (map.limit + slack) * scale;
    const glm::ivec2 from(glm::max(low - range + 1.0F, Vektor2D(0, 0)));
    const glm::ivec2 to(glm::min(high + range, last));
    for (int column = from.x; column <= to.x; column += static_cast<int>(hn::Lanes(d))) {
        const Real x = hn::Iota(d, 0) + real(static_cast<float>(column));
        const Real dx = hn::Max(hn::Max(real(low.x) - x, x - real(high.x)), hn::Zero(d));
        const Real across = hn::IfThenElse(x <= real(last.x), dx * dx, real(1e30F));
        for (int row = from.y; row <= to.y; ++row) {
            const auto y = static_cast<float>(row);
            const float dy = std::max({low.y - y, y - high.y, 0.0F});
            const Real gap = hn::MulAdd(hn::Sqrt(across + real(dy * dy)), real(map.cell_size), real(-slack));
            float* const cells = map.cells + row * map.columns + column;
            hn::StoreU(hn::Min(hn::LoadU(d, cells), gap), d, cells);
        }
    }
}

void drop_gone_rows(const ColumnPointers& pointers, Row rows) {
    const ColumnPointers columns = pointers;
    Row kept = 0;
    for (Row row = 0; row < rows; ++row) {
        const Badge badge = columns.badge[row];
        columns.x[kept] = columns.x[row];
        columns.y[kept] = columns.y[row];
        columns.vx[kept] = columns.vx[row];
        columns.vy[kept] = columns.vy[row];
        columns.badge[kept] = badge;
        columns.expiry[kept] = columns.expiry[row];
        columns.serial[kept] = columns.serial[row];
        kept += (badge & badge::gone) == 0 ? 1 : 0;
    }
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
HWY_EXPORT(mark_hazard);
HWY_EXPORT(drop_gone_rows);
HWY_EXPORT(soonest_expiry);
HWY_EXPORT(delay_expiry);
HWY_EXPORT(target_name);

void move_and_sift(const ColumnPointers& columns, Row first, Row count, const Sieve& sieve, Batch& batch) {
    HWY_DYNAMIC_DISPATCH(move_and_sift)(columns, first, count, sieve, batch);
}

void mark_hazard(const ClearanceMap& map, const Hazard& hazard) {
    HWY_DYNAMIC_DISPATCH(mark_hazard)(map, hazard);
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
