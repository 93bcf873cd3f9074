#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/system.hpp"

// Querying, cancelling and reflecting.

namespace shmup {
namespace {

using detail::ProjectileState;
using detail::Row;

bool laser_touches(const ProjectileState& state, Row row, const Collider& region) {
    const detail::LaserBody& body = state.body(row);
    const std::span<const Vektor2D> points = body.points(state.age(row));
    Vektor2D last = points.front();
    for (const Vektor2D point : points) {
        if (overlaps(capsule_between(last, point, body.radius()), region)) return true;
        last = point;
    }
    return false;
}

bool matches(const ProjectileState& state, Row row, const Selection& selection) {
    const auto allows = [](const auto& wanted, const auto& own) { return !wanted || *wanted == own; };
    const BulletKind& kind = state.kind(row).kind;
    const detail::BulletLabel& label = state.store.metadata(row);
    return allows(selection.look, kind.look) && allows(selection.tag, label.tag) &&
           allows(selection.owner, label.owner) && allows(selection.tint, label.tint) &&
           allows(selection.kind, kind);
}

template <class Take>
void for_each_selected(ProjectileState& state, const Selection& selection, Take take) {
    const detail::BulletStore& store = state.store;
    Row first = 0;
    Row end = store.rows();
    if (selection.id) {
        first = store.find(*selection.id);
        if (first == detail::no_row) return;
        end = first + 1;
    }
    Rect near = selection.region ? bounds_of(*selection.region) : Rect{};
    near = near.grown(1e-5F * (glm::length(near.min) + glm::length(near.max)));
    const auto in_region = [&](Row row) {
        if (store.has(row, detail::flag::laser)) return laser_touches(state, row, *selection.region);
        if (!near.grown(1.001F * state.kind(row).radius).contains(store.position(row))) return false;
        const float angle = state.shape_angle(row, store.velocity(row));
        return overlaps({state.kind(row).kind.shape, store.position(row), angle}, *selection.region);
    };
    const detail::PackedFlags left_out = detail::flag::gone | (selection.lasers ? 0 : detail::flag::laser);
    const bool particular =
        selection.look || selection.kind || selection.tag || selection.owner || selection.tint;
    for (Row row = first; row < end; ++row) {
        if (store.has(row, left_out) || !selection.factions.contains(store.faction(row))) continue;
        if (particular && !matches(state, row, selection)) continue;
        if (!selection.region || in_region(row)) take(row);
    }
}

}  // namespace

std::span<const BulletInfo> Projectiles::query(const Selection& selection) {
    ProjectileState& state = system_->state;
    system_->queried.clear();
    for_each_selected(state, selection,
                      [&](Row row) { state.describe(system_->queried.emplace_back(), row); });
    return system_->queried;
}

std::span<const BulletInfo> Projectiles::cancel(const Selection& selection) {
    ProjectileState& state = system_->state;
    system_->cancelled.clear();
    for_each_selected(state, selection, [&](Row row) {
        state.describe(system_->cancelled.emplace_back(), row);
        state.remove(row);
    });
    return system_->cancelled;
}

std::span<const BulletInfo> Projectiles::reflect(const Selection& selection, Faction faction,
                                                 std::uint64_t owner) {
    ProjectileState& state = system_->state;
    system_->reflected.clear();
    for_each_selected(state, selection, [&](Row row) {
        if (state.store.has(row, detail::flag::laser) && state.body(row).straight()) return;
        const Vektor2D velocity = state.store.velocity(row);
        if (velocity == Vektor2D(0, 0)) state.store.set_heading(row, -state.store.heading(row));
        state.store.set_velocity(row, -velocity);
        state.change_sides(row, faction, owner);
        state.describe(system_->reflected.emplace_back(), row);
    });
    return system_->reflected;
}

}  // namespace shmup
