#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/orbits.hpp"
#include "projectiles/steering.hpp"
#include "projectiles/system.hpp"
#include "projectiles/validation.hpp"

// Changing projectiles by id.

namespace shmup {
namespace {

using detail::is_valid;
using detail::ProjectileState;
using detail::Row;

template <class Change>
bool change_row(ProjectileState& state, BulletId id, Change change) {
    const Row row = state.store.find(id);
    if (row == detail::no_row) return false;
    change(state, row);
    return true;
}

}  // namespace

bool Projectiles::set_velocity(BulletId id, Vektor2D velocity) {
    return is_valid(velocity) && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.store.set_velocity(row, velocity);
           });
}

std::size_t Projectiles::set_velocities(std::span<const VelocityChange> changes) {
    detail::BulletStore& store = system_->state.store;
    std::size_t changed = 0;
    Row row = 0;
    for (const VelocityChange& change : changes) {
        row = store.seek(change.bullet, row);
        if (!store.holds(row, change.bullet) || !is_valid(change.velocity)) continue;
        detail::change_velocity(store, row, change);
        ++changed;
    }
    return changed;
}

bool Projectiles::set_heading(BulletId id, float angle) {
    return std::isfinite(angle) && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.store.set_heading(row, from_angle(angle));
           });
}

bool Projectiles::teleport(BulletId id, Vektor2D position) {
    return is_valid(position) && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.store.set_position(row, position);
               state.store.set_previous(row, position);
               state.release_from_orbit(row);
               if (state.store.has(row, detail::flag::laser)) {
                   state.body(row).place(position, state.store.heading(row));
               }
           });
}

bool Projectiles::set_faction(BulletId id, Faction faction) {
    return change_row(system_->state, id,
                      [&](ProjectileState& state, Row row) { state.store.set_faction(row, faction); });
}

bool Projectiles::set_kind(BulletId id, const BulletKind& kind) {
    detail::StoredKind* const stored = contains(id) ? system_->state.store.kinds().intern(kind) : nullptr;
    return stored && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               detail::BulletStore& store = state.store;
               store.set_kind(row, *stored);
               state.note_expiry(row);
               store.set_power(row, store.has(row, detail::flag::laser) ? 0 : std::max(kind.power, 0.0F));
           });
}

bool Projectiles::set_motion(BulletId id, const Motion& motion) {
    return is_valid(motion) && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.set_motion(row, motion);
           });
}

bool Projectiles::set_laser(BulletId id, const Laser& laser) {
    ProjectileState& state = system_->state;
    const Row row = state.store.find(id);
    if (row == detail::no_row || !state.store.has(row, detail::flag::laser) || !is_valid(laser)) return false;
    detail::LaserBody& body = state.body(row);
    if (body.laser.type != laser.type) return false;
    body.anchored = body.anchored && laser.attached;
    body.laser = laser;
    if (body.attached()) state.release_from_orbit(row);
    return true;
}

bool Projectiles::set_power(BulletId id, float power) {
    detail::BulletStore& store = system_->state.store;
    const Row row = store.find(id);
    if (row == detail::no_row || !(power > 0) || store.behaviour(row).power <= 0) return false;
    store.set_power(row, power);
    return true;
}

bool Projectiles::set_owner(BulletId id, std::uint64_t owner) {
    return change_row(system_->state, id,
                      [&](ProjectileState& state, Row row) { state.set_owner(row, owner); });
}

bool Projectiles::set_tag(BulletId id, Tag tag) {
    return change_row(system_->state, id, [&](ProjectileState& state, Row row) {
        state.store.set_label(row, &detail::BulletLabel::tag, tag);
    });
}

bool Projectiles::set_tint(BulletId id, std::uint32_t tint) {
    return detail::is_valid_look(tint, 1) &&
           change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.store.set_label(row, &detail::BulletLabel::tint, tint);
           });
}

bool Projectiles::set_scale(BulletId id, float scale) {
    return is_valid(scale) && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.store.set_label(row, &detail::BulletLabel::scale, scale);
           });
}

bool Projectiles::set_orbit(BulletId id, const std::optional<BulletOrbit>& orbit) {
    ProjectileState& state = system_->state;
    const Row row = state.store.find(id);
    if (row == detail::no_row) return false;
    if (!orbit) {
        state.release_from_orbit(row);
        return true;
    }
    if (!is_valid(*orbit) || (state.store.has(row, detail::flag::laser) && state.body(row).attached()))
        return false;
    // A shot that has yet to leave its owner still starts from there.
    const detail::Orbiter* old = state.orbiters.find(id);
    const bool on_owner = old && old->orbit.duration > 0 && old->place == detail::Orbiter::Place::on_owner;
    detail::start_orbit(state, row, *orbit, on_owner);
    return true;
}

bool Projectiles::remove(BulletId id) {
    return change_row(system_->state, id, [](ProjectileState& state, Row row) { state.remove(row); });
}

void Projectiles::clear() {
    ProjectileState& state = system_->state;
    state.clear_projectiles();
    state.overlaps.clear();
    state.script_turns.clear();
}

}  // namespace shmup
