#include "app/text/line_breaks.hpp"

#include <algorithm>

#include <linebreak.h>

#include "app/text/characters.hpp"

// libunibreak applies Unicode's line breaking algorithm (UAX #14), which has the Japanese and Chinese rules
// of what may start and end a line (kinsoku). Beside a letter of those scripts it decides. Other scripts
// break at spaces, so that a "Wi-Fi" or a "3/4" stays whole, and there it only chooses where to split a word
// that is wider than a line.

namespace shmup::detail {

void LineBreaks::clear() {
    characters_.clear();
    rules_.clear();
}

std::size_t LineBreaks::add(char32_t character) {
    // Versions of libunibreak differ on whether these may start a line. In none may the repeat mark.
    if (is_small_kana(character)) character = U'々';
    characters_.push_back(is_breaking_space(character) ? U' ' : character);
    return characters_.size() - 1;
}

BreakRank LineBreaks::rank(std::size_t before, std::size_t after) {
    if (rules_.empty()) {
        [[maybe_unused]] static const bool ready = (init_linebreak(), true);
        rules_.resize(characters_.size());
        set_linebreaks_utf32(characters_.data(), characters_.size(), "ja", rules_.data());
    }
    const bool allowed = rules_[after - 1] != LINEBREAK_NOBREAK;
    const bool spaced = std::any_of(&characters_[before], &characters_[after],
                                    [](std::uint32_t code) { return code == ' ' || code == 0x200B; });
    if (!spaced && is_combining(characters_[after])) return BreakRank::never;
    while (before > 0 && is_combining(characters_[before])) --before;
    if (is_unspaced(characters_[before]) || is_unspaced(characters_[after]))
        return allowed ? BreakRank::between_words : BreakRank::last_resort;
    if (spaced) return BreakRank::between_words;
    return allowed ? BreakRank::after_hyphen : BreakRank::in_word;
}

}  // namespace shmup::detail
