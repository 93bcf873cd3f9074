// Steering has two forms that agree to the bit. The vector loop in simd/steering.cpp takes nearly every
// projectile. It leaves to `steer_one` those that are at rest or come to rest, whose headings are kept in a
// side table, and those whose motion has the trait `one_by_one`.

#include "projectiles/steering.hpp"

#include <algorithm>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

Vektor2D turned_by(Vektor2D heading, Vektor2D cosine_sine) {
    return cosine_sine.x * heading + cosine_sine.y * turned_left(heading);
}

Vektor2D homed(Vektor2D heading, Vektor2D to_goal, const StoredMotion::Homing& homing) {
    const float distance = glm::length(to_goal);
    if (!(distance > 0 && distance <= homing.range)) return heading;
    const Vektor2D way = to_goal / distance;
    if (glm::dot(heading, way) >= homing.direct_cosine) return way;
    return turned_by(heading,
                     {homing.turn.x, cross_product(heading, way) < 0 ? -homing.turn.y : homing.turn.y});
}

// What `steer_one` does to a projectile that has braked to rest and stays there, but sooner.
// Returns false, and does nothing, for any other.
SHMUP_INLINE bool steer_at_rest(BulletStore& store, Row row) {
    const StoredMotion& motion = store.motion(row);
    const float speed = std::max(0 + motion.course.acceleration, motion.course.slowest);
    if (speed != 0 || motion.has(~motion_trait::timed) || store.velocity(row) != Vektor2D(0, 0)) return false;
    Vektor2D& resting = store.edit_behaviour(row).heading;
    const glm::dvec2 wide(resting);
    const Vektor2D heading = turned_by(Vektor2D(wide / glm::length(wide)), motion.course.turn);
    resting = heading;
    store.put_velocity(row, speed * heading);
    return true;
}

void steer_one(BulletStore& store, Row row) {
    const StoredMotion& motion = store.motion(row);
    const SteeringColumns& noted = store.steering();
    Vektor2D velocity = store.velocity(row);
    float speed = glm::length(velocity);
    Vektor2D heading = speed > least_speed_with_heading ? velocity / speed : unit(store.heading(row));
    heading = turned_by(heading, motion.course.turn);
    if (motion.has(motion_trait::homes)) {
        noted.unhomed_x[row] = heading.x;
        noted.unhomed_y[row] = heading.y;
        heading = homed(heading, between(store.position(row), {noted.goal_x[row], noted.goal_y[row]}),
                        motion.homing);
    }
    if (motion.has(motion_trait::homes | motion_trait::falls)) {
        noted.heading_x[row] = heading.x;
        noted.heading_y[row] = heading.y;
    }
    const float fastest = motion.fall.fastest;
    speed = std::min(std::max(speed + motion.course.acceleration, motion.course.slowest), fastest);
    velocity = speed * heading;
    if (motion.has(motion_trait::falls)) {
        velocity += motion.fall.gravity;
        if (length_squared(velocity) > fastest * fastest) velocity = fastest * unit(velocity);
    }
    store.put_velocity(row, velocity);
    if (velocity == Vektor2D(0, 0)) store.edit_behaviour(row).heading = heading;
}

// The change was worked out for the velocity `change.from`. This makes the same turn from the velocity `now`.
Vektor2D carried_over(const VelocityChange& change, Vektor2D now) {
    const glm::dvec2 from(change.from), to(change.velocity), actual(now);
    const double from_speed = glm::length(from), to_speed = glm::length(to), speed = glm::length(actual);
    if (!is_valid(change.from) || from_speed == 0 || to_speed == 0 || speed == 0) return change.velocity;
    const bool only_turns = std::abs(to_speed - from_speed) <= 1e-6 * from_speed;
    const double scale = 1 / (from_speed * (only_turns ? to_speed : speed));
    const double along = scale * glm::dot(from, to), across = scale * (from.x * to.y - from.y * to.x);
    return Vektor2D(along * actual + across * glm::dvec2(-actual.y, actual.x));
}

}  // namespace

void steer_projectiles(ProjectileState& state) {
    BulletStore& store = state.store;
    if (store.motions().empty()) return;
    const bool shapes_turn = state.lasers.size() > 0 || store.kinds().any_turning_in_flight();
    const Row left_over = steer_in_lanes(steered_rows(state), shapes_turn);
    for (const Row row : std::span(store.steering().left_over, left_over)) {
        if (!steer_at_rest(store, row)) steer_one(store, row);
    }
}

SteeredRows steered_rows(const ProjectileState& state) {
    const BulletStore::Tables tables = state.store.tables();
    return {tables.columns,     state.store.steering(),  tables.motion_numbers,
            tables.motions,     state.store.first_new(), state.clock,
            state.frozen.bits()};
}

void change_velocity(BulletStore& store, Row row, const VelocityChange& change) {
    const Vektor2D now = store.velocity(row);
    if (now == change.from && change.velocity != Vektor2D(0, 0)) [[likely]] {
        store.put_velocity(row, change.velocity);
    } else {
        store.set_velocity(row, carried_over(change, now));
    }
}

}  // namespace shmup::detail
