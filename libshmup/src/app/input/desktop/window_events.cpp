#include <GLFW/glfw3.h>

#include "app/input/devices.hpp"
#include "app/input/system_input.hpp"

namespace shmup::detail {
namespace {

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

static_assert(static_cast<int>(MouseButton::middle) == GLFW_MOUSE_BUTTON_MIDDLE);

DeviceEvent::Kind event_kind(int action) {
    if (action == GLFW_PRESS) return DeviceEvent::Kind::press;
    return action == GLFW_REPEAT ? DeviceEvent::Kind::repeat : DeviceEvent::Kind::release;
}

Devices& devices_of(GLFWwindow* window) {
    return *static_cast<Devices*>(glfwGetWindowUserPointer(window));
}

void on_key(Devices& devices, int code, int action, int modifiers) {
    for (const KeyRun& run : key_runs) {
        if (code < run.first_code || code > run.last_code) continue;
        const auto key = static_cast<Key>(slot_of(run.first) + code - run.first_code);
        devices.on_key(key, event_kind(action), (modifiers & GLFW_MOD_ALT) != 0);
    }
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

void listen_to_window(GLFWwindow* window, Devices& devices) {
    glfwSetWindowUserPointer(window, &devices);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int code, int /*scancode*/, int action, int modifiers) {
        on_key(devices_of(from), code, action, modifiers);
    });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned letter) {
        devices_of(from).queue().add({.kind = DeviceEvent::Kind::letter, .letter = letter});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int /*modifiers*/) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        devices_of(from).queue().add({event_kind(action), slot_of(static_cast<MouseButton>(button))});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double /*sideways*/, double notches) {
        devices_of(from).queue().add(
            {.kind = DeviceEvent::Kind::wheel, .notches = static_cast<float>(notches)});
    });
    devices.on_focus(glfwGetWindowAttrib(window, GLFW_FOCUSED) == GLFW_TRUE);
}

}  // namespace shmup::detail
