#include <cmath>

#include "formats/json/json.hpp"
#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

std::string_view json_string_of(const JsonTree& tree, const JsonNode& node) {
    return std::string_view(tree.strings).substr(node.link, node.size);
}

}  // namespace

void JsonTree::refuse(std::size_t offset, std::string cause) const {
    Error error = error_at_offset(text, offset, std::move(cause));
    error.file = path.text();
    error.excerpt = valid_utf8(error.excerpt, "?");
    throw JsonFault{std::move(error)};
}

JsonValue JsonRange::operator*() const {
    const JsonTree* tree = parent_.tree_;
    if (parent_.type() == JsonType::object)
        return {tree, index_ + 1, json_string_of(*tree, tree->nodes[index_])};
    JsonValue item(tree, index_, parent_.key_);
    item.in_list_ = true;
    return item;
}

JsonRange& JsonRange::operator++() {
    if (parent_.type() == JsonType::object) ++index_;
    const JsonNode& node = parent_.tree_->nodes[index_];
    index_ = node.type >= JsonType::list ? node.link : index_ + 1;
    --left_;
    return *this;
}

JsonValue JsonValue::operator[](std::string_view key) const {
    JsonValue found(tree_, index_, key);
    found.missing_ = true;
    for (const JsonValue& member : members()) {
        if (member.key_ == key) found = member;
    }
    return found;
}

JsonValue JsonValue::required() const {
    if (!*this) refuse_needing("given");
    return *this;
}

JsonRange JsonValue::items() const {
    if (!*this) return {};
    if (type() != JsonType::list) refuse_needing("a list");
    return JsonRange(*this);
}

JsonRange JsonValue::members() const {
    if (!*this) return {};
    if (type() != JsonType::object) refuse_needing("an object");
    return JsonRange(*this);
}

bool JsonValue::flag(std::optional<bool> fallback) const {
    if (fallback && !*this) return *fallback;
    if (type() != JsonType::flag) refuse_needing("true or false");
    return spelling() == "true";
}

std::optional<double> JsonValue::number() const {
    return type() == JsonType::number ? real_from(spelling()) : std::nullopt;
}

int JsonValue::integer(std::optional<int> fallback, int low, int high) const {
    return static_cast<int>(integer64(fallback, low, high));
}

std::int64_t JsonValue::integer64(std::optional<std::int64_t> fallback, std::int64_t low,
                                  std::int64_t high) const {
    if (fallback && !*this) return *fallback;
    const std::optional<double> value = number();
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(low) ||
        *value > static_cast<double>(high)) {
        refuse_needing("a whole number from " + std::to_string(low) + " to " + std::to_string(high));
    }
    return static_cast<std::int64_t>(*value);
}

double JsonValue::real(std::optional<double> fallback, double low, double high) const {
    if (fallback && !*this) return *fallback;
    const std::optional<double> value = number();
    if (!value || *value < low || *value > high)
        refuse_needing("a number from " + text_from(low) + " to " + text_from(high));
    return *value;
}

std::string_view JsonValue::text(std::optional<std::string_view> fallback) const {
    if (fallback && !*this) return *fallback;
    if (type() != JsonType::text) refuse_needing("text");
    return spelling();
}

std::string_view JsonValue::spelling() const {
    if (type() == JsonType::text) return json_string_of(*tree_, node());
    if (type() != JsonType::number && type() != JsonType::flag) return {};
    return std::string_view(tree_->text).substr(node().offset, node().size);
}

void JsonValue::refuse(std::string cause) const {
    if (tree_ == nullptr) throw JsonFault{{.cause = std::move(cause)}};
    tree_->refuse(offset(), std::move(cause));
}

void JsonValue::refuse_needing(std::string_view needed) const {
    std::string cause = in_list_ ? "each item of " : "";
    cause += key_.empty() && !missing_ ? "the value" : in_quotes(key_);
    if (missing_) refuse(cause + " is missing");
    cause.append(" must be ").append(needed).append(", not ");
    switch (type()) {
        case JsonType::null: refuse(cause + "null");
        case JsonType::list: refuse(cause + "a list");
        case JsonType::object: refuse(cause + "an object");
        case JsonType::text: refuse(cause + "the text " + in_quotes(spelling()));
        default: refuse(cause.append(spelling().substr(0, 40)));
    }
}

bool starts_as_json(std::string_view bytes) {
    const std::string narrow = is_utf16(bytes) ? utf8_from_utf16(bytes.substr(0, 4096)) : "";
    const std::string_view text = trimmed(is_utf16(bytes) ? narrow : without_bom(bytes));
    return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

}  // namespace shmup::detail
