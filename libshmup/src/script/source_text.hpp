#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>

#include "base/internal.hpp"

// What the three compilers share in reading text.

namespace shmup::detail {

inline constexpr std::size_t max_source_bytes = std::size_t{1} << 20;

/// A fault in a text, at an offset in bytes.
struct Mistake {
    std::size_t offset = 0;
    std::string cause{};
};

/// UTF-8 text without its byte order mark, and where its lines start. Lines end in LF, CRLF or CR.
class SourceText {
public:
    explicit SourceText(std::string_view text, std::string_view file = {});

    std::string_view text() const { return text_; }
    std::string_view file() const { return file_; }
    /// Why it is not to be read at all: it is too long, or in UTF-16.
    std::optional<Error> refusal() const;

    int line_at(std::size_t offset) const;
    std::size_t line_start(int line) const { return line_starts_[static_cast<std::size_t>(line) - 1]; }
    /// With line, column, and the line itself over a caret.
    Error error(const Mistake& mistake) const;

private:
    std::string_view text_;
    std::string_view file_;
    std::vector<std::size_t> line_starts_;
};

inline bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// The bytes of the white space character that the text starts with, or 0. No-break and wide spaces count.
std::size_t blank_length(std::string_view text);

/// The character at the start of the text, for a message: `'x'`, or its number if it is invisible.
std::string first_character(std::string_view text);

/// `; did you mean 'x'?` if one of the words is close to the misspelt one, and otherwise nothing.
std::string suggestion(std::string_view misspelt, const std::vector<std::string_view>& words);

}  // namespace shmup::detail
