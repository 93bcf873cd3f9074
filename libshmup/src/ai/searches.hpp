#pragma once

#include <cstdint>
#include <optional>

#include <shmup/base/scratch.hpp>

#include "ai/lattice.hpp"

namespace shmup::detail {

/// Searches of one lattice for its shortest ways, outward from the goals lately asked for. Each goes only as
/// far as its furthest asker, and resumes for the next. Costs are whole numbers, so they are the same however
/// a search was interrupted.
class Searches {
public:
    static constexpr std::uint32_t unreachable = 0xFFFFFFFF;

    /// Forgets every search, and takes the memory for searching this lattice.
    void reset(const Lattice& lattice);
    /// Chooses the goal of the calls below. Returns whether its search is a new one.
    bool select(const Lattice& lattice, Lattice::Node goal);

    /// A cost over `limit` counts as unreachable, and the search goes no further.
    std::uint32_t cost_from(const Lattice& lattice, Lattice::Node node, std::uint32_t limit = unreachable);
    /// The next node of a shortest way, from a node whose cost is known; nothing at the goal.
    std::optional<Lattice::Node> after(const Lattice& lattice, Lattice::Node node) const;

private:
    struct Search {
        Lattice::Node goal = 0;
        std::uint32_t reach = 0;  ///< Costs up to this one are final.
        Lattice::Window touched{};
        std::uint64_t last_used = 0;
    };

    /// A node whose links have yet to be followed. It is stale if the node's cost has fallen since.
    struct Entry {
        Lattice::Node node = 0;
        std::uint32_t cost = 0;
    };

    std::size_t claim_slot(const Lattice& lattice);
    void restore_frontier(const Lattice& lattice);
    void settle_a_band(const Lattice& lattice);
    std::uint32_t* costs(const Lattice& lattice) { return costs_.data() + selected_ * lattice.size(); }

    Scratch<Search> searches_;
    Scratch<std::uint32_t> costs_;  ///< For each search, a cost for each node.
    Scratch<Entry> frontier_;       ///< Of one search, in no order.
    Scratch<Entry> band_;
    std::optional<std::size_t> frontier_owner_;
    std::size_t selected_ = 0;
    std::size_t slots_ = 0;
    std::uint64_t clock_ = 0;
};

}  // namespace shmup::detail
