// The order of one tick. Every projectile is first moved to the end of its move, and all the contacts on the
// way are collected without taking effect. Only then are they resolved, in order of time. So the search for
// contacts may take the projectiles in whatever order is fastest, and no result depends on it.

#include "projectiles/step.hpp"

#include "projectiles/broad_phase/plan.hpp"
#include "projectiles/lasers/anchoring.hpp"
#include "projectiles/lifecycle.hpp"
#include "projectiles/narrow_phase/turning.hpp"
#include "projectiles/steering.hpp"

namespace shmup::detail {

void run_step(ProjectileState& state, const StepScene& scene, StepWorkspace& work) {
    const FactionSet present = state.store.factions();
    const NarrowPhase narrow{state, scene, work.proxies, work.contacts, work.narrow_scratch};
    work.events.clear();

    report_vanished(state, work.events);
    end_orphaned_lasers(state, scene, work.events);
    work.side_pass.before_steering(state, scene);
    // Homing looks at every target. Otherwise only those near a bullet may need a proxy, which steering
    // decides.
    const bool filters = state.store.motions().homing_count() == 0 && TargetFilter::suits(state, scene);
    if (!filters) {
        work.proxies.set_targets(scene.targets, state.factions, present);
        work.homing.set_goals(state, scene, work.proxies);
    }
    steer_projectiles(state);
    work.side_pass.after_steering(state);
    sort_script_turns(state);

    const BulletSample sample = sample_bullets(state.store, scene, filters || scene.terrain != nullptr);
    const WallGrid walls = scene.terrain ? work.walls.update(*scene.terrain, sample) : WallGrid();
    if (filters)
        work.proxies.set_targets(scene.targets, work.filter.select(state, scene, walls, sample),
                                 state.factions, present);
    state.store.list_shootable(work.shootable);
    work.side_pass.leave_out_waiting(work.shootable);
    work.proxies.add_shootable_bullets(state, scene, work.shootable, present);

    const BroadPhasePlan plan =
        plan_broad_phase(state, scene, present, sample, walls, work.proxies, work.grid_cells);
    work.side_pass.before_moves(state, scene);
    work.move_pass.move_and_find_contacts(plan, narrow);
    work.side_pass.after_moves(narrow);
    place_new_projectiles(narrow);
    advance_clock(state);

    resolve_hits(state, scene, work.proxies, work.contacts, work.resolution, work.events);
    cull(state, scene,
         work.side_pass.maybe_outside(work.move_pass.maybe_outside(), work.resolution.reflected),
         work.events);
    expire(state, work.expired, work.events);

    state.script_turns.clear();
    state.lasers.end_step();
    if (state.store.end_step()) work.move_pass.note_last_rows_cached();
    scene.targets.count_down_invulnerability();
    work.events.publish();
}

}  // namespace shmup::detail
