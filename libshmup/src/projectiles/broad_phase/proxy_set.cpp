#include "projectiles/broad_phase/proxy_set.hpp"

#include <algorithm>

#include "collision/internal.hpp"
#include "projectiles/narrow_phase/edges.hpp"
#include "projectiles/narrow_phase/turning.hpp"
#include "projectiles/narrow_phase/wall_bounces.hpp"
#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

// Beyond this many proxies, sorting them into cells is cheaper than the index.
constexpr std::size_t most_in_index = 1024;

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
    // The sums are grouped so that few wait for another.
    const bool round = reach.half_size == Vektor2D(0, 0);
    const Vektor2D half_move = 0.5F * move, half_way(std::abs(half_move.x), std::abs(half_move.y));
    const Vektor2D half_size = round ? half_way : reach.half_size + half_way;
    const float size =
        (std::abs(position.x) + std::abs(position.y)) + (half_size.x + reach.radius + half_size.y);
    const float corner = (reach.radius + 1e-8F) + 1e-5F * size;  // Far more than any test's rounding.
    proxy.position = position;
    proxy.move = move;
    proxy.radii[0] = proxy.radii[1] = round ? corner : corner + glm::length(reach.half_size);
    proxy.bounds = Rect::around(position + half_move, half_size).grown(corner);
    proxy.corner = corner;
    return size <= 4 * largest_coordinate;
}

inline bool measure_circle(Proxy& proxy, Vektor2D position, Vektor2D move, float radius) {
    proxy.circle = radius;
    proxy.graze_circle = -1;
    return measure(proxy, position, move, {{0, 0}, radius});
}

// Returns false if no faction that is present can hit it.
inline bool set_source(Proxy& proxy, std::uint32_t index, Faction faction, const FactionTable& factions,
                       FactionSet present) {
    const FactionSet attackers = factions.attackers_of(faction);
    proxy.source = index;
    proxy.attackers = attackers;
    proxy.faction = faction;
    proxy.is_bullet = false;
    proxy.path = 0;
    return (attackers.bits() & present.bits()) != 0;
}

}  // namespace

Proxy* ProxySet::start(std::size_t most_targets) {
    all_round_ = true;
    poses_.clear();
    path_starts_.assign(1, 0);
    proxies_.resize(most_targets);
    return proxies_.data();
}

template <class IndexAt>
void ProxySet::set_from_columns(const TargetTable& targets, std::size_t count, IndexAt index_at,
                                const FactionTable& factions, FactionSet present) {
    const TargetColumns columns = *targets.columns();
    Proxy* proxy = start(count);
    for (std::size_t place = 0; place < count; ++place) {
        const std::uint32_t index = index_at(place);
        const std::uint8_t faction = columns.factions[index];
        if (faction == TargetColumns::unhittable ||
            !set_source(*proxy, index, Faction(faction), factions, present))
            continue;
        const float radius = columns.radii[index];
        if (std::signbit(radius)
                ? describe_shapes(*proxy, targets[index])
                : measure_circle(*proxy, columns.positions[index], columns.moves[index], radius))
            ++proxy;
    }
    proxies_.resize(proxy - proxies_.data());
}

void ProxySet::set_targets(const TargetTable& targets, std::span<const std::uint32_t> chosen,
                           const FactionTable& factions, FactionSet present) {
    proxies_.reserve(targets.size());  // How many are chosen varies, and a steady step must not allocate.
    set_from_columns(
        targets, chosen.size(), [chosen](std::size_t place) { return chosen[place]; }, factions, present);
}

void ProxySet::set_targets(const TargetTable& targets, const FactionTable& factions, FactionSet present) {
    if (targets.columns()) {
        const auto each = [](std::size_t place) { return static_cast<std::uint32_t>(place); };
        return set_from_columns(targets, targets.size(), each, factions, present);
    }
    Proxy* proxy = start(targets.size());
    std::uint32_t index = 0;
    for (const Target& target : std::span(targets.data(), targets.size())) {
        if (!set_source(*proxy, index++, target.faction, factions, present) || !target.hittable ||
            !(target.power > 0))
            continue;
        const auto* circle = std::get_if<Circle>(&target.shape);
        if (circle && !target.graze_shape && target.path.empty()
                ? measure_circle(*proxy, target.position, target.move, std::abs(circle->radius))
                : describe_shapes(*proxy, target))
            ++proxy;
    }
    proxies_.resize(proxy - proxies_.data());
}

// Returns false if the target cannot be met.
bool ProxySet::describe_shapes(Proxy& proxy, const Target& target) {
    Reach reach = reach_of(target.shape, target.angle);
    if (target.graze_shape) {
        const Reach graze = reach_of(*target.graze_shape, target.angle);
        reach = {glm::max(reach.half_size, graze.half_size), std::max(reach.radius, graze.radius)};
    }
    all_round_ = all_round_ && reach.half_size == Vektor2D(0, 0);
    proxy.graze_circle = target.graze_shape ? static_cast<float>(round_radius(*target.graze_shape)) : -1;
    proxy.circle =
        proxy.graze_circle < 0 && target.graze_shape ? -1 : static_cast<float>(round_radius(target.shape));
    if (!measure(proxy, target.position, target.move, reach)) return false;
    proxy.radii[1] = std::min(proxy.radii[0], bounding_radius(target.shape) + proxy.corner - reach.radius);
    return target.path.empty() || follow_path(proxy, target);
}

// Returns false if the target cannot be met.
bool ProxySet::follow_path(Proxy& proxy, const Target& target) {
    const std::size_t first = poses_.size();
    if (!append_path(target.path, poses_)) return false;
    const bool turns =
        poses_[first].angle != poses_.back().angle &&
        (follows_angle(target.shape) || (target.graze_shape && follows_angle(*target.graze_shape)));
    if (poses_.size() == first + 2 && !turns) {
        poses_.resize(first);
        return true;
    }
    return end_path(
        proxy, first,
        std::max(bounding_radius(target.shape), bounding_radius(target.graze_shape.value_or(Point{}))));
}

// Gives the proxy the poses from `first_pose` on, and makes it a circle that holds its shapes all along them.
bool ProxySet::end_path(Proxy& proxy, std::size_t first_pose, float radius) {
    const std::span<const TimedPose> path = std::span<const TimedPose>(poses_).subspan(first_pose);
    const Vektor2D start = path.front().position, move = path.back().position - start;
    float detour = 0;
    for (const TimedPose& pose : path)
        detour = std::max(detour, glm::distance(pose.position, start + pose.time * move));
    proxy.circle = -1;
    proxy.path = static_cast<std::uint32_t>(path_starts_.size());
    path_starts_.push_back(static_cast<std::uint32_t>(poses_.size()));
    return measure(proxy, start, move, {{0, 0}, radius + detour});
}

// Appends a pose for each end of each leg that the narrow phase will find for this bullet.
void ProxySet::trace_bullet(const ProjectileState& state, const StepScene& scene, Row row) {
    const StoredKind& stored = state.kind(row);
    const Vektor2D start = state.store.position(row), velocity = state.store.velocity(row);
    const std::size_t first = poses_.size();
    const auto add_leg = [&](const Leg& leg, float angle, const LegEnd* end) {
        float time = leg.time;
        if (poses_.size() > first) {
            TimedPose last = poses_.back();
            time = std::max(time, last.time);
            // It jumps, or turns at once, just after a wrap or a bounce. A hit that this brings about is then
            // resolved after that event.
            if (last.position != leg.start || last.angle != angle - leg.turn) {
                last.time = time = std::nextafter(time, 1.0F);
                poses_.push_back(last);
                bullet_velocities_.push_back(leg.velocity);
            }
        }
        poses_.push_back({time, leg.start, angle - leg.turn});
        poses_.push_back({end ? std::max(end->time, time) : 1,
                          end ? end->wall.position : leg.start + leg.move,
                          angle - (1 - leg.share) * leg.turn});
        bullet_velocities_.insert(bullet_velocities_.end(), 2, leg.velocity);
    };
    const Terrain* terrain = scene.terrain_for(stored.kind);
    if (state.is_frozen(row)) {
        const Vektor2D move = pushed_by_walls(state, scene, row, stored.kind.shape, start) - start;
        add_leg({start, velocity, move}, state.shape_angle(row, velocity), nullptr);
    } else if (const float turn = turn_of_shape(state, row, stored); stored.kind.edges) {
        for_each_leg_with_edges(state, scene, row, stored.kind.shape, start, turn, add_leg,
                                [](const EdgeMeeting& /*any*/) {});
    } else if (terrain) {
        for_each_leg(state, *terrain, row, stored.kind.shape, start, turn, add_leg);
    } else {
        add_leg({.start = start, .velocity = velocity, .move = velocity, .turn = turn},
                state.shape_angle(row, velocity), nullptr);
    }
    // It stays where a wall has stopped it. Hit resolution ends it there, and so skips its later contacts.
    if (const TimedPose last = poses_.back(); last.time < 1) {
        poses_.push_back({1, last.position, last.angle});
        bullet_velocities_.push_back(velocity);
    }
}

void ProxySet::add_shootable_bullets(const ProjectileState& state, const StepScene& scene,
                                     std::span<const Row> rows, FactionSet present) {
    const BulletStore& store = state.store;
    bullet_angles_.clear();
    bullet_velocities_.clear();
    first_bullet_ = proxies_.size();
    first_bullet_pose_ = poses_.size();
    for (const Row row : rows) {
        Proxy proxy{.attackers = state.factions.attackers_of(store.faction(row)),
                    .source = row,
                    .is_bullet = true,
                    .faction = store.faction(row)};
        if ((proxy.attackers.bits() & present.bits()) == 0) continue;
        const StoredKind& stored = state.kind(row);
        const Vektor2D move = state.is_frozen(row) ? Vektor2D(0, 0) : store.velocity(row);
        bool finite = measure(proxy, store.position(row), move, {{0, 0}, stored.radius});
        if (finite && (scene.terrain || !stored.upright || stored.kind.edges)) {
            const std::size_t first = poses_.size();
            trace_bullet(state, scene, row);
            const TimedPose& last = poses_.back();
            if (poses_.size() == first + 2 && last.position == proxy.position + move &&
                last.angle == poses_[first].angle) {
                poses_.resize(first);
                bullet_velocities_.resize(first - first_bullet_pose_);
            } else {
                finite = end_path(proxy, first, stored.radius);
            }
        }
        if (!finite) continue;
        proxies_.push_back(proxy);
        bullet_angles_.push_back(state.shape_angle(row, move));
    }
}

void ProxySet::build_index(const Rect& focus) {
    in_cells_ = proxies_.size() > most_in_index;
    index_.build(in_cells_ ? std::span<const Proxy>() : all(), focus);
    if (in_cells_) cells_.build(proxies_);
}

Collider ProxySet::collider_of(const Proxy& proxy, const ProjectileState& state,
                               const TargetTable& targets) const {
    if (proxy.is_bullet) {
        const std::size_t index = &proxy - &proxies_[first_bullet_];
        return {state.kind(proxy.source).kind.shape, proxy.position, bullet_angles_[index]};
    }
    return {targets[proxy.source].shape, proxy.position, targets[proxy.source].angle};
}

ShapePath ProxySet::path_of(const Proxy& proxy, const ProjectileState& state, const TargetTable& targets,
                            std::array<TimedPose, 2>& ends) const {
    const Collider start = collider_of(proxy, state, targets);
    if (proxy.path != 0) return {start.shape, poses_of(proxy)};
    ends = {{{0, start.position, start.angle}, {1, start.position + proxy.move, start.angle}}};
    return {start.shape, ends};
}

std::span<const TimedPose> ProxySet::poses_of(const Proxy& proxy) const {
    const std::size_t first = path_starts_[proxy.path - 1];
    return {poses_.data() + first, path_starts_[proxy.path] - first};
}

std::pair<Vektor2D, std::optional<Vektor2D>> ProxySet::bullet_at(const Proxy& proxy, float time) const {
    if (proxy.path == 0) return {proxy.position + time * proxy.move, std::nullopt};
    const std::span<const TimedPose> path = poses_of(proxy);
    const TimedPose* next =
        std::find_if(path.data(), &path.back(), [&](const TimedPose& pose) { return pose.time >= time; });
    return {pose_at(path, time).position, bullet_velocities_[next - &poses_[first_bullet_pose_]]};
}

}  // namespace shmup::detail
