#include "formats/text_values.hpp"

#include <cmath>
#include <locale>
#include <sstream>

namespace shmup::detail {

std::string normalised_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return plain;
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

bool is_likely_spelling_of(std::string_view written, std::string_view meant) {
    const std::size_t allowed = meant.size() < 4 ? 1 : 2;
    if (written.size() > meant.size() + allowed || meant.size() > 64) return false;
    // A swap costs two edits here, since this also decides which rows of a text grid are headings.
    const std::size_t edits = edit_distance(lower_case(written), lower_case(meant), 2);
    return edits <= allowed && edits < meant.size();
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
