#include "projectiles/narrow_phase/wall_bounces.hpp"

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

// A point on the joint of two pieces has no depth in either, however far inside their wall it is.
bool starts_in_a_joint(const Terrain& terrain, Vektor2D start, const TerrainContact& wall) {
    if (wall.time != 0 || wall.point != wall.position || wall.piece.move != Vektor2D(0, 0) ||
        !terrain.overlaps({Point{}, start}))
        return false;
    const std::optional<TerrainContact> at_rest = terrain.sweep({Point{}, start}, {0, 0});
    return at_rest && at_rest->depth == 0 && at_rest->piece.move == Vektor2D(0, 0);
}

}  // namespace

Vektor2D pushed_by_walls(const ProjectileState& state, const StepScene& scene, Row row, const Shape& shape,
                         Vektor2D start) {
    const Terrain* terrain = scene.terrain_for(state.kind(row).kind);
    if (!terrain || terrain->spawned().empty()) return start;
    const Vektor2D end =
        terrain->push({shape, start, state.shape_angle(row, state.store.velocity(row))}).position;
    return is_valid(end) ? end : start;
}

LegEnd WallTracer::meet(const Terrain& terrain, const Leg& leg, const TerrainContact& wall) {
    const int bounces_left =
        rebounds_ ? unlimited
                  : std::max(state_.kind(row_).kind.bounces, 0) - state_.store.behaviour(row_).bounces;
    const float time = std::min(leg.time + wall.time * (1 - leg.time), 1.0F);
    // A long bullet turns as it bounces, so its next leg may start with an end of it in the wall. If its
    // centre is in a wall too, there is no telling which side it came from, and it stops.
    const bool buried =
        wall.depth > 0 ? terrain.overlaps({Point{}, leg.start}) : starts_in_a_joint(terrain, leg.start, wall);
    const bool leaves =
        wall.depth > 0 && !buried && glm::dot(leg.velocity - wall.piece.move, wall.normal) >= 0;
    const bool crushed = rebounds_ && rebounds_->is_crushed_by(wall, time);
    if (!leaves && (buried || crushed || leg.bounces >= bounces_left))
        return {wall, time, LegEnd::Outcome::stops};

    Vektor2D start = wall.position;
    if (wall.depth > 0) {
        // It is put out of this wall, but goes only halfway to another that lies in that direction.
        const auto behind = terrain.ray(start, start + wall.depth * wall.normal);
        start += (behind ? 0.5F * behind->time : 1.0F) * wall.depth * wall.normal;
    }
    if (rebounds_ && !leaves) {
        const auto [place, velocity, impact] = rebounds_->off(wall, time, leg.velocity);
        return {wall,
                time,
                impact ? LegEnd::Outcome::bounces : LegEnd::Outcome::leaves,
                {wall.depth > 0 ? start : place, velocity, (1 - time) * velocity, time, 1,
                 leg.bounces + (impact ? 1 : 0)}};
    }
    const Vektor2D velocity = leaves ? leg.velocity : bounced(leg.velocity, wall);
    return {wall,
            time,
            leaves ? LegEnd::Outcome::leaves : LegEnd::Outcome::bounces,
            {start, velocity, (1 - time) * velocity, time, 1, leg.bounces + (leaves ? 0 : 1),
             leaves ? leg.turn * (1 - wall.time) : 0}};
}

}  // namespace shmup::detail
