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

    /// The cost of a link that a wall blocks, or that would leave the grid.
    static constexpr std::uint32_t blocked = 0xFFFFFFFF;

    /// The costs of the links from a node to the right and upwards, and of the two diagonals between those.
    struct LinkCosts {
        std::uint32_t right = blocked, up = blocked, diagonal = blocked;
    };
    /// A view of every link. It is small enough for a search to keep in registers.
    struct Links {
        const LinkCosts* costs;
        std::ptrdiff_t columns;

        /// Calls `visit(step, cost)` for all eight links of a node, straight ones before diagonals. The step
        /// is the difference of the two nodes' numbers. That of a blocked link may lead `margin` outside the
        /// grid.
        template <class Visit>
        void for_each(Node node, Visit visit) const {
            const LinkCosts *here = costs + node, *below = here - columns;
            visit(1, here->right);
            visit(-1, here[-1].right);
            visit(columns, here->up);
            visit(-columns, below->up);
            visit(columns + 1, here->diagonal);
            visit(columns - 1, here[-1].diagonal);
            visit(1 - columns, below->diagonal);
            visit(-1 - columns, below[-1].diagonal);
        }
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
    Links links() const { return {link_costs_.data() + margin(), columns()}; }
    std::size_t margin() const { return xs_.size() + 1; }
    /// The length of a move as a whole number, in units that suit the size of the grid.
    std::uint32_t cost_of(Vektor2D move) const {
        const double cost = glm::length(glm::dvec2(move)) * cost_per_unit_;
        return cost < 1e9 ? static_cast<std::uint32_t>(cost) : 1'000'000'000U;
    }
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
    void cost_links();

    Scratch<float> xs_, ys_;
    Scratch<std::uint8_t> closed_;
    Scratch<LinkCosts> link_costs_;  ///< For each node, after a margin of blocked ones.
    Scratch<Edge> edges_;
    Vektor2D half_size_{0, 0};
    double cost_per_unit_ = 1;
};

}  // namespace shmup::detail
