// A `CameraFollower` starts the playfield on its target, at first, after a cut and after a change of level.
// Otherwise it scrolls it by its share of the way to a place that is within the dead zone and the look-ahead
// of the target. Either way the playfield ends inside the level. Places are judged to within the tick's
// tolerance.
#include <utility>

#include "invariants.hpp"

namespace shmup::test {
namespace {

std::optional<Vec> middle_of_faction(const Snapshot& world, Faction faction) {
    std::optional<Bounds> group;
    for (const Actor& actor : world.actors) {
        const bool mere_sensor = !actor.hittable && !actor.senses.empty();
        if (actor.faction != faction || actor.mount.parent || mere_sensor) continue;
        const Bounds place{actor.position, actor.position};
        group = place.joined(group.value_or(place));
    }
    return group ? std::optional(0.5 * (group->min + group->max)) : std::nullopt;
}

// The nearest centre from which the playfield shows nothing outside the level.
Vec centre_within_level(Vec centre, Vec half_size, const Rect& level) {
    for (int axis = 0; axis < 2 && level != Rect(); ++axis) {
        const double low = level.min[axis] + half_size[axis], high = level.max[axis] - half_size[axis];
        centre[axis] = low < high ? std::clamp(centre[axis], low, high) : (low + high) / 2;
    }
    return centre;
}

}  // namespace

void check_following(Tick& tick, bool& cut_is_due) {
    if (!tick.changes.following) return;
    const GameChanges::Following& call = *tick.changes.following;
    cut_is_due = cut_is_due || call.cut || tick.changes.kept_through_level;
    const std::optional<Vec> target = middle_of_faction(tick.before, call.faction);
    const auto inside = [&](Vec centre) {
        return centre_within_level(centre, tick.before.playfield.half_size, call.level);
    };
    Vec start = call.centre;
    Bounds end{start, start};
    if (target && std::exchange(cut_is_due, false)) {
        start = end.min = end.max = inside(*target);
        count<"following: a cut to a new level">(tick.changes.kept_through_level.has_value());
    } else if (target) {
        const Vec slack = call.view.dead_zone + call.view.look_ahead;
        const auto towards = [&](Vec goal) {
            return inside(glm::mix(start, inside(goal), double{call.view.share}));
        };
        end = {towards(*target - slack), towards(*target + slack)};
        count<"following: a scroll">(tick.before.playfield.scroll != Vektor2D(0, 0));
    }
    count<"following: nobody is there">(!target);
    const Vec reached = tick.after.playfield.centre;
    if (glm::distance(start, Vec(tick.before.playfield.centre)) > tick.tolerance)
        tick.fail("following: the playfield starts in the wrong place", tick.before.playfield.centre, "for",
                  start);
    if (!end.grown(tick.tolerance).touches({reached, reached}))
        tick.fail("following: the playfield ends in the wrong place", reached, "for", end.min, "to", end.max);
}

}  // namespace shmup::test
