#include <algorithm>
#include <utility>

#include "projectiles/stepper.hpp"

// Chooses how the vector pass tells which projectiles need exact tests. No result depends on the choice.

namespace shmup::detail {
namespace {

constexpr Row sample_size = 32;
// A map pays for itself from about so many projectiles, and one more for each victim drawn on it.
constexpr float rows_for_a_map = 128;
constexpr float cells_per_row = 16;

Row sampled_row(const BulletStore& store, Row index) {
    return store.first_fresh() * index / sample_size;
}

// A reach that most projectiles are within. It leaves out those far above the average, which would blur
// the map for all the rest.
Badge usual_reach(const BulletStore& store) {
    float most = 0;
    Badge sum = 0;
    for (Row index = 0; index < sample_size; ++index) {
        const Badge sampled = store.badge(sampled_row(store, index));
        most = std::max(most, badge::reach_of(sampled));
        sum += (sampled & badge::reach_bits) / sample_size;
    }
    const Badge reach = badge::of_reach(std::min(most, 2.5F * badge::reach_of(sum)));
    return std::min(reach, badge::reach_bits - (1U << badge::reach_shift));
}

// Holds nearly all the projectiles.
Rect usual_region(const BulletStore& store) {
    std::optional<Rect> region;
    for (Row index = 0; index < sample_size; ++index) {
        const Row row = sampled_row(store, index);
        const Rect place{store.position(row), store.position(row)};
        if (store.alive(row)) region = region.value_or(place).joined(place);
    }
    return region ? Rect::around(region->centre(), 1.5F * region->half_size()) : Rect{};
}

// May be inside out, and then holds nothing.
Rect common_part(const Rect& a, const Rect& b) {
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

float area_of(const Rect& region) {
    return std::max(region.size().x, 0.0F) * std::max(region.size().y, 0.0F);
}

float magnitude_of(const Rect& region) {
    return std::max({-region.min.x, -region.min.y, region.max.x, region.max.y});
}

VictimMap map_over(const Rect& region, float reach, float cells, Scratch<std::uint32_t>& memory) {
    const Vektor2D size = region.size();
    // No finer than helps, than there are cells for, or than floats can tell apart out there.
    const float scale = 1 / std::max({reach, std::sqrt(area_of(region) / cells), (size.x + size.y) / 1024,
                                      2e-4F * magnitude_of(region)});
    const glm::ivec2 counts = glm::ivec2(size * scale) + 2;
    const std::size_t needed = counts.x * counts.y + rows_per_group;
    memory.reserve(VictimMap::most_cells + 4096);
    if (memory.size() < needed) memory.resize(needed);
    return {memory.data(), counts.x, counts.y, scale, glm::ivec2(region.min * scale)};
}

struct Census {
    FactionSet factions{};
    std::array<std::uint32_t, max_factions> counts{};
    Rect bounds{};
};

// The factions with the fewest victims, as many as there are watches for.
FactionSet factions_to_watch(const Census& census) {
    FactionSet watched;
    std::uint32_t room = Sieve::most_watched;
    for (std::uint32_t count = 1; count <= room; ++count) {
        for (std::uint32_t left = census.factions.bits(); left != 0 && count <= room; left &= left - 1) {
            const Faction faction(std::countr_zero(left));
            if (census.counts[faction.index()] != count) continue;
            watched = watched.with(faction);
            room -= count;
        }
    }
    return watched;
}

Census census_of(std::span<const Victim> victims) {
    Census census;
    if (victims.empty()) return census;
    Rect bounds = victims.front().bounds;
    for (std::size_t first = 0, end = 0; first < victims.size(); first = end) {
        const Faction faction = victims[first].faction;
        for (; end < victims.size() && victims[end].faction == faction; ++end) {
            const Rect& own = victims[end].bounds;
            bounds = {{std::min(bounds.min.x, own.min.x), std::min(bounds.min.y, own.min.y)},
                      {std::max(bounds.max.x, own.max.x), std::max(bounds.max.y, own.max.y)}};
        }
        census.factions = census.factions.with(faction);
        census.counts[faction.index()] += static_cast<std::uint32_t>(end - first);
    }
    census.bounds = bounds;
    return census;
}

}  // namespace

Sieve Stepper::plan_sieve() {
    const Census census = census_of(work_.victims);
    work_.index.build(work_.victims, common_part(census.bounds, bounds_));
    if (store_.first_fresh() == 0) return {};

    const Badge usual = usual_reach(store_);
    const float reach = badge::reach_of(usual);
    Sieve sieve{
        .usual = usual | ((1U << badge::reach_shift) - 1),
        .calm = bounds_.grown(std::max(store_.kinds().least_radius() - 1e-6F * magnitude_of(bounds_), 0.0F)),
        .frozen = state_.frozen.bits() & present_.bits()};
    const FactionSet watched = factions_to_watch(census);
    for (std::uint32_t index = 0; index < work_.victims.size() && !watched.empty(); ++index) {
        const Victim& victim = work_.victims[index];
        if (!watched.contains(victim.faction)) continue;
        // The pass tests the end of a move, which is up to a reach from its middle.
        const float radius = 1.001F * (victim.radius + 0.5F * glm::length(victim.move) + 2 * reach);
        sieve.watches[sieve.watch_count++] = {victim.position + 0.5F * victim.move, radius * radius, index};
    }
    for (std::uint32_t left = census.factions.without(watched).bits(); left != 0; left &= left - 1) {
        sieve.mapped |= state_.factions.attackers_of(Faction(std::countr_zero(left))).bits();
    }
    sieve.mapped = present_.bits() & (terrain_ ? FactionSet::all().bits() : sieve.mapped);
    if (sieve.mapped != 0) plan_map(sieve, census.bounds, reach);
    return sieve;
}

void Stepper::plan_map(Sieve& sieve, const Rect& victims_bounds, float reach) {
    const auto rows = static_cast<float>(std::min(store_.count_of(sieve.mapped), store_.first_fresh()));
    if (rows < rows_for_a_map + static_cast<float>(work_.victims.size())) return;
    const Rect region =
        common_part((terrain_ ? usual_region(store_) : victims_bounds).grown(4 * reach), sieve.calm);
    if (!(area_of(region) > 0)) return;
    if (terrain_ && terrain_->grid().columns > 0) {
        const Vektor2D tile = terrain_->grid().cell_size;
        if (area_of(common_part(region, terrain_->bounds())) > 8 * rows * tile.x * tile.y) return;
    }

    sieve.map =
        map_over(region, reach, std::min<float>(cells_per_row * rows, VictimMap::most_cells), work_.cells);
    if (terrain_) {
        // Only the walls about the region are drawn, so whatever ends its move outside it is a suspect.
        sieve.calm = region;
        gather_walls(region.grown(3 * reach));
    }
    draw_map(sieve.map, work_.victims, sieve.mapped, reach);
}

}  // namespace shmup::detail
