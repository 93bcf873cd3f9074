#include "ai/pathfinding/distance_fields.hpp"

#include <algorithm>
#include <array>

#include <hwy/cache_control.h>

// This is Dijkstra's algorithm, run outwards from the goal, so that its distances serve every body that is
// bound there. A search goes only as far as the furthest node that has been asked about, and resumes when a
// further one is. Costs are whole numbers, so they come out the same however often a search was interrupted.
//
// There is no priority queue. As in delta-stepping, all nodes of the frontier within about one link's cost of
// the nearest are expanded together, as one bucket. Whether a link lowers a cost is a toss-up to
// the processor, so the loops here write every entry, and then advance past only those that count.

namespace shmup::detail {
namespace {

constexpr std::size_t remembered_costs = std::size_t{1} << 20;
constexpr std::size_t min_searches = 3;
constexpr std::size_t max_searches = 64;
constexpr std::size_t nodes_at_a_time = 64;

}  // namespace

void DistanceFields::reset(const NavGrid& grid) {
    slots_ = std::clamp(remembered_costs / std::max(grid.size(), std::size_t{1}), min_searches, max_searches);
    searches_.clear();
    searches_.reserve(max_searches);
    costs_.clear();
    costs_.reserve(first_cost(grid, slots_) + grid.margin());
    frontier_.reserve(grid.size() + 64);
    bucket_.reserve(grid.size() + 64);
    next_bucket_.reserve(grid.size() + 64);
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
        costs_.resize(first_cost(grid, searches_.size()) + grid.margin(), unreachable);
        return searches_.size() - 1;
    }
    const auto oldest =
        std::min_element(searches_.begin(), searches_.end(),
                         [](const auto& a, const auto& b) { return a.last_used < b.last_used; });
    const auto slot = static_cast<std::size_t>(oldest - searches_.begin());
    const NavGrid::Window& touched = oldest->touched;
    for (int row = touched.bottom; row <= touched.top; ++row) {
        std::fill_n(costs_.data() + first_cost(grid, slot) + grid.node_at(touched.left, row),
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

void DistanceFields::search_towards(const NavGrid& grid, NavGrid::Node node, std::size_t expansions) {
    const Search& search = searches_[selected_];
    while (search.expansions < expansions && search.settled_cost < costs(grid)[node]) {
        if (frontier_owner_ != selected_) restore_frontier(grid);
        expand_bucket(grid);
    }
}

/// A bucket spans less than most links cost, so few of its nodes lead to others in it. Expanding those few
/// again is far cheaper than keeping the frontier sorted.
void DistanceFields::expand_bucket(const NavGrid& grid) {
    Search& search = searches_[selected_];
    const std::uint32_t bucket_end = fill_bucket(grid);
    while (!bucket_.empty()) {
        next_bucket_.clear();
        for (std::size_t first = 0; first < bucket_.size(); first += nodes_at_a_time) {
            const std::size_t count = std::min(nodes_at_a_time, bucket_.size() - first);
            follow_links(grid, {bucket_.data() + first, count}, bucket_end);
        }
        search.expansions += bucket_.size();
        bucket_.swap(next_bucket_);
        const NavGrid::Window was = search.touched;
        search.touched = {std::max(was.left - 1, 0), std::max(was.bottom - 1, 0),
                          std::min(was.right + 1, grid.columns() - 1),
                          std::min(was.top + 1, grid.rows() - 1)};
    }
    search.settled_cost = bucket_end;
}

/// Moves the nearest nodes from the frontier to the bucket, and drops stale ones. Returns the bucket's end.
std::uint32_t DistanceFields::fill_bucket(const NavGrid& grid) {
    const std::uint32_t* const cost = costs(grid);
    std::uint32_t least = unreachable;
    for (const Entry& entry : frontier_) least = std::min(least, entry.cost);
    const std::uint32_t bucket_end = least + std::min(grid.mean_link_cost() + 1, unreachable - least);

    bucket_.resize(frontier_.size());
    Entry *near = bucket_.data(), *far = frontier_.data();
    for (const Entry entry : frontier_) {
        const std::size_t fresh = entry.cost == cost[entry.node] ? 1 : 0;
        const std::size_t is_near = entry.cost < bucket_end ? 1 : 0;
        *near = *far = entry;
        near += fresh & is_near;
        far += 1 - is_near;
    }
    bucket_.resize(near - bucket_.data());
    frontier_.resize(far - frontier_.data());
    return bucket_end;
}

/// Lowers the costs of the neighbours of up to `nodes_at_a_time` nodes, and lists those that fell.
void DistanceFields::follow_links(const NavGrid& grid, std::span<const Entry> from,
                                  std::uint32_t bucket_end) {
    std::uint32_t* const cost = costs(grid);
    const NavGrid::Links links = grid.links();
    // A frontier runs across the rows, so the processor cannot guess what is read next.
    for (const Entry entry : from) {
        hwy::Prefetch(links.costs + entry.node);
        hwy::Prefetch(links.costs + entry.node - links.columns);
        hwy::Prefetch(cost + entry.node + links.columns);
        hwy::Prefetch(cost + entry.node - links.columns);
    }
    std::array<Entry, 8 * nodes_at_a_time> offers, nearer;
    Entry* offer = offers.data();
    for (const Entry entry : from) {
        const std::uint32_t* const around = cost + entry.node;
        links.for_each(entry.node, [&](std::ptrdiff_t step, std::uint32_t link_cost) {
            const std::uint64_t total = std::uint64_t{entry.cost} + link_cost;
            *offer = {static_cast<NavGrid::Node>(entry.node + step), static_cast<std::uint32_t>(total)};
            offer += total < around[step] ? 1 : 0;
        });
    }
    Entry *near = nearer.data(), *far = offers.data();
    for (const Entry entry : std::span(offers.data(), offer)) {
        const std::uint32_t old = cost[entry.node];
        const std::size_t lower = entry.cost < old ? 1 : 0;
        const std::size_t is_near = entry.cost < bucket_end ? 1 : 0;
        cost[entry.node] = std::min(old, entry.cost);
        *near = *far = entry;
        near += lower & is_near;
        far += lower & (1 - is_near);
    }
    next_bucket_.insert(next_bucket_.end(), nearer.data(), near);
    frontier_.insert(frontier_.end(), offers.data(), far);
}

std::optional<NavGrid::Node> DistanceFields::after(const NavGrid& grid, NavGrid::Node node) const {
    const std::uint32_t* around = costs_.data() + first_cost(grid, selected_) + node;
    std::optional<NavGrid::Node> next;
    grid.links().for_each(node, [&](std::ptrdiff_t step, std::uint32_t link_cost) {
        if (!next && link_cost != NavGrid::blocked && std::uint64_t{around[step]} + link_cost == *around)
            next = static_cast<NavGrid::Node>(node + step);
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
