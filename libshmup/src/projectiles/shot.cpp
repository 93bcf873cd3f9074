#include <algorithm>

#include <shmup/projectiles/shot.hpp>

namespace shmup {

void BulletEdges::fields(StateFields& field) {
    field("left", left)("right", right)("bottom", bottom)("top", top)("times", times);
    field.check(std::max({left, right, bottom, top}) <= AtEdge::wraps, "there is no such action at an edge");
}

void BulletPhysics::fields(StateFields& field) {
    field("restitution", restitution)("friction", friction)("lands_on_one_way", lands_on_one_way);
}

void BulletKind::fields(StateFields& field) {
    field("shape", shape)("damage", damage)("look", look)("bounces", bounces)("pierces", pierces);
    field("lifetime", lifetime)("power", power)("ignores_terrain", ignores_terrain);
    field("edges", edges, std::nullopt)("physics", physics, std::nullopt);
}

void Motion::fields(StateFields& field) {
    field("acceleration", acceleration)("min_speed", min_speed)("max_speed", max_speed)("turn", turn);
    field("gravity", gravity)("homing", homing)("homing_range", homing_range);
    field("delay", delay)("duration", duration)("homing_slows", homing_slows, false);
}

void BulletOrbit::fields(StateFields& field) {
    field("turn", turn)("radial_speed", radial_speed)("radius", radius)("duration", duration);
    field("attached", attached)("target", target)("centre", centre);
}

void Laser::fields(StateFields& field) {
    field("type", type)("length", length)("width", width)("warning_ticks", warning_ticks);
    field("trail_ticks", trail_ticks)("hit_interval", hit_interval)("attached", attached);
    field("stops_at_target", stops_at_target);
    field.check(type <= LaserType::curved, "there is no such type of laser");
}

void Shot::fields(StateFields& field) {
    field("speed", speed)("angle", angle)("kind", kind)("motion", motion)("laser", laser)("tag", tag);
    field("tint", tint, no_tint)("scale", scale, 1)("spawn_delay", spawn_delay, 0);
    field("orbit", orbit, std::nullopt);
}

void Weapon::fields(StateFields& field) {
    field("cooldown", cooldown)("muzzle", muzzle)("shot", shot)("count", count)("spread", spread);
    field("ticks_to_ready", ticks_to_ready);
}

}  // namespace shmup
