#include "formats/level/wall_marks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

struct NumberMark {
    std::string_view name;
    std::optional<float> WallMarks::*member;
    double low, high;
    const char* needed;
    bool surely_meant;
};

constexpr const char* a_share = "a number from 0 to 1";
constexpr std::array<NumberMark, 7> number_marks{
    {{"slopeleft", &WallMarks::slope_left, 0, 1, a_share, true},
     {"sloperight", &WallMarks::slope_right, 0, 1, a_share, true},
     {"slopebottomleft", &WallMarks::bottom_left, 0, 1, a_share, true},
     {"slopebottomright", &WallMarks::bottom_right, 0, 1, a_share, true},
     {"power", &WallMarks::power, 0, 1e30, "a number, 0 or more", false},
     {"grip", &WallMarks::grip, 0, 1e6, "a number, 0 or more", false},
     {"surfacespeed", &WallMarks::surface_speed, -1e6, 1e6, "a number", true}}};

std::optional<Solidity> solidity_named(std::string_view word) {
    const std::string name = normalised_name(word);
    if (name == "empty") return Solidity::empty;
    if (name == "solid") return Solidity::solid;
    if (name == "oneway") return Solidity::one_way;
    if (name == "ladder") return Solidity::ladder;
    return std::nullopt;
}

void set_solidity(WallMarks& marks, Solidity solidity) {
    marks.solidity = solidity == Solidity::one_way ? Solidity::empty : solidity;
    marks.one_way = solidity == Solidity::one_way;
}

/// A slope is mirrored exactly. Only a triangle can also be turned, and any other fills its cell.
Slope flipped_slope(Slope slope, PlacedTile flips) {
    if (flips.flip_diagonal != 0) {
        // The mirror is about the diagonal from the top left, so it swaps just two of the four triangles.
        constexpr Slope bottom_left{1, 0};
        constexpr Slope top_right{1, 1, 1, 0};
        if (slope == bottom_left || slope == top_right) {
            slope = slope == bottom_left ? top_right : bottom_left;
        } else if (slope != Slope{0, 1} && slope != Slope{1, 1, 0, 1}) {
            return {};
        }
    }
    if (flips.flip_x != 0) slope = {slope.right, slope.left, slope.bottom_right, slope.bottom_left};
    if (flips.flip_y != 0)
        slope = {1 - slope.bottom_left, 1 - slope.bottom_right, 1 - slope.left, 1 - slope.right};
    return slope;
}

}  // namespace

std::optional<Tile> tile_named(std::string_view word) {
    if (const std::optional<Solidity> solidity = solidity_named(word)) return Tile{*solidity};
    if (normalised_name(word) == "slopeup") return Tile{Solidity::solid, {0, 1}};
    if (normalised_name(word) == "slopedown") return Tile{Solidity::solid, {1, 0}};
    return std::nullopt;
}

WallMarks WallMarks::of_class(std::string_view type) {
    const std::optional<Solidity> named = solidity_named(type);
    if (named == Solidity::one_way) return {.one_way = true};
    return named == Solidity::solid ? WallMarks{.solidity = named} : WallMarks{};
}

WallMarks WallMarks::of_tile(const Tile& tile) {
    WallMarks marks;
    set_solidity(marks, tile.solidity);
    if (tile.slope != Slope{}) {
        marks.slope_left = tile.slope.left;
        marks.slope_right = tile.slope.right;
        marks.bottom_left = tile.slope.bottom_left;
        marks.bottom_right = tile.slope.bottom_right;
    }
    if (tile.power != unbreakable) marks.power = tile.power;
    if (tile.tag != 0) marks.tag = tile.tag;
    if (tile.grip != 1) marks.grip = tile.grip;
    if (tile.surface_speed != 0) marks.surface_speed = tile.surface_speed;
    return marks;
}

std::optional<BadMark> WallMarks::read_property(std::string_view name, std::string_view value) {
    const auto bad = [&](const char* needed, bool surely_meant) {
        return BadMark{"the property " + in_quotes(name) + " must be " + needed + ", not " + in_quotes(value),
                       surely_meant};
    };
    const std::string key = normalised_name(name);
    if (key == "solid" || key == "oneway") {
        const std::optional<bool> flag = flag_from(value);
        if (!flag) return bad("true or false", true);
        if (key == "oneway") one_way = flag;
        if (key == "solid") solidity = *flag ? Solidity::solid : Solidity::empty;
        return std::nullopt;
    }
    if (key == "solidity") {
        const std::optional<Solidity> named = solidity_named(value);
        if (!named) return bad("empty, solid, one_way or ladder", false);
        set_solidity(*this, *named);
        return std::nullopt;
    }
    const std::optional<double> number = real_from(value);
    if (key == "tag") {
        if (!number || *number < 0 || *number >= 1e15) return bad("a whole number, 0 or more", false);
        tag = static_cast<Tag>(*number);
        return std::nullopt;
    }
    for (const NumberMark& mark : number_marks) {
        if (key != mark.name) continue;
        if (!number || *number < mark.low || *number > mark.high) return bad(mark.needed, mark.surely_meant);
        this->*mark.member = static_cast<float>(*number);
        return std::nullopt;
    }
    return BadMark{in_quotes(name) + " is not a property of walls, such as solidity, slope_left or grip"};
}

void WallMarks::override_with(const WallMarks& other) {
    if (other.solidity) solidity = other.solidity;
    if (other.solidity || other.one_way) one_way = other.one_way;
    if (other.tag) tag = other.tag;
    for (const NumberMark& mark : number_marks) {
        if (other.*mark.member) this->*mark.member = other.*mark.member;
    }
}

WallMarks WallMarks::surface() const {
    return {.power = power, .tag = tag, .grip = grip, .surface_speed = surface_speed};
}

Tile WallMarks::tile(PlacedTile flips) const {
    const bool has_underside = bottom_left || bottom_right;
    const bool sloped = slope_left || slope_right || has_underside;
    const Solidity kind = stated_solidity().value_or(sloped ? Solidity::solid : Solidity::empty);
    Slope slope = flipped_slope(
        {slope_left.value_or(1), slope_right.value_or(1), bottom_left.value_or(0), bottom_right.value_or(0)},
        flips);
    // Maps rely on a flipped floor filling its cell, so it becomes a ceiling only if it states its underside.
    const bool is_ceiling = slope.bottom_left != 0 || slope.bottom_right != 0;
    if ((is_ceiling && !has_underside) || kind == Solidity::ladder) slope = {};
    return {kind,
            slope,
            power.value_or(0) > 0 ? *power : unbreakable,
            tag.value_or(0),
            grip.value_or(1),
            surface_speed.value_or(0)};
}

}  // namespace shmup::detail
