#include <algorithm>
#include <array>
#include <cmath>

#include <shmup/ai/pathfinder.hpp>

#include "ai/pathfinding/navigator.hpp"

// Pathfinding has three layers. A NavGrid is a graph of the places where a body of one size may turn, built
// from the edges of the walls. DistanceFields search that graph outwards from a goal, so that one search
// serves every body with that goal. A Navigator joins a body's position to the graph, follows the falling
// distances, and cuts every corner that a sweep shows to be clear.
//
// This file keeps a Navigator for each size of body. Everything in them is worked out from the terrain and
// the request alone, so they are caches, and never need to be saved or hashed.

namespace shmup {

struct Pathfinder::Cache {
    struct Size {
        float radius = -1;
        std::uint64_t last_used = 0;
        detail::Navigator navigator;
    };

    /// Gives the navigator for that radius, or else takes over the least recently used one.
    detail::Navigator& navigator_for(float radius) {
        auto size =
            std::find_if(sizes.begin(), sizes.end(), [&](const Size& s) { return s.radius == radius; });
        if (size == sizes.end()) {
            size = std::min_element(sizes.begin(), sizes.end(),
                                    [](const Size& a, const Size& b) { return a.last_used < b.last_used; });
        }
        size->radius = radius;
        size->last_used = ++clock;
        return size->navigator;
    }

    std::array<Size, 16> sizes;
    std::uint64_t clock = 0;
    std::uint64_t searches = 0;
};

Pathfinder::Pathfinder() = default;
Pathfinder::Pathfinder(const Pathfinder& other)
    : cache_(other.cache_ && !detail::making_snapshot() ? std::make_unique<Cache>(*other.cache_) : nullptr) {
    if (cache_) cache_->searches = 0;
}
Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it takes nothing from the other.
Pathfinder& Pathfinder::operator=(const Pathfinder& /*other*/) {
    return *this;
}
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

void Pathfinder::reserve(const Terrain& terrain, float radius) {
    if (!std::isfinite(radius)) return;
    if (!cache_) cache_ = std::make_unique<Cache>();
    cache_->navigator_for(std::abs(radius)).reserve(terrain, std::abs(radius));
}

std::optional<Waypoint> Pathfinder::next_waypoint(const Terrain& terrain, const Journey& journey) {
    if (!is_finite(between(journey.from, journey.to)) || !std::isfinite(journey.radius)) return std::nullopt;
    const float radius = std::abs(journey.radius);
    if (detail::furthest_towards(terrain, journey.from, journey.to, radius) == journey.to) {
        return Waypoint{journey.to, true};
    }
    if (!cache_) cache_ = std::make_unique<Cache>();
    return cache_->navigator_for(radius).next_waypoint(terrain, {journey.from, journey.to, radius},
                                                       cache_->searches);
}

std::vector<Vektor2D> Pathfinder::path(const Terrain& terrain, const Journey& journey) {
    std::vector<Vektor2D> points;
    Journey rest = journey;
    while (points.size() < detail::NavGrid::max_nodes) {
        const auto waypoint = next_waypoint(terrain, rest);
        if (!waypoint) break;
        points.push_back(waypoint->position);
        if (waypoint->last) return points;
        rest.from = waypoint->position;
    }
    return {};
}

std::uint64_t Pathfinder::searches() const {
    return cache_ ? cache_->searches : 0;
}

}  // namespace shmup
