#pragma once

#include <cstdint>
#include <string>

namespace demo {

enum class Outcome { running, won, lost };

/// How a game stands, for player one.
struct Status {
    std::int64_t score = 0;
    Outcome outcome = Outcome::running;
};

struct Summary {
    std::int64_t ticks = 0;
    Status status{};
    std::uint64_t hash = 0;
};

/// One line of JSON. The hash is 16 hexadecimal digits, since not every reader keeps 64-bit numbers.
std::string closing_line(const Summary& summary);

}  // namespace demo
