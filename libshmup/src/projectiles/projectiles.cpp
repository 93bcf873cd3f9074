#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/access.hpp"
#include "projectiles/descriptions.hpp"
#include "projectiles/stepper.hpp"

// The value itself, spawning, and the step.

namespace shmup {

using detail::Row;
using detail::usable;

namespace {

// Short of the first wall on the way there.
Vektor2D muzzle_of(const Weapon& weapon, const Shooter& shooter, const Terrain* terrain) {
    const Shot& shot = weapon.shot;
    const Vektor2D reach = rotated(weapon.muzzle, shooter.angle);
    // An attached laser keeps its place on its owner, and looks for walls on every tick.
    const bool attached = shot.laser.type == LaserType::straight && shot.laser.attached;
    if (!terrain || shot.kind.ignores_terrain || attached) return shooter.position + reach;

    Collider mover{detail::shape_for_walls(shot.kind, shot.laser), shooter.position,
                   shooter.angle + shot.angle};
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

}  // namespace

Projectiles::Projectiles() : Projectiles(ProjectileOptions{}) {}

Projectiles::Projectiles(const ProjectileOptions& options)
    : system_(std::make_unique<detail::ProjectileSystem>(options)) {}

Projectiles::Projectiles(const Projectiles& other)
    : system_(std::make_unique<detail::ProjectileSystem>(*other.system_)) {}

Projectiles::Projectiles(Projectiles&& other) noexcept = default;

Projectiles& Projectiles::operator=(const Projectiles& other) {
    if (this == &other) return *this;
    if (!system_) return *this = Projectiles(other);
    *system_ = *other.system_;
    return *this;
}

Projectiles& Projectiles::operator=(Projectiles&& other) noexcept = default;

Projectiles::~Projectiles() = default;

FactionTable& Projectiles::factions() {
    return system_->state.factions;
}

const FactionTable& Projectiles::factions() const {
    return system_->state.factions;
}

void Projectiles::set_frozen(FactionSet factions, bool frozen) {
    FactionSet& all = system_->state.frozen;
    all = frozen ? all.with(factions) : all.without(factions);
}

FactionSet Projectiles::frozen() const {
    return system_->state.frozen;
}

KindId Projectiles::add_kind(const BulletKind& kind) {
    return system_->state.store.kinds().keep(kind);
}

BulletId Projectiles::spawn(const BulletSpec& bullet) {
    detail::ProjectileState& state = system_->state;
    detail::StoredKind* const stored = state.store.kinds().find(bullet.kind);
    if (!stored || state.room(false) == 0 || !usable(bullet.position) || !usable(bullet.velocity)) return {};
    const Row row = state.add(*stored, bullet.faction, bullet.position, bullet.velocity);
    if (bullet.owner != 0) state.store.edit_label(row).owner = bullet.owner;
    if (bullet.tag != 0) state.store.edit_label(row).tag = bullet.tag;
    if (stored->kind.power > 0) state.store.set_power(row, stored->kind.power);
    return state.store.id(row);
}

BulletId Projectiles::spawn(const Shot& shot, const Shooter& shooter) {
    detail::ProjectileState& state = system_->state;
    const bool laser = shot.laser.type != LaserType::none;
    const float angle = shooter.angle + shot.angle;
    if (state.room(laser) == 0 || !usable(shooter.position) || !usable(shot.speed) || !std::isfinite(angle) ||
        !usable(shot.motion) || !usable(shot.laser)) {
        return {};
    }
    detail::StoredKind* const stored = state.store.kinds().intern(shot.kind);
    if (!stored) return {};

    const Vektor2D velocity = from_angle(angle, shot.speed);
    const Row row = state.add(*stored, shooter.faction, shooter.position, velocity);
    state.set_owner(row, shooter.owner);
    state.set_motion(row, shot.motion);
    if (shot.tag != 0) state.store.edit_label(row).tag = shot.tag;
    if (velocity == Vektor2D(0, 0)) state.store.set_heading(row, from_angle(angle));
    if (laser) {
        state.store.set_flag(row, detail::badge::laser, true);
        state.lasers.push_back({state.store.id(row), shot.laser})
            ->place(shooter.position, state.store.heading(row));
    } else if (shot.kind.power > 0) {
        state.store.set_power(row, shot.kind.power);
    }
    return state.store.id(row);
}

std::span<const BulletId> Projectiles::fire(Weapon& weapon, const Shooter& shooter, const Terrain* terrain) {
    Scratch<BulletId>& fired = system_->fired;
    fired.clear();
    const Shot& shot = weapon.shot;
    const std::size_t room = system_->state.room(shot.laser.type != LaserType::none);
    if (!weapon.ready() || weapon.count <= 0 || static_cast<std::size_t>(weapon.count) > room ||
        !usable(weapon.spread) || !usable(weapon.muzzle)) {
        return {};
    }

    Shooter from = shooter;
    from.position = muzzle_of(weapon, shooter, terrain);
    for (int index = 0; index < weapon.count; ++index) {
        from.angle =
            shooter.angle + 0.5F * static_cast<float>(2 * index - (weapon.count - 1)) * weapon.spread;
        const BulletId id = spawn(shot, from);
        if (!id) return {};  // Whatever refuses one refuses the first.
        fired.push_back(id);
    }
    weapon.ticks_to_ready = weapon.cooldown;
    return fired;
}

const ProjectileEvents& Projectiles::step(const Surroundings& surroundings) {
    return detail::step_projectiles(*this, surroundings, {});
}

const ProjectileEvents& detail::step_projectiles(Projectiles& projectiles, const Surroundings& surroundings,
                                                 BaseOfTarget base_of) {
    ProjectileSystem& system = ProjectileAccess::system(projectiles);
    Stepper(system.state, system.work, surroundings, base_of).run();
    return projectiles.events();
}

const ProjectileEvents& Projectiles::events() const {
    return system_->work.events.view;
}

}  // namespace shmup
