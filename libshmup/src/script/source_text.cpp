#include "script/source_text.hpp"

#include <algorithm>

namespace shmup::detail {

SourceText::SourceText(std::string_view text, std::string_view file)
    : text_(without_bom(text)), file_(file), line_starts_{0} {
    for (std::size_t offset = 0; offset < std::min(text_.size(), max_source_bytes); ++offset) {
        if (ends_line(text_, offset)) line_starts_.push_back(offset + 1);
    }
}

std::optional<Error> SourceText::refusal() const {
    if (text_.size() > max_source_bytes) {
        return Error{.cause = "the text is longer than 1 MiB", .file = std::string(file_)};
    }
    if (is_utf16(text_)) return Error{utf16_refusal, std::string(file_), 1, 1};
    return std::nullopt;
}

int SourceText::line_at(std::size_t offset) const {
    return static_cast<int>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                            line_starts_.begin());
}

Error SourceText::error(const Mistake& mistake) const {
    Error error = error_at_offset(text_, mistake.offset, mistake.cause);
    error.file = file_;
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
    return in_quotes(text.substr(0, std::min<std::size_t>(after_characters(text, 0, 1), 4)));
}

std::string suggestion(std::string_view misspelt, const std::vector<std::string_view>& words) {
    constexpr std::size_t longest = 40;
    std::size_t fewest = misspelt.size() < 3 ? 1 : misspelt.size() < 6 ? 2 : 3;
    std::string best;
    for (const std::string_view word : words) {
        if (word.size() > longest || misspelt.size() > longest || word == misspelt) continue;
        const std::size_t edits = edit_distance(misspelt, word, 1);
        if (edits < fewest) {
            fewest = edits;
            best = "; did you mean '" + std::string(word) + "'?";
        }
    }
    return best;
}

}  // namespace shmup::detail
