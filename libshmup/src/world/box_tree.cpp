#include "world/box_tree.hpp"

#include <algorithm>
#include <utility>

namespace shmup::detail {
namespace {

constexpr std::size_t most_items_in_a_leaf = 8;

}  // namespace

void BoxTrees::clear() {
    items_.clear();
    nodes_.clear();
    items_built_ = 0;
}

BoxTrees::Root BoxTrees::build() {
    const std::size_t first = std::exchange(items_built_, items_.size());
    return build_node(first, items_.size() - first);
}

BoxTrees::Root BoxTrees::build_node(std::size_t first_item, std::size_t item_count) {
    const std::span<Item> items(items_.data() + first_item, item_count);
    Node node{.first_item = static_cast<std::uint32_t>(first_item),
              .item_count = static_cast<std::uint32_t>(item_count)};
    if (!items.empty()) {
        node.box = items[0].box;
        node.lowest_index = items[0].index;
    }
    for (const Item& item : items) {
        node.box = node.box.joined(item.box);
        node.lowest_index = std::min(node.lowest_index, item.index);
    }
    const auto root = static_cast<Root>(nodes_.size());
    nodes_.push_back(node);
    if (item_count <= most_items_in_a_leaf) {
        // Standard libraries leave the halves of a split in different orders.
        std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.index < b.index; });
        return root;
    }

    const int axis = node.box.size().x >= node.box.size().y ? 0 : 1;
    const std::size_t half = item_count / 2;
    std::nth_element(items.data(), items.data() + half, items.data() + item_count,
                     [axis](const Item& a, const Item& b) {
                         return std::pair(a.box.min[axis], a.index) < std::pair(b.box.min[axis], b.index);
                     });
    build_node(first_item, half);
    const Root second = build_node(first_item + half, item_count - half);
    nodes_[root].second_child = second;
    return root;
}

bool BoxTrees::for_each_touching(Root root, const Rect& region,
                                 FunctionRef<bool(std::uint32_t)> visit) const {
    const Node& node = nodes_[root];
    if (!node.box.touches(region)) return true;
    if (node.second_child == 0) {
        const std::span<const Item> items = items_of(node);
        return std::all_of(items.begin(), items.end(),
                           [&](const Item& item) { return !item.box.touches(region) || visit(item.index); });
    }
    const auto distance_to = [&](Root child) {
        return length_squared(between(region.centre(), bounds(child).centre()));
    };
    Root first = root + 1, second = node.second_child;
    if (distance_to(second) < distance_to(first)) std::swap(first, second);
    return for_each_touching(first, region, visit) && for_each_touching(second, region, visit);
}

void BoxTrees::find_nearest(Root root, NearestSearch& search) const {
    const auto may_improve = [&](float distance, std::uint32_t index) {
        return distance < search.distance_squared ||
               (distance == search.distance_squared && index < search.found.value_or(0));
    };
    const auto distance_to = [&](Root child) { return distance_squared_to(bounds(child), search.from); };
    const Node& node = nodes_[root];
    if (!may_improve(distance_to(root), node.lowest_index)) return;
    if (search.may_accept_within && !search.may_accept_within(node.box)) return;
    if (node.second_child == 0) {
        for (const Item& item : items_of(node)) {
            const float distance = distance_squared_to(item.box, search.from);
            if (!may_improve(distance, item.index) || !search.accepts(item.index)) continue;
            search.distance_squared = distance;
            search.found = item.index;
        }
        return;
    }
    Root first = root + 1, second = node.second_child;
    if (distance_to(second) < distance_to(first)) std::swap(first, second);
    find_nearest(first, search);
    find_nearest(second, search);
}

}  // namespace shmup::detail
