#pragma once

#include <string>
#include <string_view>

// Small tools for the readers of text. Only ASCII has a case or counts as a blank, whatever the locale.

namespace shmup::detail {

inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// The text without the spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

}  // namespace shmup::detail
