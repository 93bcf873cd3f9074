// The shortest way round convex walls turns only at their corners, so this is Dijkstra's search over those. A
// line is blocked only if it goes deeper into a wall than the tolerance. The corners are moved outwards by
// more than that, so that no line between two of them slips along the seam between neighbouring pieces.
#include "detours.hpp"

#include "../tally.hpp"

namespace shmup::test {
namespace {

std::vector<Vec> turning_points(const std::vector<Convex>& walls, double tolerance) {
    std::vector<Vec> points;
    for (const Convex& wall : walls) {
        for (int index = 0; index < wall.size; ++index) {
            const Vec corner = wall.corners[index];
            const Vec back = glm::normalize(corner - wall.corners[(index + wall.size - 1) % wall.size]);
            const Vec on = glm::normalize(corner - wall.corners[(index + 1) % wall.size]);
            points.push_back(corner + 3 * tolerance * (back + on));
        }
    }
    return points;
}

bool no_way_round(const std::vector<Convex>& walls, Vec from, Vec to, double reach, double tolerance) {
    const auto is_clear = [&](Vec a, Vec b) {
        return std::none_of(walls.begin(), walls.end(), [&](const Convex& wall) {
            return entry_into(wall, a, b, -tolerance).has_value();
        });
    };
    if (is_clear(from, to)) return false;
    count<"walls: a search for the way round a corner">();
    std::vector<std::pair<double, Vec>> unvisited{{0, from}};
    for (const Vec point : turning_points(walls, tolerance))
        unvisited.emplace_back(std::numeric_limits<double>::infinity(), point);
    const double longest = reach + 24 * tolerance;  // Each corner that was moved lengthens the way.
    while (!unvisited.empty()) {
        const auto nearest = std::min_element(unvisited.begin(), unvisited.end(),
                                              [](const auto& a, const auto& b) { return a.first < b.first; });
        const double length = nearest->first;
        const Vec place = nearest->second;
        if (length > longest) break;
        if (length + glm::distance(place, to) <= longest && is_clear(place, to)) return false;
        unvisited.erase(nearest);
        for (auto& [best, point] : unvisited) {
            const double through = length + glm::distance(place, point);
            if (through < best && through <= longest && is_clear(place, point)) best = through;
        }
    }
    return true;
}

bool holds(const Convex& wall, Vec point, double tolerance) {
    return entry_into(wall, point, point, -tolerance / 8).has_value();
}

}  // namespace

bool is_buried(const Tick& tick, Vec point, double time) {
    const double step = tick.tolerance / 8;
    const std::array<Vec, 4> around{{{step, step}, {-step, step}, {step, -step}, {-step, -step}}};
    return std::all_of(around.begin(), around.end(), [&](Vec offset) {
        return tick.nearest_wall(segment(point + offset, point + offset), time).first != nullptr;
    });
}

bool beyond_still_walls(const Tick& tick, Vec from, Vec to, double reach) {
    const Bounds chord = Bounds::around(from, to);
    const auto crosses = [&](const Wall& wall) {
        return wall.bounds.touches(chord) && entry_into(wall.start, from, to, -tick.tolerance);
    };
    if (std::none_of(tick.walls.begin(), tick.walls.end(), crosses)) return false;
    // From within a wall, the way out may lead through its neighbours.
    if (is_buried(tick, from, 0)) return false;
    std::vector<Convex> walls;
    for (const Wall& wall : tick.walls) {
        if (wall.moves() || !wall.bounds.touches(chord.grown(reach))) continue;

        if (!holds(wall.start, to, tick.tolerance)) walls.push_back(wall.start);
    }
    return no_way_round(walls, from, to, reach, tick.tolerance);
}

const Wall* beyond_moving_wall(const Tick& tick, Vec from, Vec to, double reach) {
    for (const Wall& wall : tick.walls) {
        if (!wall.moves() || holds(wall.start, from, tick.tolerance) ||
            holds(wall.start, to - wall.move, tick.tolerance))
            continue;
        if (no_way_round({wall.start}, from, to - wall.move, reach + glm::length(wall.move), tick.tolerance))
            return &wall;
    }
    return nullptr;
}

}  // namespace shmup::test
