#pragma once

#include <shmup/app/colour.hpp>
#include <shmup/math/rect.hpp>

namespace shooter {

// In screen units, whose origin is the screen's centre.
inline constexpr shmup::Vektor2D screen_size{840, 720};
inline constexpr shmup::Rect field_space{{-420, -360}, {120, 360}};
inline constexpr shmup::Rect panel_space{{120, -360}, {420, 360}};

inline constexpr shmup::Colour cyan = shmup::rgb(0x2EE0FF);
inline constexpr shmup::Colour gold = shmup::rgb(0xFFD23C);
inline constexpr shmup::Colour amber = shmup::rgb(0xFF9A1F);
inline constexpr shmup::Colour mint = shmup::rgb(0x3DFFB0);
inline constexpr shmup::Colour slate = shmup::rgb(0x8494B4);
inline constexpr shmup::Colour ink = shmup::rgb(0x070A14);
/// Only for what hurts the player.
inline constexpr shmup::Colour hostile = shmup::rgb(0xFF30D8);

}  // namespace shooter
