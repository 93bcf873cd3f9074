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

BulletEdges& edges_of(Shot& shot) {
    return shot.kind.edges ? *shot.kind.edges : shot.kind.edges.emplace();
}

BulletPhysics& physics_of(Shot& shot) {
    return shot.kind.physics ? *shot.kind.physics : shot.kind.physics.emplace();
}

BulletOrbit& orbit_of(Shot& shot) {
    return shot.orbit ? *shot.orbit : shot.orbit.emplace();
}

/// Makes the shot orbit a point, and returns that.
Vektor2D& orbit_centre_of(Shot& shot, Vektor2D origin) {
    BulletOrbit& orbit = orbit_of(shot);
    orbit.attached = false;
    orbit.target = 0;
    return orbit.centre ? *orbit.centre : orbit.centre.emplace(origin);
}

bool set_side(AtEdge& side, Name text) {
    switch (text.bits()) {
        case key("leaves"): side = AtEdge::leaves; return true;
        case key("lives_on"): side = AtEdge::lives_on; return true;
        case key("bounces"): side = AtEdge::bounces; return true;
        case key("wraps"): side = AtEdge::wraps; return true;
        default: return false;
    }
}

bool set_sides(BulletEdges& edges, Name text) {
    return set_side(edges.left, text) && set_side(edges.right, text) && set_side(edges.bottom, text) &&
           set_side(edges.top, text);
}

bool apply_setting(Shot& shot, const ScriptSetting& setting, Vektor2D origin) {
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
        case key("homing_slows"): shot.motion.homing_slows = setting.value != 0; break;
        case key("motion_delay"): shot.motion.delay = setting_count(setting); break;
        case key("motion_duration"): shot.motion.duration = setting_count(setting); break;

        case key("tint"):
            shot.tint = static_cast<std::uint32_t>(setting_count(setting));
            return setting.value >= 0 && shot.tint <= 0xFFFFFF;
        case key("scale"): shot.scale = setting_number(setting, 0); break;
        case key("spawn_delay"): shot.spawn_delay = setting_count(setting); break;

        case key("edges"): return set_sides(edges_of(shot), setting.text);
        case key("edge_left"): return set_side(edges_of(shot).left, setting.text);
        case key("edge_right"): return set_side(edges_of(shot).right, setting.text);
        case key("edge_bottom"): return set_side(edges_of(shot).bottom, setting.text);
        case key("edge_top"): return set_side(edges_of(shot).top, setting.text);
        case key("edge_times"): edges_of(shot).times = setting_count(setting); break;

        case key("restitution"):
            physics_of(shot).restitution = std::min(setting_number(setting, 0), 1.0F);
            break;
        case key("friction"): physics_of(shot).friction = setting_number(setting, 0); break;
        case key("lands_on_one_way"): physics_of(shot).lands_on_one_way = setting.value != 0; break;

        case key("orbit"): orbit_of(shot).turn = setting_number(setting); break;
        case key("orbit_radial_speed"): orbit_of(shot).radial_speed = setting_number(setting, 0); break;
        case key("orbit_radius"): orbit_of(shot).radius = setting_number(setting, 0); break;
        case key("orbit_duration"): orbit_of(shot).duration = setting_count(setting); break;
        case key("orbit_attached"):
            orbit_of(shot).attached = setting.value != 0;
            if (setting.value == 0) orbit_of(shot).target = 0;
            break;
        case key("orbit_x"): orbit_centre_of(shot, origin).x = origin.x + setting_number(setting); break;
        case key("orbit_y"): orbit_centre_of(shot, origin).y = origin.y + setting_number(setting); break;
        default: return false;
    }
    return true;
}

}  // namespace

bool apply_settings(Shot& shot, std::span<const ScriptSetting> settings, Vektor2D origin) {
    return std::all_of(settings.begin(), settings.end(),
                       [&](const ScriptSetting& setting) { return apply_setting(shot, setting, origin); });
}

}  // namespace shmup::detail
