#pragma once

#include <string_view>

#include <shmup/formats/file.hpp>

namespace shmup::detail {

inline constexpr std::size_t largest_toml_file = 4 * mebibyte;

/// toml++ recurses as deep as a file nests, and takes time by the square of its tables, so this comes first.
Result<void> check_toml_limits(std::string_view text);

}  // namespace shmup::detail
