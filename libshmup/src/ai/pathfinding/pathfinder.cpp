#include <algorithm>
#include <array>
#include <cmath>

#include <shmup/ai/pathfinder.hpp>

#include "ai/pathfinding/pathfinder_access.hpp"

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

// The size whose grid is searched first.
Vektor2D grid_size_for(const Journey& journey, const detail::PathRequest& request) {
    return journey.round_up_size ? standard_sizes_around(request.half_size).above : request.half_size;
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
    const Vektor2D size = grid_size_for(journey, *request);
    cache().navigator_for(size).reserve(terrain, size);
}

Pathfinder::Cache& Pathfinder::cache() {
    if (!cache_) cache_ = std::make_unique<Cache>();
    return *cache_;
}

std::optional<Waypoint> Pathfinder::next_waypoint(const Terrain& terrain, const Journey& journey) {
    return detail::PathfinderAccess::next_waypoint(*this, terrain, journey, nullptr);
}

std::optional<Waypoint> detail::PathfinderAccess::next_waypoint(Pathfinder& paths, const Terrain& terrain,
                                                                const Journey& journey, FarSearch* far) {
    const std::optional<PathRequest> request = request_of(journey);
    if (!request) return std::nullopt;
    if (furthest_towards(terrain, *request, journey.from, journey.to) == journey.to)
        return Waypoint{journey.to, true};
    Pathfinder::Cache& cache = paths.cache();
    const auto search = [&](const PathRequest& body, Vektor2D grid_size, FarSearch* far_search = nullptr) {
        return cache.navigator_for(grid_size).next_waypoint(terrain, body, grid_size, cache.searches,
                                                            far_search);
    };
    const std::optional<Waypoint> waypoint = search(*request, grid_size_for(journey, *request), far);
    if (waypoint || !journey.round_up_size || (far != nullptr && far->put_off)) return waypoint;
    // Where a smaller body has no way either, there is no need to search for this one's exact size.
    const Vektor2D smaller = standard_sizes_around(request->half_size).below;
    if (!search({journey.from, journey.to, smaller, request->round}, smaller)) return std::nullopt;
    return search(*request, request->half_size);
}

void detail::PathfinderAccess::search_ahead(Pathfinder& paths, const Terrain& terrain, const Journey& journey,
                                            Vektor2D landmark, double share) {
    const std::optional<PathRequest> request = request_of(journey);
    if (!request) return;
    Pathfinder::Cache& cache = paths.cache();
    const Vektor2D size = grid_size_for(journey, *request);
    cache.navigator_for(size).search_ahead(terrain, size, landmark, journey.from, share, cache.searches);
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

void Waypoint::fields(StateFields& field) {
    field("position", position)("last", last);
}

}  // namespace shmup
