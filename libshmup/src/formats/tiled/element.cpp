#include "formats/tiled/element.hpp"

#include <algorithm>
#include <cmath>

#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

/// Whether the name is such as `foes.2.size`, where `foes` is among the properties.
bool is_item_of_a_list(std::string_view name, const PropertyMap& properties) {
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        const std::string_view rest = name.substr(dot + 1);
        if (integer_from(rest.substr(0, rest.find('.'))) && properties.contains(name.substr(0, dot)))
            return true;
    }
    return false;
}

}  // namespace

FileSpot TiledElement::spot() const {
    const auto found = file_->json_offsets.find(node_.internal_object());
    if (found != file_->json_offsets.end()) return file_->spot(found->second);
    return file_->spot(std::max<std::ptrdiff_t>(node_.offset_debug() - 1, 0));
}

void TiledElement::refuse_content(std::size_t offset, std::string cause) const {
    if (content().empty() || !file_->json_offsets.empty()) refuse(std::move(cause));
    file_->spot(node_.first_child().offset_debug() + offset).refuse(std::move(cause));
}

void TiledElement::refuse_attribute(const char* name, const std::string& needed) const {
    const std::string subject =
        in_quotes(name) +
        (file_->json_offsets.empty() ? " of <" + std::string(tag()) + ">" : " of the " + std::string(tag()));
    refuse(has(name) ? subject + " must be " + needed + ", not " + in_quotes(text(name))
                     : subject + " is missing");
}

bool TiledElement::flag(const char* name, bool fallback) const {
    const std::optional<bool> value = text(name).empty() ? fallback : flag_from(text(name));
    if (!value) refuse_attribute(name, "0 or 1");
    return *value;
}

int TiledElement::integer(const char* name, std::optional<int> fallback, int low, int high) const {
    if (fallback && text(name).empty()) return *fallback;
    const std::optional<double> number = real_from(text(name));
    if (!number || *number < low || *number > high || *number != std::floor(*number)) {
        refuse_attribute(name, "a whole number from " + std::to_string(low) + " to " + std::to_string(high));
    }
    return static_cast<int>(*number);
}

std::uint32_t TiledElement::gid() const {
    const std::optional<double> number = has("gid") ? real_from(text("gid")) : 0;
    if (!number || *number < 0 || *number > 0xFFFFFFFF || *number != std::floor(*number))
        refuse_attribute("gid", "a tile's number");
    return static_cast<std::uint32_t>(*number);
}

double TiledElement::real(const char* name, double fallback) const {
    const std::optional<double> number = text(name).empty() ? fallback : real_from(text(name));
    if (!number || std::abs(*number) > 1e9) refuse_attribute(name, "a number no larger than 1e9");
    return *number;
}

std::optional<Pixel> TiledElement::colour(const char* name) const {
    if (text(name).empty()) return std::nullopt;
    const std::optional<Pixel> value = colour_from(text(name));
    if (!value)
        warn(in_quotes(name) + " is left out: " + in_quotes(text(name)) +
             " is not a colour such as '#ff0000'");
    return value;
}

std::string TiledElement::name_from_map(std::string_view name) const {
    const bool absolute =
        name.starts_with('/') || name.starts_with('\\') || name.find(':') != std::string_view::npos;
    if (name.empty() || absolute || file_->folder.empty()) return std::string(name);
    std::string_view folder = file_->folder;
    while (name.starts_with("../") || name.starts_with("./")) {
        if (name.starts_with("../")) {
            if (folder.size() < 2 || folder.ends_with("../")) break;
            folder = folder.substr(0, folder.rfind('/', folder.size() - 2) + 1);
        }
        name.remove_prefix(name.find('/') + 1);
    }
    return std::string(folder).append(name);
}

Properties TiledElement::properties(const Properties& inherited) const {
    PropertyMap own;
    for (TiledElement property = child("properties").child("property"); property; property = property.next())
        property.add_property(own, std::string(property.text("name")), 0);

    // A class inherits the members that it does not set, but a list replaces a list whole.
    PropertyMap all;
    for (const Properties::Entry& entry : inherited.entries()) {
        if (!is_item_of_a_list(entry.name, own)) all.emplace_hint(all.end(), entry.name, entry.value);
    }
    own.merge(all);
    if (std::ssize(own) > max_properties) refuse(too_many_properties);
    for (const auto& [name, value] : own)
        count_memory(sizeof(Properties::Entry) + name.size() + value.size());
    return properties_from(own);
}

void TiledElement::add_property(PropertyMap& properties, const std::string& name, int depth) const {
    if (depth > 16) refuse("properties are nested more than 16 deep");
    if (name.size() > 1024) refuse("a property's name is longer than the limit of 1024 bytes");
    if (child("properties")) {
        for (TiledElement member = child("properties").child("property"); member; member = member.next())
            member.add_property(properties, std::string(name).append(".").append(member.text("name")),
                                depth + 1);
        return;
    }
    // Text of several lines is the element's content.
    std::string value(has("value") ? text("value") : content());
    std::erase(value, '\r');
    if (text("type") == "file") value = name_from_map(value);
    if (text("type") == "list") {
        int count = 0;
        for (TiledElement item = child("item"); item; item = item.next())
            item.add_property(properties, std::string(name).append(".").append(std::to_string(count++)),
                              depth + 1);
        value = std::to_string(count);
    }
    properties[name] = std::move(value);
    if (std::ssize(properties) > max_properties) refuse(too_many_properties);
}

}  // namespace shmup::detail
