#include "app/input/input_queue.hpp"

#include <utility>

#include "base/internal.hpp"

namespace shmup::detail {
namespace {

bool has_slot(const ButtonSet& set, int slot) {
    return slot < button_slots && set[slot];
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

void DeviceSnapshot::apply(const DeviceEvent& event) {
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
        case DeviceEvent::Kind::interruption: interruptions.set(event.slot); break;
    }
}

void DeviceSnapshot::clear_events() {
    pressed.reset();
    repeated.reset();
    released.reset();
    typed.clear();
    wheel = 0;
    interruptions.reset();
}

void InputQueue::start_frame() {
    frame_.clear_events();
    mouse_aim_.start_frame();
}

void InputQueue::add(const DeviceEvent& event) {
    if (waiting_.size() == max_waiting) drop_waiting();
    frame_.apply(event);
    waiting_.push_back(event);
}

void InputQueue::start_tick() {
    tick_.clear_events();
    tick_.interruptions = std::exchange(kept_, {});
    auto event = waiting_.begin();
    for (; event != waiting_.end(); ++event) {
        const bool starts_tap =
            event->kind == DeviceEvent::Kind::press || event->kind == DeviceEvent::Kind::repeat;
        const bool after_a_tap = (tick_.pressed & tick_.released).any();
        if (starts_tap && (after_a_tap || tick_.repeated[event->slot] || tick_.released[event->slot])) break;
        tick_.apply(*event);
    }
    waiting_.erase(waiting_.begin(), event);
}

void InputQueue::drop_waiting() {
    for (const DeviceEvent& event : waiting_) {
        if (event.kind == DeviceEvent::Kind::interruption) kept_.set(event.slot);
    }
    waiting_.clear();
    tick_.down = frame_.down;
}

}  // namespace shmup::detail
