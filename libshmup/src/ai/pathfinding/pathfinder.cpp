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

namespace {

// The standard sizes are 4, 5, 6 and 7 times each power of two. The arithmetic is exact.
struct StandardSizes {
    Vektor2D below, above;
};

StandardSizes standard_sizes_around(Vektor2D size) {
    StandardSizes sizes{};
    for (int axis = 0; axis < 2; ++axis) {
        int exponent = 0;
        const float eighths = 8 * std::frexp(size[axis], &exponent);
        sizes.below[axis] = std::ldexp(std::floor(eighths), exponent - 3);
        sizes.above[axis] = std::ldexp(std::ceil(eighths), exponent - 3);
    }
    return is_finite(sizes.above) ? sizes : StandardSizes{size, size};
}

std::optional<detail::PathRequest> request_of(const Journey& journey) {
    const bool round = journey.half_size == Vektor2D(0, 0);
    const Vektor2D half_size = glm::abs(round ? Vektor2D(journey.radius) : journey.half_size);
    if (!is_finite(between(journey.from, journey.to)) || !is_finite(half_size)) return std::nullopt;
    return detail::PathRequest{journey.from, journey.to, half_size, round};
}

}  // namespace

struct Pathfinder::Cache {
    struct Size {
        Vektor2D half_size{-1, -1};
        std::uint64_t last_used = 0;
        detail::Navigator navigator;
    };

    /// Gives the navigator for that size, or else takes over the least recently used one.
    detail::Navigator& navigator_for(Vektor2D half_size) {
        auto size =
            std::find_if(sizes.begin(), sizes.end(), [&](const Size& s) { return s.half_size == half_size; });
        if (size == sizes.end()) {
            size = std::min_element(sizes.begin(), sizes.end(),
                                    [](const Size& a, const Size& b) { return a.last_used < b.last_used; });
        }
        size->half_size = half_size;
        size->last_used = ++clock;
        return size->navigator;
    }

    std::array<Size, 48> sizes;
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
    reserve_for(terrain, {.radius = radius});
}

void Pathfinder::reserve_for(const Terrain& terrain, const Journey& journey) {
    const auto request = request_of({.radius = journey.radius, .half_size = journey.half_size});
    if (!request) return;
    if (!cache_) cache_ = std::make_unique<Cache>();
    const Vektor2D size =
        journey.round_up_size ? standard_sizes_around(request->half_size).above : request->half_size;
    cache_->navigator_for(size).reserve(terrain, size);
}

std::optional<Waypoint> Pathfinder::next_waypoint(const Terrain& terrain, const Journey& journey) {
    const std::optional<detail::PathRequest> request = request_of(journey);
    if (!request) return std::nullopt;
    if (furthest_towards(terrain, *request, journey.from, journey.to) == journey.to)
        return Waypoint{journey.to, true};
    if (!cache_) cache_ = std::make_unique<Cache>();
    const auto search = [&](const detail::PathRequest& body, Vektor2D grid_size) {
        return cache_->navigator_for(grid_size).next_waypoint(terrain, body, grid_size, cache_->searches);
    };
    if (journey.round_up_size) {
        const StandardSizes sizes = standard_sizes_around(request->half_size);
        if (const std::optional<Waypoint> waypoint = search(*request, sizes.above)) return waypoint;
        // Where a smaller body has no way either, there is no need to search for this one's exact size.
        if (!search({journey.from, journey.to, sizes.below, request->round}, sizes.below))
            return std::nullopt;
    }
    return search(*request, request->half_size);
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
