#include "projectiles/homing/lone_search.hpp"

namespace shmup::detail {
namespace {

// Up to this many targets, measuring the distance to each in SIMD is quicker than searching a tree.
constexpr std::size_t most_to_scan = 768;

}  // namespace

void LoneSearch::start(const ProjectileState& state, const StepScene& scene, const ProxySet& proxies) {
    store_ = &state.store;
    scene_ = &scene;
    proxies_ = &proxies;
    prepared_ = false;
}

void LoneSearch::fill_columns() {
    const std::span<const Proxy> proxies = proxies_->all();
    const std::size_t count = (proxies.size() / 16 + 1) * 16;
    x_.assign(count, 0);
    y_.assign(count, 0);
    attackers_.assign(count, 0);
    for (std::size_t index = 0; index < proxies.size(); ++index) {
        x_[index] = proxies[index].position.x;
        y_[index] = proxies[index].position.y;
        attackers_[index] = proxies[index].attackers.bits();
    }
    columns_ = {x_.data(), y_.data(), attackers_.data(), static_cast<std::uint32_t>(count)};
}

bool LoneSearch::spares_proxy(Row row, std::uint32_t index) const {
    return spares(*store_, *scene_, row, scene_->targets[(*proxies_)[index].source]);
}

std::optional<std::uint32_t> LoneSearch::nearest_by_scan(Row row) {
    if (!std::exchange(prepared_, true)) fill_columns();
    const Vektor2D position = store_->position(row);
    std::uint32_t nearest = nearest_homing_target(columns_, position, store_->faction(row));
    // If the nearest is its owner, or a part of that, it hides that one and searches again.
    hidden_.clear();
    while (nearest < columns_.count && spares_proxy(row, nearest)) {
        attackers_[hidden_.emplace_back(nearest)] = 0;
        nearest = nearest_homing_target(columns_, position, store_->faction(row));
    }
    for (const std::uint32_t index : hidden_) attackers_[index] = (*proxies_)[index].attackers.bits();
    return nearest < columns_.count ? std::optional(nearest) : std::nullopt;
}

std::optional<std::uint32_t> LoneSearch::nearest_in_tree(Row row) {
    if (!std::exchange(prepared_, true)) tree_.build(proxies_->all(), ProxyTree::Extent::position);
    return tree_.nearest(store_->position(row), store_->faction(row),
                         [&](std::uint32_t index) { return !spares_proxy(row, index); });
}

std::optional<std::uint32_t> LoneSearch::nearest(Row row) {
    return proxies_->all().size() > most_to_scan ? nearest_in_tree(row) : nearest_by_scan(row);
}

}  // namespace shmup::detail
