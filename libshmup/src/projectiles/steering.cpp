#include "projectiles/steering.hpp"

#include <algorithm>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

Vektor2D turned_by(Vektor2D heading, Vektor2D cosine_sine) {
    return cosine_sine.x * heading + cosine_sine.y * turned_left(heading);
}

// `most` is the cosine and sine of the largest turn allowed.
Vektor2D turned_towards(Vektor2D heading, Vektor2D goal, Vektor2D most) {
    if (most.x == -1 || glm::dot(heading, goal) >= most.x) return goal;
    return turned_by(heading, {most.x, cross_product(heading, goal) < 0 ? -most.y : most.y});
}

void apply_motion(BulletStore& store, BulletBehaviour& behaviour, HomingSearch& homing) {
    const Motion& motion = behaviour.motion;
    Vektor2D velocity = store.velocity(behaviour.row);
    float speed = glm::length(velocity);
    // Below this speed the squares in a length underflow, so dividing by it would not give length 1.
    Vektor2D heading = speed > 1e-15F ? velocity / speed : unit(store.heading(behaviour.row));
    heading = turned_by(heading, behaviour.turn);
    if (motion.homing > 0) {
        behaviour.heading_before_homing = heading;
        const Vektor2D way = homing.way_to_target(behaviour.row, motion.homing_range);
        if (way != Vektor2D(0, 0)) heading = turned_towards(heading, way, behaviour.homing_turn);
    }
    const float fastest = std::clamp(motion.max_speed, 0.0F, largest_coordinate);
    speed = std::min(std::max({speed + motion.acceleration, motion.min_speed, 0.0F}), fastest);
    velocity = speed * heading;
    if (motion.gravity != Vektor2D(0, 0)) {
        velocity += motion.gravity;
        if (length_squared(velocity) > fastest * fastest) velocity = fastest * unit(velocity);
    }
    store.set_velocity(behaviour.row, velocity);
    behaviour.heading = heading;
    behaviour.steered = true;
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

void steer_projectiles(ProjectileState& state, HomingSearch& homing, Scratch<Row>& shootable) {
    shootable.clear();
    BulletStore& store = state.store;
    const Row first_new = store.first_new();
    const FactionSet frozen = state.frozen;
    store.for_each_active_behaviour([&](BulletBehaviour& behaviour) {
        behaviour.steered = false;
        if (behaviour.row >= first_new) return;
        if (behaviour.power > 0) shootable.push_back(behaviour.row);
        if (!behaviour.steers || (!frozen.empty() && frozen.contains(store.faction(behaviour.row)))) return;
        Motion& motion = behaviour.motion;
        if (motion.delay > 0) {
            --motion.delay;
        } else if (motion.duration > 0) {
            if (motion.duration != unlimited) --motion.duration;
            apply_motion(store, behaviour, homing);
        }
    });
    if (!std::is_sorted(shootable.begin(), shootable.end())) std::sort(shootable.begin(), shootable.end());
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
