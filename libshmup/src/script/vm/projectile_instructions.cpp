#include <utility>

#include "script/shot_properties.hpp"
#include "script/vm/interpreter.hpp"

// The instructions that set the properties of shots, and that change and select projectiles in flight.

namespace shmup::detail {
namespace {

/// A selection visits every projectile, so a tick has few. Projectiles' scripts get only the first half.
constexpr std::size_t max_selections = 64;

}  // namespace

bool Interpreter::add_setting(Instruction instruction) {
    const ShotProperty& property = shot_properties[instruction.mode];
    ScriptSetting setting{property.name, pop()};
    if (property.type == PropertyType::text) {
        const TextConstant* text = instance_->program->find_text(setting.value);
        if (text == nullptr) return fail(FaultCause::not_a_name);
        setting.text = text->name;
    }
    if (property.type == PropertyType::x) setting.value = in_world({setting.value, 0}).x;
    if (property.type == PropertyType::y) setting.value = in_world({0, setting.value}).y;
    events_.settings.push_back(setting);
    ++pending_settings_;
    return true;
}

/// Hands the pending settings to a command.
SettingRange Interpreter::take_settings() {
    const std::uint32_t count = std::exchange(pending_settings_, 0);
    return {static_cast<std::uint32_t>(events_.settings.size()) - count, count};
}

// A shot with the same name as the value comes first.
void Interpreter::choose_shot_name() {
    const double value = pop();
    const double name = pop();
    const bool is_shot = host_.find_shot && host_.find_shot(name);
    push(!is_shot && in_range_of(first_text_value, value) ? value : name);
}

bool Interpreter::change_owner() {
    if (!instance_->projectile) return fail(FaultCause::cannot_change);
    const std::optional<Name> shot = shot_option();
    if (!shot || !reserve_commands(1)) return !failed_;
    events_.changes.push_back({source(), *shot, take_settings(), events_.fires.size()});
    clear_options();
    return true;
}

bool Interpreter::select(Instruction instruction) {
    const std::optional<Name> shot = shot_option();
    const std::optional<std::int32_t> routine = shot ? routine_option(instruction.operand) : std::nullopt;
    if (!shot || !routine || !reserve_commands(1)) return !failed_;
    if (events_.selections.size() < (instance_->projectile ? max_selections / 2 : max_selections)) {
        events_.selections.push_back({source(), *shot, instruction.mode != 0, take_settings(),
                                      script_of(*routine), arguments_, events_.fires.size()});
    } else {
        report(FaultCause::commands_full);
    }
    clear_options();
    return true;
}

ProjectileDetails Interpreter::details() const {
    return instance_->projectile && host_.details ? host_.details(instance_->key) : ProjectileDetails();
}

/// Where the actor that fired this projectile is. With none, it is where the script's own owner is.
glm::dvec2 Interpreter::shooter_position() {
    const std::optional<Vektor2D> shooter = details().shooter;
    return shooter && is_finite(*shooter) ? glm::dvec2(*shooter) - glm::dvec2(host_.origin) : position();
}

}  // namespace shmup::detail
