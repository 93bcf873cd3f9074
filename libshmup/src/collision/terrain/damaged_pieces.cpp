#include <shmup/base/field_access.hpp>
#include <shmup/collision/terrain_overlay.hpp>
#include <shmup/math/random.hpp>

// The pieces must be listed in order of id for the hash, and thousands may break on one tick in any order,
// which would make a sorted array quadratic. So they are in a treap: a binary search tree by id, kept
// balanced by also being a heap by a hash of the id. Its nodes fill the front of one array, so copying it
// costs only as much as it holds.

namespace shmup::detail {
namespace {

std::uint64_t treap_priority(PieceId id) {
    return Random(id.bits()).bits();
}

}  // namespace

std::optional<float> DamagedPieces::power_of(PieceId id) const {
    for (Link link = nodes_.empty() ? none : root_; link != none;) {
        const Node& node = nodes_[link];
        if (node.id == id) return node.power;
        link = id < node.id ? node.left : node.right;
    }
    return std::nullopt;
}

// The link that leads to a piece's node. It holds `none` if the piece is not listed.
DamagedPieces::Link* DamagedPieces::link_to(PieceId id) {
    if (nodes_.empty()) root_ = none;  // It may have been moved from.
    Link* link = &root_;
    while (*link != none && nodes_[*link].id != id)
        link = id < nodes_[*link].id ? &nodes_[*link].left : &nodes_[*link].right;
    return link;
}

bool DamagedPieces::set_power(PieceId id, float power) {
    if (const Link listed = *link_to(id); listed != none) {
        nodes_[listed].power = power;
        return true;
    }
    const auto added = static_cast<Link>(nodes_.size());
    if (nodes_.push_back({id, power}) == nullptr) return false;
    Link lower = none, higher = none;
    split(root_, id, lower, higher);
    root_ = merge(merge(lower, added), higher);
    return true;
}

void DamagedPieces::erase(PieceId id) {
    Link* link = link_to(id);
    const Link erased = *link;
    if (erased == none) return;
    *link = merge(nodes_[erased].left, nodes_[erased].right);
    if (erased + 1 != nodes_.size()) {
        *link_to(nodes_.back().id) = erased;
        nodes_[erased] = nodes_.back();
    }
    nodes_.pop_back();
}

// Divides a tree into the nodes with ids below `id`, and the rest.
void DamagedPieces::split(Link tree, PieceId id, Link& lower, Link& higher) {
    if (tree == none) {
        lower = higher = none;
    } else if (nodes_[tree].id < id) {
        lower = tree;
        split(nodes_[tree].right, id, nodes_[tree].right, higher);
    } else {
        higher = tree;
        split(nodes_[tree].left, id, lower, nodes_[tree].left);
    }
}

// Joins two trees. Every id in the first must be below every id in the second.
DamagedPieces::Link DamagedPieces::merge(Link lower, Link higher) {
    if (lower == none || higher == none) return lower == none ? higher : lower;
    if (treap_priority(nodes_[lower].id) > treap_priority(nodes_[higher].id)) {
        nodes_[lower].right = merge(nodes_[lower].right, higher);
        return lower;
    }
    nodes_[higher].left = merge(lower, nodes_[higher].left);
    return higher;
}

void DamagedPieces::Node::fields(StateFields& field) {
    field("id", id)("power", power);
    not_listed(field, left, right);
}

void DamagedPieces::clear() {
    nodes_.clear();
    root_ = none;
}

void DamagedPieces::visit_in_order(Link tree, FunctionRef<void(PieceId, float)> visit) const {
    if (tree == none) return;
    visit_in_order(nodes_[tree].left, visit);
    visit(nodes_[tree].id, nodes_[tree].power);
    visit_in_order(nodes_[tree].right, visit);
}

void DamagedPieces::fields(StateFields& field) {
    std::size_t size = nodes_.size(), index = 0;
    field("size", size);
    for_each([&](PieceId id, float power) {
        Node node{id, power};
        field.element(index++, node);
    });
    not_listed(field, nodes_, root_);
}

}  // namespace shmup::detail
