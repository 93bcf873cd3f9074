#pragma once

#include <vector>

#include "game.hpp"

namespace sidescroller {

/// Roughly how far a stage's goal is from each place, by ways that a jump can climb.
class Distances {
public:
    explicit Distances(const Stage& stage);
    float from(Vektor2D soles) const;

private:
    enum class Cell : std::uint8_t { air, floor, blocked };

    std::size_t index_of(Vektor2D place) const;
    std::vector<Cell> survey(const Stage& stage) const;

    Rect bounds_;
    int columns_, rows_;
    std::vector<float> distances_;
};

/// Plays by trying a few dozen plans on copies of the game. It remembers nothing, so rewinds suit it.
class Bot {
public:
    explicit Bot(const Stages& stages) : distances_(stages->begin(), stages->end()) {}
    Input input(const Game& game) const;

private:
    std::vector<Distances> distances_;
};

}  // namespace sidescroller
