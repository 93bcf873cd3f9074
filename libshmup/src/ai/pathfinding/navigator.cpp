#include "ai/pathfinding/navigator.hpp"

#include <algorithm>
#include <cmath>

#include <shmup/collision/terrain.hpp>

namespace shmup::detail {
namespace {

// Both are shares of the size of the coordinates. Paths are planned for a body that is smaller by the
// rounding error, so that a body which fits a gap exactly gets through.
constexpr float rounding_share = 2.5e-7F;
constexpr float least_distance = 1e-5F;
constexpr int nodes_looked_ahead = 24;
// These count lines of the grid: the size from which landmarks are used, the side of the square district that
// shares a landmark, and the distance from which a body heads for it.
constexpr int large_grid_lines = 128, district = 16, far_lines = 48;

float magnitude_of(Vektor2D point) {
    return std::max(std::abs(point.x), std::abs(point.y));
}

Vektor2D planned_size(const PathRequest& body, Vektor2D from, Vektor2D to) {
    return glm::max(body.half_size - rounding_share * std::max(magnitude_of(from), magnitude_of(to)), 0.0F);
}

bool fits_between(const Terrain& terrain, const PathRequest& body, Vektor2D from, Vektor2D to) {
    return furthest_towards(terrain, body, from, to) == to;
}

Shape planned_shape(const PathRequest& body, Vektor2D from, Vektor2D to) {
    const Vektor2D size = planned_size(body, from, to);
    return body.round ? Shape(Circle{size.x}) : Shape(Box{size});
}

}  // namespace

Vektor2D furthest_towards(const Terrain& terrain, const PathRequest& body, Vektor2D from, Vektor2D to) {
    const auto contact = terrain.sweep({planned_shape(body, from, to), from}, between(from, to));
    return contact && contact->time < 1 ? contact->position : to;
}

void Navigator::update_grid(const Terrain& terrain, Vektor2D half_size) {
    const GridKey wanted{terrain.fingerprint(), terrain.bounds(), half_size};
    if (!built_for_.empty() && built_for_.front() == wanted) return;
    built_for_.assign(1, wanted);

    Rect region = terrain.bounds();
    for (const Piece& piece : terrain.spawned()) region = region.joined(piece.bounds);
    walls_.clear();
    float magnitude = 0;
    terrain.for_each_piece(region, [&](const Piece& piece) {
        if (piece.solidity == Solidity::solid && piece.move == Vektor2D(0, 0)) walls_.push_back(piece.bounds);
    });
    std::optional<Rect> enclosure;
    if (terrain.grid().outside_is_wall && terrain.grid().columns > 0) {
        enclosure = terrain.grid().bounds();
        magnitude = std::max(magnitude_of(enclosure->min), magnitude_of(enclosure->max));
        // Walls outside the enclosure do not matter. They must be dropped, because which of them were visited
        // depends on the moving pieces.
        std::erase_if(walls_, [&](const Rect& wall) {
            return wall.max.x <= enclosure->min.x || wall.min.x >= enclosure->max.x ||
                   wall.max.y <= enclosure->min.y || wall.min.y >= enclosure->max.y;
        });
    }
    for (const Rect& wall : walls_) {
        magnitude = std::max({magnitude, magnitude_of(wall.min), magnitude_of(wall.max)});
    }
    grid_.build(walls_, enclosure,
                glm::max(half_size - rounding_share * magnitude, least_distance * magnitude));
    distances_.reset(grid_);
}

/// The cheapest node near a point that the body can walk to from there. If the point is too near a wall for
/// the body to fit, any node in sight of it will do.
template <class Cost>
std::optional<NavGrid::Node> Navigator::best_node_near(const Terrain& terrain, const PathRequest& request,
                                                       Vektor2D point, Cost cost) const {
    struct Attempt {
        int rings;
        bool by_sight;
    };
    const bool grid_is_larger = glm::any(glm::greaterThan(built_for_.front().half_size, request.half_size));
    for (const Attempt attempt : {Attempt{1, false}, Attempt{2, false}, Attempt{1, true}, Attempt{3, true}}) {
        // The grid of a larger size lacks the nodes in narrow places, which is no reason to settle for less.
        if (attempt.by_sight && grid_is_larger &&
            !terrain.sweep({planned_shape(request, point, point), point}, {0, 0}))
            break;
        const NavGrid::Window window = grid_.around(point, attempt.rings);
        std::optional<Node> best;
        std::uint64_t least = 0;
        for (int row = window.bottom; row <= window.top; ++row) {
            for (int column = window.left; column <= window.right; ++column) {
                const Node node = grid_.node_at(column, row);
                if (!grid_.open(node)) continue;
                const Vektor2D place = grid_.position(node);
                const bool joined = attempt.by_sight ? terrain.sees(point, place)
                                                     : fits_between(terrain, request, point, place);
                if (!joined) continue;
                const std::uint64_t total = std::uint64_t{cost(node)} + grid_.cost_of(place - point);
                if (best && total >= least) continue;
                best = node;
                least = total;
            }
        }
        if (best) return best;
    }
    return std::nullopt;
}

std::optional<Waypoint> Navigator::next_waypoint(const Terrain& terrain, const PathRequest& request,
                                                 Vektor2D grid_size, std::uint64_t& search_count,
                                                 FarSearch* far) {
    update_grid(terrain, grid_size);
    // A circle may squeeze between two corners to a node that the grid does not join to this side.
    const auto square_is_blocked = [&](Node node) {
        const Vektor2D place = grid_.position(node);
        const Box square{planned_size(request, request.to, place)};
        const auto contact = terrain.sweep({square, request.to}, between(request.to, place));
        return contact && contact->time < 1 ? DistanceFields::unreachable : 0;
    };
    const auto goal = best_node_near(terrain, request, request.to, square_is_blocked);
    if (!goal) return std::nullopt;
    if (distances_.select(grid_, *goal)) ++search_count;
    std::optional<Node> landmark = landmark_for(terrain, request, *goal);
    if (landmark && far != nullptr && far->landmark != grid_.position(*landmark)) {
        if (!far->finished) {
            far->landmark = grid_.position(*landmark);
            far->put_off = true;
            return std::nullopt;
        }
        if (far->landmark) landmark = open_node_at(*far->landmark).value_or(*landmark);
    }
    if (landmark && distances_.select(grid_, *landmark)) ++search_count;

    const auto cost_from = [&](Node node) { return distances_.cost_from(grid_, node); };
    std::optional<Node> next = best_node_near(terrain, request, request.from, cost_from);
    if (!next || cost_from(*next) == DistanceFields::unreachable) return std::nullopt;

    const float near_enough = 0.01F * std::min(request.half_size.x, request.half_size.y) +
                              least_distance * magnitude_of(request.from);
    while (next && glm::distance(request.from, grid_.position(*next)) <= near_enough) {
        next = distances_.after(grid_, *next);
    }
    if (!next) return Waypoint{furthest_towards(terrain, request, request.from, request.to), true};
    return Waypoint{grid_.position(furthest_in_line(terrain, request, *next))};
}

void Navigator::search_ahead(const Terrain& terrain, Vektor2D grid_size, Vektor2D landmark, Vektor2D body,
                             double share, std::uint64_t& search_count) {
    update_grid(terrain, grid_size);
    const std::optional<Node> goal = open_node_at(landmark);
    if (!goal) return;
    if (distances_.select(grid_, *goal)) ++search_count;
    const auto expansions = static_cast<std::size_t>(share * static_cast<double>(grid_.size()));
    const NavGrid::Window window = grid_.around(body, 1);
    for (int row = window.bottom; row <= window.top; ++row) {
        for (int column = window.left; column <= window.right; ++column) {
            const Node node = grid_.node_at(column, row);
            if (grid_.open(node)) distances_.search_towards(grid_, node, expansions);
        }
    }
}

std::optional<NavGrid::Node> Navigator::open_node_at(Vektor2D point) const {
    if (grid_.size() == 0) return std::nullopt;
    const NavGrid::Window window = grid_.around(point, 1);
    const Node node = grid_.node_at(window.left, window.bottom);
    return grid_.position(node) == point && grid_.open(node) ? std::optional(node) : std::nullopt;
}

/// In a large level, a body that is far from its goal heads for a landmark: one node that stands for the
/// goal's whole district. Then a moving goal causes a search of the whole level only when it changes
/// district. The landmark is always within the near range of the goal, and a body in that range heads for the
/// goal itself and only comes nearer, so no body goes back and forth between the two.
std::optional<NavGrid::Node> Navigator::landmark_for(const Terrain& terrain, const PathRequest& request,
                                                     Node goal) {
    if (std::max(grid_.columns(), grid_.rows()) <= large_grid_lines) return std::nullopt;
    const std::uint32_t limit = far_lines * grid_.mean_link_cost();
    const auto cost_from = [&](Node node) { return distances_.cost_from(grid_, node, limit); };
    const std::optional<Node> start = best_node_near(terrain, request, request.from, cost_from);
    if (!start || cost_from(*start) != DistanceFields::unreachable) return std::nullopt;

    const int left = grid_.column_of(goal) / district * district;
    const int bottom = grid_.row_of(goal) / district * district;
    for (int row = bottom; row < std::min(bottom + district, grid_.rows()); ++row) {
        for (int column = left; column < std::min(left + district, grid_.columns()); ++column) {
            const Node node = grid_.node_at(column, row);
            if (grid_.open(node) && cost_from(node) <= limit / 4 * 3) return node;
        }
    }
    return std::nullopt;
}

NavGrid::Node Navigator::furthest_in_line(const Terrain& terrain, const PathRequest& request,
                                          Node first) const {
    Node furthest = first;
    for (int ahead = 0; ahead < nodes_looked_ahead; ++ahead) {
        const auto next = distances_.after(grid_, furthest);
        if (!next || !fits_between(terrain, request, request.from, grid_.position(*next))) break;
        furthest = *next;
    }
    return furthest;
}

}  // namespace shmup::detail
