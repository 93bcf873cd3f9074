#include <algorithm>

#include <shmup/base/field_access.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/world/actor.hpp>

namespace shmup {

int Actor::frame() const {
    return animation.first + age() / std::max(animation.ticks_per_frame, 1) % std::max(animation.frames, 1);
}

float Actor::power_share() const {
    if (!(power > 0)) return 0;
    return power >= record_.full_power ? 1 : power / record_.full_power;
}

bool Actor::mirrored() const {
    if (!upright()) return mount.parent && record_.mirrored;
    const float rightwards = cosine(shape_angle());
    return rightwards < 0 || (rightwards == 0 && record_.mirrored);
}

void Animation::fields(StateFields& field) {
    field("frames", frames)("ticks_per_frame", ticks_per_frame)("first", first);
}

void Mount::fields(StateFields& field) {
    field("parent", parent)("offset", offset)("angle", angle)("orbit", orbit);
    field("turns_with_parent", turns_with_parent)("bearer", bearer);
}

void ActorSpec::fields(StateFields& field) {
    field("type", type)("shape", shape)("hurt_shape", hurt_shape)("graze_shape", graze_shape);
    field("faction", faction)("position", position)("velocity", velocity)("angle", angle)("spin", spin);
    field("side_view", side_view)("movement", movement)("edge", edge)("scrolls", scrolls);
    field("power", power)("contact_damage", contact_damage)("score", score);
    field("invulnerable_ticks", invulnerable_ticks)("recovery_ticks", recovery_ticks);
    field("hittable", hittable)("lifetime", lifetime)("weapon", weapon)("aimed", aimed);
    field("script", script)("stride", stride)("vanishes", vanishes);
    field("mind", mind)("target", target)("prey", prey);
    field("tuning", tuning)("intent", intent)("mount", mount);
    field("look", look)("animation", animation)("tag", tag);
}

void detail::ActorRecord::fields(StateFields& field) {
    field("id", id)("settled_position", settled_position)("settled_angle", settled_angle);
    field("settled_parent", settled_parent)("settled_faction", settled_faction);
    field("previous_position", previous_position)("previous_angle", previous_angle);
    field("exact_angle", exact_angle, 0)("exact_mount_angle", exact_mount_angle, 0);
    field("age", age)("full_power", full_power)("ticks_since_hurt", ticks_since_hurt);
    field("triggers", triggers)("entered", entered)("mirrored", mirrored);
    field("killer", killer)("killer_faction", killer_faction)("quarry", quarry);
    field("running", running)("script_id", script_id)("memory", memory)("body", body);
    not_listed(field, removed, part_in_bounds, has_extra_weapons, first_part, next_sibling, trail);
}

void Actor::fields(StateFields& field) {
    ActorSpec::fields(field);
    record_.fields(field);
}

}  // namespace shmup
