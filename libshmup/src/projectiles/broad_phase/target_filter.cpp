#include "projectiles/broad_phase/target_filter.hpp"

#include <algorithm>

#include "projectiles/broad_phase/proxy.hpp"
#include "projectiles/narrow_phase/wall_bounces.hpp"
#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

// Marking a bullet costs about as much as making and indexing a proxy.
constexpr std::size_t least_to_filter = 256, targets_a_bullet = 2;

// It leaves out those far above the average, which would make the map coarser for all the rest.
float usual_reach(const TargetColumns& targets) {
    constexpr std::size_t samples = 32;
    float most = 0, sum = 0, count = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::size_t index = scattered_index(sample, targets.radii.size());
        const float reach = std::abs(targets.radii[index]) + glm::length(targets.moves[index]);
        if (targets.factions[index] == TargetColumns::unhittable || !(reach < largest_coordinate)) continue;
        most = std::max(most, reach);
        sum += reach;
        count += 1;
    }
    return std::min(1.1F * most, 3 * sum / std::max(count, 1.0F));
}

}  // namespace

// What a laser may reach, or a bullet that bounces or wraps at the edge, is known only once it has been
// swept.
bool TargetFilter::suits(const ProjectileState& state, const StepScene& scene) {
    return scene.targets.columns() != nullptr && state.lasers.size() == 0 &&
           scene.targets.size() >= least_to_filter + targets_a_bullet * state.store.first_new() &&
           !state.store.kinds().any_edges_in_flight();
}

SHMUP_INLINE void TargetFilter::mark(const Rect& covered) {
    // The hundredth of a cell is for `choose_targets`, which rounds otherwise.
    const Rect places = covered.grown(map_.usual + 2e-5F * (magnitude_of(covered) + map_.usual));
    const Rect cells{(places.min - map_.origin) * map_.scale + 0.49F,
                     (places.max - map_.origin) * map_.scale + 0.51F};
    const float lowest = 0 * map_.scale;  // With a constant 0, compilers would clamp by branching.
    const auto cell_at = [&](float place) {
        constexpr float highest = ReachMap::side - 1;
        const float above = place > lowest ? place : lowest;
        return static_cast<unsigned>(static_cast<int>(above < lowest + highest ? above : lowest + highest));
    };
    const unsigned left = cell_at(cells.min.x), right = cell_at(cells.max.x);
    const unsigned bottom = cell_at(cells.min.y), top = cell_at(cells.max.y);
    std::uint32_t* const words = words_.data();
    for (unsigned word = left / 32; word <= right / 32; ++word) {
        const std::uint32_t bits =
            (~0U << (std::max(left, 32 * word) % 32)) & (~0U >> (31 - std::min(right, 32 * word + 31) % 32));
        for (unsigned row = bottom; row <= top; ++row) words[row * ReachMap::words_a_row + word] |= bits;
    }
}

// Marks each leg that the narrow phase will find.
void TargetFilter::mark_among_walls(const ProjectileState& state, const StepScene& scene, Row row) {
    const StoredKind& stored = state.kind(row);
    const Vektor2D start = state.store.position(row);
    if (state.is_frozen(row))
        return mark(bounds_of_move(start, pushed_by_walls(state, scene, row, stored.kind.shape, start),
                                   stored.radius));
    for_each_leg(state, *scene.terrain, row, stored.kind.shape, start, 0,
                 [&](const Leg& leg, float /*angle*/, const LegEnd* /*end*/) {
                     mark(bounds_of_move(leg.start, leg.start + leg.share * leg.move, stored.radius));
                 });
}

std::span<const std::uint32_t> TargetFilter::select(const ProjectileState& state, const StepScene& scene,
                                                    const WallGrid& walls, const BulletSample& bullets) {
    const TargetColumns& targets = *scene.targets.columns();
    const float usual = usual_reach(targets);
    const Rect places = bullets.region.grown(2 * (usual + bullets.half_size()));
    const float cell = std::max({std::max(places.size().x, places.size().y) / ReachMap::side,
                                 0.6F * (usual + bullets.half_size()), 1e-4F * magnitude_of(places), 1e-10F});
    words_.assign(std::size_t{ReachMap::side} * ReachMap::words_a_row, 0);
    map_ = {words_.data(), places.centre() - 0.5F * ReachMap::side * cell, 1 / cell, usual};

    const BulletStore& store = state.store;
    for (Row row = 0; row < store.first_new(); ++row) {
        if (!store.alive(row)) continue;
        const StoredKind& stored = state.kind(row);
        const Rect covered =
            bounds_of_move(store.position(row), store.position(row) + store.velocity(row), stored.radius);
        if (scene.terrain_for(stored.kind) && (stored.kind.physics || walls.may_touch(covered))) {
            mark_among_walls(state, scene, row);
        } else {
            mark(covered);
        }
    }
    if (chosen_.size() < targets.radii.size() + spare_rows) chosen_.resize(targets.radii.size() + spare_rows);
    return {chosen_.data(), choose_targets(map_, targets, chosen_.data())};
}

}  // namespace shmup::detail
