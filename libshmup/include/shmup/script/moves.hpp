#pragma once

#include <cstdint>
#include <string_view>

#include <shmup/base/fields.hpp>
#include <shmup/base/result.hpp>
#include <shmup/math/vektor2d.hpp>
#include <shmup/script/script.hpp>

namespace shmup {

/// Compiles a move string of at most 1 MiB, such as `E500R012A500R012`: letters, each with a count of
/// ticks, repeated for ever. `A` to `H` step north, north-east and so on; `R` and `L` turn; `I` stands
/// still; `S` pulls the trigger.
Result<Script> compile_moves(std::string_view text);

/// How far one tick of a move string's letter moves or turns its owner.
struct Stride {
    Vektor2D step{4, 4};    ///< The step along x and along y. A diagonal move takes both in full.
    float left_turn = 15;   ///< Degrees.
    float right_turn = 15;  ///< Degrees.

    bool operator==(const Stride&) const = default;
    void fields(Fields& field) const { detail::list_state(*this, field); }
    void fields(StateFields& field);
};

struct MoveStep {
    Vektor2D offset{0, 0};
    float turn = 0;  ///< Degrees, anticlockwise.
    bool trigger = false;
};

/// Returns what a move string does on the tick after `ticks_done` ticks. It needs no running script, so a
/// moving platform keeps only a counter: `position += move_at(path, age++, stride).offset;` A script that did
/// not come from `compile_moves` stands still.
MoveStep move_at(const Script& moves, std::int64_t ticks_done, const Stride& stride = {});

}  // namespace shmup
