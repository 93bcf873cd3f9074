#include <charconv>
#include <utility>

#include "script/shot_properties.hpp"
#include "script/vm/interpreter.hpp"

// The instructions that set the properties of shots, and that change and select projectiles in flight.

namespace shmup::detail {
namespace {

/// A selection visits every projectile, so a tick has few. Projectiles' scripts get only the first half.
constexpr std::size_t max_selections = 64;

/// Reads `#RRGGBB`. Any other text gives -1, which is no colour.
double colour_of_text(std::string_view text) {
    if (text.size() != 7 || text[0] != '#') return -1;
    std::uint32_t colour = 0;
    const char* const end = text.data() + text.size();
    return std::from_chars(text.data() + 1, end, colour, 16).ptr == end ? static_cast<double>(colour) : -1;
}

}  // namespace

bool Interpreter::add_setting(Instruction instruction) {
    const ShotProperty& property = shot_properties[instruction.mode];
    ScriptSetting setting{property.name, pop()};
    const TextConstant* text =
        property.type == PropertyType::number ? nullptr : instance_->program->find_text(setting.value);
    if (property.type == PropertyType::text) {
        if (text == nullptr) return fail(FaultCause::not_a_name);
        setting.text = text->name;
    } else if (text != nullptr) {
        setting.value = colour_of_text(text->text);
    }
    events_.settings.push_back(setting);
    ++pending_settings_;
    return true;
}

/// Hands the pending settings to a command.
ScriptSetting::Range Interpreter::take_settings() {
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
    if (!shot || !routine_option(instruction.operand) || !reserve_commands(1)) return !failed_;
    if (events_.selections.size() < (instance_->projectile ? max_selections / 2 : max_selections)) {
        events_.selections.push_back({source(), *shot, instruction.mode != 0, take_settings(),
                                      script_of(instruction.operand), arguments_, events_.fires.size()});
    } else {
        report(FaultCause::commands_full);
    }
    clear_options();
    return true;
}

double Interpreter::edge_hits() const {
    return instance_->projectile && host_.edge_hits ? host_.edge_hits(instance_->key) : 0;
}

/// Where the actor that fired this projectile is. With none, it is where the script's own owner is.
glm::dvec2 Interpreter::shooter_position() {
    const std::optional<Vektor2D> shooter =
        instance_->projectile && host_.shooter ? host_.shooter(instance_->key) : std::nullopt;
    return shooter && is_finite(*shooter) ? glm::dvec2(*shooter) - glm::dvec2(host_.origin) : position();
}

}  // namespace shmup::detail
