#include "formats/bulletml/source_graph.hpp"

#include <algorithm>
#include <utility>

namespace shmup::detail {
namespace {

/// Adds a term as it is spelt in a file, because the numbers of the bytecode's enums may change.
struct TermSpeller {
    ParsedSource& parsed;

    void operator()(double number) const { parsed.add(number); }
    void operator()(ParameterSlot parameter) const {
        parsed.add(std::string(1, '$').append(std::to_string(parameter.slot + 1)));
    }
    void operator()(Builtin builtin) const { parsed.add(builtin == Builtin::random ? "$rand" : "$rank"); }
    void operator()(Unary /*negate*/) const { parsed.add("negative"); }
    void operator()(Binary function) const {
        switch (function) {
            case Binary::add: return parsed.add("+");
            case Binary::subtract: return parsed.add("-");
            case Binary::multiply: return parsed.add("*");
            case Binary::divide: return parsed.add("/");
            default: return parsed.add("%");
        }
    }
};

/// The order of commands matters, and so does that of children with one tag. Any other order does not.
std::vector<const BulletmlElement*> children_in_standard_order(const BulletmlElement& parent) {
    const bool holds_commands = parent.tag == BulletmlTag::action || parent.tag == BulletmlTag::repeat;
    const auto key = [&](const BulletmlElement* child) {
        return holds_commands && child->tag != BulletmlTag::times ? std::string_view() : name_of(child->tag);
    };
    std::vector<const BulletmlElement*> children;
    children.reserve(parent.children.size());
    for (const BulletmlElement& child : parent.children) children.push_back(&child);
    std::stable_sort(children.begin(), children.end(),
                     [&](auto* left, auto* right) { return key(left) < key(right); });
    return children;
}

std::int32_t add_subtree(const BulletmlElement& element, bool horizontal, std::vector<SourceNode>& nodes,
                         std::map<const BulletmlElement*, std::int32_t>& indices) {
    ParsedSource parsed;
    parsed.add(horizontal ? "horizontal" : "vertical");
    parsed.add(name_of(element.tag));
    parsed.add(element.label);
    parsed.add(static_cast<int>(element.type));
    for (const auto& term : element.formula) std::visit(TermSpeller{parsed}, term);
    SourceNode node;
    for (const BulletmlElement* child : children_in_standard_order(element)) {
        node.references.push_back(add_subtree(*child, horizontal, nodes, indices));
        parsed.add_digest(nodes.back().digest);
    }
    node.digest = parsed.take_digest();
    nodes.push_back(std::move(node));
    return indices[&element] = static_cast<std::int32_t>(nodes.size() - 1);
}

}  // namespace

std::map<const BulletmlElement*, std::int32_t> add_source_nodes(
    const BulletmlTree& tree, FunctionRef<const BulletmlElement*(const BulletmlElement&)> target_of,
    std::vector<SourceNode>& nodes) {
    std::map<const BulletmlElement*, std::int32_t> indices;
    add_subtree(tree.root, tree.horizontal, nodes, indices);
    for (const auto& [element, index] : indices) {
        if (const BulletmlElement* target = target_of(*element))
            nodes[index].references.push_back(indices.at(target));
    }
    return indices;
}

}  // namespace shmup::detail
