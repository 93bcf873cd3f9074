#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <shmup/formats/level.hpp>

// Matches `LevelOptions::walls` against the things in a level.

namespace shmup::detail {

/// The rules of the options, as they apply inside one layer or group.
class LayerRules {
public:
    LayerRules() = default;
    /// The options must outlive this.
    explicit LayerRules(const LevelOptions& options);

    /// The rules inside a layer or group of this one.
    LayerRules inside(std::string_view layer) const;
    /// Whether a rule names this layer, or a group that it is in.
    bool name_the_layer() const;
    /// Leaves only the rules that do.
    void drop_unnamed();
    bool want_shapes() const;

    /// Each gives the last rule that applies, or null.
    const WallRule* for_layer(std::string_view name, std::string_view type,
                              const Properties& properties) const;
    /// For a tile, a value, an object or a shape, by its own type or properties.
    const WallRule* for_thing(std::string_view type, const Properties& properties,
                              std::string_view other_type = {}) const;
    /// For all the collision shapes of a tile.
    const WallRule* for_shapes(std::string_view type, const Properties& properties) const;

private:
    struct Entry {
        const WallRule* rule = nullptr;
        bool active = false;  ///< It names no layer, or one that this is in.
    };

    const WallRule* last_that(FunctionRef<bool(const WallRule&)> applies) const;

    std::vector<Entry> entries_;
};

Result<void> check_wall_rules(const LevelOptions& options);

/// Adds a warning for each rule whose layer is not among `layers`.
void warn_of_missing_layers(Level& level, const LevelOptions& options, const std::vector<std::string>& layers,
                            const FilePath& file);

/// The first few names, in quotes and with commas between them.
std::string names_in_quotes(const std::vector<std::string>& names);

}  // namespace shmup::detail
