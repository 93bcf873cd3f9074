#include "world/crowd/crowd.hpp"

// The SIMD loop of a crowd. It uses only operations that IEEE 754 defines exactly, and none across lanes.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void sum_crowd_pushes(const CrowdColumns& columns, std::uint32_t first, std::span<const CrowdRun> runs,
                      CrowdSums& sums) {
    const hn::CappedTag<float, CrowdColumns::block> d;
    const hn::RebindToUnsigned<decltype(d)> u;
    const float *const xs = columns.x.data(), *const ys = columns.y.data();
    const float *const radii = columns.radius.data(), *const weights = columns.weight.data();
    const std::uint32_t* const faction_bits = columns.faction_bit.data();
    for (std::size_t lane = 0; lane < CrowdColumns::block; lane += hn::Lanes(d)) {
        const std::size_t own = first + lane;
        const auto x = hn::LoadU(d, xs + own), y = hn::LoadU(d, ys + own);
        const auto radius = hn::LoadU(d, radii + own), weight = hn::LoadU(d, weights + own);
        const auto pushed_by = hn::LoadU(u, columns.pushed_by.data() + own);
        auto sum_x = hn::Zero(d), sum_y = hn::Zero(d), shares = hn::Zero(d);
        for (const CrowdRun& run : runs) {
            for (std::size_t other = run.first; other < run.end; ++other) {
                const auto away_x = x - hn::Set(d, xs[other]), away_y = y - hn::Set(d, ys[other]);
                const auto distance = hn::Sqrt(away_x * away_x + away_y * away_y);
                const auto overlap = radius + hn::Set(d, radii[other]) - distance;
                const auto its_weight = hn::Set(d, weights[other]);
                // A member is at no distance from itself.
                const auto apart = hn::And(overlap > hn::Zero(d), distance > hn::Set(d, 1e-12F));
                const auto pushes =
                    hn::RebindMask(d, hn::TestBit(pushed_by, hn::Set(u, faction_bits[other])));
                const auto share_by_distance = hn::IfThenElseZero(
                    hn::And(apart, pushes), its_weight / ((weight + its_weight) * distance));
                const auto scale = share_by_distance * overlap;
                sum_x = sum_x + scale * away_x;
                sum_y = sum_y + scale * away_y;
                shares = shares + share_by_distance * distance;
            }
        }
        hn::StoreU(sum_x, d, sums.x.data() + lane);
        hn::StoreU(sum_y, d, sums.y.data() + lane);
        hn::StoreU(shares, d, sums.shares.data() + lane);
    }
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(sum_crowd_pushes);

void sum_crowd_pushes(const CrowdColumns& columns, std::uint32_t first, std::span<const CrowdRun> runs,
                      CrowdSums& sums) {
    HWY_DYNAMIC_DISPATCH(sum_crowd_pushes)(columns, first, runs, sums);
}

}  // namespace shmup::detail
#endif
