#include <algorithm>

#include "projectiles/descriptions.hpp"
#include "projectiles/stepper.hpp"

namespace shmup::detail {
namespace {

Vektor2D turned_by(Vektor2D heading, Vektor2D cosine_sine) {
    return cosine_sine.x * heading + cosine_sine.y * turned_left(heading);
}

Vektor2D turned_towards(Vektor2D heading, Vektor2D goal, Vektor2D most) {
    if (most.x == -1 || glm::dot(heading, goal) >= most.x) return goal;
    return turned_by(heading, {most.x, cross_product(heading, goal) < 0 ? -most.y : most.y});
}

}  // namespace

// Also lists the rows that can be shot down.
void Stepper::steer_all() {
    work_.rows.clear();
    store_.for_each_lively([this](Traits& traits) {
        if (traits.row >= store_.first_fresh()) return;
        if (traits.power > 0) work_.rows.push_back(traits.row);
        if (!traits.steers || state_.is_frozen(traits.row)) return;
        Motion& motion = traits.motion;
        if (motion.delay > 0) {
            --motion.delay;
        } else if (motion.duration > 0) {
            if (motion.duration != unlimited) --motion.duration;
            steer(traits);
        }
    });
}

void Stepper::steer(Traits& traits) {
    const Motion& motion = traits.motion;
    Vektor2D velocity = store_.velocity(traits.row);
    float speed = glm::length(velocity);
    // Below this, the squares in a length lose their digits.
    Vektor2D heading = speed > 1e-15F ? velocity / speed : unit(store_.heading(traits.row));
    heading = turned_by(heading, traits.turn);
    if (motion.homing > 0) {
        const Vektor2D way = way_to_prey(traits.row, motion.homing_range);
        if (way != Vektor2D(0, 0)) heading = turned_towards(heading, way, traits.homing_turn);
    }
    const float fastest = std::clamp(motion.max_speed, 0.0F, largest_coordinate);
    speed = std::min(std::max({speed + motion.acceleration, motion.min_speed, 0.0F}), fastest);
    velocity = speed * heading;
    if (motion.gravity != Vektor2D(0, 0)) {
        velocity += motion.gravity;
        if (length_squared(velocity) > fastest * fastest) velocity = fastest * unit(velocity);
    }
    store_.set_velocity(traits.row, velocity);
    traits.heading = heading;
}

void Stepper::list_prey() {
    const std::size_t count = (work_.victims.size() / 16 + 1) * 16;
    work_.prey_x.assign(count, 0);
    work_.prey_y.assign(count, 0);
    work_.prey_attackers.assign(count, 0);
    for (std::size_t index = 0; index < work_.victims.size(); ++index) {
        work_.prey_x[index] = work_.victims[index].position.x;
        work_.prey_y[index] = work_.victims[index].position.y;
        work_.prey_attackers[index] = work_.victims[index].attackers.bits();
    }
    prey_ = {work_.prey_x.data(), work_.prey_y.data(), work_.prey_attackers.data(),
             static_cast<std::uint32_t>(count)};
}

// Of length 1, or 0 when there is none.
Vektor2D Stepper::way_to_prey(Row row, float range) {
    if (prey_.count == 0) list_prey();
    const Vektor2D position = store_.position(row);
    std::uint32_t nearest = nearest_prey(prey_, position, store_.faction(row));
    // Its owner, and each part of that, is hidden for another search.
    work_.hidden_prey.clear();
    while (nearest < prey_.count && spares(row, work_.victims[nearest])) {
        work_.prey_attackers[work_.hidden_prey.emplace_back(nearest)] = 0;
        nearest = nearest_prey(prey_, position, store_.faction(row));
    }
    for (const std::uint32_t index : work_.hidden_prey)
        work_.prey_attackers[index] = work_.victims[index].attackers.bits();
    if (nearest == prey_.count) return {0, 0};
    const Vektor2D way = between(position, work_.victims[nearest].position);
    const float distance = glm::length(way);
    return distance > 0 && distance <= range ? way / distance : Vektor2D(0, 0);
}

}  // namespace shmup::detail
