// An orbit only sets a velocity: the chord from where the projectile is to where the orbit puts it at the end
// of the tick. From there on it is moved and swept like any other. The angle and the distance are kept, and
// not measured afresh, so that rounding does not add up and a ring stays a ring.

#include "projectiles/orbits.hpp"

#include <algorithm>

#include <shmup/math/angles.hpp>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

// Whether two places are further apart than rounding could have put them.
bool differ(Vektor2D a, Vektor2D b) {
    const Vektor2D gap = glm::abs(a - b), size = glm::abs(a) + glm::abs(b);
    return gap.x + gap.y > 0x1p-22F * (size.x + size.y);
}

// It is neither swept nor interpolated.
void jump_to(ProjectileState& state, Row row, Vektor2D position) {
    if (!is_valid(position) || !differ(position, state.store.position(row))) return;
    state.store.set_position(row, position);
    if (state.store.has(row, flag::laser)) state.body(row).place(position, state.store.heading(row));
}

void measure_orbit(Orbiter& orbiter, const BulletStore& store, Row row, Vektor2D centre) {
    const bool at_centre = !differ(store.position(row), centre);
    const Vektor2D offset = store.position(row) - centre;
    orbiter.angle = angle_of(at_centre ? store.heading(row) : offset);
    orbiter.distance = at_centre ? 0 : glm::length(offset);
    orbiter.place = Orbiter::Place::measured;
}

// Returns false if the move would be beyond the limits of valid numbers.
bool go_round(ProjectileState& state, Row row, Orbiter& orbiter, Vektor2D centre, Vektor2D centre_move) {
    BulletStore& store = state.store;
    if (orbiter.place == Orbiter::Place::on_owner) jump_to(state, row, centre);
    if (orbiter.place != Orbiter::Place::measured) {
        measure_orbit(orbiter, store, row, centre);
    } else if (differ(centre, orbiter.centre)) {  // Its target has been teleported.
        jump_to(state, row, centre + from_angle(orbiter.angle, orbiter.distance));
    }
    BulletOrbit& orbit = orbiter.orbit;
    const float step = std::abs(orbit.radial_speed);
    orbiter.distance =
        std::clamp(std::max(orbit.radius, 0.0F), orbiter.distance - step, orbiter.distance + step);
    orbiter.angle = wrapped_angle(orbiter.angle + wrapped_angle(orbit.turn));
    orbiter.centre = centre + centre_move;

    const Vektor2D goal = orbiter.centre + from_angle(orbiter.angle, orbiter.distance);
    const Vektor2D velocity = differ(goal, store.position(row)) ? goal - store.position(row) : Vektor2D(0, 0);
    if (!is_valid(velocity)) return false;
    if (velocity != Vektor2D(0, 0) && (store.has(row, flag::laser) || !state.kind(row).upright)) {
        // The turn onto its first chord is a jump.
        orbiter.swept_turn =
            orbiter.velocity ? std::optional(angle_between(store.heading(row), velocity)) : std::nullopt;
    }
    store.set_velocity(row, velocity);
    orbiter.velocity = velocity;
    if (orbit.duration != unlimited) --orbit.duration;
    return true;
}

}  // namespace

void start_orbit(ProjectileState& state, Row row, BulletOrbit orbit, bool just_fired) {
    if (orbit.attached) orbit.target = state.store.metadata(row).owner;
    if (orbit.target != 0) {
        orbit.centre.reset();
    } else {
        orbit.attached = false;
        orbit.centre = orbit.centre.value_or(state.store.position(row));
    }
    const bool on_owner = just_fired && orbit.attached;
    state.orbiters.set(
        {state.store.id(row), orbit, on_owner ? Orbiter::Place::on_owner : Orbiter::Place::unmeasured});
}

void steer_orbiters(ProjectileState& state, const StepScene& scene, Scratch<Row>& steered) {
    const Target* target = nullptr;
    state.orbiters.keep_if(state.store, [&](Orbiter& orbiter, Row row) {
        const BulletOrbit& orbit = orbiter.orbit;
        const bool stopped = state.store.has(row, flag::laser) && state.body(row).ticks_stopped >= 0;
        if (stopped || !orbiter.holds(state.store.velocity(row))) return false;
        Vektor2D centre = orbit.centre.value_or(Vektor2D(0, 0)), centre_move(0, 0);
        if (orbit.target != 0) {
            if (!target || target->key != orbit.target) target = scene.living_target(orbit.target);
            if (!target) return false;
            centre = target->position;
            centre_move = target->move;
        }
        orbiter.swept_turn = 0;
        if (state.makes_a_move(row)) {
            if (!go_round(state, row, orbiter, centre, centre_move)) return false;
            steered.push_back(row);
        } else if (orbiter.place == Orbiter::Place::on_owner) {
            jump_to(state, row, centre + centre_move);
        } else {
            orbiter.place = Orbiter::Place::unmeasured;  // While it is frozen, its centre may go on.
        }
        return true;
    });
}

}  // namespace shmup::detail
