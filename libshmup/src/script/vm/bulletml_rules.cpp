#include <algorithm>

#include "script/vm/changes.hpp"
#include "script/vm/interpreter.hpp"

// The instructions that give BulletML the results of libBulletML, which real files are tuned to. They
// reckon in its degrees, clockwise from up, because which way a turn goes depends on how those wrap.

namespace shmup::detail {
namespace {

/// From BulletML's degrees to ours, or back.
double mirrored(double degrees) {
    return 90 - degrees;
}

/// Into [0, 360], where both ends stay as they are.
double within_a_turn(double degrees) {
    if (!(std::abs(degrees) <= 1800)) {
        const double rest = std::fmod(finite_or_zero(degrees), 360.0);
        degrees = rest != 0 ? rest : degrees > 0 ? 360 : 0;
    }
    while (degrees > 360) degrees -= 360;
    while (degrees < 0) degrees += 360;
    return degrees;
}

/// The difference, or a whole turn less. Half a turn, give or take rounding, goes against its own sign.
double shorter_turn(double difference) {
    if (std::abs(difference) < 180 - 1e-9) return difference;
    return difference > 0 ? difference - 360 : difference + 360;
}

}  // namespace

double Interpreter::bulletml_aim() {
    const glm::dvec2 way = way_to_target(position()).value_or(glm::dvec2(0, -1));
    return arctangent(way.x, way.y);
}

double Interpreter::bulletml_direction(Basis basis, double value) {
    std::optional<double>& last = task_->last_direction;
    switch (basis) {
        case Basis::aim: value += bulletml_aim(); break;
        case Basis::absolute: break;
        case Basis::relative: value += mirrored((*run_)[Channel::direction]); break;
        case Basis::sequence: value = last ? value + *last : bulletml_aim(); break;
        case Basis::unstated: return last.emplace(bulletml_aim());
    }
    return last.emplace(within_a_turn(value));
}

double Interpreter::bulletml_speed(Basis basis, double value) {
    std::optional<double>& last = task_->last_speed;
    if (basis == Basis::relative) value += (*run_)[Channel::speed];
    if (basis == Basis::sequence) value = last ? value + *last : 1;
    return last.emplace(std::clamp(value, -1e9, 1e9));
}

bool Interpreter::bulletml_fire(Instruction instruction) {
    acted_ = true;
    if (!room_for(1)) return false;
    const Vektor2D place = in_world(position());
    events_.fires.push_back({source(), run_->program->names[instruction.slot], true, place,
                             mirrored(task_->last_direction.value_or(0)), task_->last_speed,
                             script_of(instruction.operand), arguments_, place, place, owner_->angle});
    clear_draft();
    return true;
}

// The goal of a <changeDirection> or <changeSpeed> also counts as the previous shot's.
void Interpreter::bulletml_change(Instruction instruction) {
    acted_ = true;
    const auto channel = static_cast<Channel>(instruction.slot);
    const auto basis = static_cast<Basis>(instruction.mode);
    const double value = pop();
    const double ticks = pop();
    const double now = (*run_)[channel];
    if (channel == Channel::direction) {
        const double turn = basis == Basis::sequence
                                ? value * std::trunc(ticks)
                                : shorter_turn(bulletml_direction(basis, value) - mirrored(now));
        start_change(Channel::direction, now - turn, ticks, Easing::linear);
        return;
    }
    double goal = basis == Basis::relative ? now + value : value;
    if (basis == Basis::sequence) {
        goal = now + value * std::trunc(ticks);
    } else if (channel == Channel::speed) {
        goal = bulletml_speed(basis, value);
    }
    start_change(channel, goal, ticks, Easing::linear);
}

}  // namespace shmup::detail
