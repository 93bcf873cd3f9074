#include "ai/searches.hpp"

#include <algorithm>
#include <functional>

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
    frontier_.clear();
    frontier_owner_ = selected_;
    lower(lattice, goal, 0);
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
    Search& search = searches_[selected_];
    const auto answer = [&] { return cost[node] <= limit ? cost[node] : unreachable; };
    if (cost[node] <= search.reach || limit < search.reach) return answer();
    if (frontier_owner_ != selected_) restore_frontier(lattice);

    std::array<Lattice::Link, 8> links;
    while (!frontier_.empty() && (frontier_.front() >> 32) < cost[node] &&
           (frontier_.front() >> 32) <= limit) {
        std::pop_heap(frontier_.begin(), frontier_.end(), std::greater<>());
        const auto nearest = static_cast<Lattice::Node>(frontier_.back());
        const std::uint64_t its_cost = frontier_.back() >> 32;
        frontier_.pop_back();
        if (its_cost != cost[nearest]) continue;  // Since lowered, and handled then.
        for (const Lattice::Link& link : lattice.links_from(nearest, links)) {
            if (its_cost + link.cost < cost[link.to]) {
                lower(lattice, link.to, static_cast<std::uint32_t>(its_cost + link.cost));
            }
        }
    }
    search.reach = frontier_.empty() ? unreachable : static_cast<std::uint32_t>(frontier_.front() >> 32);
    return answer();
}

std::optional<Lattice::Node> Searches::after(const Lattice& lattice, Lattice::Node node) const {
    const std::uint32_t* cost = costs_.data() + selected_ * lattice.size();
    std::array<Lattice::Link, 8> links;
    for (const Lattice::Link& link : lattice.links_from(node, links)) {
        if (std::uint64_t{cost[link.to]} + link.cost == cost[node]) return link.to;
    }
    return std::nullopt;
}

void Searches::restore_frontier(const Lattice& lattice) {
    const Search& search = searches_[selected_];
    const std::uint32_t* cost = costs(lattice);
    frontier_.clear();
    frontier_owner_ = selected_;
    for (int row = search.touched.bottom; row <= search.touched.top; ++row) {
        for (int column = search.touched.left; column <= search.touched.right; ++column) {
            const Lattice::Node node = lattice.node_at(column, row);
            if (cost[node] >= search.reach && cost[node] != unreachable) push(node, cost[node]);
        }
    }
}

void Searches::lower(const Lattice& lattice, Lattice::Node node, std::uint32_t cost) {
    costs(lattice)[node] = cost;
    push(node, cost);
    Lattice::Window& touched = searches_[selected_].touched;
    const int column = lattice.column_of(node);
    const int row = lattice.row_of(node);
    touched = {std::min(touched.left, column), std::min(touched.bottom, row), std::max(touched.right, column),
               std::max(touched.top, row)};
}

void Searches::push(Lattice::Node node, std::uint32_t cost) {
    frontier_.push_back(std::uint64_t{cost} << 32 | node);
    std::push_heap(frontier_.begin(), frontier_.end(), std::greater<>());
}

}  // namespace shmup::detail
