#pragma once

#include <string_view>

#include <shmup/formats/file.hpp>

namespace shmup::detail {

inline constexpr std::size_t largest_toml_file = 4 * mebibyte;

/// Call this before parsing: toml++ recurses as deep as a file nests, and its time is quadratic in the number
/// of tables.
Result<void> check_toml_limits(std::string_view text);

}  // namespace shmup::detail
