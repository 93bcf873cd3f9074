// A homing projectile circles its target when each move swings the target's bearing away by as much as the
// next turn gains. So its speed is limited to that at which a move takes back only half of its largest turn.
// The angle to a target that stands still then shrinks by the other half on every tick, until it heads
// straight there. By the law of sines, that speed is distance * sin(half) / sin(angle + half).
//
// The limit holds for one move. The full speed is kept, and comes back before the next steering.

#include "projectiles/homing/slowing.hpp"

#include <algorithm>

#include <shmup/math/angles.hpp>

#include "projectiles/simd/steering_kernels.hpp"

namespace shmup::detail {
namespace {

// The sine of an angle that is only the rounding of a heading that points straight at its goal.
constexpr double sine_of_no_angle = 1e-6;

// The share of its velocity that it may keep.
double share_for_turn(glm::dvec2 velocity, glm::dvec2 to_goal, SineCosine half_turn) {
    const double along = glm::dot(velocity, to_goal);
    const double across = std::abs(velocity.x * to_goal.y - velocity.y * to_goal.x);
    if (across <= sine_of_no_angle * along) return 1;
    const double swing = across * half_turn.cosine + along * half_turn.sine;
    const double allowed = glm::dot(to_goal, to_goal) * half_turn.sine;
    return swing > allowed ? allowed / swing : 1;
}

}  // namespace

void restore_slowed_speeds(ProjectileState& state) {
    BulletStore& store = state.store;
    state.slowed.keep_if(store, [&](const SlowedHoming& slowed, Row row) {
        if (state.is_frozen(row)) return true;
        // A bounce or a turn leaves it at about the same speed. Any other was given to it since, and stands.
        const glm::dvec2 velocity(store.velocity(row));
        const double speed = glm::length(velocity);
        if (std::abs(speed - slowed.speed) <= 1e-4 * slowed.speed)
            store.set_velocity(row, Vektor2D(velocity * (slowed.full_speed / speed)));
        return false;
    });
}

void slow_for_homing(ProjectileState& state) {
    BulletStore& store = state.store;
    if (store.motions().slowing_count() == 0) return;
    float turn = 0;
    SineCosine half_turn;
    for (Row row = 0; row < store.first_new(); ++row) {
        const StoredMotion& stored = store.motion(row);
        if (!stored.slows() || !stored.acts(state.ticks_left(row)) || !state.makes_a_move(row) ||
            state.orbiters.find(store.id(row)))
            continue;
        const Vektor2D to_goal =
            between(store.position(row), {store.steering().goal_x[row], store.steering().goal_y[row]});
        if (!(glm::length(to_goal) <= stored.homing.range)) continue;
        if (stored.motion.homing != turn) {
            turn = stored.motion.homing;
            half_turn = sine_cosine(0.5 * std::min(turn, 180.0F));
        }
        const glm::dvec2 velocity(store.velocity(row));
        const double share = share_for_turn(velocity, to_goal, half_turn);
        const auto slow = static_cast<float>(share * glm::length(velocity));
        if (!(share < 1 && slow > least_speed_with_heading)) continue;
        store.put_velocity(row, Vektor2D(share * velocity));
        state.slowed.set({store.id(row), slow, static_cast<float>(glm::length(velocity))});
    }
}

}  // namespace shmup::detail
