#include "projectiles/internal.hpp"
#include "world/actors/drift.hpp"
#include "world/actors/parts.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {

void attach_lasers(WorldState& world) {
    anchor_new_lasers(world.projectiles, [&](std::uint64_t key) -> std::optional<OwnerPose> {
        const Actor* owner = find_unmoved(world, ActorId(key));
        if (!owner) return std::nullopt;
        const Pose pose = pose_of(world, *owner);
        return OwnerPose{pose.position, reduced_angle(pose.angle), pose.mirrored, owner->upright()};
    });
}

}  // namespace shmup::detail
