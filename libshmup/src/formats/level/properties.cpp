#include <algorithm>
#include <cmath>
#include <limits>

#include <shmup/formats/properties.hpp>

#include "formats/level/level_grid.hpp"
#include "formats/text_values.hpp"

namespace shmup {
namespace {

template <class Entries>
auto place_of_property(Entries& entries, std::string_view name) {
    return std::partition_point(entries.begin(), entries.end(),
                                [&](const auto& entry) { return entry.name < name; });
}

}  // namespace

bool Properties::has(std::string_view name) const {
    const auto place = place_of_property(entries_, name);
    return place != entries_.end() && place->name == name;
}

std::string Properties::text(std::string_view name, std::string_view fallback) const {
    return has(name) ? place_of_property(entries_, name)->value : std::string(fallback);
}

bool Properties::flag(std::string_view name, bool fallback) const {
    return detail::flag_from(text(name)).value_or(fallback);
}

int Properties::integer(std::string_view name, int fallback) const {
    const std::optional<double> number = detail::real_from(text(name));
    const bool whole =
        number && *number == std::floor(*number) && std::abs(*number) <= std::numeric_limits<int>::max();
    return whole ? static_cast<int>(*number) : fallback;
}

float Properties::real(std::string_view name, float fallback) const {
    const std::optional<double> number = detail::real_from(text(name));
    return number && std::abs(*number) <= std::numeric_limits<float>::max() ? static_cast<float>(*number)
                                                                            : fallback;
}

std::vector<std::string> Properties::list(std::string_view name) const {
    const std::string prefix = std::string(name).append(".");
    const auto first = place_of_property(entries_, prefix);
    if (first == entries_.end() || !first->name.starts_with(prefix)) return {};
    std::vector<std::string> items(std::clamp(integer(name), 0, detail::max_properties));
    for (std::size_t index = 0; index < items.size(); ++index)
        items[index] = text(prefix + std::to_string(index));
    return items;
}

void Properties::set(std::string name, std::string value) {
    const auto place = place_of_property(entries_, name);
    if (place != entries_.end() && place->name == name) {
        place->value = std::move(value);
    } else {
        entries_.insert(place, {std::move(name), std::move(value)});
    }
}

Properties detail::properties_from(const PropertyMap& sorted) {
    Properties properties;
    for (const auto& [name, value] : sorted) properties.set(name, value);
    return properties;
}

}  // namespace shmup
