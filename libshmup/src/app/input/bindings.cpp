#include <array>

#include <shmup/app/bindings.hpp>

namespace shmup {

Bindings default_bindings(int player) {
    Bindings bindings{
        .stick = {{PadButton::left}, {PadButton::right}, {PadButton::down}, {PadButton::up}},
        .actions = {{Action::fire, {PadButton::west, PadButton::right_trigger}},
                    {Action::jump, {PadButton::south}},
                    {Action::special, {PadButton::east}},
                    {Action::focus, {PadButton::left_bumper, PadButton::left_trigger}}},
        .pad = player,
    };
    const auto add_keys = [&](std::array<Key, 4> stick, std::array<Key, 4> actions) {
        bindings.stick.left.emplace_back(stick[0]);
        bindings.stick.right.emplace_back(stick[1]);
        bindings.stick.down.emplace_back(stick[2]);
        bindings.stick.up.emplace_back(stick[3]);
        for (std::size_t i = 0; i < actions.size(); ++i) bindings.actions[i].buttons.emplace_back(actions[i]);
    };
    if (player == 0) {
        add_keys({Key::left, Key::right, Key::down, Key::up}, {Key::z, Key::x, Key::c, Key::left_shift});
        bindings.actions[0].buttons.emplace_back(Key::space);
    } else if (player == 1) {
        add_keys({Key::a, Key::d, Key::s, Key::w}, {Key::f, Key::g, Key::h, Key::q});
    }
    return bindings;
}

}  // namespace shmup
