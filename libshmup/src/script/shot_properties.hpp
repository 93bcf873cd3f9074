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
    x,  ///< These two are measured from the scripts' origin.
    y,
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
});

}  // namespace shmup::detail
