#include "projectiles/descriptions.hpp"

namespace shmup {

FactionTable::FactionTable() {
    for (int index = 0; index < max_factions; ++index) {
        attackers_[index] = damaging_[index] = FactionSet::all().without(Faction(index));
    }
}

FactionTable& FactionTable::set(FactionSet attackers, FactionSet victims, Response response) {
    const auto update = [attackers](FactionSet& set, bool included) {
        set = included ? set.with(attackers) : set.without(attackers);
    };
    for (int index = 0; index < max_factions; ++index) {
        if (!victims.contains(Faction(index))) continue;
        update(attackers_[index], response != Response::ignore);
        update(damaging_[index], response == Response::damage);
    }
    return *this;
}

void BulletKind::fields(Fields& field) const {
    field("shape", shape)("damage", damage)("look", look)("bounces", bounces)("pierces", pierces);
    field("lifetime", lifetime)("power", power)("ignores_terrain", ignores_terrain);
}

void Motion::fields(Fields& field) const {
    field("acceleration", acceleration)("min_speed", min_speed)("max_speed", max_speed)("turn", turn);
    field("gravity", gravity)("homing", homing)("homing_range", homing_range);
    field("delay", delay)("duration", duration);
}

void Laser::fields(Fields& field) const {
    field("type", type)("length", length)("width", width)("warning_ticks", warning_ticks);
    field("trail_ticks", trail_ticks)("hit_interval", hit_interval)("attached", attached);
    field("stops_at_target", stops_at_target);
}

void Shot::fields(Fields& field) const {
    field("speed", speed)("angle", angle)("kind", kind)("motion", motion)("laser", laser)("tag", tag);
}

void Weapon::fields(Fields& field) const {
    field("cooldown", cooldown)("muzzle", muzzle)("shot", shot)("count", count)("spread", spread);
    field("ticks_to_ready", ticks_to_ready);
}

namespace detail {

bool usable(const BulletKind& kind) {
    return usable(bounding_radius(kind.shape)) && !std::isnan(kind.damage) && !std::isnan(kind.power);
}

bool usable(const Motion& motion) {
    return usable(motion.acceleration) && usable(motion.min_speed) && !std::isnan(motion.max_speed) &&
           usable(motion.turn) && usable(motion.gravity) && !std::isnan(motion.homing) &&
           !std::isnan(motion.homing_range);
}

bool usable(const Laser& laser) {
    return usable(laser.length) && usable(laser.width);
}

}  // namespace detail
}  // namespace shmup
