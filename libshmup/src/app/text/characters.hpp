#pragma once

#include <string_view>

// The kinds of Unicode character that are laid out in a way of their own.

namespace shmup::detail {

/// A control, a byte-order mark, a zero-width space or joiner, a direction mark or a variation selector.
constexpr bool is_invisible(char32_t code) {
    return (code < ' ' && code != '\t') || (code >= 0x200B && code <= 0x200F) || code == 0x2060 ||
           code == 0xFEFF || (code >= 0xFE00 && code <= 0xFE0F) || (code >= 0xE0100 && code <= 0xE01EF);
}

/// An accent or a voicing mark, which belongs to the letter before it.
constexpr bool is_combining(char32_t code) {
    return (code >= 0x300 && code <= 0x36F) || (code >= 0x483 && code <= 0x489) ||
           (code >= 0x1AB0 && code <= 0x1AFF) || (code >= 0x1DC0 && code <= 0x1DFF) ||
           (code >= 0x20D0 && code <= 0x20FF) || code == 0x3099 || code == 0x309A ||
           (code >= 0xFE20 && code <= 0xFE2F);
}

/// A space that is dropped where a line breaks.
constexpr bool is_breaking_space(char32_t code) {
    return code == ' ' || code == '\t' || code == 0x3000;
}

/// A small kana or a long vowel mark, which is part of the syllable before it.
constexpr bool is_small_kana(char32_t code) {
    constexpr std::u32string_view usual = U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー";
    return (code >= usual.front() && code <= usual.back() && usual.find(code) != std::u32string_view::npos) ||
           (code >= 0x31F0 && code <= 0x31FF) || (code >= 0xFF67 && code <= 0xFF70);
}

/// A letter or sign of Japanese or Chinese, which put no spaces between words. Korean does.
constexpr bool is_unspaced(char32_t code) {
    const bool korean = code >= 0x3130 && code <= 0x318F;
    return (code >= 0x2E80 && code <= 0xA4CF && !korean) || (code >= 0xF900 && code <= 0xFAFF) ||
           (code >= 0xFE30 && code <= 0xFE6F) || (code >= 0xFF00 && code <= 0xFFEF) ||
           (code >= 0x20000 && code <= 0x3FFFF);
}

}  // namespace shmup::detail
