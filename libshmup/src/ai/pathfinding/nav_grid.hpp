#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <shmup/base/scratch.hpp>
#include <shmup/math/rect.hpp>

namespace shmup::detail {

/// The navigation graph for bodies of one size. Its nodes are the crossings of vertical and horizontal lines,
/// and each is linked to its eight neighbours unless a wall is in the way.
///
/// The lines are not evenly spaced, but are placed by the walls. Every gap between two facing walls that the
/// body fits through has a line along it. So the graph joins all the places that the body's bounding box
/// can reach, among tiles and free boxes alike.
class NavGrid {
public:
    using Node = std::uint32_t;
    /// Beyond this many nodes, lines are left out evenly.
    static constexpr std::size_t max_nodes = std::size_t{1} << 22;

    struct Link {
        Node to = 0;
        Vektor2D move{0, 0};
    };
    /// Columns and rows, both ends included.
    struct Window {
        int left = 0, bottom = 0, right = -1, top = -1;
    };

    /// `enclosure` is the region outside which all is wall, if there is one.
    void build(std::span<const Rect> walls, const std::optional<Rect>& enclosure, Vektor2D half_size);

    std::size_t size() const { return closed_.size(); }
    int columns() const { return static_cast<int>(xs_.size()); }
    int rows() const { return static_cast<int>(ys_.size()); }
    Node node_at(int column, int row) const { return static_cast<Node>(row * columns() + column); }
    int column_of(Node node) const { return static_cast<int>(node) % columns(); }
    int row_of(Node node) const { return static_cast<int>(node) / columns(); }
    Vektor2D position(Node node) const { return {xs_[column_of(node)], ys_[row_of(node)]}; }
    bool open(Node node) const { return (closed_[node] & node_itself) == 0; }

    /// The nodes within `rings` lines of a point, on each side.
    Window around(Vektor2D point, int rings) const;
    /// Visits the links from an open node, straight ones before diagonals.
    template <class Visit>
    void for_each_link(int column, int row, Visit visit) const {
        const auto offer = [&](int right, int up, Part crosses) {
            const int to_column = column + right;
            const int to_row = row + up;
            if (to_column < 0 || to_column >= columns() || to_row < 0 || to_row >= rows()) return;
            if ((closed_[node_at(std::min(column, to_column), std::min(row, to_row))] & crosses) != 0) return;
            visit(Link{node_at(to_column, to_row), {xs_[to_column] - xs_[column], ys_[to_row] - ys_[row]}});
        };
        offer(1, 0, rightward);
        offer(-1, 0, rightward);
        offer(0, 1, upward);
        offer(0, -1, upward);
        offer(1, 1, cell);
        offer(-1, 1, cell);
        offer(1, -1, cell);
        offer(-1, -1, cell);
    }
    /// The length of a move as a whole number, in units that suit the size of the grid.
    std::uint32_t cost_of(Vektor2D move) const {
        const double cost = glm::length(glm::dvec2(move)) * cost_per_unit_;
        return cost < 1e9 ? static_cast<std::uint32_t>(cost) : 1'000'000'000U;
    }
    std::uint32_t cost_of(const Link& link) const { return std::max(cost_of(link.move), std::uint32_t{1}); }
    /// The cost of the mean distance between two neighbouring lines, along the grid's longer side.
    std::uint32_t mean_link_cost() const;

private:
    /// The bits that a wall can block at a node: the node, its links right and up, and the diagonals between
    /// those.
    enum Part : std::uint8_t { node_itself = 1, rightward = 2, upward = 4, cell = 8 };

    /// Where, along one axis, a body's centre starts or stops being too near to a wall.
    struct Edge {
        float at = 0;
        bool starts = false;
    };

    void place_lines(std::span<const Rect> walls, const std::optional<Rect>& enclosure, int axis);
    void add_lines_between(Edge low, Edge high, int axis);
    void close(const Rect& region);

    Scratch<float> xs_, ys_;
    Scratch<std::uint8_t> closed_;
    Scratch<Edge> edges_;
    Vektor2D half_size_{0, 0};
    double cost_per_unit_ = 1;
};

}  // namespace shmup::detail
