#include "patterns/shot_settings.hpp"

#include <algorithm>

// What each name in script/shot_properties.hpp does to a shot. Numbers are brought into the range that their
// property allows, so that no script can describe a shot that the projectiles refuse.

namespace shmup::detail {
namespace {

float setting_number(const ScriptSetting& setting, double least = -1e9) {
    return static_cast<float>(std::clamp(setting.value, least, 1e9));
}

int setting_count(const ScriptSetting& setting) {
    return static_cast<int>(std::clamp<double>(setting.value, 0, unlimited));
}

constexpr std::uint64_t key(Name name) {
    return name.bits();
}

bool apply_setting(Shot& shot, const ScriptSetting& setting) {
    switch (setting.property.bits()) {
        case key("look"): shot.kind.look = setting.text; break;
        case key("tag"): shot.tag = static_cast<Tag>(std::clamp(setting.value, 0.0, 0x1p53)); break;
        case key("damage"): shot.kind.damage = setting_number(setting); break;
        case key("bounces"): shot.kind.bounces = setting_count(setting); break;
        case key("pierces"): shot.kind.pierces = setting_count(setting); break;
        case key("lifetime"): shot.kind.lifetime = setting_count(setting); break;
        case key("acceleration"): shot.motion.acceleration = setting_number(setting); break;
        case key("min_speed"): shot.motion.min_speed = setting_number(setting, 0); break;
        case key("max_speed"): shot.motion.max_speed = setting_number(setting, 0); break;
        case key("turn"): shot.motion.turn = setting_number(setting); break;
        case key("gravity_x"): shot.motion.gravity.x = setting_number(setting); break;
        case key("gravity_y"): shot.motion.gravity.y = setting_number(setting); break;
        case key("homing"): shot.motion.homing = setting_number(setting, 0); break;
        case key("homing_range"): shot.motion.homing_range = setting_number(setting, 0); break;
        default: return false;
    }
    return true;
}

}  // namespace

bool apply_settings(Shot& shot, std::span<const ScriptSetting> settings) {
    return std::all_of(settings.begin(), settings.end(),
                       [&](const ScriptSetting& setting) { return apply_setting(shot, setting); });
}

}  // namespace shmup::detail
