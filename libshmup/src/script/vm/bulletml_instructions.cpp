#include <algorithm>

#include "script/vm/interpreter.hpp"
#include "script/vm/tween.hpp"

// The instructions that give BulletML the results of libBulletML, which real files are tuned to. They compute
// in its degrees, clockwise from up, because the side to which a bullet turns depends on how those wrap.

namespace shmup::detail {
namespace {

/// Converts from BulletML's degrees to ours, or back.
double convert_degrees(double degrees) {
    return 90 - degrees;
}

/// Wraps into [0, 360]. Both 0 and 360 stay as they are.
double normalised_degrees(double degrees) {
    if (!(std::abs(degrees) <= 1800)) {
        const double rest = std::fmod(finite_or_zero(degrees), 360.0);
        degrees = rest != 0 ? rest : degrees > 0 ? 360 : 0;
    }
    while (degrees > 360) degrees -= 360;
    while (degrees < 0) degrees += 360;
    return degrees;
}

/// Returns the shorter turn to the same direction. Half a turn, give or take rounding, has its sign reversed.
double shorter_turn(double difference) {
    if (std::abs(difference) < 180 - 1e-9) return difference;
    return difference > 0 ? difference - 360 : difference + 360;
}

}  // namespace

double Interpreter::bulletml_aim() {
    const glm::dvec2 offset = offset_to_target(position()).value_or(glm::dvec2(0, -1));
    return arctangent(offset.x, offset.y);
}

double Interpreter::bulletml_direction(BulletmlType type, double value) {
    std::optional<double>& last = task_->last_direction;
    switch (type) {
        case BulletmlType::aim: value += bulletml_aim(); break;
        case BulletmlType::absolute: break;
        case BulletmlType::relative: value += convert_degrees((*instance_)[Channel::direction]); break;
        case BulletmlType::sequence: value = last ? value + *last : bulletml_aim(); break;
        case BulletmlType::unstated: return last.emplace(bulletml_aim());
    }
    return last.emplace(normalised_degrees(value));
}

double Interpreter::bulletml_speed(BulletmlType type, double value) {
    std::optional<double>& last = task_->last_speed;
    if (type == BulletmlType::relative) value += (*instance_)[Channel::speed];
    if (type == BulletmlType::sequence) value = last ? value + *last : 1;
    return last.emplace(std::clamp(value, -1e9, 1e9));
}

bool Interpreter::bulletml_fire(Instruction instruction) {
    acted_ = true;
    if (!reserve_commands(1)) return !failed_;
    const Vektor2D place = in_world(position());
    events_.fires.push_back({source(), instance_->program->names[instruction.slot], true, place,
                             convert_degrees(task_->last_direction.value_or(0)), task_->last_speed,
                             script_of(instruction.operand), arguments_, place, place,
                             float_angle(owner_angle())});
    clear_options();
    return true;
}

// The goal of a <changeDirection> or <changeSpeed> also counts as the previous shot's.
void Interpreter::bulletml_change(Instruction instruction) {
    acted_ = true;
    const auto channel = static_cast<Channel>(instruction.slot);
    const auto type = static_cast<BulletmlType>(instruction.mode);
    const double value = pop();
    const double ticks = pop();
    const double now = (*instance_)[channel];
    if (channel == Channel::direction) {
        const double turn = type == BulletmlType::sequence
                                ? value * std::trunc(ticks)
                                : shorter_turn(bulletml_direction(type, value) - convert_degrees(now));
        start_tween(Channel::direction, now - turn, ticks, Easing::linear);
        return;
    }
    double goal = type == BulletmlType::relative ? now + value : value;
    if (type == BulletmlType::sequence) {
        goal = now + value * std::trunc(ticks);
    } else if (channel == Channel::speed) {
        goal = bulletml_speed(type, value);
    }
    start_tween(channel, goal, ticks, Easing::linear);
}

}  // namespace shmup::detail
