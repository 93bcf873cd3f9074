#pragma once

#include <optional>
#include <vector>

#include <shmup/app/buttons.hpp>
#include <shmup/input/input.hpp>

namespace shmup {

/// Buttons that stand for a stick. Opposite ones cancel.
struct Directions {
    std::vector<Button> left{};
    std::vector<Button> right{};
    std::vector<Button> down{};
    std::vector<Button> up{};
};

struct ActionBinding {
    Action action = Action::fire;
    std::vector<Button> buttons{};  ///< Any one of them triggers the action.
};

/// How one player's devices become an `Input`.
struct Bindings {
    Directions stick{};
    Directions aim{};
    std::vector<ActionBinding> actions{};
    /// The gamepad on which this player's `PadButton`s are read. Its sticks add to `stick` and `aim`.
    /// Gamepads are numbered from 0 as they arrive, and keep their numbers once they are used.
    std::optional<int> pad{};
    float dead_zone = 0.2F;  ///< The fraction of a stick's travel, from its centre, that is ignored.
};

/// Player N has gamepad N. The first two have keys as well.
///
/// | | player 0 | player 1 | gamepad |
/// |---|---|---|---|
/// | stick | arrows | W, A, S, D | left stick, direction pad |
/// | fire | Z, space | F | west, right trigger |
/// | jump | X | G | south |
/// | special | C | H | east |
/// | focus | left shift | Q | left bumper, left trigger |
Bindings default_bindings(int player = 0);

}  // namespace shmup
