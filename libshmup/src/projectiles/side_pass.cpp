// The vector loops know nothing of these projectiles, so that a game without them pays nothing. What steering
// does to a projectile that waits or orbits is undone afterwards. One that waits, has physics among walls, or
// whose move ends outside the playfield, is marked as a gap for as long as the move pass runs, and is then
// put back and dealt with here.

#include "projectiles/side_pass.hpp"

#include <algorithm>
#include <iterator>

#include "projectiles/homing/slowing.hpp"
#include "projectiles/lifecycle.hpp"
#include "projectiles/narrow_phase/turning.hpp"
#include "projectiles/orbits.hpp"

namespace shmup::detail {

// A block with no kind of the range is passed over by a loop that the compiler turns into SIMD.
void SidePass::list_loose(const ProjectileState& state) {
    const BulletStore& store = state.store;
    const std::optional<KindTable::FlagRange> range = store.kinds().physics_in_flight();
    if (!range) return;
    constexpr Row block = 64;
    const PackedFlags lowest = range->first, span = range->last - range->first;
    for (Row first = 0; first < store.first_new(); first += block) {
        const Row count = std::min(block, store.first_new() - first);
        const PackedFlags* const flags = store.columns().flags + first;
        unsigned found = 0;
        for (Row index = 0; index < count; ++index)
            found += (flags[index] & flag::kind_bits) - lowest <= span ? 1 : 0;
        for (Row row = first; found > 0 && row < first + count; ++row) {
            if (store.alive(row) && state.has_physics(row) && !state.kind(row).kind.ignores_terrain &&
                state.makes_a_move(row))
                loose_.push_back({row, store.heading(row)});
        }
    }
}

void SidePass::before_steering(ProjectileState& state, const StepScene& scene) {
    const BulletStore& store = state.store;
    waiting_.clear();
    orbiting_.clear();
    courses_.clear();
    loose_.clear();
    if (scene.terrain) list_loose(state);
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
    swept_.clear();
    const auto hide = [&](Row row) {
        hidden_.push_back({row, store.position(row)});
        store.set_flag(row, flag::gone, true);
    };
    for (const Row row : waiting_) hide(row);
    for (const Loose& loose : loose_) {
        swept_.push_back(loose.row);
        hide(loose.row);
    }
    if (!store.kinds().any_edges_in_flight()) return;
    // Lasers, and bullets that meet walls, reach the code for edges by way of the move pass.
    for (Row row = 0; row < store.first_new(); ++row) {
        if (scene.playfield.contains(store.position(row) + store.velocity(row)) ||
            store.has(row, flag::gone | flag::laser) || !state.kind(row).kind.edges || state.is_frozen(row))
            continue;
        swept_.push_back(row);
        hide(row);
    }
    if (!loose_.empty()) std::sort(swept_.begin(), swept_.end());
}

void SidePass::after_moves(const NarrowPhase& narrow) {
    ProjectileState& state = narrow.state;
    BulletStore& store = state.store;
    for (const Hidden& hidden : hidden_) {
        store.set_position(hidden.row, hidden.position);
        store.set_flag(hidden.row, flag::gone | flag::displaced, false);
    }
    for (const Row row : swept_) {
        const StoredKind& stored = state.kind(row);
        sweep_move(narrow, {row, stored.kind.shape, stored.radius, turn_of_shape(state, row, stored)},
                   store.position(row));
    }
    // Otherwise one that rests would point the way that gravity has just pulled it.
    for (const Loose& loose : loose_) {
        if (store.velocity(loose.row) == Vektor2D(0, 0))
            store.edit_behaviour(loose.row).heading = loose.heading;
    }
    state.delays.keep_if(store, [&](SpawnDelay& delay, Row row) {
        if (row >= store.first_new()) return true;
        place_waiting_projectile(narrow, row);
        if (state.is_frozen(row)) return true;
        ++store.columns().expiry[row];
        return --delay.left > 0;
    });
}

std::span<const Row> SidePass::maybe_outside(std::span<const Row> of_move_pass,
                                             std::span<const Row> reflected) {
    if (!reflected.empty()) {
        swept_.insert(swept_.end(), reflected.begin(), reflected.end());
        std::sort(swept_.begin(), swept_.end());
    }
    if (swept_.empty()) return of_move_pass;
    outside_.clear();
    std::merge(of_move_pass.begin(), of_move_pass.end(), swept_.begin(), swept_.end(),
               std::back_inserter(outside_));
    return outside_;
}

}  // namespace shmup::detail
