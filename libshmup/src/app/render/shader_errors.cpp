#include <algorithm>
#include <charconv>
#include <limits>

#include "app/render/effect_shaders.hpp"
#include "base/internal.hpp"

// Drivers agree on no format for their logs. These are the three in use:
//
//     0:12(5): error: `x' undeclared                       Mesa, with a column
//     0(12) : error C1008: undefined variable "x"          NVIDIA
//     ERROR: 0:12: 'x' : undeclared identifier             AMD, Intel on Windows, Apple and browsers

namespace shmup::detail {
namespace {

struct LogEntry {
    int line = 0;
    std::string_view cause;
};

bool skip_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

int take_log_number(std::string_view& text) {
    int number = 0;
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
    return number;
}

/// Empty for a line that is no error with a place.
std::optional<LogEntry> read_log_entry(std::string_view text) {
    const bool labelled = skip_prefix(text, "ERROR: ");
    // NVIDIA gives no line for an unexpected end of the text.
    const bool at_end = text.find("<EOF>") != std::string_view::npos && skip_prefix(text, "(0)");
    if (!at_end && !skip_prefix(text, "0:") && !skip_prefix(text, "0(")) return {};
    LogEntry entry;
    entry.line = at_end ? std::numeric_limits<int>::max() : take_log_number(text);
    if (skip_prefix(text, "(")) take_log_number(text);
    text.remove_prefix(std::min(text.find_first_not_of("): "), text.size()));
    if (!labelled) {
        const std::size_t label_end = text.find(": ");
        if (label_end == std::string_view::npos || text.find("error") > label_end) return {};
        text.remove_prefix(label_end + 2);
    }
    entry.cause = text;
    return entry;
}

Error error_in_code(const LogEntry& entry, std::string_view code, int line) {
    // An error past the end, such as a missing brace, belongs to the last line.
    code = code.substr(0, code.find_last_not_of(" \t\n") + 1);
    std::size_t start = 0;
    for (; line > 1 && code.find('\n', start) != std::string_view::npos; --line)
        start = code.find('\n', start) + 1;
    const std::size_t end = std::min(code.find('\n', start), code.size());
    // Only Mesa gives a column, and it counts a run of blanks as one, so the caret marks the line's start.
    const std::size_t first_word = std::min(code.find_first_not_of(" \t", start), end);
    return error_at_offset(code, line > 1 ? end : first_word, std::string(entry.cause));
}

}  // namespace

Error shader_error(std::string_view log, std::string_view code, int lines_before) {
    for (std::string_view rest = log; !rest.empty();) {
        const std::string_view text = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));
        const std::optional<LogEntry> entry = read_log_entry(text);
        if (entry && entry->line > lines_before)
            return error_in_code(*entry, code, entry->line - lines_before);
    }
    const std::string said(log.substr(0, log.find_last_not_of(" \r\n") + 1));
    if (said.find("shade") != std::string::npos && code.find("shade(") == std::string_view::npos)
        return {.cause = "a shader must define 'vec4 shade(vec2 uv)'"};
    return {.cause = said};
}

}  // namespace shmup::detail
