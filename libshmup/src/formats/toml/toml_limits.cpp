#include "formats/toml/toml_limits.hpp"

#include <algorithm>

#include "base/internal.hpp"

namespace shmup {
namespace {

/// The offset of the last byte of the string that opens at `start`.
std::size_t end_of_toml_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const std::string fence(text.substr(start, 3) == std::string(3, quote) ? 3 : 1, quote);
    for (std::size_t at = start + fence.size(); at < text.size(); ++at) {
        if (quote == '"' && text[at] == '\\') {
            ++at;
        } else if (text.substr(at).starts_with(fence)) {
            // A multi-line string may end with quotes of its own, just before the closing three.
            return fence.size() == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size()) - 1;
        }
    }
    return text.size();
}

}  // namespace

Result<void> detail::check_toml_limits(std::string_view text) {
    if (text.size() > largest_toml_file)
        return failure({.cause = "the table is larger than the limit of 4 MiB"});
    int entries = 0;
    int dots = 0;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '=' || text[at] == '{' || text[at] == '[') ++entries;
        switch (text[at]) {
            case '"':
            case '\'': at = end_of_toml_string(text, at); break;
            case '#': at = std::min(text.find('\n', at), text.size()) - 1; break;
            case '.': ++dots; break;
            case '[':
            case '{': ++depth; break;
            case ']':
            case '}': --depth; break;
            case '\n':
            case ',':
            case '=': dots = 0; break;
            default: break;
        }
        if (entries > 100'000)
            return failure(error_at_offset(text, at, "there are more than 100000 keys, tables and lists"));
        if (dots >= 16) return failure(error_at_offset(text, at, "a key has more than 16 dotted parts"));
        if (depth > 32) return failure(error_at_offset(text, at, "values are nested more than 32 deep"));
    }
    return {};
}

}  // namespace shmup
