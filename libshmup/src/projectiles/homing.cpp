#include "projectiles/homing.hpp"

namespace shmup::detail {

void HomingSearch::start(const ProjectileState& state, const StepScene& scene, const ProxySet& proxies) {
    store_ = &state.store;
    scene_ = &scene;
    proxies_ = &proxies;
    columns_ = {};
}

void HomingSearch::fill_columns() {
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

Vektor2D HomingSearch::way_to_target(Row row, float range) {
    if (columns_.count == 0) fill_columns();
    const ProxySet& proxies = *proxies_;
    const Vektor2D position = store_->position(row);
    std::uint32_t nearest = nearest_homing_target(columns_, position, store_->faction(row));
    // If the nearest is its owner, or a part of that, it hides that one and searches again.
    hidden_.clear();
    while (nearest < columns_.count &&
           spares(*store_, *scene_, row, scene_->targets[proxies[nearest].source])) {
        attackers_[hidden_.emplace_back(nearest)] = 0;
        nearest = nearest_homing_target(columns_, position, store_->faction(row));
    }
    for (const std::uint32_t index : hidden_) attackers_[index] = proxies[index].attackers.bits();
    if (nearest == columns_.count) return {0, 0};
    const Vektor2D way = between(position, proxies[nearest].position);
    const float distance = glm::length(way);
    return distance > 0 && distance <= range ? way / distance : Vektor2D(0, 0);
}

}  // namespace shmup::detail
