#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace shmup::detail {

inline constexpr char32_t replacement_letter = 0xFFFD;

inline void append_letter(std::string& text, char32_t letter) {
    const int more = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
    const char32_t lead = more == 0 ? 0 : 0xFF80U >> more;
    text += static_cast<char>(lead | letter >> (6 * more));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80U | (letter >> (6 * i) & 0x3FU));
}

/// Removes the first letter of a text that is not empty. A bad byte is one `replacement_letter`.
inline char32_t take_letter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    const std::size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < more) return replacement_letter;
    char32_t letter = lead & (0x3FU >> more);
    for (const char byte : text.substr(0, more)) {
        if ((byte & 0xC0) != 0x80) return replacement_letter;
        letter = letter << 6 | (byte & 0x3F);
    }
    text.remove_prefix(more);
    const char32_t least = more == 1 ? 0x80 : more == 2 ? 0x800 : 0x10000;
    return letter < least ? replacement_letter : letter;
}

}  // namespace shmup::detail
