#include "ai/pathfinding/nav_grid.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace shmup::detail {
namespace {

/// The cost of crossing the whole grid. A path may be 4,000 times that long before its cost overflows.
constexpr double cost_of_crossing = 1 << 20;

int first_line_above(const Scratch<float>& lines, float at) {
    return static_cast<int>(std::upper_bound(lines.begin(), lines.end(), at) - lines.begin());
}

int lines_below(const Scratch<float>& lines, float at) {
    return static_cast<int>(std::lower_bound(lines.begin(), lines.end(), at) - lines.begin());
}

/// Keeps every other line, and both ends.
void halve(Scratch<float>& lines) {
    const std::size_t kept = lines.size() / 2 + 1;
    for (std::size_t index = 1; index < kept; ++index) {
        lines[index] = lines[std::min(2 * index, lines.size() - 1)];
    }
    lines.resize(kept);
}

}  // namespace

void NavGrid::build(std::span<const Rect> walls, const std::optional<Rect>& enclosure, Vektor2D half_size) {
    half_size_ = half_size;
    place_lines(walls, enclosure, 0);
    place_lines(walls, enclosure, 1);
    while (std::uint64_t{xs_.size()} * ys_.size() > max_nodes) halve(xs_.size() > ys_.size() ? xs_ : ys_);

    closed_.assign(xs_.size() * ys_.size(), 0);
    if (closed_.empty()) return;
    for (const Rect& wall : walls) close({wall.min - half_size, wall.max + half_size});
    const double extent = std::max(double{xs_.back()} - xs_.front(), double{ys_.back()} - ys_.front());
    cost_per_unit_ = extent > 0 ? cost_of_crossing / extent : 1;
    cost_links();
}

void NavGrid::cost_links() {
    link_costs_.assign(margin() + size(), {});
    const auto cost = [&](float right, float up) { return std::max(cost_of({right, up}), std::uint32_t{1}); };
    const auto gap = [](const Scratch<float>& lines, int line) { return lines[line + 1] - lines[line]; };
    LinkCosts* const links = link_costs_.data() + margin();
    // Among tiles most gaps are equal, so a row's costs are mostly those of the row below.
    for (int row = 0; row < rows(); ++row) {
        LinkCosts* const line = links + node_at(0, row);
        const bool top = row + 1 == rows();
        if (row > 0 && !top && gap(ys_, row) == gap(ys_, row - 1)) {
            std::copy_n(line - columns(), columns(), line);
            continue;
        }
        const std::uint32_t up = top ? blocked : cost(0, gap(ys_, row));
        for (int column = 0; column + 1 < columns(); ++column) {
            line[column] = {row == 0 ? cost(gap(xs_, column), 0) : links[column].right, up,
                            top ? blocked : cost(gap(xs_, column), gap(ys_, row))};
        }
        line[columns() - 1].up = up;
    }
    for (std::size_t node = 0; node < size(); ++node) {
        const auto if_closed = [&](Part part) { return (closed_[node] & part) != 0 ? blocked : 0; };
        links[node].right |= if_closed(rightward);
        links[node].up |= if_closed(upward);
        links[node].diagonal |= if_closed(cell);
    }
}

void NavGrid::place_lines(std::span<const Rect> walls, const std::optional<Rect>& enclosure, int axis) {
    Scratch<float>& lines = axis == 0 ? xs_ : ys_;
    const float clearance = half_size_[axis];
    lines.clear();
    edges_.clear();
    for (const Rect& wall : walls) {
        edges_.push_back({wall.min[axis] - clearance, true});
        edges_.push_back({wall.max[axis] + clearance, false});
    }
    if (enclosure) {
        const float low = enclosure->min[axis] + clearance;
        const float high = enclosure->max[axis] - clearance;
        if (low > high) return;
        std::erase_if(edges_, [&](Edge edge) { return edge.at < low || edge.at > high; });
        edges_.push_back({low, false});
        edges_.push_back({high, true});
    }
    if (edges_.empty()) return;
    std::sort(edges_.begin(), edges_.end(),
              [](Edge a, Edge b) { return std::tie(a.at, a.starts) < std::tie(b.at, b.starts); });

    if (!enclosure) lines.push_back(edges_.front().at - clearance / 4);
    for (std::size_t index = 1; index < edges_.size(); ++index) {
        add_lines_between(edges_[index - 1], edges_[index], axis);
    }
    if (!enclosure) lines.push_back(edges_.back().at + clearance / 4);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
}

void NavGrid::add_lines_between(Edge low, Edge high, int axis) {
    Scratch<float>& lines = axis == 0 ? xs_ : ys_;
    const float clearance = half_size_[axis];
    const bool past_a_wall = !low.starts;
    const bool before_a_wall = high.starts;
    if (high.at - low.at > 2 * clearance) {
        if (past_a_wall) lines.push_back(low.at + clearance / 4);
        if (before_a_wall) lines.push_back(high.at - clearance / 4);
        return;
    }
    // A gap between two walls must have a line. A line beside a single wall only shortens paths, so it is
    // left out if another is near.
    const float middle = 0.5F * low.at + 0.5F * high.at;
    const bool gap = past_a_wall && before_a_wall;
    const bool far_from_last_line =
        high.at > low.at && (lines.empty() || middle - lines.back() > 2 * clearance);
    if (gap || ((past_a_wall || before_a_wall) && far_from_last_line)) lines.push_back(middle);
}

void NavGrid::close(const Rect& region) {
    // Lines in [first, end) run through the region; the spaces after lines in [first - 1, end) meet it.
    const int first_column = first_line_above(xs_, region.min.x);
    const int end_column = lines_below(xs_, region.max.x);
    const int first_row = first_line_above(ys_, region.min.y);
    const int end_row = lines_below(ys_, region.max.y);
    for (int row = std::max(first_row - 1, 0); row < end_row; ++row) {
        for (int column = std::max(first_column - 1, 0); column < end_column; ++column) {
            int parts = cell;
            if (row >= first_row) parts |= rightward;
            if (column >= first_column) parts |= upward;
            if (row >= first_row && column >= first_column) parts |= node_itself;
            closed_[node_at(column, row)] |= static_cast<std::uint8_t>(parts);
        }
    }
}

NavGrid::Window NavGrid::around(Vektor2D point, int rings) const {
    const int column = first_line_above(xs_, point.x);
    const int row = first_line_above(ys_, point.y);
    return {.left = std::max(column - rings, 0),
            .bottom = std::max(row - rings, 0),
            .right = std::min(column + rings, columns()) - 1,
            .top = std::min(row + rings, static_cast<int>(ys_.size())) - 1};
}

std::uint32_t NavGrid::mean_link_cost() const {
    return static_cast<std::uint32_t>(cost_of_crossing / std::max({columns(), rows(), 1}));
}

}  // namespace shmup::detail
