#include <algorithm>

#include "projectiles/descriptions.hpp"
#include "projectiles/stepper.hpp"

// Chooses how the vector pass tells which projectiles need exact tests. No result depends on the choice.

namespace shmup::detail {
namespace {

constexpr Row sample_size = 32;
// A map beats the index from about so many projectiles, and so many more for each victim drawn on it.
constexpr float rows_for_a_map = 128, rows_for_a_victim = 48;
constexpr float cells_per_row = 16;

Row sampled_row(const BulletStore& store, Row index) {
    return store.first_fresh() * index / sample_size;
}

// Sets a radius and a speed that most projectiles are within. It leaves out those far above the average,
// which would blur the map for all the rest.
void choose_usual(const BulletStore& store, Sieve& sieve) {
    Vektor2D most(0, 0), mean(0, 0);  // Radius and speed.
    for (Row index = 0; index < sample_size; ++index) {
        const Row row = sampled_row(store, index);
        const Vektor2D own(store.kinds().of(store.badge(row)).radius, glm::length(store.velocity(row)));
        most = {std::max(most.x, own.x), std::max(most.y, own.y)};
        mean += own * (1.0F / sample_size);
    }
    const Badge radius = badge::of_radius(std::min(most.x, 3 * mean.x + 0.5F * mean.y));
    sieve.usual = radius | ((1U << badge::radius_shift) - 1);
    // The quickest leave soonest, so a sample often has none of them.
    sieve.speed = std::min({1.25F * most.y, 3 * mean.y + mean.x, largest_coordinate});
    sieve.radius = badge::radius_of(radius);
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

VictimMap map_over(const Rect& region, float reach, float cells, Scratch<std::uint32_t>& memory) {
    const Vektor2D size = region.size();
    // No finer than helps, than there are cells for, or than floats can tell apart out there.
    const float scale = 1 / std::max({reach, std::sqrt(area_of(region) / cells), (size.x + size.y) / 1024,
                                      2e-4F * magnitude_of(region)});
    // With a border, for the middles of moves that end in the region.
    const glm::ivec2 counts = glm::ivec2(size * scale) + 5;
    const std::size_t needed = counts.x * counts.y + spare_rows;
    memory.reserve(VictimMap::most_cells + 8192);
    if (memory.size() < needed) memory.resize(needed);
    return {memory.data(), counts.x, counts.y, scale, glm::floor(region.min * scale) - 1.0F};
}

// A little smaller, for rounding.
void set_calm(Sieve& sieve, const Rect& region) {
    const Vektor2D half_size = region.half_size() - 1e-6F * std::abs(magnitude_of(region));
    sieve.calm_centre = region.centre();
    sieve.calm_half_squared = half_size * glm::abs(half_size);
}

struct Census {
    FactionSet factions{};
    std::array<std::uint32_t, max_factions> counts{};
    Rect bounds{};
    /// The indices of each faction's first few, among which are all that can be watched.
    std::array<std::uint32_t, max_factions * Sieve::most_watched> few;
    std::size_t few_count = 0;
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
        std::uint32_t& count = census.counts[faction.index()];
        count += static_cast<std::uint32_t>(end - first);
        for (; count <= Sieve::most_watched && first < end; ++first)
            census.few[census.few_count++] = static_cast<std::uint32_t>(first);
    }
    census.bounds = bounds;
    return census;
}

}  // namespace

Sieve Stepper::plan_sieve() {
    const Census census = census_of(work_.victims);
    work_.index.build(work_.victims, common_part(census.bounds, bounds_));
    if (store_.first_fresh() == 0) return {};

    Sieve sieve{.index = work_.index.layout(), .frozen = state_.frozen.bits() & present_.bits()};
    const Rect calm = bounds_.grown(store_.kinds().least_radius());
    set_calm(sieve, calm);
    choose_usual(store_, sieve);
    const FactionSet watched = factions_to_watch(census);
    for (const std::uint32_t index : std::span(census.few.data(), census.few_count)) {
        const Victim& victim = work_.victims[index];
        if (!watched.contains(victim.faction)) continue;
        // The pass tests only the end of a move.
        const float radius =
            1.001F * (victim.radii[0] + 0.5F * glm::length(victim.move) + sieve.radius + sieve.speed);
        sieve.watches[sieve.watch_count++] = {victim.position + 0.5F * victim.move, radius * radius};
    }
    for (std::uint32_t left = census.factions.without(watched).bits(); left != 0; left &= left - 1) {
        sieve.sought |= state_.factions.attackers_of(Faction(std::countr_zero(left))).bits();
    }
    sieve.sought = present_.bits() & (terrain_ ? FactionSet::all().bits() : sieve.sought);
    if (sieve.sought != 0) plan_map(sieve, census.bounds, calm);
    return sieve;
}

void Stepper::plan_map(Sieve& sieve, const Rect& victims_bounds, const Rect& calm) {
    const auto rows = static_cast<float>(std::min(store_.count_of(sieve.sought), store_.first_fresh()));
    if (rows < rows_for_a_map + (terrain_ ? 1 : rows_for_a_victim) * static_cast<float>(work_.victims.size()))
        return;
    const float reach = sieve.radius + 0.5F * sieve.speed;
    const Rect region =
        common_part((terrain_ ? usual_region(store_) : victims_bounds).grown(4 * reach), calm);
    if (!(area_of(region) > 0)) return;
    if (terrain_ && terrain_->grid().columns > 0) {
        const Vektor2D tile = terrain_->grid().cell_size;
        if (area_of(common_part(region, terrain_->bounds())) > 8 * rows * tile.x * tile.y) return;
    }

    sieve.map =
        map_over(region, reach, std::min<float>(cells_per_row * rows, VictimMap::most_cells), work_.cells);
    if (terrain_) {
        // Only the walls about the region are drawn, so whatever ends its move outside it is a suspect.
        set_calm(sieve, region);
        gather_walls(region.grown(3 * reach));
    }
    draw_map(sieve.map, work_.victims, sieve.sought, sieve.radius, sieve.speed);
}

}  // namespace shmup::detail
