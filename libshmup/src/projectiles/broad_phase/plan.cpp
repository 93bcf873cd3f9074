// The broad phase rules out nearly every projectile, inside the same SIMD loop that moves it. Projectiles
// outnumber targets by hundreds to one, so only the targets are indexed, afresh in each step, as proxies.
// This file chooses for each step among three ways of finding the proxies near a projectile:
//
// - Up to four proxies, such as the players, become circles that every projectile is tested against directly.
// - With many projectiles, the others are entered in a `ProxyGrid`, which costs each projectile one load.
// - With few, filling a grid would not pay, and each projectile asks the `ProxyIndex`.
//
// When there are thousands of proxies, `ProxyCells` take the place of the index. Walls are found in a
// `WallGrid`, which costs each projectile one more load.
//
// The circles and the grid are sized for a typical projectile, which a sample estimates. One that is larger
// or faster is always a candidate, and asks the index. Every way may give too many candidates, and none gives
// too few, so no result depends on the choice.

#include "projectiles/broad_phase/plan.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

// A grid beats the index from about this many projectiles, plus this many for each proxy entered in it.
constexpr float rows_for_a_grid = 128, rows_for_a_proxy = 48;
constexpr float cells_per_row = 16;

// If they do not overlap, the result has a negative size.
Rect common_part(const Rect& a, const Rect& b) {
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

float area_of(const Rect& region) {
    return std::max(region.size().x, 0.0F) * std::max(region.size().y, 0.0F);
}

ProxyGrid grid_over(const Rect& region, float reach, float cells, Scratch<std::uint32_t>& memory) {
    const Vektor2D size = region.size();
    // A cell is no smaller than a projectile's reach, than the count of cells allows, or than floats can
    // resolve at these coordinates.
    const float scale = 1 / std::max({reach, std::sqrt(area_of(region) / cells), (size.x + size.y) / 1024,
                                      2e-4F * magnitude_of(region)});
    // The grid has a border, because a move that ends in the region may have its middle outside.
    const glm::ivec2 counts = glm::ivec2(size * scale) + 5;
    const std::size_t needed = counts.x * counts.y + spare_rows;
    memory.reserve(ProxyGrid::most_cells + 8192);
    if (memory.size() < needed) memory.resize(needed);
    return {memory.data(), counts.x, counts.y, scale, glm::floor(region.min * scale) - 1.0F};
}

// It shrinks the region a little, to allow for rounding.
void set_safe_region(BroadPhasePlan& plan, const Rect& region) {
    const Vektor2D half_size = region.half_size() - 1e-6F * std::abs(magnitude_of(region));
    plan.safe_centre = region.centre();
    plan.safe_half_squared = half_size * glm::abs(half_size);
}

// How many proxies each faction has, and where they all lie.
struct ProxyCounts {
    FactionSet factions{};
    std::array<std::uint32_t, max_factions> counts{};
    Rect bounds{};
    /// The indices of each faction's first few proxies. Only these can get a direct circle.
    std::array<std::uint32_t, max_factions * BroadPhasePlan::most_direct> few;
    std::size_t few_count = 0;
};

// Takes the factions with the fewest proxies, for as long as there are direct circles for all of theirs.
FactionSet factions_to_test_directly(const ProxyCounts& counted) {
    FactionSet direct;
    std::uint32_t room = BroadPhasePlan::most_direct;
    for (std::uint32_t count = 1; count <= room; ++count) {
        for (std::uint32_t left = counted.factions.bits(); left != 0 && count <= room; left &= left - 1) {
            const Faction faction(std::countr_zero(left));
            if (counted.counts[faction.index()] != count) continue;
            direct = direct.with(faction);
            room -= count;
        }
    }
    return direct;
}

ProxyCounts count_proxies(std::span<const Proxy> proxies) {
    ProxyCounts counted;
    if (proxies.empty()) return counted;
    Rect bounds = proxies.front().bounds;
    for (std::size_t first = 0, end = 0; first < proxies.size(); first = end) {
        const Faction faction = proxies[first].faction;
        for (; end < proxies.size() && proxies[end].faction == faction; ++end) {
            const Rect& own = proxies[end].bounds;
            bounds = {{std::min(bounds.min.x, own.min.x), std::min(bounds.min.y, own.min.y)},
                      {std::max(bounds.max.x, own.max.x), std::max(bounds.max.y, own.max.y)}};
        }
        counted.factions = counted.factions.with(faction);
        std::uint32_t& count = counted.counts[faction.index()];
        count += static_cast<std::uint32_t>(end - first);
        for (; count <= BroadPhasePlan::most_direct && first < end; ++first)
            counted.few[counted.few_count++] = static_cast<std::uint32_t>(first);
    }
    counted.bounds = bounds;
    return counted;
}

// Gives the plan a grid, if enough projectiles will search to pay for filling one.
void add_grid(BroadPhasePlan& plan, const BulletStore& store, const Rect& proxy_bounds, const Rect& safe,
              const ProxySet& proxies, Scratch<std::uint32_t>& cells) {
    const auto rows = static_cast<float>(std::min(store.count_of(plan.searching), store.first_new()));
    if (rows < rows_for_a_grid + rows_for_a_proxy * static_cast<float>(proxies.all().size())) return;
    const float reach = plan.radius + 0.5F * plan.speed;
    const Rect region = common_part(proxy_bounds.grown(4 * reach), safe);
    if (!(area_of(region) > 0)) return;
    plan.grid = grid_over(region, reach, std::min<float>(cells_per_row * rows, ProxyGrid::most_cells), cells);
    fill_grid(plan.grid, proxies.all(), plan.searching, plan.radius, plan.speed);
}

}  // namespace

BroadPhasePlan plan_broad_phase(const ProjectileState& state, const StepScene& scene, FactionSet present,
                                const BulletSample& sample, const WallGrid& walls, ProxySet& proxies,
                                Scratch<std::uint32_t>& grid_cells) {
    const BulletStore& store = state.store;
    const ProxyCounts counted = count_proxies(proxies.all());
    proxies.build_index(common_part(counted.bounds, scene.bounds));
    if (store.first_new() == 0) return {};

    BroadPhasePlan plan{.radius = sample.radius,
                        .speed = sample.speed,
                        .typical = sample.typical,
                        .index = proxies.index().layout(),
                        .frozen = state.frozen.bits() & present.bits(),
                        .has_terrain = scene.terrain != nullptr,
                        .walls = walls};
    const Rect safe = scene.bounds.grown(store.kinds().least_radius());
    set_safe_region(plan, safe);
    const FactionSet direct = factions_to_test_directly(counted);
    for (const std::uint32_t index : std::span(counted.few.data(), counted.few_count)) {
        const Proxy& proxy = proxies[index];
        if (!direct.contains(proxy.faction)) continue;
        // The vector loop tests only the end of a move, so the circle is grown by a whole move.
        const float radius =
            1.001F * (proxy.radii[0] + 0.5F * glm::length(proxy.move) + plan.radius + plan.speed);
        plan.direct[plan.direct_count++] = {proxy.position + 0.5F * proxy.move, radius * radius};
    }
    for (std::uint32_t left = counted.factions.without(direct).bits(); left != 0; left &= left - 1) {
        plan.searching |= state.factions.attackers_of(Faction(std::countr_zero(left))).bits();
    }
    plan.searching &= present.bits();
    if (plan.searching != 0) add_grid(plan, store, counted.bounds, safe, proxies, grid_cells);
    return plan;
}

}  // namespace shmup::detail
