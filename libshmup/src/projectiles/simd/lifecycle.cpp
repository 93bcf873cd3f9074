#include <limits>

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/kernels.hpp"

// The passes that only some steps need.

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "projectiles/simd/lifecycle.cpp"
#include <hwy/foreach_target.h>

#include "projectiles/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

// A serial is moved as two words.
HWY_INLINE void keep_serials(const ColumnPointers& columns, Row row, Row kept) {
#if HWY_TARGET == HWY_SCALAR
    columns.serial[kept] = columns.serial[row];
#else
    const hn::Repartition<std::int64_t, Words> wide;
    for (const Row part : {row, row + lanes / 2}) {
        const auto badges =
            hn::Load(hn::Half<Integers>(), reinterpret_cast<const std::int32_t*>(columns.badge + part));
        const Choice alive = hn::Not(signs_of(as_word(hn::PromoteTo(wide, badges))));
        store_chosen(as_word(hn::Load(hn::RebindToUnsigned<decltype(wide)>(), columns.serial + part)), alive,
                     columns.serial + kept);
        kept += static_cast<Row>(hn::CountTrue(Reals(), alive) / 2);
    }
#endif
}

void drop_gone_rows(const ColumnPointers& pointers, Row rows) {
    const ColumnPointers columns = pointers;
    Row kept = 0;
    for (Row row = 0; row < rows; row += lanes) {
        const Word badges = hn::Load(Words(), columns.badge + row);
        const Choice alive = hn::Not(signs_of(badges));
        // No step has touched these for a while.
        const ColumnPointers soon = columns.from(std::min(row + 512, rows));
        prefetch(soon.serial);
        prefetch(soon.serial + 8);
        prefetch(soon.expiry);
        keep_serials(columns, row, kept);
        for (float* const column : {columns.x, columns.y, columns.vx, columns.vy}) {
            store_chosen(as_word(hn::Load(Reals(), column + row)), alive, column + kept);
        }
        store_chosen(hn::Load(Words(), columns.expiry + row), alive, columns.expiry + kept);
        store_chosen(badges, alive, columns.badge + kept);
        kept += static_cast<Row>(hn::CountTrue(Reals(), alive));
    }
}

std::int32_t list_expired(const ColumnPointers& pointers, Row rows, std::uint32_t now,
                          std::vector<Row>& expired) {
    const ColumnPointers columns = pointers;
    const Integers d;
    const auto never = hn::Set(d, std::numeric_limits<std::int32_t>::max());
    auto soonest = never;
    constexpr Row most = 1024;
    std::array<Row, most + spare_rows> some;
    for (Row first = 0; first < rows; first += most) {
        std::size_t count = 0;
        for (Row row = first; row < std::min(first + most, rows); row += lanes) {
            const auto left = hn::BitCast(d, hn::Load(Words(), columns.expiry + row) - word(now));
            const Choice counted =
                hn::AndNot(signs_of(hn::Load(Words(), columns.badge + row)), hn::FirstN(Reals(), rows - row));
            const Choice over = hn::And(counted, hn::RebindMask(Reals(), left < hn::Set(d, 1)));
            soonest =
                hn::Min(soonest, hn::IfThenElse(hn::RebindMask(d, hn::AndNot(over, counted)), left, never));
            store_chosen(hn::Iota(Words(), 0) + word(row), over, some.data() + count);
            count += hn::CountTrue(Reals(), over);
        }
        expired.insert(expired.end(), some.data(), some.data() + count);
    }
    return hn::GetLane(hn::MinOfLanes(d, soonest));
}

void delay_expiry(const ColumnPointers& columns, Row rows, std::uint32_t factions) {
    const Words d;
    for (Row row = 0; row < rows; row += lanes) {
        const Word delay = hn::ShiftRight<31>(sign_if_among(hn::Load(d, columns.badge + row), factions));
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
