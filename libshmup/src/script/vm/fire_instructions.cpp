#include <algorithm>
#include <utility>

#include <hwy/base.h>

#include "script/vm/interpreter.hpp"

// The instructions that give commands to the game. Earlier instructions set a command's options and arguments
// one by one, and the command then uses them up.

namespace shmup::detail {

ScriptSource Interpreter::source() const {
    return {instance_->id, instance_->owner(), instance_->program->lines[task_->address - 1], task_->address};
}

void Interpreter::report(FaultCause cause) {
    if (!events_.just_reported(instance_->id, cause))
        events_.faults.push_back({source(), cause, instance_->script()});
}

// Stops the script with a fault. Its commands of this tick are withdrawn, so that a runaway loop does not
// flood the game.
bool Interpreter::fail(FaultCause cause) {
    clear_options();
    if (commands_before_) events_.rewind(*commands_before_);
    report(cause);
    depth_ = 0;
    failed_ = true;
    stopped_ = true;
    return false;
}

// Returns whether the commands fit. If other scripts have taken the room, the commands are dropped and the
// script goes on. One that is over the limit by itself is a runaway, and is stopped.
bool Interpreter::reserve_commands(double commands) {
    if (!commands_before_) {
        commands_before_ = events_.mark(pending_settings_);
        commands_given_ = 0;
    }
    commands_given_ += commands;
    if (static_cast<double>(events_.commands()) + commands <= options_.max_commands) {
        constexpr std::int64_t work_per_command = 10;
        work_left_ -= work_per_command * static_cast<std::int64_t>(commands);
        return work_left_ >= 0 || fail(FaultCause::too_much_work);
    }
    if (commands_given_ > options_.max_commands) return fail(FaultCause::commands_full);
    report(FaultCause::commands_full);
    clear_options();
    return false;
}

std::optional<double> Interpreter::option(CommandOption option) const {
    return has_option(option) ? std::optional(option_values_[static_cast<std::size_t>(option)])
                              : std::nullopt;
}

void Interpreter::set_option(CommandOption option, double value) {
    const auto index = static_cast<std::size_t>(option);
    option_values_[index] = value;
    given_options_ |= 1U << index;
}

void Interpreter::clear_options() {
    given_options_ = 0;
    if (!arguments_.empty()) arguments_ = {};
    if (pending_settings_ > 0) events_.settings.resize(take_settings().first);
}

std::optional<Name> Interpreter::name_option() {
    const std::optional<double> value = option(CommandOption::name);
    if (!value) return Name();
    if (const TextConstant* text = instance_->program->find_text(*value)) return text->name;
    fail(FaultCause::not_a_name);
    return std::nullopt;
}

std::optional<Name> Interpreter::shot_option() {
    const std::optional<double> value = option(CommandOption::name);
    if (!value) return Name();
    if (const TextConstant* text = instance_->program->find_text(*value)) return text->name;
    const Name of_game = host_.find_shot ? host_.find_shot(*value) : Name();
    return of_game ? of_game : name_option();
}

bool Interpreter::routine_of_value(std::int32_t& routine) {
    const PatternConstant* pattern =
        instance_->program->find_pattern(option(CommandOption::script).value_or(0));
    if (pattern == nullptr) return fail(FaultCause::not_a_pattern);
    routine = pattern->routine;
    return true;
}

glm::dvec2 Interpreter::position_option() {
    return {option(CommandOption::x).value_or(position().x), option(CommandOption::y).value_or(position().y)};
}

Vektor2D Interpreter::in_world(glm::dvec2 position) const {
    return {bounded_float(finite_or_zero(position.x + host_.origin.x)),
            bounded_float(finite_or_zero(position.y + host_.origin.y))};
}

Script Interpreter::script_of(std::int32_t routine) const {
    return routine == no_routine ? Script()
                                 : ScriptAccess::make(instance_->program->shared_from_this(), routine);
}

std::optional<glm::dvec2> Interpreter::offset_to_target(glm::dvec2 from) {
    if (!target_known_) {
        const auto target =
            host_.target ? host_.target(instance_->owner(), in_world(position())) : std::nullopt;
        target_.reset();
        if (target && is_finite(*target)) target_ = glm::dvec2(*target) - glm::dvec2(host_.origin);
        target_known_ = true;
    }
    return target_ ? std::optional(*target_ - from) : std::nullopt;
}

double Interpreter::aim_from(glm::dvec2 from) {
    const glm::dvec2 offset = offset_to_target(from).value_or(glm::dvec2(0, 0));
    return offset == glm::dvec2(0, 0) ? -90 : arctangent(offset.y, offset.x);
}

HWY_INLINE double Interpreter::shot_count() const {
    return std::max(0.0,
                    std::floor(option(CommandOption::ring).value_or(option(CommandOption::fan).value_or(1))));
}

bool Interpreter::fire(std::int32_t routine) {
    const double count = shot_count();
    const std::optional<Name> shot = shot_option();
    if (!shot || !routine_option(routine) || !reserve_commands(count)) return !failed_;
    add_fires(*shot, routine, count, 0, static_cast<std::int64_t>(count));
    return true;
}

// A ring or a fan that is fired one shot at a time is still reserved, or dropped, as a whole.
bool Interpreter::fire_one(Instruction instruction) {
    const double count = shot_count();
    const auto index = static_cast<std::int64_t>(std::exchange(slots_[instruction.slot], count));
    const std::optional<Name> shot = shot_option();
    if (!shot || !routine_option(instruction.operand) || (index == 0 && !reserve_commands(count)))
        return !failed_;
    slots_[instruction.slot] = static_cast<double>(index + 1);
    add_fires(*shot, instruction.operand, count, index, index + 1);
    return true;
}

/// Fires those of `count` shots whose indices lie from `begin` up to `end`, and uses up the options.
HWY_INLINE void Interpreter::add_fires(Name shot, std::int32_t routine, double count, std::int64_t begin,
                                       std::int64_t end) {
    const glm::dvec2 centre = position_option();
    const std::optional<double> direction = option(CommandOption::direction);
    double first = direction ? *direction : aim_from(centre);
    double gap = 0;
    if (count > 1) {
        const double spread = option(CommandOption::spread).value_or(0);
        gap = option(CommandOption::ring) ? 360 / count : spread / (count - 1);
        first -= spread / 2;
    }
    const double radius = option(CommandOption::radius).value_or(0);
    ScriptFire fire{source(),           shot,      false, in_world(centre), 0, option(CommandOption::speed),
                    script_of(routine), arguments_};
    fire.centre = fire.position;
    fire.owner_position = in_world(position());
    fire.owner_angle = float_angle(owner_angle());
    if (pending_settings_ > 0 && count > 0) fire.settings = take_settings();
    if (fire.speed) fire.speed = std::clamp(*fire.speed, -1e9, 1e9);
    for (std::int64_t index = begin; index < end; ++index) {
        fire.direction = wrapped_angle(first + gap * static_cast<double>(index));
        if (radius != 0) {
            const SineCosine out = sine_cosine(fire.direction);
            fire.position = in_world(centre + radius * glm::dvec2(out.cosine, out.sine));
        }
        events_.fires.push_back(fire);
    }
    clear_options();
}

bool Interpreter::spawn(std::int32_t routine) {
    const std::optional<Name> type = name_option();
    if (!type || !routine_option(routine) || !reserve_commands(1)) return !failed_;
    for (const double argument : arguments_) {
        if (!share_list(argument)) return false;
    }
    ScriptSpawn spawn{source(), *type, in_world(position_option()), {}, script_of(routine), arguments_};
    if (const std::optional<double> angle = option(CommandOption::direction))
        spawn.angle = float_angle(bounded(*angle));
    events_.spawns.push_back(std::move(spawn));
    clear_options();
    return true;
}

bool Interpreter::signal(Name command) {
    if (!reserve_commands(1)) return !failed_;
    events_.signals.push_back({source(), command, in_world(position()), arguments_, instance_->script()});
    clear_options();
    return true;
}

bool Interpreter::trigger() {
    if (!reserve_commands(1)) return !failed_;
    events_.triggers.push_back(source());
    return true;
}

void Interpreter::vanish() {
    acted_ = true;
    if (!vanishing_) events_.vanishes.push_back(source());
    vanishing_ = true;
}

}  // namespace shmup::detail
