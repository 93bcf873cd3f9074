// Counts how often each feature and each kind of judgement occurred. A check that never applies proves
// nothing, so the test fails if any count stays at 0.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>

namespace shmup::test {

/// Every name that `count` is written with anywhere in the program, whether or not that line has run.
inline std::map<std::string_view, std::int64_t>& tallies() {
    static std::map<std::string_view, std::int64_t> all;
    return all;
}

/// A string literal as a template argument.
template <std::size_t size>
struct TallyName {
    constexpr TallyName(const char (&literal)[size]) { std::copy_n(literal, size, text); }
    char text[size]{};
};

/// Initialised before `main`, which is how a name is listed even if it is never counted.
template <TallyName name>
inline std::int64_t* const tally_of = &tallies()[name.text];

/// `count<"hits: by a laser">(is_laser);`
template <TallyName name>
void count(bool occurred = true) {
    *tally_of<name> += occurred ? 1 : 0;
}

}  // namespace shmup::test
