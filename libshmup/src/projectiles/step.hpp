#pragma once

#include "projectiles/broad_phase/target_filter.hpp"
#include "projectiles/event_log.hpp"
#include "projectiles/hit_resolution.hpp"
#include "projectiles/homing/homing_search.hpp"
#include "projectiles/move_pass.hpp"
#include "projectiles/side_pass.hpp"

namespace shmup::detail {

/// What the stages of a step hand to each other, and its events. None of it is state: it is kept only so that
/// a steady step allocates nothing.
struct StepWorkspace {
    Scratch<std::uint32_t> targets_by_key{scratch_room};
    WallMask walls;
    TargetFilter filter;
    ProxySet proxies;
    HomingSearch homing;
    Scratch<Row> shootable{scratch_room};  ///< The bullets that can be shot down.
    Scratch<std::uint32_t> grid_cells;
    MovePass move_pass;
    SidePass side_pass;
    NarrowScratch narrow_scratch;
    ContactList contacts;
    ResolutionScratch resolution;
    Scratch<Row> expired{scratch_room};
    ProjectileEventLog events;
};

/// One tick. It leaves its events in `work.events`.
void run_step(ProjectileState& state, const StepScene& scene, StepWorkspace& work);

}  // namespace shmup::detail
