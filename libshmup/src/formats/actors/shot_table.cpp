#include "formats/actors/shot_table.hpp"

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

    BulletKind& kind = shot.kind;
    if (table.has("shape")) kind.shape = read_shape(table, "shape");
    read_into(table, "damage", kind.damage);
    read_into(table, "look", kind.look);
    read_into(table, "bounces", kind.bounces);
    read_into(table, "pierces", kind.pierces);
    read_into(table, "lifetime", kind.lifetime, 1);
    read_into(table, "power", kind.power, 0);
    read_into(table, "ignores_terrain", kind.ignores_terrain);

    read_motion(table.table("motion"), shot.motion);
    if (table.has("laser")) read_laser(table.table("laser"), shot.laser);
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
