#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/orbits.hpp"
#include "projectiles/system.hpp"
#include "projectiles/validation.hpp"

// Spawning projectiles, and firing weapons.

namespace shmup {

using detail::is_valid;
using detail::Row;

namespace {

// Where a weapon's shots start: at its muzzle, or at the first wall on the way there from the shooter.
Vektor2D muzzle_of(const Weapon& weapon, const Shooter& shooter, const Terrain* terrain) {
    const Shot& shot = weapon.shot;
    const Vektor2D reach = rotated(weapon.muzzle, shooter.angle);
    // An attached laser keeps its place on its owner, and looks for walls on every tick.
    const bool attached = shot.laser.type == LaserType::straight && shot.laser.attached;
    if (!terrain || shot.kind.ignores_terrain || attached) return shooter.position + reach;

    Collider mover{detail::shape_for_walls(shot.kind, shot.laser), shooter.position,
                   shot.kind.physics ? 0 : shooter.angle + shot.angle};
    const auto go = [&](Vektor2D move) {
        const auto wall = move == Vektor2D(0, 0) ? std::nullopt : terrain->sweep(mover, move);
        mover.position = wall ? wall->position : mover.position + move;
    };
    if (shooter.base && *shooter.base != shooter.position && terrain->ray(*shooter.base, shooter.position)) {
        mover.position = *shooter.base;
        go(between(*shooter.base, shooter.position));
    }
    go(reach);
    return mover.position;
}

// `given` is a `Shot` or a `BulletSpec`.
template <class Given>
SHMUP_INLINE void label_and_delay(detail::ProjectileState& state, Row row, std::uint64_t owner,
                                  const Given& given) {
    if (const detail::BulletLabel label{owner, given.tag, given.tint, given.scale};
        label != detail::BulletLabel())
        state.store.set_label(row, label);
    if (given.spawn_delay > 0) state.delays.set({state.store.id(row), given.spawn_delay, given.spawn_delay});
}

}  // namespace

KindId Projectiles::add_kind(const BulletKind& kind) {
    return system_->state.store.kinds().keep(kind);
}

BulletId Projectiles::spawn(const BulletSpec& bullet) {
    detail::ProjectileState& state = system_->state;
    detail::StoredKind* const stored = state.store.kinds().find(bullet.kind);
    if (!stored || state.room(false) == 0 || !is_valid(bullet.position) || !is_valid(bullet.velocity) ||
        !detail::is_valid_look(bullet.tint, bullet.scale))
        return {};
    const Row row = state.add(*stored, bullet.faction, bullet.position, bullet.velocity);
    label_and_delay(state, row, bullet.owner, bullet);
    if (stored->kind.power > 0) state.store.set_power(row, stored->kind.power);
    return state.store.id(row);
}

BulletId Projectiles::spawn(const Shot& shot, const Shooter& shooter) {
    detail::ProjectileState& state = system_->state;
    const bool laser = shot.laser.type != LaserType::none;
    const float angle = shooter.angle + shot.angle;
    if (state.room(laser) == 0 || !is_valid(shooter.position) || !is_valid(shot.speed) ||
        !std::isfinite(angle) || !is_valid(shot.motion) || !is_valid(shot.laser) ||
        !detail::is_valid_look(shot.tint, shot.scale) || (shot.orbit && !is_valid(*shot.orbit))) {
        return {};
    }
    detail::StoredKind* const stored = state.store.kinds().intern(shot.kind);
    if (!stored) return {};

    const Vektor2D velocity = from_angle(angle, shot.speed);
    const Row row = state.add(*stored, shooter.faction, shooter.position, velocity);
    label_and_delay(state, row, shooter.owner, shot);
    state.set_motion(row, shot.motion);
    if (velocity == Vektor2D(0, 0)) state.store.set_heading(row, from_angle(angle));
    if (laser) {
        state.store.set_flag(row, detail::flag::laser, true);
        state.lasers.add(state.store.id(row), shot.laser).place(shooter.position, state.store.heading(row));
    } else if (shot.kind.power > 0) {
        state.store.set_power(row, shot.kind.power);
    }
    if (shot.orbit && !(laser && state.body(row).attached()))
        detail::start_orbit(state, row, *shot.orbit, true);
    return state.store.id(row);
}

std::span<const BulletId> Projectiles::fire(Weapon& weapon, const Shooter& shooter, const Terrain* terrain) {
    Scratch<BulletId>& fired = system_->fired;
    fired.clear();
    const Shot& shot = weapon.shot;
    const std::size_t room = system_->state.room(shot.laser.type != LaserType::none);
    if (!weapon.ready() || weapon.count <= 0 || static_cast<std::size_t>(weapon.count) > room ||
        !is_valid(weapon.spread) || !is_valid(weapon.muzzle)) {
        return {};
    }

    Shooter from = shooter;
    from.position = muzzle_of(weapon, shooter, terrain);
    for (int index = 0; index < weapon.count; ++index) {
        from.angle =
            shooter.angle + 0.5F * static_cast<float>(2 * index - (weapon.count - 1)) * weapon.spread;
        const BulletId id = spawn(shot, from);
        if (!id) return {};  // The shots are alike, so only the first can be refused.
        fired.push_back(id);
    }
    weapon.ticks_to_ready = weapon.cooldown;
    return fired;
}

}  // namespace shmup
