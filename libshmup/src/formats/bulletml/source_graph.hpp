#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <shmup/base/function_ref.hpp>

#include "formats/bulletml/tree.hpp"

namespace shmup::detail {

/// Appends a node to `nodes` for each element of the tree, from which BulletML scripts get their identities.
/// An element refers to its children, and a reference also to what `target_of` gives for it. Returns the
/// index of each element's node.
std::map<const BulletmlElement*, std::int32_t> add_source_nodes(
    const BulletmlTree& tree, FunctionRef<const BulletmlElement*(const BulletmlElement&)> target_of,
    std::vector<SourceNode>& nodes);

}  // namespace shmup::detail
