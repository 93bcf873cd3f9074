#include "base/text_errors.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/text_encoding.hpp"

namespace shmup::detail {

Error error_at_offset(std::string_view text, std::size_t offset, std::string cause) {
    offset = std::min(offset, text.size());
    Error error{.cause = std::move(cause), .line = 1, .column = 1};
    std::size_t line_start = 0;
    for (std::size_t index = 0; index < offset; ++index) {
        if (!ends_line(text, index)) continue;
        ++error.line;
        line_start = index + 1;
    }
    const std::size_t line_end = std::min(text.find_first_of("\r\n", line_start), text.size());

    constexpr std::size_t reach = 100;  // The most bytes shown on each side of the caret.
    std::size_t first = std::max(line_start + reach, offset) - reach;
    std::size_t last = std::min(line_end, offset + reach);
    while (first > line_start && continues_character(text[first])) --first;
    while (last < line_end && continues_character(text[last])) ++last;

    // Tabs are repeated under the line, so that the caret lines up however wide they are shown.
    std::string indent;
    for (std::size_t index = line_start; index < offset; ++index) {
        if (continues_character(text[index])) continue;
        ++error.column;
        if (index >= first) indent += text[index] == '\t' ? '\t' : ' ';
    }
    error.excerpt = text.substr(first, last - first);
    const auto is_control = [](char byte) { return byte != '\t' && static_cast<unsigned char>(byte) < ' '; };
    std::replace_if(error.excerpt.begin(), error.excerpt.end(), is_control, '?');
    error.excerpt += "\n" + indent + "^";
    return error;
}

std::string in_quotes(std::string_view text) {
    const std::size_t end = after_characters(text, 0, 120);
    return std::string("'").append(text.substr(0, end)).append(end < text.size() ? "...'" : "'");
}

// The Damerau-Levenshtein table, of which only the last three rows are kept.
std::size_t edit_distance(std::string_view from, std::string_view to, std::size_t swap_cost) {
    std::vector<std::size_t> two_above;
    std::vector<std::size_t> above(to.size() + 1);
    std::iota(above.begin(), above.end(), std::size_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        std::vector<std::size_t> row(to.size() + 1, i);
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] =
                std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + swap_cost);
            }
        }
        two_above = std::move(above);
        above = std::move(row);
    }
    return above.back();
}

}  // namespace shmup::detail
