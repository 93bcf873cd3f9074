#include "projectiles/access.hpp"
#include "world/phases.hpp"

namespace shmup::detail {

// Projectiles would anchor a laser by its owner's angle at the end of the tick, which may have changed by
// then.
void attach_lasers(WorldState& world) {
    ProjectileState& state = ProjectileAccess::state(world.projectiles);
    for (LaserBody& body : state.lasers) {
        if (!body.straight() || !body.laser.attached) continue;
        const Row row = state.store.find(body.id);
        Actor* owner = world.find(ActorId(state.store.label(row).owner));
        if (!owner) continue;
        body.base = base_of(world, *owner);
        if (body.anchored) continue;
        const Pose pose = pose_of(world, *owner);
        body.anchor(state.store.position(row), pose.position, pose.angle, pose.mirrored);
    }
}

}  // namespace shmup::detail
