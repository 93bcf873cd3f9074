// Fires the weapons whose triggers were pulled, from where their actors start the tick.

#include <utility>

#include <shmup/math/angles.hpp>

#include "projectiles/internal.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/targeting.hpp"
#include "world/actors/weapons.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// Reflects a weapon across the line of its actor's angle. A second call undoes it.
void mirror(Weapon& weapon) {
    weapon.muzzle.y = -weapon.muzzle.y;
    weapon.shot.angle = -weapon.shot.angle;
    weapon.shot.motion.turn = -weapon.shot.motion.turn;
}

void pull_triggers(WorldState& world, Actor& actor, std::uint32_t triggers) {
    const Pose pose = pose_of(world, actor);
    Shooter shooter{actor.faction, pose.position, reduced_angle(pose.angle), actor.id().bits(),
                    base_of(world, actor)};
    if (const Actor* target = actor.aimed ? target_of(world, actor) : nullptr) {
        shooter.angle = angle_of(between(pose.position, target->previous_position()));
    }
    const auto pull = [&](Weapon& weapon) {
        const bool pulled = (triggers & 1U) != 0;
        triggers >>= 1;
        if (!pulled || weapon == Weapon()) return;
        if (pose.mirrored) mirror(weapon);
        const std::span<const BulletId> fired = world.projectiles.fire(weapon, shooter, &world.terrain);
        if (weapon.shot.laser.attached)
            anchor_lasers(world.projectiles, fired,
                          {pose.position, reduced_angle(pose.angle), pose.mirrored});
        if (const auto count = static_cast<int>(fired.size())) {
            const Vektor2D muzzle = shooter.position + rotated(weapon.muzzle, shooter.angle);
            world.log.volleys.push_back({actor.id(), actor.faction, weapon.shot.kind.look, muzzle,
                                         shooter.angle + weapon.shot.angle, count});
        }
        if (pose.mirrored) mirror(weapon);
    };
    pull(actor.weapon);
    for (ExtraWeapon& extra : extra_weapons(world, actor)) pull(extra.weapon);
}

}  // namespace

void fire_weapons(WorldState& world) {
    const FactionSet frozen = world.projectiles.frozen();
    world.work.armed.for_each([&](std::uint32_t index) {
        Actor& actor = world.actors[index];
        const std::uint32_t triggers = std::exchange(record_of(actor).triggers, 0);
        if (frozen.contains(actor.faction)) return;
        if (triggers != 0 && is_alive(world, actor)) {
            prefetch_later_actor(world, index);
            pull_triggers(world, actor, triggers);
        }
        actor.weapon.step();
        for (ExtraWeapon& extra : extra_weapons(world, actor)) extra.weapon.step();
    });
}

}  // namespace shmup::detail
