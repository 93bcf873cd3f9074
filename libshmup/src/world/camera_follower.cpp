// Keeping a view, or a world's playfield, on a moving point.

#include <shmup/world/camera_follower.hpp>

#include "world/world_state.hpp"

namespace shmup {
namespace {

/// The middle of the factions' actors that are no parts, and not mere sensors.
std::optional<Vektor2D> middle_of(const World& world, FactionSet factions) {
    std::optional<Rect> group;
    for (const Actor& actor : world.actors()) {
        if (!factions.contains(actor.faction) || actor.mount.parent) continue;
        if (!actor.hittable && !actor.senses.empty()) continue;
        const Rect place{actor.position, actor.position};
        group = place.joined(group.value_or(place));
    }
    return group ? std::optional(group->centre()) : std::nullopt;
}

std::optional<Rect> level_of(const Terrain& terrain) {
    return terrain.bounds() == Rect() ? std::nullopt : std::optional(terrain.bounds());
}

Vektor2D view_inside(Vektor2D centre, Vektor2D half_size, const std::optional<Rect>& level) {
    if (!level) return centre;
    const Vektor2D room = glm::max(level->half_size() - half_size, Vektor2D(0, 0));
    return glm::clamp(centre, level->centre() - room, level->centre() + room);
}

}  // namespace

void CameraFollower::follow(Vektor2D point, Vektor2D half_size, const std::optional<Rect>& level) {
    Progress& now = progress;
    now.previous_centre = now.centre;
    if (!is_finite(point)) return;
    if (!now.started) {
        const Vektor2D start = view_inside(point, half_size, level);
        now = {true, point, {0, 0}, start, start, now.level_changes};
        return;
    }
    const Vektor2D slack = glm::abs(dead_zone), reach = glm::abs(look_ahead);
    const Vektor2D anchor = glm::clamp(now.anchor, point - slack, point + slack);
    now.lead = glm::clamp(now.lead + between(now.anchor, anchor), -reach, reach);
    now.anchor = anchor;
    const Vektor2D goal = view_inside(anchor + now.lead, half_size, level);
    now.centre = view_inside(now.centre + share * between(now.centre, goal), half_size, level);
}

void CameraFollower::Progress::fields(StateFields& field) {
    field("started", started)("anchor", anchor)("lead", lead)("centre", centre);
    field("previous_centre", previous_centre)("level_changes", level_changes);
}

void CameraFollower::fields(StateFields& field) {
    field("dead_zone", dead_zone)("look_ahead", look_ahead)("share", share)("progress", progress);
}

void World::follow(FactionSet factions, float share) {
    playfield().scroll = {0, 0};
    const std::optional<Vektor2D> middle = middle_of(*this, factions);
    if (!middle) return;
    const Rect anywhere = Rect::around(*middle, playfield().half_size);
    playfield().follow(*middle, level_of(terrain()).value_or(anywhere), share);
}

void World::follow(FactionSet factions, CameraFollower& follower) {
    Playfield& field = playfield();
    field.scroll = {0, 0};
    const std::optional<Vektor2D> middle = middle_of(*this, factions);
    if (!middle) return;
    CameraFollower::Progress& progress = follower.progress;
    if (progress.level_changes != state_->level_changes) follower.cut();
    progress.level_changes = state_->level_changes;
    progress.centre = field.centre;
    follower.follow(*middle, field.half_size, level_of(terrain()));
    field.centre = follower.previous_centre();
    field.scroll = between(field.centre, follower.centre());
}

}  // namespace shmup
