#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The names that may follow `set` and `where`. The compiler checks them and the machine passes them on; what
// each does to a shot is in patterns/shot_settings.cpp.

namespace shmup::detail {

enum class PropertyType : std::uint8_t {
    number,
    text,
    colour,  ///< A number, or a text such as "#FF8000".
};

struct ShotProperty {
    std::string_view name{};
    PropertyType type = PropertyType::number;
};

inline constexpr auto shot_properties = std::to_array<ShotProperty>({
    {"look", PropertyType::text},
    {"tag"},
    {"damage"},
    {"bounces"},
    {"pierces"},
    {"lifetime"},
    {"acceleration"},
    {"min_speed"},
    {"max_speed"},
    {"turn"},
    {"gravity_x"},
    {"gravity_y"},
    {"homing"},
    {"homing_range"},
    {"homing_slows"},
    {"motion_delay"},
    {"motion_duration"},
    {"tint", PropertyType::colour},
    {"scale"},
    {"spawn_delay"},
    {"edges", PropertyType::text},
    {"edge_left", PropertyType::text},
    {"edge_right", PropertyType::text},
    {"edge_bottom", PropertyType::text},
    {"edge_top", PropertyType::text},
    {"edge_times"},
    {"orbit"},
    {"orbit_radial_speed"},
    {"orbit_radius"},
    {"orbit_duration"},
    {"orbit_attached"},
    {"orbit_x"},
    {"orbit_y"},
    {"restitution"},
    {"friction"},
    {"lands_on_one_way"},
});

}  // namespace shmup::detail
