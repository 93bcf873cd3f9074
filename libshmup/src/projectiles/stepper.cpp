#include "projectiles/stepper.hpp"

#include "projectiles/descriptions.hpp"
#include "projectiles/lasers/anchoring.hpp"

namespace shmup::detail {
namespace {

Rect culling_bounds(const std::optional<Rect>& wanted) {
    const Vektor2D far(largest_coordinate, largest_coordinate);
    if (!wanted || glm::any(glm::isnan(wanted->min + wanted->max))) return {-far, far};
    return {glm::clamp(wanted->min, -far, far), glm::clamp(wanted->max, -far, far)};
}

// As `Rect::touches`, with one branch, since which side a projectile leaves by is hard to predict.
bool within(const Rect& extent, const Rect& bounds) {
    return std::min(std::min(extent.max.x - bounds.min.x, bounds.max.x - extent.min.x),
                    std::min(extent.max.y - bounds.min.y, bounds.max.y - extent.min.y)) >= 0;
}

bool heading_away(const Rect& extent, Vektor2D velocity, const Rect& bounds) {
    return (extent.max.x < bounds.min.x && velocity.x < 0) ||
           (extent.min.x > bounds.max.x && velocity.x > 0) ||
           (extent.max.y < bounds.min.y && velocity.y < 0) || (extent.min.y > bounds.max.y && velocity.y > 0);
}

// The rows are scattered, and have left the cache.
template <class Visit>
void visit_rows(const BulletStore& store, std::span<const Row> rows, Visit visit) {
    constexpr std::size_t ahead = 8;
    const ColumnPointers& columns = store.columns();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const ColumnPointers soon = columns.from(rows[std::min(index + ahead, rows.size() - 1)]);
        for (const void* field :
             std::array<const void*, 6>{soon.x, soon.y, soon.vx, soon.vy, soon.badge, soon.serial})
            prefetch(field);
        visit(rows[index]);
    }
}

}  // namespace

Stepper::Stepper(ProjectileState& state, Workspace& work, const Surroundings& surroundings,
                 BaseOfTarget base_of)
    : state_(state),
      store_(state.store),
      work_(work),
      targets_(surroundings.targets),
      terrain_(surroundings.terrain && !surroundings.terrain->empty() ? surroundings.terrain : nullptr),
      rule_(surroundings.rule),
      base_of_(base_of),
      bounds_(culling_bounds(surroundings.bounds)),
      present_(state.store.factions()) {}

void Stepper::run() {
    work_.events.view = {};
    work_.hits.clear();
    work_.grazes.clear();
    work_.walls.clear();
    work_.ends.clear();

    end_orphaned_lasers();
    gather_targets();
    steer_all();
    gather_shootable_bullets();
    move_all(plan_sieve());
    push_fresh();
    welcome_fresh();

    ++state_.clock;
    --state_.ticks_to_expiry;
    if (!state_.frozen.empty()) delay_expiry(store_.columns(), store_.first_fresh(), state_.frozen.bits());

    resolve_all();
    cull();
    expire();
    if (store_.tidy()) work_.end_is_cached = true;
    for (Target& target : targets_) {
        if (target.invulnerable_ticks > 0) --target.invulnerable_ticks;
    }
    work_.events.view = {work_.hits, work_.grazes, work_.walls, work_.ends};
}

void Stepper::push_fresh() {
    if (!terrain_ || terrain_->spawned().empty()) return;
    for (Row row = store_.first_fresh(); row < store_.rows(); ++row) {
        if (!store_.alive(row)) continue;
        const bool laser = store_.has(row, badge::laser);
        if (laser && carrier_of(row)) continue;
        const Shape shape = shape_for_walls(state_.kind(row).kind, laser ? state_.body(row).laser : Laser());
        store_.set_position(row, pushed(row, shape, store_.position(row)));
    }
}

void Stepper::welcome_fresh() {
    const ColumnPointers columns = store_.columns();
    const Rect bounds = bounds_;
    for (Row row = store_.first_fresh(), rows = store_.rows(); row < rows; ++row) {
        if ((columns.badge[row] & badge::laser) == 0 && bounds.contains({columns.x[row], columns.y[row]})) {
            columns.badge[row] &= ~badge::not_entered;
            continue;
        }
        if (!store_.alive(row)) continue;
        if (store_.has(row, badge::laser) && state_.body(row).straight()) {
            // It is harmless as yet, but is drawn: it must not trail its owner or show through a wall.
            LaserBody& body = state_.body(row);
            if (const Target* carrier = carrier_of(row)) follow_owner(store_, row, body, *carrier);
            shape_beam(row, body);
        }
        if (within(extent_of(row), bounds_)) store_.set_flag(row, badge::not_entered, false);
    }
}

Rect Stepper::extent_of_laser(Row row) const {
    Rect extent{store_.position(row), store_.position(row)};
    const LaserBody& body = state_.body(row);
    for (const Vektor2D point : body.points(state_.age(row))) extent = extent.joined({point, point});
    return extent.grown(body.radius());
}

SHMUP_INLINE Rect Stepper::extent_of(Row row) const {
    if (store_.has(row, badge::laser)) return extent_of_laser(row);
    return Rect::around(store_.position(row), Vektor2D(state_.kind(row).radius));
}

void Stepper::cull() {
    visit_rows(store_, work_.outside, [&](Row row) {
        if (!store_.alive(row)) return;
        const Rect extent = extent_of(row);
        if (within(extent, bounds_)) return store_.set_flag(row, badge::not_entered, false);
        const bool may_yet_enter = store_.has(row, badge::not_entered) && usable(store_.position(row)) &&
                                   (state_.age(row) < state_.options.entry_ticks ||
                                    !heading_away(extent, store_.velocity(row), bounds_));
        const bool carried = store_.has(row, badge::laser) && carrier_of(row);
        if (!may_yet_enter && !carried) end(row, EndCause::left);
    });
}

void Stepper::expire() {
    if (state_.ticks_to_expiry > 0) return;
    work_.rows.clear();
    state_.ticks_to_expiry = list_expired(store_.columns(), store_.rows(), state_.clock, work_.rows);
    visit_rows(store_, work_.rows, [&](Row row) { end(row, EndCause::expired); });
}

}  // namespace shmup::detail
