#include <limits>

#include "projectiles/simd/steering_kernels.hpp"

// The SIMD loops of the search for homing targets. homing/homing_search.cpp explains how they fit together.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include "projectiles/simd/motion_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

constexpr float no_distance = std::numeric_limits<float>::infinity();

HWY_INLINE VektorLanes load_points(const PointList& points, std::uint32_t first) {
    return {hn::LoadU(FloatTag(), points.x + first), hn::LoadU(FloatTag(), points.y + first)};
}

HWY_INLINE void append_points(PointList& list, const VektorLanes& points, UintVec numbers, LaneMask chosen) {
    store_chosen(as_uints(points.x), chosen, list.x + list.count);
    store_chosen(as_uints(points.y), chosen, list.y + list.count);
    store_chosen(numbers, chosen, list.number + list.count);
    list.count += static_cast<std::uint32_t>(hn::CountTrue(FloatTag(), chosen));
}

std::uint32_t list_homing_rows(const SteeredRows& given, Faction faction, PointList& result) {
    const UintTag d;
    const SteeredRows rows = given;  // No store can change these copies.
    PointList list = result.part(0, 0);
    MotionLanes motions;
    UintVec seen = hn::Zero(d);
    for (Row first = 0; first < rows.count; first = skip_rows_without_motion(rows, first + lanes)) {
        const LaneMask acting = motions.take(rows, first);
        if (!motions.any_has(motion_trait::homes)) continue;
        const LaneMask homes = hn::And(acting, motions.having(motion_trait::homes));
        if (hn::AllFalse(FloatTag(), homes)) continue;
        const UintVec own = hn::Load(d, rows.columns.flags + first) & uints(flag::faction_bits);
        seen |= hn::IfThenElseZero(hn::RebindMask(d, homes), uints(1) << own);
        append_points(list, load_points({rows.columns.x, rows.columns.y}, first),
                      hn::Iota(d, 0) + uints(first),
                      hn::And(homes, hn::RebindMask(FloatTag(), own == uints(faction.index()))));
    }
    result = list;
    HWY_ALIGN std::array<std::uint32_t, lanes> seen_by_lane;
    hn::Store(seen, d, seen_by_lane.data());
    std::uint32_t factions = 0;
    for (const std::uint32_t bits : seen_by_lane) factions |= bits;
    return factions;
}

Rect bounds_of_points(const PointList& points) {
    const FloatTag d;
    const VektorLanes any{floats(points.x[0]), floats(points.y[0])};
    VektorLanes low = any, high = any;
    for (std::uint32_t first = 0; first < points.count; first += lanes) {
        const LaneMask listed = hn::FirstN(d, points.count - first);
        const VektorLanes some = load_points(points, first);
        const FloatVec x = hn::IfThenElse(listed, some.x, any.x), y = hn::IfThenElse(listed, some.y, any.y);
        low = {hn::Min(low.x, x), hn::Min(low.y, y)};
        high = {hn::Max(high.x, x), hn::Max(high.y, y)};
    }
    return {{hn::GetLane(hn::MinOfLanes(d, low.x)), hn::GetLane(hn::MinOfLanes(d, low.y))},
            {hn::GetLane(hn::MaxOfLanes(d, high.x)), hn::GetLane(hn::MaxOfLanes(d, high.y))}};
}

// No point in the region is further from its nearest target than the least of the targets' distances to their
// furthest corners. Rounding keeps the order of numbers, so that holds for the rounded distances too.
void keep_possibly_nearest(const PointList& given, const Rect& region, PointList& result) {
    const FloatTag d;
    const PointList targets = given;
    const VektorLanes low{floats(region.min.x), floats(region.min.y)};
    const VektorLanes high{floats(region.max.x), floats(region.max.y)};
    FloatVec limit = floats(no_distance);
    for (std::uint32_t first = 0; first < targets.count; first += lanes) {
        const auto [x, y] = load_points(targets, first);
        const FloatVec dx = hn::Max(x - low.x, high.x - x), dy = hn::Max(y - low.y, high.y - y);
        limit = hn::Min(limit, hn::IfThenElse(hn::FirstN(d, targets.count - first), dx * dx + dy * dy,
                                              floats(no_distance)));
    }
    limit = hn::MinOfLanes(d, limit);
    PointList kept = result.part(0, 0);
    for (std::uint32_t first = 0; first < targets.count; first += lanes) {
        const auto [x, y] = load_points(targets, first);
        const FloatVec dx = x - hn::Min(hn::Max(x, low.x), high.x),
                       dy = y - hn::Min(hn::Max(y, low.y), high.y);
        append_points(kept, {x, y}, hn::LoadU(UintTag(), targets.number + first),
                      hn::And(dx * dx + dy * dy <= limit, hn::FirstN(d, targets.count - first)));
    }
    result = kept;
}

void find_cells(const PointList& given, const Rect& region, int columns, int rows, std::uint32_t* cells) {
    const PointList points = given;
    const Vektor2D counts(columns, rows), low = region.min;
    const Vektor2D scale = counts / glm::max(region.size(), 1e-10F);
    for (std::uint32_t first = 0; first < points.count; first += lanes) {
        const auto [x, y] = load_points(points, first);
        const LaneMask listed = hn::FirstN(FloatTag(), points.count - first);
        const FloatVec column = hn::Min((x - floats(low.x)) * floats(scale.x), floats(counts.x - 1));
        const FloatVec row = hn::Floor(hn::Min((y - floats(low.y)) * floats(scale.y), floats(counts.y - 1)));
        const FloatVec cell = hn::IfThenElseZero(listed, row * floats(counts.x) + column);
        hn::StoreU(as_uints(hn::ConvertTo(IntTag(), cell)), UintTag(), cells + first);
    }
}

void find_nearest_targets(const PointList& given_points, const PointList& given_targets,
                          std::uint32_t* nearest) {
    const PointList points = given_points, targets = given_targets;
    for (std::uint32_t first = 0; first < points.count; first += lanes) {
        const auto [x, y] = load_points(points, first);
        FloatVec least = floats(no_distance);
        UintVec best = uints(targets.number[0]);
        for (std::size_t index = 0; index < targets.count; ++index) {
            const FloatVec dx = floats(targets.x[index]) - x, dy = floats(targets.y[index]) - y;
            const FloatVec squared = dx * dx + dy * dy;
            best = hn::IfThenElse(hn::RebindMask(UintTag(), squared < least), uints(targets.number[index]),
                                  best);
            least = hn::Min(least, squared);
        }
        hn::StoreU(best, UintTag(), nearest + first);
    }
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(list_homing_rows);
HWY_EXPORT(bounds_of_points);
HWY_EXPORT(keep_possibly_nearest);
HWY_EXPORT(find_cells);
HWY_EXPORT(find_nearest_targets);

std::uint32_t list_homing_rows(const SteeredRows& rows, Faction faction, PointList& list) {
    return HWY_DYNAMIC_DISPATCH(list_homing_rows)(rows, faction, list);
}

Rect bounds_of_points(const PointList& points) {
    return HWY_DYNAMIC_DISPATCH(bounds_of_points)(points);
}

void keep_possibly_nearest(const PointList& targets, const Rect& region, PointList& kept) {
    HWY_DYNAMIC_DISPATCH(keep_possibly_nearest)(targets, region, kept);
}

void find_cells(const PointList& points, const Rect& region, int columns, int rows, std::uint32_t* cells) {
    HWY_DYNAMIC_DISPATCH(find_cells)(points, region, columns, rows, cells);
}

void find_nearest_targets(const PointList& points, const PointList& targets, std::uint32_t* nearest) {
    HWY_DYNAMIC_DISPATCH(find_nearest_targets)(points, targets, nearest);
}

}  // namespace shmup::detail
#endif
