#include <limits>

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/simd/kernels.hpp"

// The SIMD loops that only some steps need: compaction, expiry and freezing.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include "projectiles/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// A packed id has 64 bits, so it is moved as two lanes.
HWY_INLINE void keep_packed_ids(const ColumnPointers& columns, Row row, Row kept) {
#if HWY_TARGET == HWY_SCALAR
    columns.packed_id[kept] = columns.packed_id[row];
#else
    const hn::Repartition<std::int64_t, UintTag> wide;
    for (const Row part : {row, row + lanes / 2}) {
        const auto flags =
            hn::Load(hn::Half<IntTag>(), reinterpret_cast<const std::int32_t*>(columns.flags + part));
        const LaneMask alive = hn::Not(signs_of(as_uints(hn::PromoteTo(wide, flags))));
        store_chosen(as_uints(hn::Load(hn::RebindToUnsigned<decltype(wide)>(), columns.packed_id + part)),
                     alive, columns.packed_id + kept);
        kept += static_cast<Row>(hn::CountTrue(FloatTag(), alive) / 2);
    }
#endif
}

void drop_gone_rows(const ColumnPointers& pointers, Row rows) {
    const ColumnPointers columns = pointers;
    Row kept = 0;
    for (Row row = 0; row < rows; row += lanes) {
        const UintVec flags = hn::Load(UintTag(), columns.flags + row);
        const LaneMask alive = hn::Not(signs_of(flags));
        // A step does not read these two columns, so they are unlikely to be in the cache.
        const ColumnPointers soon = columns.from(std::min(row + 512, rows));
        prefetch(soon.packed_id);
        prefetch(soon.packed_id + 8);
        prefetch(soon.expiry);
        keep_packed_ids(columns, row, kept);
        for (float* const column : {columns.x, columns.y, columns.vx, columns.vy}) {
            store_chosen(as_uints(hn::Load(FloatTag(), column + row)), alive, column + kept);
        }
        store_chosen(hn::Load(UintTag(), columns.expiry + row), alive, columns.expiry + kept);
        store_chosen(flags, alive, columns.flags + kept);
        kept += static_cast<Row>(hn::CountTrue(FloatTag(), alive));
    }
}

std::int32_t list_expired(const ColumnPointers& pointers, Row rows, std::uint32_t now,
                          std::vector<Row>& expired) {
    const ColumnPointers columns = pointers;
    const IntTag d;
    const auto never = hn::Set(d, std::numeric_limits<std::int32_t>::max());
    auto soonest = never;
    constexpr Row most = 1024;
    std::array<Row, most + spare_rows> some;
    for (Row first = 0; first < rows; first += most) {
        std::size_t count = 0;
        for (Row row = first; row < std::min(first + most, rows); row += lanes) {
            const auto left = hn::BitCast(d, hn::Load(UintTag(), columns.expiry + row) - uints(now));
            const LaneMask counted = hn::AndNot(signs_of(hn::Load(UintTag(), columns.flags + row)),
                                                hn::FirstN(FloatTag(), rows - row));
            const LaneMask over = hn::And(counted, hn::RebindMask(FloatTag(), left < hn::Set(d, 1)));
            soonest =
                hn::Min(soonest, hn::IfThenElse(hn::RebindMask(d, hn::AndNot(over, counted)), left, never));
            store_chosen(hn::Iota(UintTag(), 0) + uints(row), over, some.data() + count);
            count += hn::CountTrue(FloatTag(), over);
        }
        expired.insert(expired.end(), some.data(), some.data() + count);
    }
    return hn::GetLane(hn::MinOfLanes(d, soonest));
}

void delay_expiry(const ColumnPointers& columns, Row rows, std::uint32_t factions) {
    const UintTag d;
    for (Row row = 0; row < rows; row += lanes) {
        const UintVec delay = hn::ShiftRight<31>(sign_if_among(hn::Load(d, columns.flags + row), factions));
        hn::Store(hn::Load(d, columns.expiry + row) + hn::IfThenElseZero(hn::FirstN(d, rows - row), delay), d,
                  columns.expiry + row);
    }
}

const char* target_name() {
    return HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL ? "AVX-512" : hwy::TargetName(HWY_TARGET);
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(drop_gone_rows);
HWY_EXPORT(list_expired);
HWY_EXPORT(delay_expiry);
HWY_EXPORT(target_name);

void drop_gone_rows(const ColumnPointers& columns, Row rows) {
    HWY_DYNAMIC_DISPATCH(drop_gone_rows)(columns, rows);
}

std::int32_t list_expired(const ColumnPointers& columns, Row rows, std::uint32_t now,
                          std::vector<Row>& expired) {
    return HWY_DYNAMIC_DISPATCH(list_expired)(columns, rows, now, expired);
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
