#include "formats/actors/shot_table.hpp"

#include "formats/level/level_grid.hpp"
#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

Shot named_shot(const TomlTable& table, std::string_view key, const NamedShots& shots) {
    const std::string name = table.text(key);
    const auto found = shots.find(name);
    if (found != shots.end()) return found->second;
    table.refuse(
        key, "there is no " + std::string(key == "like" ? "earlier " : "") + "shot named " + in_quotes(name));
    return {};
}

void read_motion(const TomlTable& table, Motion& motion) {
    read_into(table, "acceleration", motion.acceleration);
    read_into(table, "min_speed", motion.min_speed, 0);
    read_into(table, "max_speed", motion.max_speed, motion.min_speed);
    read_into(table, "turn", motion.turn);
    read_into(table, "gravity", motion.gravity);
    read_into(table, "homing", motion.homing, 0);
    read_into(table, "homing_range", motion.homing_range, 0);
    read_into(table, "delay", motion.delay);
    read_into(table, "duration", motion.duration);
    read_into(table, "homing_slows", motion.homing_slows);
}

void read_side(const TomlTable& table, std::string_view key, AtEdge& action) {
    read_choice(table, key, action, {"leaves", "lives_on", "bounces", "wraps"});
}

// One word stands for all four sides.
BulletEdges read_edges(const TomlTable& shot, BulletEdges edges) {
    const auto read_all = [&](const TomlTable& table, std::string_view key) {
        read_side(table, key, edges.left);
        edges = BulletEdges::all(edges.left, edges.times);
    };
    if (shot.type_of("edges") == TomlTable::Type::text) {
        read_all(shot, "edges");
        return edges;
    }
    const TomlTable table = shot.table("edges");
    if (table.has("all")) read_all(table, "all");
    read_side(table, "left", edges.left);
    read_side(table, "right", edges.right);
    read_side(table, "bottom", edges.bottom);
    read_side(table, "top", edges.top);
    read_into(table, "times", edges.times);
    return edges;
}

BulletPhysics read_physics(const TomlTable& table, BulletPhysics physics) {
    physics.restitution = table.real("restitution", physics.restitution, 0, 1);
    read_into(table, "friction", physics.friction, 0);
    read_into(table, "lands_on_one_way", physics.lands_on_one_way);
    return physics;
}

BulletOrbit read_orbit(const TomlTable& table, BulletOrbit orbit) {
    read_into(table, "turn", orbit.turn);
    read_into(table, "radial_speed", orbit.radial_speed, 0);
    read_into(table, "radius", orbit.radius, 0);
    read_into(table, "duration", orbit.duration);
    read_into(table, "attached", orbit.attached);
    if (table.has("centre")) orbit.centre = table.vektor("centre");
    return orbit;
}

std::uint32_t read_tint(const TomlTable& table) {
    const std::optional<Pixel> colour = colour_from(table.text("tint"));
    if (colour && colour->alpha == 255)
        return static_cast<std::uint32_t>(colour->red << 16 | colour->green << 8 | colour->blue);
    table.refuse("tint", R"('tint' must be a colour such as "#FF8000")");
    return no_tint;
}

void read_laser(const TomlTable& table, Laser& laser) {
    if (laser.type == LaserType::none) laser.type = LaserType::straight;
    read_choice(table, "type", laser.type, {"none", "straight", "curved"});
    read_into(table, "length", laser.length, 0);
    read_into(table, "width", laser.width, 0);
    read_into(table, "warning_ticks", laser.warning_ticks);
    read_into(table, "trail_ticks", laser.trail_ticks, 1, max_trail_ticks);
    read_into(table, "hit_interval", laser.hit_interval, 1);
    read_into(table, "attached", laser.attached);
    read_into(table, "stops_at_target", laser.stops_at_target);
}

}  // namespace

void read_into(const TomlTable& table, std::string_view key, float& value, float low) {
    value = table.real(key, value, low);
}

void read_into(const TomlTable& table, std::string_view key, int& value, int low, int high) {
    value = table.integer(key, value, low, high);
}

void read_into(const TomlTable& table, std::string_view key, bool& value) {
    value = table.flag(key, value);
}

void read_into(const TomlTable& table, std::string_view key, Vektor2D& value) {
    value = table.vektor(key, value);
}

void read_into(const TomlTable& table, std::string_view key, Name& value) {
    if (table.has(key)) value = table.text(key);
}

void read_into(const TomlTable& table, std::string_view key, Tag& value) {
    value = table.type_of(key) == TomlTable::Type::text
                ? Name(table.text(key)).bits()
                : static_cast<Tag>(table.integer64(key, static_cast<std::int64_t>(value)));
}

Shot read_shot(const TomlTable& table, const NamedShots& earlier, Name look) {
    Shot shot = table.has("like") ? named_shot(table, "like", earlier) : Shot{.kind = {.look = look}};
    read_into(table, "speed", shot.speed);
    read_into(table, "angle", shot.angle);
    read_into(table, "tag", shot.tag);
    if (table.has("tint")) shot.tint = read_tint(table);
    read_into(table, "scale", shot.scale, 0);
    read_into(table, "spawn_delay", shot.spawn_delay);

    BulletKind& kind = shot.kind;
    if (table.has("shape")) kind.shape = read_shape(table, "shape");
    read_into(table, "damage", kind.damage);
    read_into(table, "look", kind.look);
    read_into(table, "bounces", kind.bounces);
    read_into(table, "pierces", kind.pierces);
    read_into(table, "lifetime", kind.lifetime, 1);
    read_into(table, "power", kind.power, 0);
    read_into(table, "ignores_terrain", kind.ignores_terrain);
    if (table.has("edges")) kind.edges = read_edges(table, kind.edges.value_or(BulletEdges()));
    if (table.has("physics"))
        kind.physics = read_physics(table.table("physics"), kind.physics.value_or(BulletPhysics()));

    read_motion(table.table("motion"), shot.motion);
    if (table.has("laser")) read_laser(table.table("laser"), shot.laser);
    if (table.has("orbit")) shot.orbit = read_orbit(table.table("orbit"), shot.orbit.value_or(BulletOrbit()));
    return shot;
}

Weapon read_weapon(const TomlTable& table, const NamedShots& shots, Weapon weapon) {
    read_into(table, "cooldown", weapon.cooldown);
    read_into(table, "muzzle", weapon.muzzle);
    read_into(table, "count", weapon.count, 1, 4096);
    read_into(table, "spread", weapon.spread);
    if (table.type_of("shot") == TomlTable::Type::text) {
        weapon.shot = named_shot(table, "shot", shots);
    } else if (table.has("shot")) {
        weapon.shot = read_shot(table.table("shot"), shots);
    }
    return weapon;
}

}  // namespace shmup::detail
