#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <shmup/base/scratch.hpp>
#include <shmup/math/rect.hpp>

namespace shmup::detail {

/// The places that paths turn at, for bodies of one size: the crossings of upright and level lines.
///
/// The lines come from the walls, not from a cell size. Every gap between two facing walls that the body
/// fits through has a line along it, so the lattice joins all that the body's bounding square can reach,
/// on a grid and among free boxes alike.
class Lattice {
public:
    using Node = std::uint32_t;
    /// Beyond this many nodes, lines are left out evenly.
    static constexpr std::size_t most_nodes = std::size_t{1} << 22;

    struct Link {
        Node to = 0;
        Vektor2D move{0, 0};
    };
    /// Columns and rows, both ends included.
    struct Window {
        int left = 0, bottom = 0, right = -1, top = -1;
    };

    /// `enclosure` is the region outside which all is wall, if there is one.
    void build(std::span<const Rect> walls, const std::optional<Rect>& enclosure, float radius);

    std::size_t size() const { return closed_.size(); }
    int columns() const { return static_cast<int>(xs_.size()); }
    int rows() const { return static_cast<int>(ys_.size()); }
    Node node_at(int column, int row) const { return static_cast<Node>(row * columns() + column); }
    int column_of(Node node) const { return static_cast<int>(node) % columns(); }
    int row_of(Node node) const { return static_cast<int>(node) / columns(); }
    Vektor2D position(Node node) const { return {xs_[column_of(node)], ys_[row_of(node)]}; }
    bool open(Node node) const { return (closed_[node] & spot) == 0; }

    /// The nodes within `rings` lines of a point, on each side.
    Window around(Vektor2D point, int rings) const;
    /// Visits the ways out of an open node, straight ones first.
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
    /// A length, in a unit of the lattice's own.
    std::uint32_t cost_of(Vektor2D move) const {
        const double cost = glm::length(glm::dvec2(move)) * cost_per_unit_;
        return cost < 1e9 ? static_cast<std::uint32_t>(cost) : 1'000'000'000U;
    }
    std::uint32_t cost_of(const Link& link) const { return std::max(cost_of(link.move), std::uint32_t{1}); }
    /// Of the mean space between two lines, along its longer side.
    std::uint32_t cost_of_a_space() const;

private:
    /// What a wall can close at a node: itself, its links right and up, and the cell between those.
    enum Part : std::uint8_t { spot = 1, rightward = 2, upward = 4, cell = 8 };

    /// Where, along one axis, a body's centre starts or stops being too near to a wall.
    struct Edge {
        float at = 0;
        bool starts = false;
    };

    void draw_lines(std::span<const Rect> walls, const std::optional<Rect>& enclosure, int axis);
    void add_lines_between(Edge low, Edge high, Scratch<float>& lines) const;
    void close(const Rect& region);

    Scratch<float> xs_, ys_;
    Scratch<std::uint8_t> closed_;
    Scratch<Edge> edges_;
    float radius_ = 0;
    double cost_per_unit_ = 1;
};

}  // namespace shmup::detail
