#include "projectiles/broad_phase/proxy_set.hpp"

#include <algorithm>

#include "collision/internal.hpp"
#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

// How far a shape reaches: a box with rounded corners, about its position.
struct Reach {
    Vektor2D half_size{0, 0};
    float radius = 0;
};

inline Reach reach_of(const Shape& shape, float angle) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return {{0, 0}, std::abs(circle->radius)};
    return {bounds_of({shape, {0, 0}, angle}).max, 0};
}

// Fills in the proxy's sizes. Returns false if they are not finite, so that it cannot be met.
inline bool measure(Proxy& proxy, Vektor2D position, Vektor2D move, Reach reach) {
    const Vektor2D half_move(0.5F * std::abs(move.x), 0.5F * std::abs(move.y));
    const Vektor2D half_size = reach.half_size + half_move;
    const float size = std::abs(position.x) + std::abs(position.y) + half_size.x + half_size.y + reach.radius;
    const float corner = reach.radius + 1e-5F * size + 1e-8F;  // Far more than any test's rounding.
    proxy.position = position;
    proxy.move = move;
    proxy.radii[0] = proxy.radii[1] =
        reach.half_size == Vektor2D(0, 0) ? corner : corner + glm::length(reach.half_size);
    proxy.bounds = Rect::around(position + 0.5F * move, half_size + corner);
    proxy.corner = corner;
    return size <= 4 * largest_coordinate;
}

}  // namespace

void ProxySet::set_targets(std::span<const Target> targets, const FactionTable& factions,
                           FactionSet present) {
    all_round_ = true;
    proxies_.resize(targets.size());
    Proxy* proxy = proxies_.data();
    std::uint32_t index = 0;
    for (const Target& target : targets) {
        proxy->source = index++;
        proxy->attackers = factions.attackers_of(target.faction);
        if ((proxy->attackers.bits() & present.bits()) == 0 || !target.hittable || !(target.power > 0))
            continue;
        proxy->faction = target.faction;
        proxy->is_bullet = false;
        bool finite = false;
        if (const auto* circle = std::get_if<Circle>(&target.shape); circle && !target.graze_shape) {
            proxy->circle = std::abs(circle->radius);
            proxy->graze_circle = -1;
            finite = measure(*proxy, target.position, target.move, {{0, 0}, proxy->circle});
        } else {
            Reach reach = reach_of(target.shape, target.angle);
            if (target.graze_shape) {
                const Reach graze = reach_of(*target.graze_shape, target.angle);
                reach = {glm::max(reach.half_size, graze.half_size), std::max(reach.radius, graze.radius)};
            }
            all_round_ = all_round_ && reach.half_size == Vektor2D(0, 0);
            proxy->graze_circle =
                target.graze_shape ? static_cast<float>(round_radius(*target.graze_shape)) : -1;
            proxy->circle = proxy->graze_circle < 0 && target.graze_shape
                                ? -1
                                : static_cast<float>(round_radius(target.shape));
            finite = measure(*proxy, target.position, target.move, reach);
            proxy->radii[1] =
                std::min(proxy->radii[0], bounding_radius(target.shape) + proxy->corner - reach.radius);
        }
        if (finite) ++proxy;
    }
    proxies_.resize(proxy - proxies_.data());
}

void ProxySet::add_shootable_bullets(const ProjectileState& state, std::span<const Row> rows,
                                     FactionSet present) {
    const BulletStore& store = state.store;
    bullet_angles_.clear();
    first_bullet_ = proxies_.size();
    for (const Row row : rows) {
        Proxy proxy{.attackers = state.factions.attackers_of(store.faction(row)),
                    .source = row,
                    .is_bullet = true,
                    .faction = store.faction(row)};
        const Vektor2D move = state.is_frozen(row) ? Vektor2D(0, 0) : store.velocity(row);
        if ((proxy.attackers.bits() & present.bits()) != 0 &&
            measure(proxy, store.position(row), move, {{0, 0}, state.kind(row).radius})) {
            proxies_.push_back(proxy);
            bullet_angles_.push_back(state.shape_angle(row, move));
        }
    }
}

void ProxySet::add_walls(const Terrain& terrain, const Rect& region) {
    all_round_ = false;
    const auto gather = [&](const Rect& bounds) {
        const Rect near{glm::max(bounds.min, region.min), glm::min(bounds.max, region.max)};
        Proxy& wall = proxies_.emplace_back();
        wall.attackers = FactionSet::all();
        measure(wall, near.centre(), {0, 0},
                {glm::abs(near.half_size()), 1e-5F * glm::length(region.size())});
    };
    terrain.for_each_piece(region, [&](const Piece& piece) {
        if (piece.solidity == Solidity::solid && piece.move == Vektor2D(0, 0)) gather(piece.bounds);
    });
    for (const Piece& piece : terrain.spawned()) {
        const Rect covered = piece.bounds.swept(-piece.move);
        if (piece.move != Vektor2D(0, 0) && covered.touches(region)) gather(covered);
    }
}

Collider ProxySet::collider_of(const Proxy& proxy, const ProjectileState& state,
                               std::span<const Target> targets) const {
    if (proxy.is_bullet) {
        const std::size_t index = &proxy - &proxies_[first_bullet_];
        return {state.kind(proxy.source).kind.shape, proxy.position, bullet_angles_[index]};
    }
    return {targets[proxy.source].shape, proxy.position, targets[proxy.source].angle};
}

}  // namespace shmup::detail
