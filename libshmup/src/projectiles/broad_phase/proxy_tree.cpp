// The tree is rebuilt in every step, so building must be cheap. The proxies are radix sorted by faction, and
// then along a Morton curve, which keeps neighbours together. Every eight in a row make a node, every eight
// nodes a node of the next level, and so on, so the tree needs no links. Each child records who can hit
// anything in it, so a bullet deep in a crowd of its own side skips the whole crowd at once.

#include "projectiles/broad_phase/proxy_tree.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace shmup::detail {
namespace {

constexpr int bits_per_axis = 11, bits_per_digit = 9;

// Holds nearly all the proxies. A few far-off ones must not squeeze the rest into one cell of the curve.
Rect region_of_most(std::span<const Proxy> proxies) {
    constexpr std::size_t samples = 64, outliers = 3;
    Rect region;
    for (int axis = 0; axis < 2; ++axis) {
        std::array<float, samples> places{};
        for (std::size_t index = 0; index < samples; ++index)
            places[index] = proxies[scattered_index(index, proxies.size())].position[axis];
        std::sort(places.begin(), places.end());
        region.min[axis] = places[outliers];
        region.max[axis] = places[samples - 1 - outliers];
    }
    return region.grown(0.25F * std::max(region.size().x, region.size().y) + 1e-10F);
}

// Moves bit n to bit 2n.
std::uint32_t spread_bits(std::uint32_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

}  // namespace

struct ProxyTree::NearestSearch {
    Vektor2D position;
    std::uint32_t attacker;
    FunctionRef<bool(std::uint32_t)> wanted;
    std::pair<float, std::uint32_t> best{std::numeric_limits<float>::infinity(),
                                         0};  // Squared distance, index.
};

void ProxyTree::Node::set(std::size_t child, const Rect& box, std::uint32_t its_attackers,
                          std::uint32_t its_first) {
    left[child] = box.min.x;
    bottom[child] = box.min.y;
    right[child] = box.max.x;
    top[child] = box.max.y;
    attackers[child] = its_attackers;
    first[child] = its_first;
}

void ProxyTree::sort_along_curve(std::span<const Proxy> proxies) {
    const Rect region = region_of_most(proxies);
    constexpr float last_cell = (1 << bits_per_axis) - 1;
    const float scale = last_cell / std::max({region.size().x, region.size().y, 1e-10F});
    order_.resize(proxies.size());
    half_sorted_.resize(proxies.size());
    for (std::size_t index = 0; index < proxies.size(); ++index) {
        const glm::ivec2 cell(glm::clamp((proxies[index].position - region.min) * scale, 0.0F, last_cell));
        const std::uint64_t key = proxies[index].faction.index() << 2 * bits_per_axis |
                                  spread_bits(cell.y) << 1 | spread_bits(cell.x);
        order_[index] = key << 32 | index;
    }
    for (int shift = 32; shift < 32 + 3 * bits_per_digit; shift += bits_per_digit) {
        std::array<std::uint32_t, 1 << bits_per_digit> starts{};
        for (const std::uint64_t entry : order_) ++starts[(entry >> shift) % starts.size()];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t entry : order_)
            half_sorted_[starts[(entry >> shift) % starts.size()]++] = entry;
        order_.swap(half_sorted_);
    }
}

void ProxyTree::add_level(std::size_t children) {
    level_starts_[levels_++] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.resize(nodes_.size() + (children + fan_out - 1) / fan_out);
}

void ProxyTree::build(std::span<const Proxy> proxies, Extent extent) {
    sort_along_curve(proxies);
    nodes_.clear();
    levels_ = 0;
    add_level(proxies.size());
    for (std::size_t place = 0; place < proxies.size(); ++place) {
        const auto index = static_cast<std::uint32_t>(order_[place]);
        const Proxy& proxy = proxies[index];
        const Rect box = extent == Extent::bounds ? proxy.bounds : Rect{proxy.position, proxy.position};
        nodes_[place / fan_out].set(place % fan_out, box, proxy.attackers.bits(), index);
    }
    while (nodes_.size() - level_starts_[levels_ - 1] > 1) {
        const std::size_t below = level_starts_[levels_ - 1], count = nodes_.size() - below;
        add_level(count);
        for (std::size_t place = 0; place < count; ++place) {
            const Node& node = nodes_[below + place];
            Rect box{{node.left[0], node.bottom[0]}, {node.right[0], node.top[0]}};
            std::uint32_t attackers = node.attackers[0], first = node.first[0];
            for (std::size_t child = 1; child < fan_out && node.attackers[child] != 0; ++child) {
                box = box.joined(
                    {{node.left[child], node.bottom[child]}, {node.right[child], node.top[child]}});
                attackers |= node.attackers[child];
                first = std::min(first, node.first[child]);
            }
            nodes_[below + count + place / fan_out].set(place % fan_out, box, attackers, first);
        }
    }
}

std::optional<std::uint32_t> ProxyTree::nearest(Vektor2D position, Faction attacker,
                                                FunctionRef<bool(std::uint32_t)> wanted) const {
    NearestSearch search{position, FactionSet(attacker).bits(), wanted};
    search_below(levels_ - 1, 0, search);
    return std::isinf(search.best.first) ? std::nullopt : std::optional(search.best.second);
}

// On level 0 the distances are those of `nearest_homing_target`, to the bit. Above it they are never greater,
// since rounding keeps the order of numbers.
void ProxyTree::search_below(std::size_t level, std::size_t place, NearestSearch& search) const {
    const Node& node = nodes_[level_starts_[level] + place];
    constexpr float done = std::numeric_limits<float>::infinity();
    const Vektor2D from = search.position;
    Children<float> squared;
    for (std::size_t child = 0; child < fan_out; ++child) {
        const float dx = std::min(std::max(from.x, node.left[child]), node.right[child]) - from.x;
        const float dy = std::min(std::max(from.y, node.bottom[child]), node.top[child]) - from.y;
        squared[child] = dx * dx + dy * dy + ((node.attackers[child] & search.attacker) != 0 ? 0 : done);
    }
    while (true) {
        const std::size_t child = std::min_element(squared.begin(), squared.end()) - squared.begin();
        const std::pair least(std::exchange(squared[child], done), node.first[child]);
        if (!(least.first < done) || least.first > search.best.first) return;
        if (!(least < search.best)) continue;
        if (level > 0) {
            search_below(level - 1, place * fan_out + child, search);
        } else if (search.wanted(least.second)) {
            search.best = least;
        }
    }
}

}  // namespace shmup::detail
