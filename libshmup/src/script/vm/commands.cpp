#include <algorithm>

#include "script/vm/interpreter.hpp"

// What a script asks of its game. The parts of a command are drafted one by one, and then it is given.

namespace shmup::detail {

ScriptSource Interpreter::source() const {
    return {run_->id, run_->owner(), run_->program->lines[task_->address - 1]};
}

// The tick's commands are withdrawn, so that a runaway does not flood the game on its way out.
bool Interpreter::fail(FaultCause cause) {
    if (commands_before_) {
        const auto [triggers, fires, spawns, signals] = *commands_before_;
        events_.triggers.resize(triggers);
        events_.fires.resize(fires);
        events_.spawns.resize(spawns);
        events_.signals.resize(signals);
    }
    events_.faults.push_back({source(), cause, run_->script()});
    clear_draft();
    depth_ = 0;
    failed_ = true;
    halted_ = true;
    return false;
}

bool Interpreter::room_for(double commands) {
    if (!commands_before_) {
        commands_before_ = {events_.triggers.size(), events_.fires.size(), events_.spawns.size(),
                            events_.signals.size()};
    }
    return static_cast<double>(events_.commands()) + commands <= options_.max_commands ||
           fail(FaultCause::commands_full);
}

std::optional<double> Interpreter::part(Part part) const {
    const auto index = static_cast<std::size_t>(part);
    return (parts_given_ >> index & 1) != 0 ? std::optional(parts_[index]) : std::nullopt;
}

void Interpreter::set_part(Part part, double value) {
    const auto index = static_cast<std::size_t>(part);
    parts_[index] = value;
    parts_given_ |= 1U << index;
}

void Interpreter::clear_draft() {
    parts_given_ = 0;
    if (!arguments_.empty()) arguments_ = {};
}

std::optional<Name> Interpreter::drafted_name() {
    const std::optional<double> value = part(Part::name);
    if (!value) return Name();
    if (const Text* text = run_->program->find_text(*value)) return text->name;
    fail(FaultCause::not_a_name);
    return std::nullopt;
}

glm::dvec2 Interpreter::drafted_position() {
    return {part(Part::x).value_or(position().x), part(Part::y).value_or(position().y)};
}

Vektor2D Interpreter::in_world(glm::dvec2 position) const {
    return {narrowed(finite_or_zero(position.x + host_.origin.x)),
            narrowed(finite_or_zero(position.y + host_.origin.y))};
}

Script Interpreter::script_of(std::int32_t routine) const {
    return routine == no_routine ? Script() : ScriptAccess::make(run_->program->shared_from_this(), routine);
}

std::optional<glm::dvec2> Interpreter::way_to_target(glm::dvec2 from) {
    if (!target_known_) {
        const auto target = host_.target ? host_.target(run_->owner(), in_world(position())) : std::nullopt;
        target_.reset();
        if (target && is_finite(*target)) target_ = glm::dvec2(*target) - glm::dvec2(host_.origin);
        target_known_ = true;
    }
    return target_ ? std::optional(*target_ - from) : std::nullopt;
}

double Interpreter::aim_from(glm::dvec2 from) {
    const glm::dvec2 way = way_to_target(from).value_or(glm::dvec2(0, 0));
    return way == glm::dvec2(0, 0) ? -90 : arctangent(way.y, way.x);
}

bool Interpreter::fire(std::int32_t routine) {
    const double count = std::max(0.0, std::floor(part(Part::ring).value_or(part(Part::fan).value_or(1))));
    const std::optional<Name> shot = drafted_name();
    if (!shot || !room_for(count)) return false;

    const glm::dvec2 centre = drafted_position();
    const std::optional<double> direction = part(Part::direction);
    double first = direction ? *direction : aim_from(centre);
    double gap = 0;
    if (count > 1) {
        const double spread = part(Part::spread).value_or(0);
        gap = part(Part::ring) ? 360 / count : spread / (count - 1);
        first -= spread / 2;
    }
    const double radius = part(Part::radius).value_or(0);
    ScriptFire fire{source(),           *shot,     false, in_world(centre), 0, part(Part::speed),
                    script_of(routine), arguments_};
    fire.centre = fire.position;
    fire.owner_position = in_world(position());
    fire.owner_angle = owner_->angle;
    if (fire.speed) fire.speed = std::clamp(*fire.speed, -1e9, 1e9);
    for (std::int64_t index = 0; index < static_cast<std::int64_t>(count); ++index) {
        fire.direction = wrapped_angle(first + gap * static_cast<double>(index));
        if (radius != 0) {
            const SineCosine out = sine_cosine(fire.direction);
            fire.position = in_world(centre + radius * glm::dvec2(out.cosine, out.sine));
        }
        events_.fires.push_back(fire);
    }
    clear_draft();
    return true;
}

bool Interpreter::spawn(std::int32_t routine) {
    const std::optional<Name> type = drafted_name();
    if (!type || !room_for(1)) return false;
    ScriptSpawn spawn{source(), *type, in_world(drafted_position()), {}, script_of(routine), arguments_};
    if (const std::optional<double> angle = part(Part::direction)) spawn.angle = narrowed(*angle);
    events_.spawns.push_back(std::move(spawn));
    clear_draft();
    return true;
}

bool Interpreter::signal(Name command) {
    if (!room_for(1)) return false;
    events_.signals.push_back({source(), command, in_world(position()), arguments_, run_->script()});
    clear_draft();
    return true;
}

bool Interpreter::trigger() {
    if (!room_for(1)) return false;
    events_.triggers.push_back(source());
    return true;
}

void Interpreter::vanish() {
    acted_ = true;
    if (!vanishing_) events_.vanishes.push_back(source());
    vanishing_ = true;
}

}  // namespace shmup::detail
