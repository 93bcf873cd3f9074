#include "app/input/devices.hpp"

#include <algorithm>
#include <utility>

#include <GLFW/glfw3.h>

namespace shmup::detail {
namespace {

constexpr double first_repeat_seconds = 0.4;
constexpr double later_repeat_seconds = 0.1;

/// Keys that follow each other both in GLFW and in `Key`.
struct KeyRun {
    int first_code, last_code;
    Key first;
};

constexpr auto key_runs = std::to_array<KeyRun>({
    {GLFW_KEY_A, GLFW_KEY_Z, Key::a},
    {GLFW_KEY_0, GLFW_KEY_9, Key::digit_0},
    {GLFW_KEY_F1, GLFW_KEY_F12, Key::f1},
    {GLFW_KEY_KP_0, GLFW_KEY_KP_ENTER, Key::keypad_0},
    {GLFW_KEY_ESCAPE, GLFW_KEY_END, Key::escape},
    {GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SUPER, Key::left_shift},
    {GLFW_KEY_SPACE, GLFW_KEY_SPACE, Key::space},
    {GLFW_KEY_APOSTROPHE, GLFW_KEY_APOSTROPHE, Key::apostrophe},
    {GLFW_KEY_COMMA, GLFW_KEY_SLASH, Key::comma},
    {GLFW_KEY_SEMICOLON, GLFW_KEY_SEMICOLON, Key::semicolon},
    {GLFW_KEY_EQUAL, GLFW_KEY_EQUAL, Key::equal},
    {GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET, Key::left_bracket},
    {GLFW_KEY_GRAVE_ACCENT, GLFW_KEY_GRAVE_ACCENT, Key::grave},
    {GLFW_KEY_CAPS_LOCK, GLFW_KEY_CAPS_LOCK, Key::caps_lock},
    {GLFW_KEY_PAUSE, GLFW_KEY_PAUSE, Key::pause},
});

static_assert(static_cast<int>(PadButton::left) == GLFW_GAMEPAD_BUTTON_DPAD_LEFT);
static_assert(static_cast<int>(MouseButton::middle) == GLFW_MOUSE_BUTTON_MIDDLE);

DeviceEvent::Kind event_kind(int action) {
    if (action == GLFW_PRESS) return DeviceEvent::Kind::press;
    return action == GLFW_REPEAT ? DeviceEvent::Kind::repeat : DeviceEvent::Kind::release;
}

Devices& devices_of(GLFWwindow* window) {
    return *static_cast<Devices*>(glfwGetWindowUserPointer(window));
}

}  // namespace

std::string character_of(Key key) {
    if (glfwGetCurrentContext() == nullptr) return {};
    for (const KeyRun& run : key_runs) {
        const int code = run.first_code + slot_of(key) - slot_of(run.first);
        if (code < run.first_code || code > run.last_code || run.first == Key::keypad_0) continue;
        const char* name = glfwGetKeyName(code, 0);
        return name != nullptr ? name : "";
    }
    return {};
}

Devices::Devices(GLFWwindow* window, bool full_screen_keys) : full_screen_keys_(full_screen_keys) {
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int code, int /*scancode*/, int action, int modifiers) {
        devices_of(from).on_key(code, action, modifiers);
    });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned letter) {
        devices_of(from).queue_.add({.kind = DeviceEvent::Kind::letter, .letter = letter});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int /*modifiers*/) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        devices_of(from).queue_.add({event_kind(action), slot_of(static_cast<MouseButton>(button))});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double /*sideways*/, double notches) {
        devices_of(from).queue_.add(
            {.kind = DeviceEvent::Kind::wheel, .notches = static_cast<float>(notches)});
    });
}

void Devices::on_key(int code, int action, int modifiers) {
    const bool switches = code == GLFW_KEY_F11 || (code == GLFW_KEY_ENTER && (modifiers & GLFW_MOD_ALT) != 0);
    if (full_screen_keys_ && switches && action != GLFW_RELEASE) {
        if (action == GLFW_PRESS) full_screen_request_ = !full_screen_request_;
        return;
    }
    for (const KeyRun& run : key_runs)
        if (code >= run.first_code && code <= run.last_code)
            queue_.add({event_kind(action), slot_of(run.first) + code - run.first_code});
}

bool Devices::take_full_screen_request() {
    return std::exchange(full_screen_request_, false);
}

void Devices::read_pads(double now) {
    const auto pad_of = [&](int joystick) {
        return std::find_if(pads_.begin(), pads_.end(),
                            [&](const Pad& pad) { return pad.joystick == joystick; });
    };
    for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        GLFWgamepadstate state{};
        const bool present = glfwGetGamepadState(joystick, &state) == GLFW_TRUE;
        auto pad = pad_of(joystick);
        if (present && pad == pads_.end()) pad = pad_of(-1);
        if (pad == pads_.end()) continue;
        pad->joystick = present ? joystick : -1;
        if (!present) {
            set_buttons(*pad, {}, now);
            continue;
        }

        const auto& axes = state.axes;
        pad->sticks = {{axes[GLFW_GAMEPAD_AXIS_LEFT_X], -axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
                       {axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]}};
        PadButtons down;
        for (int button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; ++button)
            down[button] = state.buttons[button] == GLFW_PRESS;
        // An axis is pressed above 0.5 and released below 0.4, so that one resting half way does not flicker.
        const auto set_by_travel = [&](PadButton button, float travel) {
            const auto index = static_cast<std::size_t>(button);
            down[index] = travel > (pad->down[index] ? 0.4F : 0.5F);
        };
        set_by_travel(PadButton::left_trigger, (axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] + 1) / 2);
        set_by_travel(PadButton::right_trigger, (axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] + 1) / 2);
        set_by_travel(PadButton::stick_up, pad->sticks.left.y);
        set_by_travel(PadButton::stick_right, pad->sticks.left.x);
        set_by_travel(PadButton::stick_down, -pad->sticks.left.y);
        set_by_travel(PadButton::stick_left, -pad->sticks.left.x);
        set_buttons(*pad, down, now);
    }
}

void Devices::set_buttons(Pad& pad, PadButtons down, double now) {
    for (int button = 0; button < slots_per_pad; ++button) {
        const int slot = slot_of(static_cast<PadButton>(button), static_cast<int>(&pad - pads_.data()));
        if (down[button] != pad.down[button]) {
            queue_.add({down[button] ? DeviceEvent::Kind::press : DeviceEvent::Kind::release, slot});
            pad.repeats_at[button] = now + first_repeat_seconds;
        } else if (down[button] && now >= pad.repeats_at[button]) {
            queue_.add({DeviceEvent::Kind::repeat, slot});
            pad.repeats_at[button] = now + later_repeat_seconds;
        }
    }
    pad.down = down;
}

}  // namespace shmup::detail
