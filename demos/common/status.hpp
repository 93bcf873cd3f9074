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

}  // namespace demo
