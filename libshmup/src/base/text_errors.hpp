#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <shmup/base/result.hpp>

// What every reader of text needs to report an error: its line and column, a caret, and a likely spelling.

namespace shmup::detail {

/// Whether the byte at `offset` is the last of its line. Lines end in LF, CRLF or CR.
inline bool ends_line(std::string_view text, std::size_t offset) {
    return text[offset] == '\n' || (text[offset] == '\r' && text.substr(offset + 1, 1) != "\n");
}

/// An error at a byte of the text, with its line, its column in characters, and that line above a caret.
Error error_at_offset(std::string_view text, std::size_t offset, std::string cause);

/// The text in single quotes, cut short when it is long.
std::string in_quotes(std::string_view text);

/// The fewest edits that turn one word into the other. Inserting, deleting or replacing a byte is one edit,
/// and swapping two neighbours counts as `swap_cost` edits.
std::size_t edit_distance(std::string_view from, std::string_view to, std::size_t swap_cost);

}  // namespace shmup::detail
