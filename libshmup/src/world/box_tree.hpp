#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <shmup/base/function_ref.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/math/rect.hpp>

// Bounding volume hierarchies over actors, built afresh in the tick that needs them. Each node splits its
// boxes into equal halves along its longer side, so a tree is balanced even when all its boxes lie on one
// spot, where a grid would put them in one cell. Ties go by index, so a tree's shape follows from its boxes
// alone. A node is split only when a search first enters it, so a few searches pay for few splits.

namespace shmup::detail {

/// The square of the distance from a point to the nearest point of a box.
inline float distance_squared_to(const Rect& box, Vektor2D point) {
    return length_squared(between(point, glm::clamp(point, box.min, box.max)));
}

/// Holds any number of trees, each named by its root. Copies start empty.
class BoxTrees {
public:
    using Root = std::uint32_t;

    void clear();
    /// Makes room for that many boxes, in that many trees.
    void reserve(std::size_t boxes, std::size_t trees);
    /// Adds a box to the tree that the next `build` makes. It must be finite.
    void add(std::uint32_t index, const Rect& box) { items_.push_back({box, index}); }
    Root build();

    const Rect& bounds(Root root) const { return nodes_[root].box; }

    /// Visits the index of each box that touches the region, those near its centre first, until `visit`
    /// returns false. Returns whether it visited them all.
    bool for_each_touching(Root root, const Rect& region, FunctionRef<bool(std::uint32_t)> visit);

    /// Visits the index of each box whose cost is at most `limit`, which `visit` may lower. A box must cost
    /// no more than any box inside it.
    void search_cheapest_first(Root root, FunctionRef<float(const Rect&)> cost, const float& limit,
                               FunctionRef<void(std::uint32_t)> visit);

    struct NearestSearch {
        Vektor2D from{0, 0};
        /// Only a nearer box is found. The search lowers this to the distance of what it finds.
        float distance_squared = 0;
        FunctionRef<bool(std::uint32_t)> accepts{};
        FunctionRef<bool(const Rect&)>
            may_accept_within{};               ///< Optional. False skips all the boxes in a region.
        std::optional<std::uint32_t> found{};  ///< Of equally near ones, the lowest index.
    };
    void find_nearest(Root root, NearestSearch& search);

private:
    struct Item {
        Rect box{};
        std::uint32_t index = 0;
    };
    struct Node {
        Rect box{};
        std::uint32_t first_item = 0, item_count = 0;
        std::uint32_t lowest_index = 0;
        std::uint32_t first_child = 0;  ///< The second comes right after it. 0 until the node is split.
    };

    Root add_node(std::size_t first_item, std::size_t item_count);
    /// The first child of a node that is no leaf.
    Root children_of(Root parent);
    std::span<const Item> items_of(const Node& node) const {
        return {items_.data() + node.first_item, node.item_count};
    }

    Scratch<Item> items_{64};
    Scratch<Node> nodes_{64};
    std::size_t items_built_ = 0, trees_ = 0;
};

}  // namespace shmup::detail
