#include "ai/searches.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

constexpr std::size_t remembered_costs = std::size_t{1} << 20;
constexpr std::size_t fewest_searches = 3;
constexpr std::size_t most_searches = 64;

}  // namespace

void Searches::reset(const Lattice& lattice) {
    slots_ = std::clamp(remembered_costs / std::max(lattice.size(), std::size_t{1}), fewest_searches,
                        most_searches);
    searches_.clear();
    searches_.reserve(most_searches);
    costs_.clear();
    costs_.reserve(slots_ * lattice.size());
    frontier_.reserve(lattice.size() + 64);
    band_.reserve(lattice.size() + 64);
    frontier_owner_.reset();
}

bool Searches::select(const Lattice& lattice, Lattice::Node goal) {
    const auto found = std::find_if(searches_.begin(), searches_.end(),
                                    [&](const Search& search) { return search.goal == goal; });
    if (found != searches_.end()) {
        selected_ = static_cast<std::size_t>(found - searches_.begin());
        found->last_used = ++clock_;
        return false;
    }
    selected_ = claim_slot(lattice);
    const int column = lattice.column_of(goal);
    const int row = lattice.row_of(goal);
    searches_[selected_] = {.goal = goal, .touched = {column, row, column, row}, .last_used = ++clock_};
    costs(lattice)[goal] = 0;
    frontier_.assign(1, {goal, 0});
    frontier_owner_ = selected_;
    return true;
}

/// A slot with every cost unreachable: a new one, or else the one longest unused.
std::size_t Searches::claim_slot(const Lattice& lattice) {
    if (searches_.size() < slots_) {
        searches_.emplace_back();
        costs_.resize(searches_.size() * lattice.size(), unreachable);
        return searches_.size() - 1;
    }
    const auto oldest =
        std::min_element(searches_.begin(), searches_.end(),
                         [](const auto& a, const auto& b) { return a.last_used < b.last_used; });
    const auto slot = static_cast<std::size_t>(oldest - searches_.begin());
    const Lattice::Window& touched = oldest->touched;
    for (int row = touched.bottom; row <= touched.top; ++row) {
        std::fill_n(costs_.data() + slot * lattice.size() + lattice.node_at(touched.left, row),
                    touched.right - touched.left + 1, unreachable);
    }
    return slot;
}

std::uint32_t Searches::cost_from(const Lattice& lattice, Lattice::Node node, std::uint32_t limit) {
    const std::uint32_t* cost = costs(lattice);
    const Search& search = searches_[selected_];
    while (search.reach < cost[node] && search.reach <= limit) {
        if (frontier_owner_ != selected_) restore_frontier(lattice);
        settle_a_band(lattice);
    }
    return cost[node] <= limit ? cost[node] : unreachable;
}

/// Moves the reach on by less than most links cost. So few nodes of the band lead to others of it, and
/// following those again is far cheaper than keeping the frontier sorted.
void Searches::settle_a_band(const Lattice& lattice) {
    std::uint32_t* const cost = costs(lattice);
    Search& search = searches_[selected_];
    std::uint64_t least = unreachable;
    for (const Entry& entry : frontier_) least = std::min<std::uint64_t>(least, entry.cost);
    const auto reach = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(least + lattice.cost_of_a_space() + 1, unreachable));
    const auto near = std::partition(frontier_.begin(), frontier_.end(),
                                     [&](const Entry& entry) { return entry.cost >= reach; });
    band_.assign(near, frontier_.end());
    frontier_.erase(near, frontier_.end());

    Lattice::Window touched = search.touched;
    for (std::size_t next = 0; next < band_.size(); ++next) {
        const Entry from = band_[next];
        if (from.cost != cost[from.node]) continue;
        const int column = lattice.column_of(from.node);
        const int row = lattice.row_of(from.node);
        touched = {std::min(touched.left, column - 1), std::min(touched.bottom, row - 1),
                   std::max(touched.right, column + 1), std::max(touched.top, row + 1)};
        lattice.for_each_link(column, row, [&](const Lattice::Link& link) {
            const std::uint64_t total = std::uint64_t{from.cost} + lattice.cost_of(link);
            if (total >= cost[link.to]) return;
            cost[link.to] = static_cast<std::uint32_t>(total);
            (total < reach ? band_ : frontier_).push_back({link.to, cost[link.to]});
        });
    }
    search.touched = {std::max(touched.left, 0), std::max(touched.bottom, 0),
                      std::min(touched.right, lattice.columns() - 1),
                      std::min(touched.top, lattice.rows() - 1)};
    search.reach = reach;
}

std::optional<Lattice::Node> Searches::after(const Lattice& lattice, Lattice::Node node) const {
    const std::uint32_t* cost = costs_.data() + selected_ * lattice.size();
    std::optional<Lattice::Node> next;
    lattice.for_each_link(lattice.column_of(node), lattice.row_of(node), [&](const Lattice::Link& link) {
        if (!next && std::uint64_t{cost[link.to]} + lattice.cost_of(link) == cost[node]) next = link.to;
    });
    return next;
}

void Searches::restore_frontier(const Lattice& lattice) {
    const Search& search = searches_[selected_];
    const std::uint32_t* cost = costs(lattice);
    frontier_.clear();
    frontier_owner_ = selected_;
    for (int row = search.touched.bottom; row <= search.touched.top; ++row) {
        for (int column = search.touched.left; column <= search.touched.right; ++column) {
            const Lattice::Node node = lattice.node_at(column, row);
            if (cost[node] >= search.reach && cost[node] != unreachable)
                frontier_.push_back({node, cost[node]});
        }
    }
}

}  // namespace shmup::detail
