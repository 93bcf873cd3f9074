#include "projectiles/target_columns.hpp"

#include "projectiles/system.hpp"

namespace shmup::detail {

const ProjectileEvents& step_projectiles(Projectiles& projectiles, const Surroundings& surroundings,
                                         const TargetColumns& columns, BaseOfTarget base_of,
                                         GrazeGate allows_graze) {
    ProjectileSystem& system = ProjectileAccess::system(projectiles);
    run_step(system.state,
             StepScene(surroundings, base_of, allows_graze, system.work.targets_by_key, &columns),
             system.work);
    return projectiles.events();
}

}  // namespace shmup::detail
