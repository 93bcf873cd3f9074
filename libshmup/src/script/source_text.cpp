#include "script/source_text.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace shmup::detail {
namespace {

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

double power_of_ten(int exponent) {
    double power = 1;
    for (int step = 0; step < std::min(exponent, 400); ++step) power *= 10;
    return power;
}

int read_exponent(std::string_view text, std::size_t& offset) {
    const auto at = [&](std::size_t index) { return index < text.size() ? text[index] : '\0'; };
    if (at(offset) != 'e' && at(offset) != 'E') return 0;
    const bool negative = at(offset + 1) == '-';
    std::size_t next = offset + (negative || at(offset + 1) == '+' ? 2 : 1);
    if (!is_digit(at(next))) return 0;
    int exponent = 0;
    for (; is_digit(at(next)); ++next) exponent = std::min(10 * exponent + (at(next) - '0'), 9999);
    offset = next;
    return negative ? -exponent : exponent;
}

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edits_between(std::string_view from, std::string_view to) {
    std::vector<std::size_t> before;
    std::vector<std::size_t> above(to.size() + 1);
    std::iota(above.begin(), above.end(), std::size_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        std::vector<std::size_t> row(to.size() + 1, i);
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] =
                std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], before[j - 2] + 1);
            }
        }
        before = std::move(above);
        above = std::move(row);
    }
    return above.back();
}

}  // namespace

SourceText::SourceText(std::string_view text, std::string_view file)
    : text_(text), file_(file), line_starts_{0} {
    if (text_.substr(0, 3) == "\xEF\xBB\xBF") text_.remove_prefix(3);
    for (std::size_t offset = 0; offset < std::min(text_.size(), max_source_bytes); ++offset) {
        const bool lone_return = text_[offset] == '\r' && text_.substr(offset + 1, 1) != "\n";
        if (text_[offset] == '\n' || lone_return) line_starts_.push_back(offset + 1);
    }
}

std::optional<Error> SourceText::refusal() const {
    if (text_.size() > max_source_bytes) {
        return Error{.cause = "the text is longer than 1 MiB", .file = std::string(file_)};
    }
    if (text_.substr(0, 2) == "\xFF\xFE" || text_.substr(0, 2) == "\xFE\xFF") {
        return Error{"the text is in UTF-16: save it as UTF-8", std::string(file_), 1, 1};
    }
    return std::nullopt;
}

int SourceText::line_at(std::size_t offset) const {
    return static_cast<int>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                            line_starts_.begin());
}

Error SourceText::error(const Mistake& mistake) const {
    const std::size_t offset = std::min(mistake.offset, text_.size());
    Error error{mistake.cause, std::string(file_), line_at(offset), 1};
    const std::size_t start = line_starts_[error.line - 1];
    const std::size_t end = std::min(text_.find_first_of("\r\n", start), text_.size());

    constexpr std::size_t reach = 100;  // Bytes shown either side of the caret.
    std::size_t first = std::max(start + reach, offset) - reach;
    std::size_t last = std::min(end, offset + reach);
    while (first > start && continues_character(text_[first])) --first;
    while (last < end && continues_character(text_[last])) ++last;

    std::string indent;
    for (std::size_t index = start; index < offset; ++index) {
        if (continues_character(text_[index])) continue;
        ++error.column;
        if (index >= first) indent += text_[index] == '\t' ? '\t' : ' ';
    }
    error.excerpt = text_.substr(first, last - first);
    const auto is_control = [](char byte) { return byte != '\t' && static_cast<unsigned char>(byte) < ' '; };
    std::replace_if(error.excerpt.begin(), error.excerpt.end(), is_control, '?');
    error.excerpt += "\n" + indent + "^";
    return error;
}

std::size_t blank_length(std::string_view text) {
    if (text.starts_with("\xC2\xA0")) return 2;
    if (text.starts_with("\xE3\x80\x80")) return 3;
    return is_space(text.front()) ? 1 : 0;
}

std::string first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < ' ' || lead == 0x7F) return "control character " + std::to_string(lead);
    if (text.substr(0, 2) == "\xC2\xA0") return "no-break space";
    std::size_t length = 1;
    while (length < std::min<std::size_t>(text.size(), 4) && continues_character(text[length])) ++length;
    return "'" + std::string(text.substr(0, length)) + "'";
}

// Up to 15 digits, both the digits and the power of ten are exact, so the result is the nearest double.
std::optional<double> read_number(std::string_view text, std::size_t& offset) {
    std::uint64_t digits = 0;
    int exponent = 0;
    bool any_digit = false;
    bool after_point = false;
    std::size_t next = offset;
    for (; next < text.size(); ++next) {
        if (text[next] == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (!is_digit(text[next])) break;
        any_digit = true;
        const bool kept = digits < 100'000'000'000'000'000U;
        if (kept) digits = 10 * digits + static_cast<std::uint64_t>(text[next] - '0');
        exponent += (kept ? 0 : 1) - (after_point ? 1 : 0);
    }
    if (!any_digit) return std::nullopt;
    offset = next;
    exponent += read_exponent(text, offset);
    if (digits == 0) return 0;
    for (; digits % 10 == 0; digits /= 10) ++exponent;
    const auto whole = static_cast<double>(digits);
    return exponent < 0 ? whole / power_of_ten(-exponent) : whole * power_of_ten(exponent);
}

std::string suggestion(std::string_view misspelt, const std::vector<std::string_view>& words) {
    constexpr std::size_t longest = 40;
    std::size_t fewest = misspelt.size() < 3 ? 1 : misspelt.size() < 6 ? 2 : 3;
    std::string best;
    for (const std::string_view word : words) {
        if (word.size() > longest || misspelt.size() > longest || word == misspelt) continue;
        const std::size_t edits = edits_between(misspelt, word);
        if (edits < fewest) {
            fewest = edits;
            best = "; did you mean '" + std::string(word) + "'?";
        }
    }
    return best;
}

}  // namespace shmup::detail
