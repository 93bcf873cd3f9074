#include "base/text_encoding.hpp"

#include <algorithm>
#include <iterator>

// The namespace is renamed so that a user's own utfcpp, of another version, is not linked in its place.
#define utf8 shmup_utf8  // NOLINT(readability-identifier-naming)
#include <utf8/unchecked.h>
#undef utf8

namespace shmup::detail {

std::string_view without_bom(std::string_view text) {
    return shmup_utf8::starts_with_bom(text.begin(), text.end()) ? text.substr(3) : text;
}

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string utf8_from_utf16(std::string_view bytes) {
    const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8U |
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    }
    // utfcpp takes only whole pairs, but a stray half in a comment must not stop a file from loading.
    for (std::size_t at = 0; at < units.size(); ++at) {
        if (units[at] >> 10U == 0xD800U >> 10U && units[at + 1] >> 10U == 0xDC00U >> 10U) {
            ++at;
        } else if (units[at] >= 0xD800 && units[at] < 0xE000) {
            units[at] = u'?';
        }
    }
    std::string text;
    shmup_utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

std::size_t character_size(std::string_view text) {
    const std::string_view longest = text.substr(0, 4);
    auto next = longest.begin();
    if (shmup_utf8::find_invalid(next, longest.end()) == next) return 0;
    shmup_utf8::unchecked::next(next);
    return static_cast<std::size_t>(next - longest.begin());
}

char32_t take_character(std::string_view& text) {
    const std::size_t size = character_size(text);
    const char32_t character = size == 0
                                   ? replacement_character
                                   : static_cast<char32_t>(shmup_utf8::unchecked::peek_next(text.data()));
    text.remove_prefix(std::max<std::size_t>(size, 1));
    return character;
}

void append_character(std::string& text, char32_t character) {
    shmup_utf8::unchecked::append(character, std::back_inserter(text));
}

std::string valid_utf8(std::string_view text, std::string_view replacement) {
    std::string valid;
    for (auto next = text.begin();; ++next) {
        const auto invalid = shmup_utf8::find_invalid(next, text.end());
        valid.append(next, invalid);
        if (invalid == text.end()) return valid;
        valid += replacement;
        next = invalid;
    }
}

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

std::size_t after_characters(std::string_view text, std::size_t offset, int count) {
    for (; count > 0 && offset < text.size(); --count) {
        ++offset;
        while (offset < text.size() && continues_character(text[offset])) ++offset;
    }
    return offset;
}

}  // namespace shmup::detail
