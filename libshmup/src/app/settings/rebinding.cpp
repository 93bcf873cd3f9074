#include "app/settings/rebinding.hpp"

#include <algorithm>
#include <array>

namespace shmup::detail {
namespace {

template <class AnyBindings>
auto& direction_buttons(AnyBindings& bindings, Control control) {
    auto& ways = control < first_aim_control ? bindings.stick : bindings.aim;
    return *std::array{&ways.left, &ways.right, &ways.down, &ways.up}[control % 4];
}

void add_new_buttons(std::vector<Button>& buttons, const std::vector<Button>& more) {
    for (const Button button : more) {
        if (std::find(buttons.begin(), buttons.end(), button) == buttons.end()) buttons.push_back(button);
    }
}

}  // namespace

std::vector<Button> buttons_of(const Bindings& bindings, Control control) {
    std::vector<Button> buttons;
    if (control < first_action_control) add_new_buttons(buttons, direction_buttons(bindings, control));
    for (const ActionBinding& binding : bindings.actions) {
        if (control_of(binding.action) == control) add_new_buttons(buttons, binding.buttons);
    }
    return buttons;
}

void set_buttons(Bindings& bindings, Control control, const std::vector<Button>& buttons) {
    if (control < first_action_control) {
        direction_buttons(bindings, control) = buttons;
        return;
    }
    // No entry moves, since the game may know them by their indices.
    bool placed = false;
    for (ActionBinding& binding : bindings.actions) {
        if (control_of(binding.action) != control) continue;
        binding.buttons = placed ? std::vector<Button>() : buttons;
        placed = true;
    }
    if (!placed) bindings.actions.push_back({static_cast<Action>(control - first_action_control), buttons});
}

std::vector<Button> on_device(std::vector<Button> buttons, bool pad) {
    std::erase_if(buttons, [&](Button button) { return on_pad(button) != pad; });
    return buttons;
}

std::vector<ControlChange> rebind(std::span<const Bindings> players, std::span<const Control> others,
                                  int player, Control control, Button button) {
    const bool pad = on_pad(button);
    const std::vector<Button> before = buttons_of(players[player], control);
    std::vector<ControlChange> changes{{player, control, on_device(before, !pad)}};
    changes[0].buttons.push_back(button);

    std::vector<Button> freed = on_device(before, pad);
    std::erase(freed, button);
    for (int rival = 0; rival < std::ssize(players); ++rival) {
        if (pad && rival != player) continue;
        for (const Control other : others) {
            std::vector<Button> buttons = buttons_of(players[rival], other);
            if ((rival == player && other == control) || std::erase(buttons, button) == 0) continue;
            if (on_device(buttons, pad).empty()) add_new_buttons(buttons, freed);
            changes.push_back({rival, other, buttons});
        }
    }
    return changes;
}

}  // namespace shmup::detail
