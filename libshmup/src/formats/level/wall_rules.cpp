#include "formats/level/wall_rules.hpp"

#include <algorithm>

#include "formats/level/level_grid.hpp"
#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

bool has_wanted_property(std::string_view wanted, const Properties& properties) {
    if (wanted.empty()) return true;
    const std::size_t equals = wanted.find('=');
    const std::string_view name = wanted.substr(0, equals);
    const std::string value = properties.text(name);
    if (equals != std::string_view::npos) return properties.has(name) && value == wanted.substr(equals + 1);
    return !value.empty() && flag_from(value) != false && real_from(value) != 0.0;
}

bool rule_matches(const WallRule& rule, std::string_view type, const Properties& properties) {
    return (rule.type.empty() || rule.type == type) && has_wanted_property(rule.property, properties);
}

bool names_only_a_layer(const WallRule& rule) {
    return rule.type.empty() && rule.property.empty();
}

}  // namespace

LayerRules::LayerRules(const LevelOptions& options) {
    for (const WallRule& rule : options.walls) entries_.push_back({&rule, rule.layer.empty()});
}

LayerRules LayerRules::inside(std::string_view layer) const {
    LayerRules inner = *this;
    for (Entry& entry : inner.entries_) entry.active = entry.active || entry.rule->layer == layer;
    return inner;
}

bool LayerRules::name_the_layer() const {
    return last_that([](const WallRule& rule) { return !rule.layer.empty(); }) != nullptr;
}

void LayerRules::drop_unnamed() {
    std::erase_if(entries_, [](const Entry& entry) { return entry.rule->layer.empty(); });
}

bool LayerRules::want_shapes() const {
    return std::any_of(entries_.begin(), entries_.end(),
                       [](const Entry& entry) { return entry.rule->shapes; });
}

const WallRule* LayerRules::last_that(FunctionRef<bool(const WallRule&)> applies) const {
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                    [&](const Entry& entry) { return entry.active && applies(*entry.rule); });
    return found != entries_.rend() ? found->rule : nullptr;
}

const WallRule* LayerRules::for_layer(std::string_view name, std::string_view type,
                                      const Properties& properties) const {
    return last_that([&](const WallRule& rule) {
        return !rule.shapes &&
               (names_only_a_layer(rule) ? rule.layer == name : rule_matches(rule, type, properties));
    });
}

const WallRule* LayerRules::for_thing(std::string_view type, const Properties& properties,
                                      std::string_view other_type) const {
    return last_that([&](const WallRule& rule) {
        return !rule.shapes && !names_only_a_layer(rule) &&
               (rule_matches(rule, type, properties) || rule_matches(rule, other_type, properties));
    });
}

const WallRule* LayerRules::for_shapes(std::string_view type, const Properties& properties) const {
    return last_that(
        [&](const WallRule& rule) { return rule.shapes && rule_matches(rule, type, properties); });
}

Result<void> check_wall_rules(const LevelOptions& options) {
    for (const WallRule& rule : options.walls) {
        if (rule.layer.empty() && names_only_a_layer(rule) && !rule.shapes)
            return failure({.cause = "a wall rule needs a layer, a type, a property or shapes"});
        if (!is_valid_tile(rule.tile))
            return failure(
                {.cause = "a wall rule's tile needs a finite slope, grip and speed, and power above 0"});
    }
    return {};
}

void warn_of_missing_layers(Level& level, const LevelOptions& options, const std::vector<std::string>& layers,
                            const FilePath& file) {
    for (const WallRule& rule : options.walls) {
        if (rule.layer.empty() || std::find(layers.begin(), layers.end(), rule.layer) != layers.end())
            continue;
        std::string cause = "no layer is named ";
        cause.append(in_quotes(rule.layer)).append(": the level has ").append(names_in_quotes(layers));
        level.warnings.push_back({.cause = std::move(cause), .file = file.text()});
    }
}

std::string names_in_quotes(const std::vector<std::string>& names) {
    std::string list;
    std::size_t shown = 0;
    for (; shown < names.size() && list.size() < 400; ++shown)
        list.append(shown == 0 ? "" : ", ").append(in_quotes(names[shown]));
    if (shown < names.size())
        list.append(" and ").append(std::to_string(names.size() - shown)).append(" more");
    return names.empty() ? "none" : list;
}

}  // namespace shmup::detail
