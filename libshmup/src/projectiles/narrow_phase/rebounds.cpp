// A bullet with physics has no state for resting. Gravity pulls it into the floor on every tick, and the
// floor takes that speed away again. Friction takes a share as much from its speed along the floor (Coulomb's
// law). So one rule makes it skid, stop, hold on a gentle slope, ride a moving piece, and fall when its floor
// goes.
//
// A contact is an impact only if it is faster than two ticks of the bullet's own steering could have made it,
// and a rebound that is no faster than that is not made. So bounces end, at any scale of units.
//
// A tick's velocity is that of the true parabola in the middle of the tick. A rebound is worked out for the
// velocity at the moment of contact. Otherwise it would gain or lose height by when in the tick it came.

#include "projectiles/narrow_phase/rebounds.hpp"

#include <algorithm>
#include <cmath>

#include "collision/internal.hpp"

namespace shmup::detail {
namespace {

// After this many walls in a row that let no time pass, it is shut in.
constexpr int most_stalls = 6;

// A speed that was worked out from these two, and is less than this, is their rounding.
float rounding_of(Vektor2D velocity, Vektor2D other) {
    return 1e-4F * (glm::length(velocity) + glm::length(other));
}

// The velocity of the surface itself, along the wall's normal turned right. Only a top is a conveyor.
float belt_speed(const Piece& piece, Vektor2D normal) {
    if (piece.surface_speed == 0) return 0;
    const Vektor2D up = turned_left(unit(between(piece.top_left(), piece.top_right())));
    return glm::dot(normal, up) > 0.99F ? piece.surface_speed : 0;
}

// A point would come to rest right on the joint of two pieces, where it is on no side of either. So it stops
// just short of what it meets, or stays where it is if that is nearly as close.
void stop_short(TerrainContact& wall, const Terrain& terrain, Vektor2D start, Vektor2D move, float duration) {
    const float margin = sweep_margin(terrain, std::max(std::abs(start.x), std::abs(start.y)));
    const float spare = margin / std::max(glm::length(move - duration * wall.piece.move), margin);
    wall.time = wall.time > 2 * spare ? wall.time - spare : 0;
    wall.position = start + wall.time * move;
}

}  // namespace

Rebounds::Rebounds(const ProjectileState& state, Row row)
    : shape_(state.kind(row).kind.shape),
      physics_(*state.kind(row).kind.physics),
      foot_(0, bounds_of({shape_}).min.y),
      thin_(foot_.y == 0 || bounds_of({shape_}).min.x == 0) {
    const StoredMotion& stored = state.store.motion(row);
    if (!stored.acts(state.ticks_left(row)) || state.orbiters.find(state.store.id(row))) return;
    gravity_ = stored.motion.gravity;
    least_speed_ = 2 * (glm::length(gravity_) + std::abs(stored.motion.acceleration));
}

// Only its foot meets a one-way platform. A whole circle would drop through the crest between two of them.
std::optional<TerrainContact> Rebounds::first_wall(const Terrain& terrain, Vektor2D start, Vektor2D move,
                                                   float duration) const {
    if (lies_still()) return std::nullopt;
    // A point that lies still on a surface would meet it again.
    if (last_.bears) move += (0x1p-20F * glm::length(move) + 1e-12F) * last_.normal;
    std::optional<TerrainContact> wall = terrain.sweep({shape_, start}, move, {.duration = duration});
    bool thin = thin_;
    if (physics_.lands_on_one_way && !(wall && wall->time == 0)) {
        const std::optional<TerrainContact> platform =
            terrain.sweep({Point{}, start + foot_}, move, {.duration = duration, .one_way = true});
        if (platform && platform->piece.solidity == Solidity::one_way &&
            !(wall && wall->time <= platform->time)) {
            wall = platform;
            thin = true;
        }
    }
    if (wall && thin && wall->depth == 0) stop_short(*wall, terrain, start, move, duration);
    return wall;
}

// It is shut in by walls that stand still. Meeting them again would use up its legs, and leave the rest of
// the tick unswept against targets.
bool Rebounds::lies_still() const {
    return stalls_ > most_stalls && last_.move == Vektor2D(0, 0);
}

bool Rebounds::is_crushed_by(const TerrainContact& wall, float time) const {
    if (stalls_ >= most_stalls && (squeezed_ || wall.piece.move != last_.move)) return true;
    return glm::dot(last_.normal, wall.normal) < -0.995F &&
           glm::distance(last_.place, wall.position + (1 - time) * last_.move) <
               (1 - time) * last_.closing_speed(wall.piece.move);
}

Rebounds::Rebound Rebounds::off_face(const Piece& piece, Vektor2D normal, float time,
                                     Vektor2D velocity) const {
    const Vektor2D along = -turned_left(normal), relative = velocity - piece.move;
    const float rounding = rounding_of(velocity, piece.move);
    const float closing = std::max(-glm::dot(relative, normal), 0.0F);
    const bool impact = closing > least_speed_ + rounding;

    const float fall_since_middle = (0.5F - time) * glm::dot(gravity_, normal);
    float rebound = physics_.restitution * closing + (1 + physics_.restitution) * fall_since_middle;
    if (!impact || rebound <= least_speed_) rebound = 0;

    const float belt = belt_speed(piece, normal), slip = glm::dot(relative, along) - belt;
    const float skid = std::abs(slip) - physics_.friction * piece.grip * (closing + rebound);
    const float speed = belt + (skid > rounding ? std::copysign(skid, slip) : 0);
    // Along a slanted wall, rounding could leave it heading slightly into the wall.
    const float tilt = normal.x * normal.y == 0 ? 0 : 1e-5F * std::abs(speed);
    return {piece.move + speed * along + (rebound + tilt) * normal, impact, rebound == 0};
}

Rebounds::Result Rebounds::off(const TerrainContact& wall, float time, Vektor2D velocity) {
    const Vektor2D normal = wall.normal;
    const float rounding = rounding_of(velocity, wall.piece.move);
    const Rebound first = off_face(wall.piece, normal, time, velocity);
    Result result{on_surface(wall, time), first.velocity, first.impact};
    const Met here{normal, wall.piece.move, wall.position + (1 - time) * wall.piece.move, first.borne};

    // What a conveyor adds in one tick is no impact on the wall at its end.
    if (first.borne && belt_speed(wall.piece, normal) != 0)
        least_speed_ = std::max(least_speed_, 2 * std::abs(cross_product(first.velocity - velocity, normal)));

    // It stays in a groove if gravity would bring it back there within two ticks.
    const auto comes_back = [&](const Met& left, const Rebound& rebound, Vektor2D face) {
        const Vektor2D downhill =
            left.bears && rebound.borne ? gravity_ - glm::dot(gravity_, face) * face : Vektor2D(0, 0);
        return left.closing_speed(rebound.velocity + 2.0F * downhill) > rounding;
    };
    if (here.bears && last_.bears && comes_back(last_, first, normal)) {
        result.velocity = wedged(last_, here);
    } else if (Met{wall.second_normal, here.move}.closing_speed(first.velocity) > 0) {
        const Rebound second = off_face(wall.piece, wall.second_normal, time, first.velocity);
        result.velocity = comes_back(here, second, wall.second_normal) ? here.move : second.velocity;
        result.impact = first.impact || second.impact;
    }
    stalls_ = time - last_time_ < 1e-4F ? stalls_ + 1 : 0;
    squeezed_ = stalls_ > 0 && (squeezed_ || (last_.normal != Vektor2D(0, 0) && here.move != last_.move));
    last_time_ = time;
    last_ = here;
    if (lies_still()) result.velocity = {0, 0};
    return result;
}

// The one velocity that keeps it against both. Walls that are nearly parallel would squeeze it out too fast.
Vektor2D Rebounds::wedged(const Met& first, const Met& second) {
    const float opening = cross_product(second.normal, first.normal);
    if (std::abs(opening) < 0.1F) return second.move;
    return second.move +
           glm::dot(first.move - second.move, first.normal) / opening * turned_left(second.normal);
}

// A sweep lets it sink into a wall by the rounding of one tick. Over many ticks on a moving piece, that would
// add up until it fell through.
Vektor2D Rebounds::on_surface(const TerrainContact& wall, float time) const {
    const bool by_foot = wall.piece.solidity != Solidity::solid;
    const RoundedPolygon mover(Collider{by_foot ? Point{} : shape_});
    const DVec2 place = DVec2(wall.position) + DVec2(by_foot ? foot_ : Vektor2D(0, 0)) +
                        (1 - double{time}) * DVec2(wall.piece.move);
    const Obstacle obstacle(wall.piece, mover, 0);
    const double depth = by_foot ? glm::dot(DVec2(wall.piece.top_left()) - place, obstacle.top_normal())
                                 : -obstacle.nearest(place).distance;
    const double rounding = 0x1p-23 * (std::max(std::abs(place.x), std::abs(place.y)) - foot_.y);
    return depth > rounding ? Vektor2D(DVec2(wall.position) + depth * DVec2(wall.normal)) : wall.position;
}

}  // namespace shmup::detail
