#include <utility>

#include "patterns/commands.hpp"
#include "patterns/owners.hpp"
#include "patterns/shot_settings.hpp"
#include "projectiles/internal.hpp"
#include "script/internal.hpp"

// Fires the shots that scripts ask for, and starts the scripts that those shots carry.

namespace shmup::detail {
namespace {

// Spawns the shot. If it starts away from the script's centre, or its shooter has a base, the way there is
// swept against the terrain.
BulletId launch(const Shot& shot, Shooter shooter, const ScriptFire& command, Projectiles& projectiles,
                const Terrain* terrain) {
    if (command.centre != command.owner_position) shooter.base.reset();
    const bool swept = terrain != nullptr && (command.centre != command.position || shooter.base);
    shooter.position = swept ? command.centre : command.position;
    if (!swept) return projectiles.spawn(shot, shooter);
    Weapon weapon{.muzzle = between(command.centre, command.position), .shot = shot};
    const std::span<const BulletId> fired = projectiles.fire(weapon, shooter, terrain);
    return fired.empty() ? BulletId() : fired[0];
}

// One script's shots of one look, fired in a row, are one volley.
void add_to_volleys(Scratch<PatternVolley>& volleys, const ScriptFire& command, const Shot& shot,
                    Faction faction) {
    if (!volleys.empty() && volleys.back().source.id == command.source.id &&
        volleys.back().look == shot.kind.look) {
        ++volleys.back().count;
    } else {
        volleys.push_back({command.source, faction, shot.kind.look, command.position, shot.angle});
    }
}

}  // namespace

// A sleeping script does not notice that its bullet has gone. So when the pool is full, such scripts are
// stopped, once in a tick, to make room.
bool ProjectileCommands::start(const Script& script, const ScriptStart& how) {
    if (scripts.start(script, how)) return true;
    if (!std::exchange(stopped_orphans, true)) scripts.stop_orphans(owners);
    return static_cast<bool>(scripts.start(script, how));
}

void ProjectileCommands::fire(std::span<const ScriptFire> fires) {
    ScriptId script;
    std::optional<Gun> gun;
    for (const ScriptFire& command : fires) {
        if (std::exchange(script, command.source.id) != command.source.id) {
            gun = gun_of(command.source.owner, projectiles, host);
        }
        if (!gun || script == refused) continue;
        const auto named = command.shot ? table.shots.find(command.shot) : table.shots.end();
        if (command.shot && !command.shot_optional && named == table.shots.end()) {
            refuse(command.source, FaultCause::unknown_shot);
            continue;
        }
        Shot shot = named == table.shots.end() ? gun->shot : named->second;
        if (command.settings.count > 0 &&
            !apply_settings(shot, events.settings_in(command.settings), host.origin)) {
            refuse(command.source, FaultCause::cannot_change);
            continue;
        }
        if (shot.orbit && !shot.orbit->centre) shot.orbit->centre = command.centre;
        const double speed = command.speed.value_or(shot.speed);
        shot.speed = static_cast<float>(speed);
        shot.angle = static_cast<float>(command.direction);
        const Faction faction = gun->shooter.faction;

        const BulletId bullet = launch(shot, gun->shooter, command, projectiles, host.terrain);
        if (!bullet) {
            report_fault(scripts, command.source, FaultCause::projectiles_full);
            continue;
        }
        if (shot.laser.type == LaserType::straight && !command.source.owner.projectile)
            note_firing_pose(projectiles, bullet, command.owner_position, command.owner_angle);
        if (command.script &&
            !start(command.script, {{bullet.bits(), true}, command.arguments, command.direction, speed})) {
            projectiles.remove(bullet);
            report_fault(scripts, command.source, FaultCause::scripts_full);
            continue;
        }
        add_to_volleys(volleys, command, shot, faction);
    }
}

}  // namespace shmup::detail
