#include <algorithm>
#include <cmath>

#include <shmup/input/input.hpp>

namespace shmup {
namespace {

std::int8_t quantised(float axis) {
    if (std::isnan(axis)) return 0;
    return static_cast<std::int8_t>(std::round(std::clamp(axis, -1.0F, 1.0F) * 127));
}

std::uint32_t packed_axis(std::int8_t axis, int byte) {
    return std::uint32_t{static_cast<std::uint8_t>(axis)} << (8 * byte);
}

std::int8_t unpacked_axis(std::uint32_t axes, int byte) {
    return std::max(static_cast<std::int8_t>(axes >> (8 * byte)), std::int8_t{-127});
}

}  // namespace

static_assert(sizeof(Input) == 12);

Input& Input::set_stick(Vektor2D stick) {
    stick_x_ = quantised(stick.x);
    stick_y_ = quantised(stick.y);
    return *this;
}

Input& Input::set_aim(Vektor2D aim) {
    aim_x_ = quantised(aim.x);
    aim_y_ = quantised(aim.y);
    return *this;
}

Input& Input::hold(Action action, bool down) {
    held_ = down ? held_ | bit(action) : held_ & ~bit(action);
    pressed_ &= held_;
    return *this;
}

Input& Input::press(Action action, bool down) {
    pressed_ |= bit(action);
    return hold(action, down);
}

Input Input::continued() const {
    Input next = *this;
    next.pressed_ = 0;
    return next;
}

Input::Packed Input::packed() const {
    return {
        packed_axis(stick_x_, 0) | packed_axis(stick_y_, 1) | packed_axis(aim_x_, 2) | packed_axis(aim_y_, 3),
        held_, pressed_};
}

Input Input::unpacked(Packed packed) {
    Input input;
    input.stick_x_ = unpacked_axis(packed.axes, 0);
    input.stick_y_ = unpacked_axis(packed.axes, 1);
    input.aim_x_ = unpacked_axis(packed.axes, 2);
    input.aim_y_ = unpacked_axis(packed.axes, 3);
    input.held_ = packed.held;
    input.pressed_ = packed.pressed & packed.held;
    return input;
}

void Input::fields(StateFields& field) {
    field("stick_x", stick_x_)("stick_y", stick_y_)("aim_x", aim_x_)("aim_y", aim_y_);
    field("held", held_)("pressed", pressed_);
}

void Input::fields(Fields& field) const {
    field("stick", stick())("aim", aim())("held", held_)("pressed", pressed_);
}

}  // namespace shmup
