#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <shmup/formats/level.hpp>

// The classes and properties by which a level's own file says what is a wall.

namespace shmup::detail {

/// Why a property is not a mark.
struct BadMark {
    std::string cause{};
    /// False where a map may well mean something else by that name, and so deserves no warning.
    bool surely_meant = false;
};

/// What the class and the properties of one thing say about walls. Each is empty where they say nothing.
struct WallMarks {
    std::optional<Solidity> solidity{};
    /// Kept apart from `solidity`, so that an object which unticks it gets back what lay beneath.
    std::optional<bool> one_way{};
    std::optional<float> slope_left{};
    std::optional<float> slope_right{};
    std::optional<float> bottom_left{};
    std::optional<float> bottom_right{};
    std::optional<float> power{};
    std::optional<Tag> tag{};
    std::optional<float> grip{};
    std::optional<float> surface_speed{};

    /// The marks of the classes `solid` and `one_way`. Any other class has none.
    static WallMarks of_class(std::string_view type);
    /// The tile's solidity, and whatever else is not at its default.
    static WallMarks of_tile(const Tile& tile);

    std::optional<BadMark> read_property(std::string_view name, std::string_view value);
    void override_with(const WallMarks& other);
    std::optional<Solidity> stated_solidity() const { return one_way == true ? Solidity::one_way : solidity; }
    /// Only the power, the tag, the grip and the speed.
    WallMarks surface() const;
    /// The terrain tile that these describe. Its slope is mirrored as the picture is.
    Tile tile(PlacedTile flips = {}) const;
};

/// The wall that a word such as "one_way", "ladder" or "slope_up" stands for.
std::optional<Tile> tile_named(std::string_view word);

}  // namespace shmup::detail
