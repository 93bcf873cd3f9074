#include "base/text_numbers.hpp"

#include <charconv>
#include <cmath>

// The namespace is renamed so that a user's own fast_float, of another version, is not linked in its place.
#define fast_float shmup_fast_float  // NOLINT(readability-identifier-naming)
#include <fast_float/fast_float.h>
#undef fast_float

#include "base/text.hpp"

namespace shmup::detail {

std::optional<double> read_number(std::string_view text, std::size_t& offset) {
    const std::string_view rest = text.substr(offset);
    // fast_float would also take a minus sign, "inf" and "nan", which are operators and names in a script.
    if (rest.empty() || !(is_digit(rest[0]) || rest[0] == '.')) return std::nullopt;
    double number = 0;
    const auto read = shmup_fast_float::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (read.ec == std::errc::invalid_argument) return std::nullopt;
    offset += static_cast<std::size_t>(read.ptr - rest.data());
    return number;
}

std::optional<double> real_from(std::string_view text) {
    // This also makes "-0" a positive zero.
    if (const auto whole = integer_from(text)) return static_cast<double>(*whole);
    text = trimmed(text);
    std::size_t end = text.starts_with('+') || text.starts_with('-') ? 1 : 0;
    const std::optional<double> size = read_number(text, end);
    if (!size || end != text.size() || !std::isfinite(*size)) return std::nullopt;
    return text.starts_with('-') ? -*size : *size;
}

std::optional<std::int64_t> integer_from(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    std::int64_t number = 0;
    const auto [end, code] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (code != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace shmup::detail
