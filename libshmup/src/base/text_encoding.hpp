#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// UTF-8 and UTF-16, through utfcpp. A "character" is one Unicode code point. Nothing here throws at bad
// bytes.

namespace shmup::detail {

inline constexpr char32_t replacement_character = 0xFFFD;

/// The text without the UTF-8 byte order mark that Windows editors put at its start.
std::string_view without_bom(std::string_view text);

/// Whether the bytes start with a UTF-16 byte order mark, of either order.
bool is_utf16(std::string_view bytes);
/// The cause given by every reader that takes only UTF-8.
inline constexpr const char* utf16_refusal = "the text is in UTF-16: save it as UTF-8";
/// Converts bytes for which `is_utf16` holds. Half of a surrogate pair becomes `?`.
std::string utf8_from_utf16(std::string_view bytes);

/// The number of bytes in the first character, or 0 when the text does not start with valid UTF-8.
std::size_t character_size(std::string_view text);
/// Removes and returns the first character of a text that is not empty. A byte that is not valid UTF-8 is
/// removed alone, and gives `replacement_character`.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
/// The text with `replacement` in the place of each byte that is not valid UTF-8.
std::string valid_utf8(std::string_view text, std::string_view replacement);

/// Whether a byte of UTF-8 is the second, third or fourth of its character.
bool continues_character(char byte);
/// The offset that lies `count` characters after `offset`, or else the text's end.
std::size_t after_characters(std::string_view text, std::size_t offset, int count);

}  // namespace shmup::detail
