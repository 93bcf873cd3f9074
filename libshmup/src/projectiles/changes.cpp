#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/access.hpp"
#include "projectiles/descriptions.hpp"
#include "projectiles/stepper.hpp"

// Changing projectiles by id.

namespace shmup {
namespace {

using detail::ProjectileState;
using detail::Row;
using detail::usable;

Vektor2D carried_over(const VelocityChange& change, Vektor2D now) {
    const glm::dvec2 from(change.from), to(change.velocity), actual(now);
    const double from_speed = glm::length(from), to_speed = glm::length(to), speed = glm::length(actual);
    if (!usable(change.from) || from_speed == 0 || to_speed == 0 || speed == 0) return change.velocity;
    const bool only_turns = std::abs(to_speed - from_speed) <= 1e-6 * from_speed;
    const double scale = 1 / (from_speed * (only_turns ? to_speed : speed));
    const double along = scale * glm::dot(from, to), across = scale * (from.x * to.y - from.y * to.x);
    return Vektor2D(along * actual + across * glm::dvec2(-actual.y, actual.x));
}

template <class Change>
bool change_row(ProjectileState& state, BulletId id, Change change) {
    const Row row = state.store.find(id);
    if (row == detail::no_row) return false;
    change(state, row);
    return true;
}

}  // namespace

detail::ProjectileState& detail::ProjectileAccess::state(Projectiles& projectiles) {
    return projectiles.system_->state;
}

void detail::change_velocity(BulletStore& store, Row row, const VelocityChange& change) {
    const Vektor2D now = store.velocity(row);
    if (now == change.from && change.velocity != Vektor2D(0, 0)) [[likely]] {
        store.put_velocity(row, change.velocity);
    } else {
        store.set_velocity(row, carried_over(change, now));
    }
}

bool Projectiles::set_velocity(BulletId id, Vektor2D velocity) {
    return usable(velocity) && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.store.set_velocity(row, velocity);
           });
}

std::size_t Projectiles::set_velocities(std::span<const VelocityChange> changes) {
    detail::BulletStore& store = system_->state.store;
    std::size_t changed = 0;
    Row row = 0;
    for (const VelocityChange& change : changes) {
        row = store.seek(change.bullet, row);
        if (!store.holds(row, change.bullet) || !usable(change.velocity)) continue;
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
    return usable(position) && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.store.set_position(row, position);
               state.store.set_previous(row, position);
               if (state.store.has(row, detail::badge::laser)) {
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
               store.set_power(row, store.has(row, detail::badge::laser) ? 0 : std::max(kind.power, 0.0F));
           });
}

bool Projectiles::set_motion(BulletId id, const Motion& motion) {
    return usable(motion) && change_row(system_->state, id, [&](ProjectileState& state, Row row) {
               state.set_motion(row, motion);
           });
}

bool Projectiles::set_laser(BulletId id, const Laser& laser) {
    ProjectileState& state = system_->state;
    const Row row = state.store.find(id);
    if (row == detail::no_row || !state.store.has(row, detail::badge::laser) || !usable(laser)) return false;
    detail::LaserBody& body = state.body(row);
    if (body.laser.type != laser.type) return false;
    body.anchored = body.anchored && laser.attached;
    body.laser = laser;
    return true;
}

bool Projectiles::set_power(BulletId id, float power) {
    detail::BulletStore& store = system_->state.store;
    const Row row = store.find(id);
    if (row == detail::no_row || !(power > 0) || store.traits(row).power <= 0) return false;
    store.set_power(row, power);
    return true;
}

bool Projectiles::set_owner(BulletId id, std::uint64_t owner) {
    return change_row(system_->state, id,
                      [&](ProjectileState& state, Row row) { state.set_owner(row, owner); });
}

bool Projectiles::set_tag(BulletId id, Tag tag) {
    return change_row(system_->state, id,
                      [&](ProjectileState& state, Row row) { state.store.edit_label(row).tag = tag; });
}

bool Projectiles::remove(BulletId id) {
    return change_row(system_->state, id, [](ProjectileState& state, Row row) { state.remove(row); });
}

void Projectiles::clear() {
    ProjectileState& state = system_->state;
    state.store.clear();
    state.lasers.clear();
    state.touches.clear();
}

}  // namespace shmup
