#include "ai/navigator.hpp"

#include <algorithm>
#include <cmath>

#include <shmup/collision/terrain.hpp>

namespace shmup::detail {
namespace {

// Both are shares of the size of the coordinates. Planning for a body that is smaller by their rounding
// lets one that fits a gap exactly through.
constexpr float rounding_share = 2.5e-7F;
constexpr float least_distance = 1e-5F;
constexpr int nodes_looked_ahead = 24;
// In lines of the lattice.
constexpr int large_lattice = 128, district = 16, far_away = 48;

float magnitude_of(Vektor2D point) {
    return std::max(std::abs(point.x), std::abs(point.y));
}

float planned_radius(float radius, Vektor2D from, Vektor2D to) {
    return std::max(radius - rounding_share * std::max(magnitude_of(from), magnitude_of(to)), 0.0F);
}

bool fits_between(const Terrain& terrain, Vektor2D from, Vektor2D to, float radius) {
    return furthest_towards(terrain, from, to, radius) == to;
}

}  // namespace

Vektor2D furthest_towards(const Terrain& terrain, Vektor2D from, Vektor2D to, float radius) {
    const auto contact = terrain.sweep({Circle{planned_radius(radius, from, to)}, from}, between(from, to));
    return contact && contact->time < 1 ? contact->position : to;
}

void Navigator::survey(const Terrain& terrain, float radius) {
    const Survey wanted{terrain.fingerprint(), terrain.bounds(), radius};
    if (!surveyed_.empty() && surveyed_.front() == wanted) return;
    surveyed_.assign(1, wanted);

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
        // What lies outside adds nothing, and how much of it was visited depends on the moving pieces.
        std::erase_if(walls_, [&](const Rect& wall) {
            return wall.max.x <= enclosure->min.x || wall.min.x >= enclosure->max.x ||
                   wall.max.y <= enclosure->min.y || wall.min.y >= enclosure->max.y;
        });
    }
    for (const Rect& wall : walls_) {
        magnitude = std::max({magnitude, magnitude_of(wall.min), magnitude_of(wall.max)});
    }
    lattice_.build(walls_, enclosure,
                   std::max(radius - rounding_share * magnitude, least_distance * magnitude));
    searches_.reset(lattice_);
}

/// The cheapest of the nodes round a point that the body can walk to from there. A point too near to a
/// wall for the body has none, and makes do with those that it sees.
template <class Cost>
std::optional<Lattice::Node> Navigator::best_node_near(const Terrain& terrain, Vektor2D point, float radius,
                                                       Cost cost) const {
    struct Attempt {
        int rings;
        bool by_sight;
    };
    for (const Attempt attempt : {Attempt{1, false}, Attempt{2, false}, Attempt{1, true}, Attempt{3, true}}) {
        const Lattice::Window window = lattice_.around(point, attempt.rings);
        std::optional<Node> best;
        std::uint64_t least = 0;
        for (int row = window.bottom; row <= window.top; ++row) {
            for (int column = window.left; column <= window.right; ++column) {
                const Node node = lattice_.node_at(column, row);
                if (!lattice_.open(node)) continue;
                const Vektor2D place = lattice_.position(node);
                const bool joined = attempt.by_sight ? terrain.sees(point, place)
                                                     : fits_between(terrain, point, place, radius);
                if (!joined) continue;
                const std::uint64_t total = std::uint64_t{cost(node)} + lattice_.cost_of(place - point);
                if (best && total >= least) continue;
                best = node;
                least = total;
            }
        }
        if (best) return best;
    }
    return std::nullopt;
}

std::optional<Waypoint> Navigator::next_waypoint(const Terrain& terrain, const Journey& journey,
                                                 std::uint64_t& search_count) {
    survey(terrain, journey.radius);
    // A circle may squeeze between two corners to a node that the lattice does not join to this side.
    const auto beyond_a_squeeze = [&](Node node) {
        const Vektor2D place = lattice_.position(node);
        const Box square{Vektor2D(planned_radius(journey.radius, journey.to, place))};
        const auto contact = terrain.sweep({square, journey.to}, between(journey.to, place));
        return contact && contact->time < 1 ? Searches::unreachable : 0;
    };
    const auto goal = best_node_near(terrain, journey.to, journey.radius, beyond_a_squeeze);
    if (!goal) return std::nullopt;
    if (searches_.select(lattice_, *goal)) ++search_count;
    const std::optional<Node> landmark = landmark_for(terrain, journey, *goal);
    if (landmark && searches_.select(lattice_, *landmark)) ++search_count;

    const auto cost_from = [&](Node node) { return searches_.cost_from(lattice_, node); };
    std::optional<Node> next = best_node_near(terrain, journey.from, journey.radius, cost_from);
    if (!next || cost_from(*next) == Searches::unreachable) return std::nullopt;

    const float near_enough = 0.01F * journey.radius + least_distance * magnitude_of(journey.from);
    while (next && glm::distance(journey.from, lattice_.position(*next)) <= near_enough) {
        next = searches_.after(lattice_, *next);
    }
    if (!next) return Waypoint{furthest_towards(terrain, journey.from, journey.to, journey.radius), true};
    return Waypoint{lattice_.position(furthest_in_line(terrain, journey, *next))};
}

/// A far body heads for a node that stands for the goal's whole district, so that a goal which moves does
/// not have all of a large lattice searched again at each step. The landmark is never far, and a body that
/// is not far only comes nearer, so none goes to and fro.
std::optional<Lattice::Node> Navigator::landmark_for(const Terrain& terrain, const Journey& journey,
                                                     Node goal) {
    if (std::max(lattice_.columns(), lattice_.rows()) <= large_lattice) return std::nullopt;
    const std::uint32_t limit = far_away * lattice_.cost_of_a_space();
    const auto cost_from = [&](Node node) { return searches_.cost_from(lattice_, node, limit); };
    const std::optional<Node> start = best_node_near(terrain, journey.from, journey.radius, cost_from);
    if (!start || cost_from(*start) != Searches::unreachable) return std::nullopt;

    const int left = lattice_.column_of(goal) / district * district;
    const int bottom = lattice_.row_of(goal) / district * district;
    for (int row = bottom; row < std::min(bottom + district, lattice_.rows()); ++row) {
        for (int column = left; column < std::min(left + district, lattice_.columns()); ++column) {
            const Node node = lattice_.node_at(column, row);
            if (lattice_.open(node) && cost_from(node) <= limit / 4 * 3) return node;
        }
    }
    return std::nullopt;
}

Lattice::Node Navigator::furthest_in_line(const Terrain& terrain, const Journey& journey, Node first) const {
    Node furthest = first;
    for (int ahead = 0; ahead < nodes_looked_ahead; ++ahead) {
        const auto next = searches_.after(lattice_, furthest);
        if (!next || !fits_between(terrain, journey.from, lattice_.position(*next), journey.radius)) break;
        furthest = *next;
    }
    return furthest;
}

}  // namespace shmup::detail
