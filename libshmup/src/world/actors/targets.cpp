#include "world/actors/targets.hpp"

#include "world/actors/damage.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/paths.hpp"

namespace shmup::detail {
namespace {

// How far a path strays from the straight move between its ends.
float detour_of(std::span<const TimedPose> path, Vektor2D start, Vektor2D move) {
    float squared = 0;
    for (const TimedPose& pose : path)
        squared = std::max(squared, length_squared(between(start + pose.time * move, pose.position)));
    return std::sqrt(squared);
}

}  // namespace

void prepare_targets(WorldState& world, std::size_t pending_paths) {
    WorldWorkspace& work = world.work;
    ActorColumns& columns = work.columns;
    work.poses.clear();
    work.special.for_each([&](std::uint32_t index) {
        const Actor& actor = world.actors[index];
        const Vektor2D start = columns.starts[index] = actor.previous_position();
        const Vektor2D move = columns.moves[index] = between(start, actor.position);
        if (may_need_path(world, actor) && is_alive(world, actor)) trace_path(world, actor);
        if (const std::span<const TimedPose> path = work.motions[index].poses.in(work.poses); !path.empty())
            columns.radii[index] = -std::abs(std::abs(columns.radii[index]) + detour_of(path, start, move));
    });
    // Targets point into the poses, which must therefore not move when the pending paths add two each.
    if (const std::size_t needed = work.poses.size() + 2 * pending_paths; needed > work.poses.capacity())
        work.poses.reserve(2 * needed);
    work.targets.resize(world.actors.size());
    work.described.clear();
    work.described.grow(world.actors.size());
}

const Target& described_target(WorldState& world, std::uint32_t index) {
    WorldWorkspace& work = world.work;
    Target& target = work.targets[index];
    if (work.described.contains(index)) return target;
    work.described.insert(index);

    Actor& actor = world.actors[index];
    const bool has_motion = work.with_motion.contains(index), is_part = work.parts.contains(index);
    if (has_motion && work.motions[index].path_pending) trace_path(world, actor);
    const bool jointed = is_part || (work.special.contains(index) && extras_of(actor).first_part != 0);
    const Actor* root = jointed ? root_of(world, actor) : nullptr;
    const bool vulnerable =
        is_part ? vulnerable_power(world, actor).has_value() : actor.invulnerable_ticks <= 0;
    // Filled in place, which is several times quicker than building one and copying it.
    target.key = actor.id().bits();
    target.tag = actor.tag;
    target.faction = actor.faction;
    target.shape = actor.hurt_shape ? *actor.hurt_shape : actor.shape;
    target.graze_shape = actor.graze_shape;
    target.position = work.columns.starts[index];
    target.move = work.columns.moves[index];
    target.angle = reduced_angle(exact_angle_of(actor));
    target.power = is_alive(world, actor) ? actor.power : 0;
    target.invulnerable_ticks = vulnerable ? 0 : 1;
    target.hittable = actor.hittable;
    target.mirrored = (is_part || actor.upright()) && actor.mirrored();
    target.whole = root ? root->id().bits() : 0;
    target.path = has_motion ? work.motions[index].poses.in(work.poses) : std::span<TimedPose>();
    return target;
}

}  // namespace shmup::detail
