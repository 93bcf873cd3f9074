#pragma once

#include <optional>

#include <shmup/math/vektor2d.hpp>

namespace shmup::detail {

/// The room that a monitor has for windows, in the desktop's pixels. Empty where a game cannot size its
/// window.
std::optional<Vektor2D> monitor_work_area(int monitor);

}  // namespace shmup::detail
