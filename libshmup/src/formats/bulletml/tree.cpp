#include "formats/bulletml/tree.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <pugixml.hpp>

#include "base/internal.hpp"

namespace shmup::detail {
namespace {

constexpr int max_element_depth = 256;

/// An element must have from `least` to `most` children whose tags are among `tags`.
struct ChildRule {
    std::vector<BulletmlTag> tags{};
    std::size_t least = 0;
    std::size_t most = SIZE_MAX;

    bool takes(BulletmlTag tag) const { return std::find(tags.begin(), tags.end(), tag) != tags.end(); }
};

constexpr std::array<std::string_view, 20> bulletml_names{
    "bulletml", "action", "actionRef",       "fire",        "fireRef", "bullet",    "bulletRef", "repeat",
    "wait",     "vanish", "changeDirection", "changeSpeed", "accel",   "direction", "speed",     "horizontal",
    "vertical", "term",   "times",           "param"};

/// Children may come in any order. An element with no rules, other than <vanish>, holds a formula.
std::vector<ChildRule> rules_of(BulletmlTag tag) {
    using enum BulletmlTag;
    const ChildRule commands{
        {action, action_ref, fire, fire_ref, repeat, wait, vanish, change_direction, change_speed, accel}};
    switch (tag) {
        case bulletml: return {{{action, fire, bullet}}};
        case action: return {commands};
        case fire: return {{{direction}, 0, 1}, {{speed}, 0, 1}, {{bullet, bullet_ref}, 1, 1}};
        case bullet: return {{{direction}, 0, 1}, {{speed}, 0, 1}, {{action, action_ref}}};
        case repeat: return {{{times}, 1, 1}, {{action, action_ref}, 1}, commands};
        case change_direction: return {{{direction}, 1, 1}, {{term}, 1, 1}};
        case change_speed: return {{{speed}, 1, 1}, {{term}, 1, 1}};
        case accel: return {{{horizontal}, 0, 1}, {{vertical}, 0, 1}, {{term}, 1, 1}};
        case action_ref:
        case fire_ref:
        case bullet_ref: return {{{param}, 0, ScriptArguments::capacity}};
        default: return {};
    }
}

/// Lists tags for a message, as `<a>, <b> or <c>`.
std::string any_of_tags(const std::vector<BulletmlTag>& tags) {
    std::string list;
    for (const BulletmlTag tag : tags) {
        if (!list.empty()) list += tag == tags.back() ? " or " : ", ";
        list.append("<").append(name_of(tag)).append(">");
    }
    return list;
}

std::size_t start_of(pugi::xml_node node) {
    return static_cast<std::size_t>(node.offset_debug()) - (node.type() == pugi::node_element ? 1 : 0);
}

BulletmlTag tag_of(pugi::xml_node node) {
    const std::string_view name = node.name();
    const auto found = std::find(bulletml_names.begin(), bulletml_names.end(), name);
    if (found != bulletml_names.end()) return static_cast<BulletmlTag>(found - bulletml_names.begin());
    const std::string hint = suggestion(name, {bulletml_names.begin(), bulletml_names.end()});
    throw Mistake{start_of(node), "unknown element " + in_quotes(name) + hint};
}

/// Returns the index of the node's `type` attribute among the allowed choices.
std::size_t choice_of(pugi::xml_node node, const std::vector<std::string_view>& choices) {
    const std::string_view value = trimmed(node.attribute("type").value());
    const auto found = std::find(choices.begin(), choices.end(), value);
    if (found != choices.end()) return found - choices.begin();
    std::string cause = "the type of <" + std::string(node.name()) + "> is ";
    for (const std::string_view choice : choices) {
        cause.append(choice == choices.front()  ? ""
                     : choice == choices.back() ? " or "
                                                : ", ")
            .append(choice);
    }
    throw Mistake{start_of(node), cause + ", not " + in_quotes(value)};
}

void read_attributes(pugi::xml_node node, BulletmlElement& element) {
    using enum BulletmlTag;
    const ChildRule references{{action_ref, fire_ref, bullet_ref}};
    const bool labelled =
        references.takes(element.tag) || ChildRule{{action, fire, bullet}}.takes(element.tag);
    const bool typed = ChildRule{{bulletml, direction, speed, horizontal, vertical}}.takes(element.tag);
    const std::string_view known = labelled ? "label" : typed ? "type" : "";
    const std::string subject = any_of_tags({element.tag});
    bool given = false;
    for (const pugi::xml_attribute attribute : node.attributes()) {
        const std::string_view name = attribute.name();
        if (name == "xmlns" || name.find(':') != std::string_view::npos) continue;
        if (name != known) {
            throw Mistake{element.offset, "unknown attribute " + in_quotes(name) + ": " + subject +
                                              " takes " + (known.empty() ? "none" : in_quotes(known))};
        }
        if (std::exchange(given, true))
            throw Mistake{element.offset, subject + " has two of " + in_quotes(name)};
    }
    element.label = trimmed(node.attribute("label").value());
    if (references.takes(element.tag) && element.label.empty()) {
        throw Mistake{element.offset, subject + " needs a label"};
    }
    if (element.tag == direction) {
        const std::size_t choice = given ? choice_of(node, {"aim", "absolute", "relative", "sequence"}) : 0;
        element.type = static_cast<BulletmlType>(choice);
    } else if (typed && given && element.tag != bulletml) {
        element.type = static_cast<BulletmlType>(1 + choice_of(node, {"absolute", "relative", "sequence"}));
    }
}

// An XML comment inside a formula is replaced by blanks, so that errors after it name the right column.
void read_formula(pugi::xml_node node, BulletmlElement& element) {
    const std::size_t start = node.first_child() ? start_of(node.first_child()) : 0;
    std::string text;
    for (const pugi::xml_node piece : node.children()) {
        if (piece.type() == pugi::node_element) continue;
        text.resize(start_of(piece) - start, ' ');
        text += piece.value();
    }
    if (trimmed(text).empty()) throw Mistake{element.offset, any_of_tags({element.tag}) + " needs a value"};
    element.formula = parse_formula(text, start);
    for (const auto& term : element.formula) {
        const ParameterSlot* parameter = std::get_if<ParameterSlot>(&term);
        if (parameter != nullptr) element.parameters = std::max(element.parameters, parameter->slot + 1);
    }
}

void count_children(const BulletmlElement& element, const ChildRule& rule) {
    const auto demand = [&](const std::string& verb) {
        return any_of_tags({element.tag}) + verb + any_of_tags(rule.tags);
    };
    std::size_t count = 0;
    for (const BulletmlElement& child : element.children) {
        if (rule.takes(child.tag) && ++count > rule.most) {
            throw Mistake{child.offset, demand(" holds at most " + std::to_string(rule.most) + " ")};
        }
    }
    if (count < rule.least) throw Mistake{element.offset, demand(" needs ")};
}

BulletmlElement read_element(pugi::xml_node node, int depth) {
    BulletmlElement element{.tag = tag_of(node), .offset = start_of(node)};
    if (depth > max_element_depth) throw Mistake{element.offset, "elements are nested more than 256 deep"};
    read_attributes(node, element);
    const std::vector<ChildRule> rules = rules_of(element.tag);
    for (const pugi::xml_node inner : node.children()) {
        if (inner.type() != pugi::node_element) {
            const std::string_view text = trimmed(inner.value());
            if (rules.empty() || text.empty()) continue;
            throw Mistake{start_of(inner) + (text.data() - inner.value()),
                          any_of_tags({element.tag}) + " holds elements, not the text " + in_quotes(text)};
        }
        const BulletmlTag tag = tag_of(inner);
        if (std::none_of(rules.begin(), rules.end(),
                         [&](const ChildRule& rule) { return rule.takes(tag); })) {
            throw Mistake{start_of(inner),
                          any_of_tags({tag}) + " cannot stand in " + any_of_tags({element.tag})};
        }
        element.children.push_back(read_element(inner, depth + 1));
        element.parameters = std::max(element.parameters, element.children.back().parameters);
    }
    for (const ChildRule& rule : rules) count_children(element, rule);
    if (rules.empty() && element.tag != BulletmlTag::vanish) read_formula(node, element);
    return element;
}

}  // namespace

const BulletmlElement* BulletmlElement::child(BulletmlTag wanted) const {
    const auto found = std::find_if(children.begin(), children.end(),
                                    [&](const BulletmlElement& one) { return one.tag == wanted; });
    return found == children.end() ? nullptr : &*found;
}

std::string_view name_of(BulletmlTag tag) {
    return bulletml_names[static_cast<std::size_t>(tag)];
}

BulletmlTree read_bulletml_tree(std::string_view text) {
    // Line ends are left alone, so that an offset in a formula is one in the file.
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(
        text.data(), text.size(), pugi::parse_default & ~pugi::parse_eol, pugi::encoding_utf8);
    if (!parsed) {
        const bool closed = text.find("</bulletml") != std::string_view::npos;
        throw Mistake{static_cast<std::size_t>(parsed.offset),
                      (closed ? "the XML is damaged: " : "the XML is truncated or damaged: ") +
                          lower_case(parsed.description())};
    }
    const pugi::xml_node root = document.document_element();
    if (root.name() != name_of(BulletmlTag::bulletml)) {
        throw Mistake{start_of(root),
                      "the outermost element must be 'bulletml', not " + in_quotes(root.name())};
    }
    if (const pugi::xml_node extra = root.next_sibling()) {
        throw Mistake{start_of(extra), "nothing may follow </bulletml>"};
    }
    return {read_element(root, 1),
            root.attribute("type") && choice_of(root, {"none", "vertical", "horizontal"}) == 2};
}

}  // namespace shmup::detail
