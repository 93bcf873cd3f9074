#pragma once

#include <cstdint>

#include <shmup/base/fields.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// The most players in a window, a replay or a rollback session. It is also the most gamepads.
inline constexpr int max_players = 16;

/// One of a player's 32 buttons, by meaning. The named ones have default bindings; a game names its own
/// with `constexpr Action dash = custom_action(0);`
enum class Action : std::uint8_t { fire, jump, special, focus };

/// `number` is 0 to 23.
constexpr Action custom_action(int number) {
    return static_cast<Action>(8 + number);
}

/// What one player does on one tick: 12 bytes of plain data, quantised so that it replays exactly.
class Input {
public:
    /// Where to move. Each axis is in [-1, 1], in steps of 1/127; a diagonal of keys is (1, 1).
    Vektor2D stick() const { return Vektor2D(stick_x_, stick_y_) / 127.0F; }
    /// Where to aim: a gamepad's right stick. Quantised as `stick` is.
    Vektor2D aim() const { return Vektor2D(aim_x_, aim_y_) / 127.0F; }
    bool held(Action action) const { return (held_ & bit(action)) != 0; }
    /// Whether the button went down for this tick.
    bool pressed(Action action) const { return (pressed_ & bit(action)) != 0; }

    /// These clamp each axis to [-1, 1] and round it to a step.
    Input& set_stick(Vektor2D stick);
    Input& set_aim(Vektor2D aim);
    Input& hold(Action action, bool down = true);
    /// Pressing a button also holds it.
    Input& press(Action action, bool down = true);

    /// The next tick's input if the player changes nothing: the same, with no fresh presses.
    Input continued() const;

    /// The whole input as numbers, for files and networks.
    struct Packed {
        std::uint32_t axes = 0;  ///< From the low byte: stick x and y, aim x and y, in two's complement.
        std::uint32_t held = 0;
        std::uint32_t pressed = 0;
    };
    Packed packed() const;
    static Input unpacked(Packed packed);

    bool operator==(const Input&) const = default;
    void fields(StateFields& field);
    /// Lists the sticks as vectors. Its hash is of these.
    void fields(Fields& field) const;

private:
    static std::uint32_t bit(Action action) { return 1U << (static_cast<unsigned>(action) % 32); }

    std::int8_t stick_x_ = 0, stick_y_ = 0, aim_x_ = 0, aim_y_ = 0;
    std::uint32_t held_ = 0, pressed_ = 0;
};

}  // namespace shmup
