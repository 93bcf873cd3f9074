#pragma once

#include <cstdint>

namespace demo {

enum class Outcome { running, won, lost };

/// How a game stands for player one. Each game has a `status()` that returns it.
struct Status {
    std::int64_t score = 0;
    Outcome outcome = Outcome::running;

    bool decided() const { return outcome != Outcome::running; }
};

/// Whether a number from a saved game is from 0 to `most`. The default leaves an `int` room to count on.
inline bool is_count(std::int64_t number, std::int64_t most = 1 << 29) {
    return number >= 0 && number <= most;
}

}  // namespace demo
