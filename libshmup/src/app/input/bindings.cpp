#include <algorithm>
#include <array>

#include <shmup/app/bindings.hpp>

#include "app/input/input_queue.hpp"

namespace shmup {
namespace {

Vektor2D past_dead_zone(Vektor2D stick, float dead_zone) {
    const float tilt = glm::length(stick);
    if (!(tilt > dead_zone) || dead_zone >= 1) return {0, 0};
    return unit(stick) * ((tilt - dead_zone) / (1 - dead_zone));
}

}  // namespace

Input detail::bound_input(const Bindings& bindings, const DeviceSnapshot& snapshot, const PadSticks& sticks) {
    const ButtonSet held = snapshot.held();
    const auto any = [&](const ButtonSet& set, const std::vector<Button>& buttons) {
        return std::any_of(buttons.begin(), buttons.end(),
                           [&](Button button) { return contains(set, button, bindings.pad.value_or(-1)); });
    };
    const auto direction = [&](const Directions& ways) {
        return Vektor2D(any(held, ways.right), any(held, ways.up)) -
               Vektor2D(any(held, ways.left), any(held, ways.down));
    };
    Input input;
    input.set_stick(direction(bindings.stick) + past_dead_zone(sticks.left, bindings.dead_zone));
    input.set_aim(direction(bindings.aim) + past_dead_zone(sticks.right, bindings.dead_zone));
    for (const ActionBinding& binding : bindings.actions) {
        if (any(held, binding.buttons)) input.hold(binding.action);
        if (any(snapshot.pressed, binding.buttons)) input.press(binding.action);
    }
    return input;
}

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
