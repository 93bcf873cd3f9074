#include "projectiles/stepper.hpp"

#include "projectiles/descriptions.hpp"

namespace shmup::detail {
namespace {

Rect culling_bounds(const std::optional<Rect>& wanted) {
    const Vektor2D far(largest_coordinate, largest_coordinate);
    if (!wanted || glm::any(glm::isnan(wanted->min + wanted->max))) return {-far, far};
    return {glm::clamp(wanted->min, -far, far), glm::clamp(wanted->max, -far, far)};
}

bool heading_away(const Rect& extent, Vektor2D velocity, const Rect& bounds) {
    return (extent.max.x < bounds.min.x && velocity.x < 0) ||
           (extent.min.x > bounds.max.x && velocity.x > 0) ||
           (extent.max.y < bounds.min.y && velocity.y < 0) || (extent.min.y > bounds.max.y && velocity.y > 0);
}

}  // namespace

Stepper::Stepper(ProjectileState& state, Workspace& work, const Surroundings& surroundings)
    : state_(state),
      store_(state.store),
      work_(work),
      targets_(surroundings.targets),
      terrain_(surroundings.terrain && !surroundings.terrain->empty() ? surroundings.terrain : nullptr),
      rule_(surroundings.rule),
      bounds_(culling_bounds(surroundings.bounds)),
      present_(state.store.factions()) {}

void Stepper::run() {
    work_.events = {};
    work_.hits.clear();
    work_.grazes.clear();
    work_.walls.clear();
    work_.ends.clear();

    end_orphaned_lasers();
    gather_targets();
    steer_all();
    gather_shootable_bullets();
    move_all(plan_sieve());
    welcome_fresh();

    ++state_.clock;
    --state_.ticks_to_expiry;
    if (!state_.frozen.empty()) delay_expiry(store_.columns(), store_.first_fresh(), state_.frozen.bits());

    resolve_all();
    cull();
    expire();
    store_.tidy();
    for (Target& target : targets_) {
        if (target.invulnerable_ticks > 0) --target.invulnerable_ticks;
    }
    static_cast<ProjectileEvents&>(work_.events) = {work_.hits, work_.grazes, work_.walls, work_.ends};
}

void Stepper::welcome_fresh() {
    for (Row row = store_.first_fresh(); row < store_.rows(); ++row) {
        if (!store_.alive(row)) continue;
        if (store_.has(row, badge::laser) && state_.body(row).straight()) {
            // It is harmless as yet, but is drawn: it must not trail its owner or show through a wall.
            LaserBody& body = state_.body(row);
            if (const Target* carrier = carrier_of(row)) follow(row, body, *carrier);
            shape_beam(row, body);
        }
        if (bounds_.touches(extent_of(row))) store_.set_flag(row, badge::not_entered, false);
    }
}

Rect Stepper::extent_of(Row row) const {
    Rect extent{store_.position(row), store_.position(row)};
    if (!store_.has(row, badge::laser)) return extent.grown(state_.kind(row).radius);
    const LaserBody& body = state_.body(row);
    for (const Vektor2D point : body.points(state_.age(row))) extent = extent.joined({point, point});
    return extent.grown(body.radius());
}

void Stepper::cull() {
    for (const Row row : work_.outside) {
        if (!store_.alive(row)) continue;
        const Rect extent = extent_of(row);
        if (bounds_.touches(extent)) {
            store_.set_flag(row, badge::not_entered, false);
            continue;
        }
        const bool may_yet_enter = store_.has(row, badge::not_entered) && usable(store_.position(row)) &&
                                   (state_.age(row) < state_.options.entry_ticks ||
                                    !heading_away(extent, store_.velocity(row), bounds_));
        const bool carried = store_.has(row, badge::laser) && carrier_of(row);
        if (!may_yet_enter && !carried) end(row, state_.info(row), EndCause::left);
    }
}

void Stepper::expire() {
    if (state_.ticks_to_expiry > 0) return;
    state_.ticks_to_expiry = unlimited;
    for (Row first = 0; first < store_.rows(); first += rows_per_group) {
        const Row count = std::min(rows_per_group, store_.rows() - first);
        const std::int32_t soonest = soonest_expiry(store_.columns(), first, count, state_.clock);
        state_.ticks_to_expiry = std::min(state_.ticks_to_expiry, std::max(soonest, 1));
        if (soonest > 0) continue;
        for (Row row = first; row < first + count; ++row) {
            if (state_.ticks_left(row) <= 0 && store_.alive(row))
                end(row, state_.info(row), EndCause::expired);
        }
    }
}

}  // namespace shmup::detail
