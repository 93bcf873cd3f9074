#include "formats/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <numeric>
#include <sstream>
#include <vector>

namespace shmup::detail {
namespace {

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The offset `count` characters after `offset`, or the text's end.
std::size_t after_characters(std::string_view text, std::size_t offset, int count) {
    for (; count > 0 && offset < text.size(); --count) {
        ++offset;
        while (offset < text.size() && continues_character(text[offset])) ++offset;
    }
    return offset;
}

std::string_view without_plus(std::string_view number) {
    return number.starts_with('+') && !number.starts_with("+-") ? number.substr(1) : number;
}

}  // namespace

std::string_view without_bom(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lowered;
}

std::string plain_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return plain;
}

std::string in_quotes(std::string_view text) {
    const std::size_t end = after_characters(text, 0, 120);
    return "'" + std::string(text.substr(0, end)) + (end < text.size() ? "...'" : "'");
}

std::size_t character_size(std::string_view text) {
    if (text.empty()) return 0;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
    std::uint32_t code = lead & (0x7FU >> size);
    for (std::size_t index = 1; index < size; ++index) {
        if (!continues_character(text[index])) return 0;
        code = code << 6U | (static_cast<unsigned char>(text[index]) & 0x3FU);
    }
    const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    return overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : size;
}

std::optional<double> real_from(std::string_view text) {
    if (const auto whole = integer_from(text)) return static_cast<double>(*whole);
    if (text.empty()) return std::nullopt;
    // Apple's library lacks from_chars for floats.
    std::istringstream stream{std::string(trimmed(text))};
    stream.imbue(std::locale::classic());
    double number = 0;
    if (!(stream >> number) || !stream.eof() || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<std::int64_t> integer_from(std::string_view text) {
    text = without_plus(trimmed(text));
    std::int64_t number = 0;
    const auto [end, code] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (code != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

std::optional<bool> flag_from(std::string_view text) {
    const std::string word = lower_case(trimmed(text));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

std::string text_from(double number) {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream.precision(number == std::floor(number) ? 12 : 6);
    stream << number;
    return stream.str();
}

bool looks_like(std::string_view written, std::string_view meant) {
    const std::size_t allowed = meant.size() < 4 ? 1 : 2;
    if (written.size() > meant.size() + allowed || meant.size() > 64) return false;
    const std::string from = lower_case(written);
    const std::string to = lower_case(meant);
    std::vector<std::size_t> edits(to.size() + 1);  // One row of Levenshtein's table.
    std::iota(edits.begin(), edits.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = edits[0]++;
        for (std::size_t index = 1; index < edits.size(); ++index) {
            const std::size_t replaced = diagonal + (letter == to[index - 1] ? 0 : 1);
            diagonal = edits[index];
            edits[index] = std::min({replaced, edits[index] + 1, edits[index - 1] + 1});
        }
    }
    return edits.back() <= allowed && edits.back() < to.size();
}

Error error_at_offset(std::string_view text, std::size_t offset, std::string cause) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t start = before.rfind('\n') + 1;  // npos + 1 is 0.
    const auto column = static_cast<int>(std::count_if(before.begin() + start, before.end(),
                                                       [](char byte) { return !continues_character(byte); }));

    std::string_view line = text.substr(start, text.find_first_of("\r\n", before.size()) - start);
    const int skipped = column > 100 ? column - 40 : 0;
    line.remove_prefix(after_characters(line, 0, skipped));
    std::string excerpt(line.substr(0, after_characters(line, 0, 120)));
    std::replace_if(
        excerpt.begin(), excerpt.end(), [](char byte) { return static_cast<unsigned char>(byte) < 0x20; },
        ' ');
    return {.cause = std::move(cause),
            .line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n')),
            .column = 1 + column,
            .excerpt = excerpt + "\n" + std::string(column - skipped, ' ') + "^"};
}

std::size_t offset_of(std::string_view text, int line, int column) {
    std::size_t offset = 0;
    for (; line > 1; --line) {
        offset = text.find('\n', offset);
        if (offset == std::string_view::npos) return text.size();
        ++offset;
    }
    return after_characters(text, offset, column - 1);
}

}  // namespace shmup::detail
