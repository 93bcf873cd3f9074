#include "projectiles/lifecycle.hpp"

#include "projectiles/lasers/anchoring.hpp"
#include "projectiles/lasers/laser_moves.hpp"
#include "projectiles/narrow_phase/edges.hpp"
#include "projectiles/simd/kernels.hpp"
#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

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

// Fetches each row some visits ahead, because these rows are scattered and have left the cache.
template <class Visit>
void visit_rows(const BulletStore& store, std::span<const Row> rows, Visit visit) {
    constexpr std::size_t ahead = 8;
    const ColumnPointers& columns = store.columns();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const ColumnPointers soon = columns.from(rows[std::min(index + ahead, rows.size() - 1)]);
        for (const void* field :
             std::array<const void*, 6>{soon.x, soon.y, soon.vx, soon.vy, soon.flags, soon.packed_id})
            prefetch(field);
        visit(rows[index]);
    }
}

Rect extent_of_laser(const ProjectileState& state, Row row) {
    Rect extent{state.store.position(row), state.store.position(row)};
    const LaserBody& body = state.body(row);
    for (const Vektor2D point : body.points(state.age(row))) extent = extent.joined({point, point});
    return extent.grown(body.radius());
}

SHMUP_INLINE Rect extent_of(const ProjectileState& state, Row row) {
    if (state.store.has(row, flag::laser)) return extent_of_laser(state, row);
    return Rect::around(state.store.position(row), Vektor2D(state.kind(row).radius));
}

bool any_wall_may_move(const StepScene& scene) {
    return scene.terrain && !scene.terrain->spawned().empty();
}

void push_new_projectile(ProjectileState& state, const StepScene& scene, Row row) {
    BulletStore& store = state.store;
    const bool laser = store.has(row, flag::laser);
    if (laser && attached_to(state, scene, row)) return;
    const Shape shape = shape_for_walls(state.kind(row).kind, laser ? state.body(row).laser : Laser());
    store.set_position(row, pushed_by_walls(state, scene, row, shape, store.position(row)));
    if (laser && !state.body(row).straight()) state.body(row).nodes[0] = store.position(row);
}

void place_new_projectile(const NarrowPhase& narrow, Row row) {
    ProjectileState& state = narrow.state;
    if (state.store.has(row, flag::laser) && state.body(row).straight()) place_new_beam(narrow, row);
    if (within(extent_of(state, row), narrow.scene.bounds))
        state.store.set_flag(row, flag::not_entered, false);
}

}  // namespace

void report_vanished(ProjectileState& state, ProjectileEventLog& events) {
    for (const VanishedBullet& vanished : state.vanished)
        events.ends.push_back({vanished.last_seen, EndCause::vanished});
    state.vanished.clear();
}

void place_new_projectiles(const NarrowPhase& narrow) {
    ProjectileState& state = narrow.state;
    BulletStore& store = state.store;
    if (any_wall_may_move(narrow.scene)) {
        for (Row row = store.first_new(); row < store.rows(); ++row) {
            if (store.alive(row)) push_new_projectile(state, narrow.scene, row);
        }
    }
    const ColumnPointers columns = store.columns();
    const Rect bounds = narrow.scene.bounds;
    for (Row row = store.first_new(), rows = store.rows(); row < rows; ++row) {
        if ((columns.flags[row] & flag::laser) == 0 && bounds.contains({columns.x[row], columns.y[row]})) {
            columns.flags[row] &= ~flag::not_entered;
            continue;
        }
        if (store.alive(row)) place_new_projectile(narrow, row);
    }
}

void place_waiting_projectile(const NarrowPhase& narrow, Row row) {
    if (any_wall_may_move(narrow.scene)) push_new_projectile(narrow.state, narrow.scene, row);
    place_new_projectile(narrow, row);
}

void advance_clock(ProjectileState& state) {
    ++state.clock;
    --state.ticks_to_expiry;
    if (!state.frozen.empty())
        delay_expiry(state.store.columns(), state.store.first_new(), state.frozen.bits());
}

void cull(ProjectileState& state, const StepScene& scene, std::span<const Row> maybe_outside,
          ProjectileEventLog& events) {
    BulletStore& store = state.store;
    visit_rows(store, maybe_outside, [&](Row row) {
        if (!store.alive(row)) return;
        const Rect extent = extent_of(state, row);
        if (within(extent, scene.bounds)) return store.set_flag(row, flag::not_entered, false);
        const bool may_yet_enter = store.has(row, flag::not_entered) && is_valid(store.position(row)) &&
                                   (state.age(row) < state.options.entry_ticks ||
                                    !heading_away(extent, store.velocity(row), scene.bounds));
        const bool attached = store.has(row, flag::laser) && attached_to(state, scene, row);
        const bool lives_on =
            state.kind(row).kind.edges && lives_on_outside(state, row, extent, scene.bounds);
        if (!may_yet_enter && !attached && !lives_on) end_projectile(state, row, EndCause::left, events);
    });
}

void expire(ProjectileState& state, Scratch<Row>& expired, ProjectileEventLog& events) {
    if (state.ticks_to_expiry > 0) return;
    expired.clear();
    state.ticks_to_expiry = list_expired(state.store.columns(), state.store.rows(), state.clock, expired);
    visit_rows(state.store, expired, [&](Row row) { end_projectile(state, row, EndCause::expired, events); });
}

}  // namespace shmup::detail
