#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace shmup::detail {

/// How good a place is for a line to break, from worst to best.
enum class BreakRank : std::uint8_t {
    never,        ///< Before a combining accent.
    last_resort,  ///< Where Japanese or Chinese forbids it, as before a full stop.
    in_word,
    after_hyphen,  ///< Or at a like place in a word, such as after a slash.
    between_words,
};

/// Ranks the places where a paragraph could break.
class LineBreaks {
public:
    /// Starts a paragraph.
    void clear();
    /// Appends a character, and returns its index.
    std::size_t add(char32_t character);
    /// The rank of a break between the letters at these indices. Only spaces, accents and invisible
    /// characters may lie between them.
    BreakRank rank(std::size_t before, std::size_t after);

private:
    std::vector<std::uint32_t> characters_;
    std::string rules_;  ///< What Unicode says of the place after each character. Filled on first use.
};

}  // namespace shmup::detail
