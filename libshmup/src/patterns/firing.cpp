#include <utility>

#include <shmup/patterns/patterns.hpp>

#include "patterns/owners.hpp"
#include "projectiles/internal.hpp"
#include "script/internal.hpp"

// Fires the shots that scripts ask for, and starts the scripts that those shots carry.

namespace shmup {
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

}  // namespace

void Patterns::fire(std::span<const ScriptFire> fires, Projectiles& projectiles, const PatternHost& host,
                    const ScriptHost& owners) {
    volleys_.clear();
    ScriptId script;
    std::optional<detail::Gun> gun;
    // A sleeping script does not notice that its bullet has gone. So when the pool is full, such scripts are
    // stopped, once in a tick, to make room.
    bool stopped_orphans = false;
    const auto start = [&](const Script& carried, const ScriptStart& how) {
        if (scripts_.start(carried, how)) return true;
        if (!std::exchange(stopped_orphans, true)) scripts_.stop_orphans(owners);
        return static_cast<bool>(scripts_.start(carried, how));
    };
    for (const ScriptFire& command : fires) {
        if (std::exchange(script, command.source.id) != command.source.id) {
            gun = detail::gun_of(command.source.owner, projectiles, host);
        }
        if (!gun) continue;
        const auto named = command.shot ? shots_->find(command.shot) : shots_->end();
        if (command.shot && !command.shot_optional && named == shots_->end()) {
            scripts_.refuse(command.source, FaultCause::unknown_shot);
            gun.reset();
            continue;
        }
        Shot shot = named == shots_->end() ? gun->shot : named->second;
        const double speed = command.speed.value_or(shot.speed);
        shot.speed = static_cast<float>(speed);
        shot.angle = static_cast<float>(command.direction);
        const Faction faction = gun->shooter.faction;

        const BulletId bullet = launch(shot, gun->shooter, command, projectiles, host.terrain);
        if (!bullet) {
            detail::report_fault(scripts_, command.source, FaultCause::projectiles_full);
            continue;
        }
        if (shot.laser.type == LaserType::straight && !command.source.owner.projectile)
            detail::note_firing_pose(projectiles, bullet, command.owner_position, command.owner_angle);
        if (command.script &&
            !start(command.script, {{bullet.bits(), true}, command.arguments, command.direction, speed})) {
            projectiles.remove(bullet);
            detail::report_fault(scripts_, command.source, FaultCause::scripts_full);
            continue;
        }
        if (!volleys_.empty() && volleys_.back().source.id == script &&
            volleys_.back().look == shot.kind.look) {
            ++volleys_.back().count;
        } else {
            volleys_.push_back({command.source, faction, shot.kind.look, command.position, shot.angle});
        }
    }
}

}  // namespace shmup
