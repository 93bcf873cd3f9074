#include "projectiles/storage/state.hpp"

#include <algorithm>

#include <shmup/math/angles.hpp>

namespace shmup::detail {
namespace {

ProjectileOptions within_limits(ProjectileOptions options) {
    options.max_bullets = std::clamp(options.max_bullets, 0, 3'000'000);
    options.max_lasers = std::clamp(options.max_lasers, 0, 65'536);
    return options;
}

}  // namespace

ProjectileState::ProjectileState(const ProjectileOptions& wanted)
    : options(within_limits(wanted)),
      store(options.max_bullets + options.max_lasers, options.max_kinds),
      lasers(options.max_lasers) {}

float ProjectileState::shape_angle(Row row, Vektor2D velocity) const {
    if (kind(row).upright) return 0;
    return angle_of(velocity == Vektor2D(0, 0) ? store.heading(row) : velocity);
}

std::size_t ProjectileState::room(bool for_lasers) const {
    return for_lasers ? lasers.room() : options.max_bullets - (store.count() - lasers.size());
}

Row ProjectileState::add(StoredKind& stored, Faction faction, Vektor2D position, Vektor2D velocity) {
    // The 1 is for the step that a new projectile sits out.
    const Row row = store.add(stored, faction, position, velocity, clock + 1 + stored.life);
    note_expiry(row);
    return row;
}

void ProjectileState::clear_projectiles() {
    store.clear();
    lasers.clear();
    delays.clear();
    orbiters.clear();
    slowed.clear();
}

void ProjectileState::drop_body(Row row) {
    lasers.remove(store.id(row));
}

void ProjectileState::set_owner(Row row, std::uint64_t owner) {
    if (owner == store.metadata(row).owner) return;
    store.set_label(row, &BulletLabel::owner, owner);
    if (store.has(row, flag::laser)) body(row).anchored = false;
}

void ProjectileState::change_sides(Row row, Faction faction, std::uint64_t owner) {
    store.set_faction(row, faction);
    store.set_flag(row, flag::grazed, false);
    set_owner(row, owner);
    release_from_orbit(row);
    if (store.metadata(row).behaviour == 0) return;
    BulletBehaviour& behaviour = store.edit_behaviour(row);
    behaviour.bounces = behaviour.pierced = behaviour.edge_hits = 0;
}

}  // namespace shmup::detail
