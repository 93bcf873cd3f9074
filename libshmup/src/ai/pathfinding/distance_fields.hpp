#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <shmup/base/scratch.hpp>

#include "ai/pathfinding/nav_grid.hpp"

namespace shmup::detail {

/// The distances from the nodes of one NavGrid to each of the most recently used goals.
class DistanceFields {
public:
    static constexpr std::uint32_t unreachable = 0xFFFFFFFF;

    /// Forgets every search, and allocates the memory for searching this grid.
    void reset(const NavGrid& grid);
    /// Chooses the goal of the calls below. Returns whether its search is a new one.
    bool select(const NavGrid& grid, NavGrid::Node goal);

    /// A cost over `limit` counts as unreachable, and the search goes no further.
    std::uint32_t cost_from(const NavGrid& grid, NavGrid::Node node, std::uint32_t limit = unreachable);
    /// Does part of the work of `cost_from`: it stops once the search has expanded that many nodes in all.
    void search_towards(const NavGrid& grid, NavGrid::Node node, std::size_t expansions);
    /// The next node of a shortest way, from a node whose cost is known; nothing at the goal.
    std::optional<NavGrid::Node> after(const NavGrid& grid, NavGrid::Node node) const;

private:
    struct Search {
        NavGrid::Node goal = 0;
        std::uint32_t settled_cost = 0;  ///< Costs up to this one are final.
        NavGrid::Window touched{};       ///< No node outside it has been reached.
        std::size_t expansions = 0;
        std::uint64_t last_used = 0;
    };

    /// A node whose links have yet to be followed. It is stale if the node's cost has fallen since.
    struct Entry {
        NavGrid::Node node;
        std::uint32_t cost;
    };

    std::size_t claim_slot(const NavGrid& grid);
    void restore_frontier(const NavGrid& grid);
    void expand_bucket(const NavGrid& grid);
    std::uint32_t fill_bucket(const NavGrid& grid);
    void follow_links(const NavGrid& grid, std::span<const Entry> from, std::uint32_t bucket_end);
    std::size_t first_cost(const NavGrid& grid, std::size_t slot) const {
        return grid.margin() + slot * grid.size();
    }
    std::uint32_t* costs(const NavGrid& grid) { return costs_.data() + first_cost(grid, selected_); }

    Scratch<Search> searches_;
    Scratch<std::uint32_t> costs_;  ///< For each search, a cost for each node; and a margin at each end.
    Scratch<Entry> frontier_;       ///< It belongs to one search at a time, and is not sorted.
    Scratch<Entry> bucket_, next_bucket_;
    std::optional<std::size_t> frontier_owner_;
    std::size_t selected_ = 0;
    std::size_t slots_ = 0;
    std::uint64_t clock_ = 0;
};

}  // namespace shmup::detail
