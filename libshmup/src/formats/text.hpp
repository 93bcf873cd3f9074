#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <shmup/base/result.hpp>

// What the readers of text formats share. Nothing here depends on the locale.

namespace shmup::detail {

std::string_view without_bom(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// "One-way", "oneWay" and "one_way" are one name.
std::string plain_name(std::string_view name);
/// In single quotes, and cut short when it is long.
std::string in_quotes(std::string_view text);

/// The bytes in the first character, or 0 when the text does not start with valid UTF-8.
std::size_t character_size(std::string_view text);

/// The whole text must be the number, but for blanks round it. Never NaN or infinite.
std::optional<double> real_from(std::string_view text);
std::optional<std::int64_t> integer_from(std::string_view text);
/// Takes true, yes and 1, and their opposites, in either case.
std::optional<bool> flag_from(std::string_view text);
std::string text_from(double number);

/// Whether one word could be a slip of the fingers for the other.
bool looks_like(std::string_view written, std::string_view meant);

/// An error with its line, column and excerpt.
Error error_at_offset(std::string_view text, std::size_t offset, std::string cause);
/// The byte at which a line and a column, both counted from 1, lie.
std::size_t offset_of(std::string_view text, int line, int column);

}  // namespace shmup::detail
