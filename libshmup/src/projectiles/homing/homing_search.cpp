// Measuring the distance from every homing bullet to every target costs their product. But bullets that are
// close together have only a few targets that can be the nearest to any of them. So a faction's bullets are
// sorted into coarse cells. For each cell, the targets are thinned out to those few, still in order of index,
// and the cell's bullets are measured against them a vector at a time. A cell that is still crowded is
// divided in the same way.
//
// The thinning works from the bounds of the bullets themselves, and drops only targets that are further than
// another from all of them. So no result depends on the cells.

#include "projectiles/homing/homing_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "projectiles/steering.hpp"

namespace shmup::detail {
namespace {

// With no more bullets or targets than these, sorting would cost more than it saves.
constexpr std::uint32_t few_homing_bullets = 96, few_homing_targets = 48;
// With more targets than this that cannot be ruled out, the tree of a `LoneSearch` is quicker.
constexpr std::uint32_t most_targets_in_lanes = 2048;
constexpr int most_homing_cells = 256;

// It leaves room to spare, so that a steady step does not allocate as the counts waver.
template <class T>
void reserve_for(Scratch<T>& memory, std::size_t count) {
    if (memory.capacity() < count + spare_rows) memory.reserve(2 * (count + spare_rows));
}

template <class T>
T* with_room_for(Scratch<T>& memory, std::size_t count) {
    const std::size_t needed = count + spare_rows;
    if (memory.size() < needed) memory.resize(needed);
    return memory.data();
}

// Thinning costs by the cell, and measuring by the size of a cell. Their sum is least with about as many
// cells as each has bullets. The cells are as square as they can be.
glm::ivec2 columns_and_rows_for(std::uint32_t bullets, const Rect& region) {
    const float cells = std::min<float>(std::sqrt(static_cast<float>(bullets)), most_homing_cells);
    const Vektor2D size = glm::max(region.size(), 1e-10F);
    const auto columns = static_cast<int>(std::clamp(std::sqrt(cells * size.x / size.y), 1.0F, cells));
    return {columns, static_cast<int>(cells) / columns};
}

}  // namespace

void HomingSearch::PointBuffer::reserve(std::size_t room) {
    reserve_for(x_, room);
    reserve_for(y_, room);
    reserve_for(number_, room);
}

PointList HomingSearch::PointBuffer::with_room(std::size_t room) {
    return {with_room_for(x_, room), with_room_for(y_, room), with_room_for(number_, room)};
}

void HomingSearch::set_goals(const ProjectileState& state, const StepScene& scene, const ProxySet& proxies) {
    const std::uint32_t most = state.store.motions().homing_count();
    if (most == 0) return;
    store_ = &state.store;
    scene_ = &scene;
    proxies_ = &proxies;
    lone_search_.start(state, scene, proxies);
    const SteeredRows rows = steered_rows(state);
    for (PointBuffer& buffer : bullets_) buffer.reserve(most);
    for (PointBuffer& buffer : targets_) buffer.reserve(proxies.all().size());
    reserve_for(answers_, most);
    with_room_for(answers_, most);
    for (std::uint32_t factions = store_->factions().bits(); factions != 0; factions &= factions - 1) {
        const Faction faction(std::countr_zero(factions));
        PointList bullets = bullets_[0].with_room(most);
        factions &= list_homing_rows(rows, faction, bullets) | FactionSet(faction).bits();
        if (bullets.count == 0) continue;
        if (const PointList targets = list_targets(faction); targets.count > 0) {
            search(bullets, targets, 0);
            continue;
        }
        for (const Row row : std::span(bullets.number, bullets.count)) {
            rows.steering.goal_x[row] = rows.columns.x[row];
            rows.steering.goal_y[row] = rows.columns.y[row];
        }
    }
}

PointList HomingSearch::list_targets(Faction attacker) {
    const std::span<const Proxy> proxies = proxies_->all();
    PointList targets = targets_[0].with_room(proxies.size());
    for (std::uint32_t index = 0; index < proxies.size(); ++index) {
        targets.x[targets.count] = proxies[index].position.x;
        targets.y[targets.count] = proxies[index].position.y;
        targets.number[targets.count] = index;
        targets.count += proxies[index].attackers.contains(attacker) ? 1 : 0;
    }
    return targets;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than `most_levels`
void HomingSearch::search(const PointList& bullets, const PointList& targets, int level) {
    if (targets.count <= few_homing_targets / 4) return search_directly(bullets, targets);
    const Rect region = bounds_of_points(bullets);
    PointList kept = targets_[level + 1].with_room(targets.count);
    keep_possibly_nearest(targets, region, kept);
    const bool crowded = bullets.count > few_homing_bullets && kept.count > few_homing_targets;
    // If a cell has ruled out few targets, smaller cells seldom do better.
    const bool promising =
        level == 0 || kept.count < targets.count / 2 || kept.count <= most_targets_in_lanes;
    if (crowded && promising && level < most_levels) return search_by_cells(bullets, region, kept, level);
    if (kept.count <= most_targets_in_lanes) return search_directly(bullets, kept);
    for (const Row row : std::span(bullets.number, bullets.count)) search_alone(row);
}

// NOLINTNEXTLINE(misc-no-recursion)
void HomingSearch::search_by_cells(const PointList& bullets, const Rect& region, const PointList& targets,
                                   int level) {
    const glm::ivec2 counts = columns_and_rows_for(bullets.count, region);
    const std::span<std::uint32_t> cells(answers_.data(), bullets.count);
    find_cells(bullets, region, counts.x, counts.y, cells.data());
    std::array<std::uint32_t, most_homing_cells + 1> next{};
    for (const std::uint32_t cell : cells) ++next[cell];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    const PointList from = bullets, sorted = bullets_[level + 1].with_room(bullets.count);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::uint32_t place = next[cells[index]]++;
        sorted.x[place] = from.x[index];
        sorted.y[place] = from.y[index];
        sorted.number[place] = from.number[index];
    }
    std::uint32_t first = 0;
    for (const std::uint32_t end : std::span(next.data(), counts.x * counts.y)) {
        if (end > first) search(sorted.part(first, end - first), targets, level + 1);
        first = end;
    }
}

void HomingSearch::search_directly(const PointList& bullets, const PointList& targets) {
    const std::span<std::uint32_t> nearest(answers_.data(), bullets.count);
    find_nearest_targets(bullets, targets, nearest.data());
    const Proxy* const proxies = proxies_->all().data();
    const SteeringColumns goals = store_->steering();
    const Row* const rows = bullets.number;
    for (std::size_t index = 0; index < nearest.size(); ++index) {
        const Vektor2D goal = proxies[nearest[index]].position;
        goals.goal_x[rows[index]] = goal.x;
        goals.goal_y[rows[index]] = goal.y;
    }
    if (!store_->has_metadata()) return;
    const BulletStore::Tables tables = store_->tables();
    const TargetTable& table = scene_->targets;
    const Faction faction = store_->faction(rows[0]);
    for (std::size_t index = 0; index < nearest.size(); ++index) {
        const Proxy& proxy = proxies[nearest[index]];
        const std::uint64_t key =
            table.columns() ? table.columns()->keys[proxy.source] : table.data()[proxy.source].key;
        // This rules out nearly all, without having the target filled in.
        if (key != tables.metadata_of(rows[index]).owner && proxy.faction != faction) continue;
        if (spares(*store_, *scene_, rows[index], table[proxy.source])) search_alone(rows[index]);
    }
}

void HomingSearch::search_alone(Row row) {
    const std::optional<std::uint32_t> nearest = lone_search_.nearest(row);
    const Vektor2D goal = nearest ? (*proxies_)[*nearest].position : store_->position(row);
    store_->steering().goal_x[row] = goal.x;
    store_->steering().goal_y[row] = goal.y;
}

}  // namespace shmup::detail
