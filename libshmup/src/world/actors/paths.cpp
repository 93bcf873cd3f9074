#include "world/actors/paths.hpp"

#include <shmup/math/angles.hpp>

#include "world/actors/angles.hpp"
#include "world/actors/parts.hpp"

namespace shmup::detail {
namespace {

// A chord of 2 degrees strays from its arc by 0.015% of the radius. A swing of over two turns gets longer
// chords.
constexpr double degrees_in_a_stretch = 2;
constexpr int most_stretches = 360;

// A move that has corners.
struct CorneredMove {
    Vektor2D start, end;
    std::span<const PathCorner> corners;

    Vektor2D position_at(float time) const {
        PathCorner from{0, start}, to{1, end};
        for (const PathCorner& corner : corners) {
            if (corner.time > time) {
                to = corner;
                break;
            }
            from = corner;
        }
        return from.position +
               (time - from.time) / (to.time - from.time) * between(from.position, to.position);
    }
};

// The way from a parent to its part.
struct Arm {
    Vektor2D start;
    Vektor2D growth;  ///< How its length and direction change during the tick, apart from the swing.
    float swing;      ///< Degrees.

    Vektor2D at(float time) const { return rotated(start + time * growth, time * swing); }
};

// The difference of two angles, with as many whole turns as bring it nearest to the expected one. What the
// game or a mind has added to an angle thus counts the shorter way round.
double turn_near(double expected, double from, double to) {
    return expected + wrapped_angle(to - from - expected);
}

const ActorMotion& motion_of(const WorldState& world, const Actor& actor) {
    return world.work.motions[world.index_of(actor)];
}

// How an actor has moved in this tick, as its root's move and a chain of arms.
struct Trajectory {
    CorneredMove root_move{};
    std::array<Arm, max_mount_depth> arms;
    std::size_t arm_count = 0;
    double turn = 0;

    Vektor2D position_at(float time) const {
        Vektor2D position = root_move.position_at(time);
        for (const Arm& arm : std::span(arms.data(), arm_count)) position += arm.at(time);
        return position;
    }
};

void add_arm(const WorldState& world, const Actor& parent, const Actor& part, Trajectory& trajectory) {
    const ActorMotion& motion = motion_of(world, part);
    double carried = part.mount.turns_with_parent && !parent.upright() ? trajectory.turn : 0;
    if (part.mount.turns_with_parent && !parent.upright() && !parent.mount.parent && !motion.newly_mounted) {
        // The game's own turn of a root is a jump for the root, but its parts follow during the tick.
        carried += turn_near(0, record_of(parent).settled_angle, record_of(parent).previous_angle);
    }
    const double side = part.mirrored() ? -1 : 1;
    const auto swing = static_cast<float>(motion.flipped ? 0 : carried + side * motion.orbit);
    const Vektor2D start = between(parent.previous_position(), part.previous_position());
    const Vektor2D end = between(parent.position, part.position);
    trajectory.arms[trajectory.arm_count++] = {start, between(start, rotated(end, -swing)),
                                               start == Vektor2D(0, 0) && end == start ? 0 : swing};
    trajectory.turn = motion.flipped ? 0
                                     : turn_near(carried + side * motion.turn, record_of(part).previous_angle,
                                                 exact_angle_of(part));
}

void find_trajectory(WorldState& world, const Actor& actor, Trajectory& trajectory) {
    if (const Actor* parent = actor.mount.parent ? world.find(actor.mount.parent) : nullptr) {
        find_trajectory(world, *parent, trajectory);
        return add_arm(world, *parent, actor, trajectory);
    }
    trajectory.root_move = {actor.previous_position(), actor.position,
                            motion_of(world, actor).corners.in(world.work.corners)};
    trajectory.turn = turn_in_tick(world, actor);
}

int stretches_for(const Trajectory& trajectory) {
    double widest = 0;
    for (const Arm& arm : std::span(trajectory.arms.data(), trajectory.arm_count)) {
        if (std::isfinite(arm.swing)) widest = std::max<double>(widest, std::abs(arm.swing));
    }
    return static_cast<int>(std::clamp<double>(std::ceil(widest / degrees_in_a_stretch), 1, most_stretches));
}

}  // namespace

void add_move_to_path(WorldState& world, const Actor& actor, Vektor2D start, const PathCorners& corners) {
    Scratch<PathCorner>& all = world.work.corners;
    ArraySlice& own = world.work.edit_motion(world.index_of(actor)).corners;
    if (corners.empty() && own.count == 0) return;

    const CorneredMove earlier{actor.previous_position(), start, own.in(all)};
    const CorneredMove later{start, actor.position, corners.all()};
    std::array<PathCorner, 2 * PathCorners::capacity> merged;
    std::size_t count = 0;
    for (const PathCorner& corner : earlier.corners) {
        merged[count++] = {corner.time, corner.position + between(start, later.position_at(corner.time))};
    }
    for (const PathCorner& corner : later.corners) {
        PathCorner* const end = merged.data() + count++;
        *end = {corner.time, corner.position + between(start, earlier.position_at(corner.time))};
        std::rotate(std::find_if(merged.data(), end,
                                 [&](const PathCorner& other) { return other.time > corner.time; }),
                    end, end + 1);
    }
    own = ArraySlice::between(all.size(), all.size() + count);
    all.insert(all.end(), merged.data(), merged.data() + count);
}

double turn_in_tick(const WorldState& world, const Actor& root) {
    const ActorMotion& motion = motion_of(world, root);
    return motion.flipped ? 0 : turn_near(motion.turn, record_of(root).previous_angle, exact_angle_of(root));
}

bool turning_matters(const WorldState& world, const Actor& actor) {
    return follows_angle(actor.shape) || (actor.hurt_shape && follows_angle(*actor.hurt_shape)) ||
           (actor.graze_shape && follows_angle(*actor.graze_shape)) || world.work.any_lasers;
}

void trace_path(WorldState& world, const Actor& actor) {
    ActorMotion& motion = world.work.edit_motion(world.index_of(actor));
    const bool may_turn = (actor.mount.parent || record_of(actor).previous_angle != exact_angle_of(actor)) &&
                          turning_matters(world, actor);
    if (!actor.mount.parent && motion.corners.count == 0 && !may_turn) return;

    Trajectory trajectory;
    find_trajectory(world, actor, trajectory);
    const float turn = may_turn && std::abs(trajectory.turn) < 1e9 ? static_cast<float>(trajectory.turn) : 0;
    const int stretches = stretches_for(trajectory);
    std::span<const PathCorner> corners = trajectory.root_move.corners;
    if (turn == 0 && stretches == 1 && corners.empty()) return;

    Scratch<TimedPose>& poses = world.work.poses;
    const std::size_t first = poses.size();
    const float end_angle = actor.collider().angle;
    const auto add_pose = [&](float time, Vektor2D position) {
        poses.push_back({time, position, end_angle - (1 - time) * turn});
    };
    add_pose(0, actor.previous_position());
    for (int stretch = 1; stretch <= stretches; ++stretch) {
        const float time = static_cast<float>(stretch) / static_cast<float>(stretches);
        for (; !corners.empty() && corners[0].time < time; corners = corners.subspan(1)) {
            add_pose(corners[0].time,
                     actor.mount.parent ? trajectory.position_at(corners[0].time) : corners[0].position);
        }
        add_pose(time, stretch == stretches ? actor.position : trajectory.position_at(time));
    }
    motion.poses = ArraySlice::between(first, poses.size());
}

}  // namespace shmup::detail
