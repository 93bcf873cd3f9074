#include "ai/pathfinding/distance_fields.hpp"

#include <algorithm>

// This is Dijkstra's algorithm, run outwards from the goal, so that its distances serve every body that is
// bound there. A search goes only as far as the furthest node that has been asked about, and resumes when a
// further one is. Costs are whole numbers, so they come out the same however often a search was interrupted.
//
// There is no priority queue. As in delta-stepping, all nodes of the frontier within about one link's cost of
// the nearest are expanded together, as one bucket.

namespace shmup::detail {
namespace {

constexpr std::size_t remembered_costs = std::size_t{1} << 20;
constexpr std::size_t min_searches = 3;
constexpr std::size_t max_searches = 64;

}  // namespace

void DistanceFields::reset(const NavGrid& grid) {
    slots_ = std::clamp(remembered_costs / std::max(grid.size(), std::size_t{1}), min_searches, max_searches);
    searches_.clear();
    searches_.reserve(max_searches);
    costs_.clear();
    costs_.reserve(slots_ * grid.size());
    frontier_.reserve(grid.size() + 64);
    bucket_.reserve(grid.size() + 64);
    frontier_owner_.reset();
}

bool DistanceFields::select(const NavGrid& grid, NavGrid::Node goal) {
    const auto found = std::find_if(searches_.begin(), searches_.end(),
                                    [&](const Search& search) { return search.goal == goal; });
    if (found != searches_.end()) {
        selected_ = static_cast<std::size_t>(found - searches_.begin());
        found->last_used = ++clock_;
        return false;
    }
    selected_ = claim_slot(grid);
    const int column = grid.column_of(goal);
    const int row = grid.row_of(goal);
    searches_[selected_] = {.goal = goal, .touched = {column, row, column, row}, .last_used = ++clock_};
    costs(grid)[goal] = 0;
    frontier_.assign(1, {goal, 0});
    frontier_owner_ = selected_;
    return true;
}

/// Gives a slot in which every node is unreachable: a new one, or else the least recently used.
std::size_t DistanceFields::claim_slot(const NavGrid& grid) {
    if (searches_.size() < slots_) {
        searches_.emplace_back();
        costs_.resize(searches_.size() * grid.size(), unreachable);
        return searches_.size() - 1;
    }
    const auto oldest =
        std::min_element(searches_.begin(), searches_.end(),
                         [](const auto& a, const auto& b) { return a.last_used < b.last_used; });
    const auto slot = static_cast<std::size_t>(oldest - searches_.begin());
    const NavGrid::Window& touched = oldest->touched;
    for (int row = touched.bottom; row <= touched.top; ++row) {
        std::fill_n(costs_.data() + slot * grid.size() + grid.node_at(touched.left, row),
                    touched.right - touched.left + 1, unreachable);
    }
    return slot;
}

std::uint32_t DistanceFields::cost_from(const NavGrid& grid, NavGrid::Node node, std::uint32_t limit) {
    const std::uint32_t* cost = costs(grid);
    const Search& search = searches_[selected_];
    while (search.settled_cost < cost[node] && search.settled_cost <= limit) {
        if (frontier_owner_ != selected_) restore_frontier(grid);
        expand_bucket(grid);
    }
    return cost[node] <= limit ? cost[node] : unreachable;
}

/// A bucket spans less than most links cost, so few of its nodes lead to others in it. Expanding those few
/// again is far cheaper than keeping the frontier sorted.
void DistanceFields::expand_bucket(const NavGrid& grid) {
    std::uint32_t* const cost = costs(grid);
    Search& search = searches_[selected_];
    std::uint64_t least = unreachable;
    for (const Entry& entry : frontier_) least = std::min<std::uint64_t>(least, entry.cost);
    const auto bucket_end =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(least + grid.mean_link_cost() + 1, unreachable));
    const auto near = std::partition(frontier_.begin(), frontier_.end(),
                                     [&](const Entry& entry) { return entry.cost >= bucket_end; });
    bucket_.assign(near, frontier_.end());
    frontier_.erase(near, frontier_.end());

    NavGrid::Window touched = search.touched;
    for (std::size_t next = 0; next < bucket_.size(); ++next) {
        const Entry from = bucket_[next];
        if (from.cost != cost[from.node]) continue;
        const int column = grid.column_of(from.node);
        const int row = grid.row_of(from.node);
        touched = {std::min(touched.left, column - 1), std::min(touched.bottom, row - 1),
                   std::max(touched.right, column + 1), std::max(touched.top, row + 1)};
        grid.for_each_link(column, row, [&](const NavGrid::Link& link) {
            const std::uint64_t total = std::uint64_t{from.cost} + grid.cost_of(link);
            if (total >= cost[link.to]) return;
            cost[link.to] = static_cast<std::uint32_t>(total);
            (total < bucket_end ? bucket_ : frontier_).push_back({link.to, cost[link.to]});
        });
    }
    search.touched = {std::max(touched.left, 0), std::max(touched.bottom, 0),
                      std::min(touched.right, grid.columns() - 1), std::min(touched.top, grid.rows() - 1)};
    search.settled_cost = bucket_end;
}

std::optional<NavGrid::Node> DistanceFields::after(const NavGrid& grid, NavGrid::Node node) const {
    const std::uint32_t* cost = costs_.data() + selected_ * grid.size();
    std::optional<NavGrid::Node> next;
    grid.for_each_link(grid.column_of(node), grid.row_of(node), [&](const NavGrid::Link& link) {
        if (!next && std::uint64_t{cost[link.to]} + grid.cost_of(link) == cost[node]) next = link.to;
    });
    return next;
}

void DistanceFields::restore_frontier(const NavGrid& grid) {
    const Search& search = searches_[selected_];
    const std::uint32_t* cost = costs(grid);
    frontier_.clear();
    frontier_owner_ = selected_;
    for (int row = search.touched.bottom; row <= search.touched.top; ++row) {
        for (int column = search.touched.left; column <= search.touched.right; ++column) {
            const NavGrid::Node node = grid.node_at(column, row);
            if (cost[node] >= search.settled_cost && cost[node] != unreachable)
                frontier_.push_back({node, cost[node]});
        }
    }
}

}  // namespace shmup::detail
