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
    items_built_ = trees_ = 0;
}

void BoxTrees::reserve(std::size_t boxes, std::size_t trees) {
    items_.reserve(boxes);
    nodes_.reserve(boxes / 2 + trees);
}

BoxTrees::Root BoxTrees::build() {
    const std::size_t first = std::exchange(items_built_, items_.size());
    // A leaf has at least 4 items, so with this much room no node moves, and no search allocates.
    const std::size_t most_nodes = items_.size() / 2 + ++trees_;
    if (most_nodes > nodes_.capacity()) nodes_.reserve(2 * most_nodes);
    return add_node(first, items_.size() - first);
}

BoxTrees::Root BoxTrees::add_node(std::size_t first_item, std::size_t item_count) {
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
    }
    return root;
}

BoxTrees::Root BoxTrees::children_of(Root parent) {
    Node& node = nodes_[parent];
    if (node.first_child != 0) return node.first_child;
    Item* const items = items_.data() + node.first_item;
    const int axis = node.box.size().x >= node.box.size().y ? 0 : 1;
    const std::size_t half = node.item_count / 2;
    std::nth_element(items, items + half, items + node.item_count, [axis](const Item& a, const Item& b) {
        return std::pair(a.box.min[axis], a.index) < std::pair(b.box.min[axis], b.index);
    });
    node.first_child = add_node(node.first_item, half);
    add_node(node.first_item + half, node.item_count - half);
    return node.first_child;
}

bool BoxTrees::for_each_touching(Root root, const Rect& region, FunctionRef<bool(std::uint32_t)> visit) {
    const Node& node = nodes_[root];
    if (!node.box.touches(region)) return true;
    if (node.item_count <= most_items_in_a_leaf) {
        const std::span<const Item> items = items_of(node);
        return std::all_of(items.begin(), items.end(),
                           [&](const Item& item) { return !item.box.touches(region) || visit(item.index); });
    }
    const auto distance_to = [&](Root child) {
        return length_squared(between(region.centre(), bounds(child).centre()));
    };
    Root first = children_of(root), second = first + 1;
    if (distance_to(second) < distance_to(first)) std::swap(first, second);
    return for_each_touching(first, region, visit) && for_each_touching(second, region, visit);
}

void BoxTrees::search_cheapest_first(Root root, FunctionRef<float(const Rect&)> cost, const float& limit,
                                     FunctionRef<void(std::uint32_t)> visit) {
    if (nodes_[root].item_count <= most_items_in_a_leaf) {
        for (const Item& item : items_of(nodes_[root])) {
            if (cost(item.box) <= limit) visit(item.index);
        }
        return;
    }
    const Root child = children_of(root);
    std::pair first(cost(bounds(child)), child), second(cost(bounds(child + 1)), child + 1);
    if (second.first < first.first) std::swap(first, second);
    if (first.first <= limit) search_cheapest_first(first.second, cost, limit, visit);
    if (second.first <= limit) search_cheapest_first(second.second, cost, limit, visit);
}

void BoxTrees::find_nearest(Root root, NearestSearch& search) {
    const auto may_improve = [&](float distance, std::uint32_t index) {
        return distance < search.distance_squared ||
               (distance == search.distance_squared && index < search.found.value_or(0));
    };
    const auto distance_to = [&](Root child) { return distance_squared_to(bounds(child), search.from); };
    const Node& node = nodes_[root];
    if (!may_improve(distance_to(root), node.lowest_index)) return;
    if (search.may_accept_within && !search.may_accept_within(node.box)) return;
    if (node.item_count <= most_items_in_a_leaf) {
        for (const Item& item : items_of(node)) {
            const float distance = distance_squared_to(item.box, search.from);
            if (!may_improve(distance, item.index) || !search.accepts(item.index)) continue;
            search.distance_squared = distance;
            search.found = item.index;
        }
        return;
    }
    Root first = children_of(root), second = first + 1;
    if (distance_to(second) < distance_to(first)) std::swap(first, second);
    find_nearest(first, search);
    find_nearest(second, search);
}

}  // namespace shmup::detail
