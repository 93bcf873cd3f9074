#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// Numbers from text, through fast_float. Each is the nearest double, on every platform and in every locale.

namespace shmup::detail {

/// Reads a number with no sign, such as `12`, `.5`, `3.` or `1e-3`, at `offset`, and moves `offset` past it.
/// Empty when no number starts there. A number that is too large for a double is infinite.
std::optional<double> read_number(std::string_view text, std::size_t& offset);

/// The whole text must be one number, with or without a sign and blanks around it. Never NaN or infinite.
std::optional<double> real_from(std::string_view text);
std::optional<std::int64_t> integer_from(std::string_view text);

}  // namespace shmup::detail
