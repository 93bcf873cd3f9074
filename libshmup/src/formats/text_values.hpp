#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/internal.hpp"

// What the readers of levels and tables share, beyond base's tools for text. Nothing here depends on the
// locale.

namespace shmup::detail {

/// The name in lower case and without separators, so that "One-way", "oneWay" and "one_way" are equal.
std::string normalised_name(std::string_view name);

/// Takes true, yes and 1, and their opposites, in either case.
std::optional<bool> flag_from(std::string_view text);
std::string text_from(double number);

/// Whether `written` is `meant`, or a likely misspelling of it.
bool is_likely_spelling_of(std::string_view written, std::string_view meant);

/// The offset in bytes of a line and a column, which both count from 1.
std::size_t offset_of(std::string_view text, int line, int column);

}  // namespace shmup::detail
