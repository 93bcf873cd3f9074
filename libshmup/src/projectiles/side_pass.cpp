// The vector loops know nothing of these projectiles, so that a game without them pays nothing. What steering
// does to a projectile that waits or orbits is undone afterwards. One that waits, or whose move ends outside
// the playfield, is marked as a gap for as long as the move pass runs, and is then put back and dealt with
// here.

#include "projectiles/side_pass.hpp"

#include <algorithm>
#include <iterator>

#include "projectiles/homing/slowing.hpp"
#include "projectiles/lifecycle.hpp"
#include "projectiles/narrow_phase/turning.hpp"
#include "projectiles/orbits.hpp"

namespace shmup::detail {

void SidePass::before_steering(ProjectileState& state, const StepScene& scene) {
    const BulletStore& store = state.store;
    waiting_.clear();
    orbiting_.clear();
    courses_.clear();
    if (state.delays.empty() && state.orbiters.empty() && state.slowed.empty()) return;
    restore_slowed_speeds(state);
    steer_orbiters(state, scene, orbiting_);
    state.delays.for_each(store, [&](const SpawnDelay& /*delay*/, Row row) {
        if (row < store.first_new()) waiting_.push_back(row);
    });
    for (const Scratch<Row>* rows : {&waiting_, &orbiting_}) {
        for (const Row row : *rows) {
            if (store.motion(row).acts(state.ticks_left(row)))
                courses_.push_back({row, store.velocity(row), store.behaviour(row).heading});
        }
    }
}

void SidePass::after_steering(ProjectileState& state) {
    for (const Course& course : courses_) {
        state.store.put_velocity(course.row, course.velocity);
        if (course.velocity == Vektor2D(0, 0)) state.store.set_heading(course.row, course.resting_heading);
    }
    slow_for_homing(state);
}

void SidePass::leave_out_waiting(Scratch<Row>& rows) const {
    if (waiting_.empty()) return;
    std::erase_if(rows,
                  [this](Row row) { return std::binary_search(waiting_.begin(), waiting_.end(), row); });
}

void SidePass::before_moves(ProjectileState& state, const StepScene& scene) {
    BulletStore& store = state.store;
    hidden_.clear();
    at_edge_.clear();
    const auto hide = [&](Row row) {
        hidden_.push_back({row, store.position(row)});
        store.set_flag(row, flag::gone, true);
    };
    for (const Row row : waiting_) hide(row);
    if (!store.kinds().any_edges_in_flight()) return;
    // Lasers, and bullets that meet walls, reach the code for edges by way of the move pass.
    for (Row row = 0; row < store.first_new(); ++row) {
        if (scene.playfield.contains(store.position(row) + store.velocity(row)) ||
            store.has(row, flag::gone | flag::laser) || !state.kind(row).kind.edges || state.is_frozen(row))
            continue;
        at_edge_.push_back(row);
        hide(row);
    }
}

void SidePass::after_moves(const NarrowPhase& narrow) {
    ProjectileState& state = narrow.state;
    BulletStore& store = state.store;
    for (const Hidden& hidden : hidden_) {
        store.set_position(hidden.row, hidden.position);
        store.set_flag(hidden.row, flag::gone | flag::displaced, false);
    }
    for (const Row row : at_edge_) {
        const StoredKind& stored = state.kind(row);
        sweep_move(narrow, {row, stored.kind.shape, stored.radius, turn_of_shape(state, row, stored)},
                   store.position(row));
    }
    state.delays.keep_if(store, [&](SpawnDelay& delay, Row row) {
        if (row >= store.first_new()) return true;
        place_waiting_projectile(narrow, row);
        if (state.is_frozen(row)) return true;
        ++store.columns().expiry[row];
        return --delay.left > 0;
    });
}

std::span<const Row> SidePass::maybe_outside(std::span<const Row> of_move_pass) {
    if (at_edge_.empty()) return of_move_pass;
    outside_.clear();
    std::merge(of_move_pass.begin(), of_move_pass.end(), at_edge_.begin(), at_edge_.end(),
               std::back_inserter(outside_));
    return outside_;
}

}  // namespace shmup::detail
