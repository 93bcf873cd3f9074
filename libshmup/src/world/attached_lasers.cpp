#include <tuple>
#include <utility>

#include <shmup/math/angles.hpp>

#include "projectiles/access.hpp"
#include "world/phases.hpp"

namespace shmup::detail {

// Projectiles would anchor a laser by its owner's angle at the end of the tick, which may have changed by
// then.
void attach_lasers(WorldState& world) {
    ProjectileState& state = ProjectileAccess::state(world.projectiles);
    for (LaserBody& body : state.lasers) {
        const auto fired_from = std::exchange(body.fired_from, std::nullopt);
        if (!body.straight() || !body.laser.attached) continue;
        const Row row = state.store.find(body.id);
        Actor* owner = world.find(ActorId(state.store.label(row).owner));
        if (!owner) continue;
        body.base = base_of(world, *owner);
        if (body.anchored) continue;
        Pose pose = pose_of(world, *owner);
        if (fired_from) {
            std::tie(pose.position, pose.angle) = *fired_from;
            if (owner->upright() && cosine(pose.angle) != 0) pose.mirrored = cosine(pose.angle) < 0;
        }
        body.anchor(state.store.position(row), pose.position, pose.angle, pose.mirrored);
    }
}

}  // namespace shmup::detail
