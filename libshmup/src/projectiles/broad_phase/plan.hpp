#pragma once

#include "projectiles/broad_phase/bullet_sample.hpp"
#include "projectiles/broad_phase/candidate_batch.hpp"
#include "projectiles/broad_phase/proxy_set.hpp"
#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// Builds the proxies' index, and chooses how the vector loop finds candidates. If the plan has a grid, that
/// is in `grid_cells`. `present` has each faction with a
/// projectile.
BroadPhasePlan plan_broad_phase(const ProjectileState& state, const StepScene& scene, FactionSet present,
                                const BulletSample& sample, const WallGrid& walls, ProxySet& proxies,
                                Scratch<std::uint32_t>& grid_cells);

}  // namespace shmup::detail
