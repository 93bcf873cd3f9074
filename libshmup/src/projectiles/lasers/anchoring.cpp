// An attached laser is anchored: it remembers its offset in its owner's frame, and the owner's last angle.
// Each step then puts it back at that offset, and turns it by as much as the owner has turned. It must be
// anchored by the pose that the owner had when it fired. A step only knows the owner's angle at the end of
// the tick, and falls back on that, so a caller that knows better anchors its lasers before the step.

#include "projectiles/lasers/anchoring.hpp"

#include <tuple>
#include <utility>

#include <shmup/math/angles.hpp>

#include "projectiles/internal.hpp"
#include "projectiles/system.hpp"

namespace shmup::detail {
namespace {

void anchor(LaserBody& body, Vektor2D source, const OwnerPose& owner) {
    body.anchored = true;
    body.owner_angle = wrapped_angle(owner.angle);
    body.owner_mirrored = owner.mirrored;
    body.offset = rotated(source - owner.position, -body.owner_angle);
}

}  // namespace

void anchor_lasers(Projectiles& projectiles, std::span<const BulletId> fired, const OwnerPose& owner) {
    ProjectileState& state = ProjectileAccess::state(projectiles);
    for (const BulletId id : fired) {
        const Row row = state.store.find(id);
        if (state.store.has(row, flag::laser) && state.body(row).attached())
            anchor(state.body(row), state.store.position(row), owner);
    }
}

void note_firing_pose(Projectiles& projectiles, BulletId laser, Vektor2D position, float angle) {
    ProjectileState& state = ProjectileAccess::state(projectiles);
    state.body(state.store.find(laser)).fired_from = {position, angle};
}

void anchor_new_lasers(Projectiles& projectiles,
                       FunctionRef<std::optional<OwnerPose>(std::uint64_t owner)> pose_of) {
    ProjectileState& state = ProjectileAccess::state(projectiles);
    state.lasers.for_each([&](LaserBody& body) {
        const auto fired_from = std::exchange(body.fired_from, std::nullopt);
        if (!body.attached() || body.anchored) return;
        const Row row = state.store.find(body.id);
        std::optional<OwnerPose> owner = pose_of(state.store.metadata(row).owner);
        if (!owner) return;
        if (fired_from) {
            std::tie(owner->position, owner->angle) = *fired_from;
            if (owner->upright && cosine(owner->angle) != 0) owner->mirrored = cosine(owner->angle) < 0;
        }
        anchor(body, state.store.position(row), *owner);
    });
}

const Target* attached_to(const ProjectileState& state, const StepScene& scene, Row row) {
    const std::uint64_t owner = state.store.metadata(row).owner;
    return state.body(row).attached() && owner != 0 ? scene.living_target(owner) : nullptr;
}

void end_orphaned_lasers(ProjectileState& state, const StepScene& scene, ProjectileEventLog& events) {
    state.lasers.for_each([&](const LaserBody& body) {
        if (!body.attached()) return;
        const Row row = state.store.find(body.id);
        if (!attached_to(state, scene, row)) end_projectile(state, row, EndCause::owner_gone, events);
    });
}

std::optional<float> follow_owner(BulletStore& store, Row row, LaserBody& body, const Target& owner) {
    const float angle = wrapped_angle(owner.angle);
    std::optional<float> turn = 0.0F;
    if (!body.anchored) {
        anchor(body, store.position(row), {owner.position, angle, owner.mirrored});
        body.fired_from.reset();
    } else if (owner.mirrored != body.owner_mirrored) {
        const Vektor2D heading = rotated(store.heading(row), -body.owner_angle);
        store.set_heading(row, unit(rotated({heading.x, -heading.y}, angle)));
        body.offset.y = -body.offset.y;
        turn.reset();
    } else if (angle != body.owner_angle) {
        store.set_heading(row, unit(rotated(store.heading(row), angle - body.owner_angle)));
        turn = wrapped_angle(angle - body.owner_angle);
    }
    body.owner_angle = angle;
    body.owner_mirrored = owner.mirrored;
    store.set_position(row, owner.position + owner.move + rotated(body.offset, angle));
    return turn;
}

std::span<const TimedPose> path_of_owner(const StepScene& scene, const Target& owner, float turn,
                                         Scratch<TimedPose>& poses) {
    poses.clear();
    const bool in_a_world = static_cast<bool>(scene.base_of);
    if (!owner.path.empty()) {
        append_path(owner.path, poses);
    } else if (!in_a_world) {
        poses.push_back({0, owner.position, -turn});
        poses.push_back({1, owner.position + owner.move, 0});
    }
    if (poses.size() == 2 && poses[0].angle == poses[1].angle) poses.clear();
    return poses;
}

}  // namespace shmup::detail
