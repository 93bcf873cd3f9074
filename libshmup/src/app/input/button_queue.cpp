#include "app/input/button_queue.hpp"

#include <algorithm>

#include "base/internal.hpp"

namespace shmup::detail {
namespace {

bool has_slot(const ButtonSet& set, int slot) {
    return slot < button_slots && set[slot];
}

Vektor2D past_dead_zone(Vektor2D stick, float dead_zone) {
    const float tilt = glm::length(stick);
    if (!(tilt > dead_zone) || dead_zone >= 1) return {0, 0};
    return unit(stick) * ((tilt - dead_zone) / (1 - dead_zone));
}

}  // namespace

int slot_of(Button button, int pad) {
    if (const auto* key = std::get_if<Key>(&button)) return static_cast<int>(*key);
    if (const auto* mouse = std::get_if<MouseButton>(&button)) return key_slots + static_cast<int>(*mouse);
    return first_pad_slot + pad * slots_per_pad + static_cast<int>(std::get<PadButton>(button));
}

Button button_in(int slot) {
    if (slot < key_slots) return static_cast<Key>(slot);
    if (slot < first_pad_slot) return static_cast<MouseButton>(slot - key_slots);
    return static_cast<PadButton>((slot - first_pad_slot) % slots_per_pad);
}

bool contains(const ButtonSet& set, Button button, std::optional<int> pad) {
    if (!std::holds_alternative<PadButton>(button)) return has_slot(set, slot_of(button));
    for (int number = 0; number < max_players; ++number)
        if (pad.value_or(number) == number && has_slot(set, slot_of(button, number))) return true;
    return false;
}

void DeviceReport::apply(const DeviceEvent& event) {
    switch (event.kind) {
        case DeviceEvent::Kind::press:
            down.set(event.slot);
            pressed.set(event.slot);
            repeated.set(event.slot);
            break;
        case DeviceEvent::Kind::repeat: repeated.set(event.slot); break;
        case DeviceEvent::Kind::release:
            if (down[event.slot]) released.set(event.slot);
            down.reset(event.slot);
            break;
        case DeviceEvent::Kind::letter: append_character(typed, event.letter); break;
        case DeviceEvent::Kind::wheel: wheel += event.notches; break;
    }
}

void DeviceReport::start_anew() {
    pressed.reset();
    repeated.reset();
    released.reset();
    typed.clear();
    wheel = 0;
}

void ButtonQueue::add(const DeviceEvent& event) {
    if (waiting_.size() == most_waiting) drop_waiting();
    frame_.apply(event);
    waiting_.push_back(event);
}

void ButtonQueue::start_tick() {
    tick_.start_anew();
    auto event = waiting_.begin();
    for (; event != waiting_.end(); ++event) {
        const bool strikes =
            event->kind == DeviceEvent::Kind::press || event->kind == DeviceEvent::Kind::repeat;
        const bool after_a_tap = (tick_.pressed & tick_.released).any();
        if (strikes && (after_a_tap || tick_.repeated[event->slot] || tick_.released[event->slot])) break;
        tick_.apply(*event);
    }
    waiting_.erase(waiting_.begin(), event);
}

void ButtonQueue::drop_waiting() {
    waiting_.clear();
    tick_.down = frame_.down;
}

Input bound_input(const Bindings& bindings, const DeviceReport& report, const PadSticks& sticks) {
    const ButtonSet held = report.held();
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
        if (any(report.pressed, binding.buttons)) input.press(binding.action);
    }
    return input;
}

}  // namespace shmup::detail
