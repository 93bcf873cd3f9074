#include <algorithm>

#include <shmup/base/field_access.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/world/actor.hpp>
#include <shmup/world/events.hpp>

#include "world/actors/targets.hpp"

namespace shmup {
namespace {

// Queries go by this until the next step, if the game has assigned another shape.
void list_settled_radius(StateFields& field, Actor& actor) {
    std::uint16_t& reach = detail::record_of(actor).reach;
    const std::uint16_t present = detail::packed_reach(detail::column_radius_of(actor));
    std::optional<float> radius;
    if (!field.loading() && reach != present) radius = detail::unpacked_reach(reach);
    const detail::Archive* archive = detail::archive_of(field);
    if (radius || !archive || !archive->saving()) field("settled_radius", radius, std::nullopt);
    if (field.loading()) reach = radius ? detail::packed_reach(*radius) : present;
}

}  // namespace

int Actor::frame() const {
    if (const SpriteClip* playing = clip ? clips.find(clip) : nullptr)
        return playing->frame_at(extras_.clip.ticks_at(clip, age()));
    return animation.first + age() / std::max(animation.ticks_per_frame, 1) % std::max(animation.frames, 1);
}

float Actor::power_share() const {
    if (!(power > 0)) return 0;
    return power >= record.full_power ? 1 : power / record.full_power;
}

bool Actor::mirrored() const {
    if (!upright()) return mount.parent && record.mirrored;
    const float degrees = shape_angle(), size = std::abs(degrees);
    if (size < 270 && size != 90) return size > 90;
    const float rightwards = cosine(degrees);
    return rightwards < 0 || (rightwards == 0 && record.mirrored);
}

void ActorInfo::fields(StateFields& field) {
    field("id", id)("type", type)("faction", faction)("position", position)("angle", angle)("look", look)(
        "tag", tag);
}

void Mount::fields(StateFields& field) {
    field("parent", parent)("offset", offset)("angle", angle)("orbit", orbit);
    field("turns_with_parent", turns_with_parent)("bearer", bearer);
    field.check(bearer <= Bearer::both, "there is no such bearer");
}

ActorArguments::ActorArguments(const ScriptArguments& values)
    : values_(values.empty() ? nullptr : std::make_shared<const ScriptArguments>(values)) {}

const ScriptArguments& ActorArguments::values() const {
    static constexpr ScriptArguments none;
    return values_ ? *values_ : none;
}

void ActorArguments::fields(StateFields& field) {
    if (detail::archive_of(field)) {
        std::vector<double> saved(values().begin(), values().end());
        if (!field("", saved).check(saved.size() <= ScriptArguments::capacity, "there are more than 12"))
            return;
        ScriptArguments loaded;
        for (const double value : saved) loaded.push_back(value);
        *this = loaded;
        return;
    }
    std::size_t size = values().size(), index = 0;
    field("size", size);
    for (double value : values()) field.element(index++, value);
    detail::not_listed(field, values_);
}

void ActorSpec::fields(StateFields& field) {
    field("type", type)("shape", shape)("hurt_shape", hurt_shape)("graze_shape", graze_shape);
    field("faction", faction)("position", position)("velocity", velocity)("angle", angle)("spin", spin);
    field("side_view", side_view)("movement", movement)("edge", edge)("scrolls", scrolls);
    field("power", power)("contact_damage", contact_damage)("score", score);
    field("invulnerable_ticks", invulnerable_ticks)("recovery_ticks", recovery_ticks);
    field("hittable", hittable)("lifetime", lifetime);
    detail::list_unless_default(field, "weapon", weapon);
    field("aimed", aimed);
    detail::list_unless_default(field, "script", script);
    field("stride", stride)("vanishes", vanishes);
    field("mind", mind)("target", target)("prey", prey);
    detail::list_unless_default(field, "tuning", tuning);
    detail::list_unless_default(field, "intent", intent);
    field("mount", mount);
    field("look", look)("animation", animation)("tag", tag)("arguments", arguments, {});
    field("pushed_by", pushed_by, {})("senses", senses, {})("knockback", knockback, {0, 0})("clip", clip, {});
    field("weight", weight, 1)("knockback_decay", knockback_decay, 0.15F);
    field("blocked_by", blocked_by, FactionSet::all())("contact_interval", contact_interval, 0)("clips",
                                                                                                clips, {});
    field.check(movement <= Movement::platforming && edge <= Edge::confined,
                "there is no such movement or edge");
}

void Actor::fields(StateFields& field) {
    ActorSpec::fields(field);
    detail::ActorRecord& own = record;
    field("id", own.id)("settled_position", own.settled_position)("settled_angle", own.settled_angle);
    field("settled_parent", own.settled_parent)("settled_faction", own.settled_faction);
    field("previous_position", own.previous_position)("previous_angle", own.previous_angle);
    field("exact_angle", own.exact_angle, 0)("exact_mount_angle", extras_.exact_mount_angle, 0);
    field("age", own.age)("full_power", own.full_power)("ticks_since_hurt", own.ticks_since_hurt);
    field("triggers", own.triggers)("entered", own.entered)("mirrored", own.mirrored);
    field("killer", extras_.killer)("killer_faction", extras_.killer_faction)("quarry", extras_.quarry);
    field("running", extras_.running)("script_id", extras_.script_id)("memory", extras_.memory)("body",
                                                                                                extras_.body);
    field("clip_progress", extras_.clip, {});
    list_settled_radius(field, *this);
    field.check(
        own.age >= 0 && own.ticks_since_hurt >= 0 && extras_.clip.ticks >= 0 && extras_.clip.ticks <= own.age,
        "an age is out of range");
    detail::not_listed(field, own.reach, own.removed, own.has_script, extras_.part_in_bounds,
                       own.has_extra_weapons);
    detail::not_listed(field, extras_.first_part, extras_.next_sibling, extras_.trail);
}

void detail::ClipProgress::fields(StateFields& field) {
    field("clip", clip)("ticks", ticks)("age", age);
}

}  // namespace shmup
