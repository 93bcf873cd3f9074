#include <algorithm>
#include <utility>

#include "projectiles/stepper.hpp"

// Chooses how the vector pass tells which projectiles need exact tests. No result depends on the choice.

namespace shmup::detail {
namespace {

// A map pays for itself from about so many projectiles, and so many more for each thing drawn on it.
constexpr float rows_for_a_map = 256;
constexpr float rows_per_hazard = 12;
constexpr float most_cells = 1 << 15;

// What a few projectiles say of them all.
struct Sample {
    Rect region{};    ///< Holds nearly all.
    float reach = 0;  ///< Few reach further from the middles of their moves.
};

Sample sample_of(const ProjectileState& state) {
    constexpr Row wanted = 32;
    const BulletStore& store = state.store;
    Sample sample{{store.position(0), store.position(0)}};
    std::array<float, wanted> reaches{};
    bool first = true;
    for (Row index = 0; index < wanted; ++index) {
        const Row row = store.first_fresh() / wanted * index;
        if (!store.alive(row)) continue;
        const Rect place{store.position(row), store.position(row)};
        sample.region = std::exchange(first, false) ? place : sample.region.joined(place);
        reaches[index] = badge::size_of(store.badge(row)) + 0.5F * glm::length(store.velocity(row));
    }
    std::nth_element(reaches.begin(), reaches.end() - 2, reaches.end());
    sample.reach = 1.25F * reaches[wanted - 2];
    sample.region = Rect::around(sample.region.centre(), 1.5F * sample.region.half_size() + sample.reach);
    return sample;
}

// May be inside out, and then holds nothing.
Rect common_part(const Rect& a, const Rect& b) {
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

float area_of(const Rect& region) {
    return std::max(region.size().x, 0.0F) * std::max(region.size().y, 0.0F);
}

ClearanceMap blank_map(const Rect& region, float reach, float cells, Scratch<float>& memory) {
    const Vektor2D size = glm::max(region.size(), 0.0F);
    const Vektor2D far = glm::max(glm::abs(region.min), glm::abs(region.max));
    // No finer than helps, than there are cells for, or than floats can tell apart out there.
    const float cell_size = std::max({0.5F * reach, std::sqrt(area_of(region) / cells),
                                      (size.x + size.y) / 1024, 1e-4F * (far.x + far.y), 1e-10F});
    const glm::ivec2 counts = glm::ivec2(size / cell_size) + 1;
    const float limit = reach + 0.01F * cell_size;
    memory.reserve(static_cast<std::size_t>(most_cells) + 2048);
    memory.assign(counts.x * counts.y + rows_per_group, limit);
    return {memory.data(), counts.x, counts.y, region.min, cell_size, limit};
}

// The factions with the fewest victims, as many as there are boxes for.
FactionSet factions_to_box(std::span<const Victim> victims) {
    std::array<int, max_factions> counts{};
    std::uint32_t seen = 0;
    for (const Victim& victim : victims) {
        ++counts[victim.faction.index()];
        seen |= FactionSet(victim.faction).bits();
    }
    FactionSet boxed;
    int room = Sieve::most_boxes;
    for (int count = 1; count <= room; ++count) {
        for (std::uint32_t left = seen; left != 0 && count <= room; left &= left - 1) {
            const Faction faction(std::countr_zero(left));
            if (counts[faction.index()] != count) continue;
            boxed = boxed.with(faction);
            room -= count;
        }
    }
    return boxed;
}

}  // namespace

Sieve Stepper::plan_sieve() {
    Sieve sieve{.calm = bounds_, .frozen = state_.frozen.bits() & present_.bits()};
    const FactionSet boxed = factions_to_box(work_.victims);
    if (!work_.victims.empty()) victims_bounds_ = work_.victims.front().bounds();
    for (const Victim& victim : work_.victims) {
        const Rect bounds = victim.bounds();
        victims_bounds_ = victims_bounds_.joined(bounds);
        if (boxed.contains(victim.faction)) {
            sieve.boxes[sieve.box_count++] = {bounds.centre(), bounds.half_size(), victim.attackers.bits()};
        } else {
            sieve.mapped |= victim.attackers.bits();
        }
    }
    work_.index.build(work_.victims, common_part(victims_bounds_, bounds_));
    if (terrain_) sieve.mapped = FactionSet::all().bits();
    if (sieve.mapped != 0) plan_map(sieve, boxed);
    return sieve;
}

void Stepper::plan_map(Sieve& sieve, FactionSet boxed) {
    const auto rows = static_cast<float>(std::min(store_.count_of(sieve.mapped), store_.first_fresh()));
    // A sweep of the terrain costs far more than a look in the index, so there a map pays sooner.
    const float victims_cost = (terrain_ ? 1 : rows_per_hazard) * static_cast<float>(work_.victims.size());
    if (rows < rows_for_a_map + victims_cost) return;

    const Sample sample = sample_of(state_);
    const Rect region =
        common_part(terrain_ ? sample.region : victims_bounds_.grown(2 * sample.reach), bounds_);
    if (!(area_of(region) > 0)) return;
    if (terrain_ && terrain_->grid().columns > 0) {
        const Vektor2D tile = terrain_->grid().cell_size;
        if (area_of(common_part(region, terrain_->bounds())) > 4 * rows * tile.x * tile.y) return;
    }

    sieve.map = blank_map(region, sample.reach, std::min(2 * rows, most_cells), work_.clearances);
    for (const Victim& victim : work_.victims) {
        if (!boxed.contains(victim.faction)) mark_hazard(sieve.map, victim.hazard);
    }
    if (!terrain_) return;
    // Only the walls about the region are drawn, so whatever ends its move outside it is a suspect.
    sieve.calm = region;
    const float rounding = 0.1F * sieve.map.cell_size;
    terrain_->for_each_piece(region.grown(2 * sieve.map.limit + rounding), [&](const Piece& piece) {
        if (piece.solidity == Solidity::solid) mark_hazard(sieve.map, {piece.bounds, rounding});
    });
    for (const Piece& piece : terrain_->spawned()) {
        if (piece.move != Vektor2D(0, 0)) mark_hazard(sieve.map, {piece.bounds.swept(-piece.move), rounding});
    }
}

}  // namespace shmup::detail
