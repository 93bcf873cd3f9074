// Steering only notes which way a projectile pointed, because an angle takes an arctangent. The angle is
// worked out here, for the few projectiles that come near a target.

#include "projectiles/narrow_phase/turning.hpp"

#include <algorithm>
#include <utility>

#include <shmup/math/angles.hpp>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

// Less than this many degrees is the rounding of a change of speed, and no turn.
constexpr float least_turn = 1e-4F;

// The turn from one direction to the other that is nearest to `expected`.
float turn_between(Vektor2D from, Vektor2D to, float expected) {
    const float rest = wrapped_angle(angle_between(from, to) - expected);
    // A projectile that reverses has not swung round by either side.
    return std::abs(rest) > 180 - 100 * least_turn ? expected : expected + rest;
}

bool in_bullet_order(const ScriptTurn& a, const ScriptTurn& b) {
    return std::pair(a.bullet, a.sequence) < std::pair(b.bullet, b.sequence);
}

}  // namespace

void sort_script_turns(ProjectileState& state) {
    auto& turns = state.script_turns;
    if (!std::is_sorted(turns.begin(), turns.end(), in_bullet_order))
        std::sort(turns.begin(), turns.end(), in_bullet_order);
}

float steered_turn(const ProjectileState& state, Row row) {
    const BulletStore& store = state.store;
    float turn = 0;
    // An orbit takes the place of a `Motion`. A script may still turn a projectile that its orbit leaves at
    // rest.
    if (const Orbiter* orbiter = state.orbiters.empty() ? nullptr : state.orbiters.find(store.id(row))) {
        if (!orbiter->swept_turn) return 0;
        turn = *orbiter->swept_turn;
    } else if (const StoredMotion& stored = store.motion(row);
               stored.acts(state.ticks_left(row)) && row < store.first_new() && !state.is_frozen(row)) {
        const SteeringColumns& noted = store.steering();
        const auto heading = [&] { return Vektor2D(noted.heading_x[row], noted.heading_y[row]); };
        turn = stored.motion.turn;
        if (stored.has(motion_trait::homes))
            turn += angle_between({noted.unhomed_x[row], noted.unhomed_y[row]}, heading());
        if (stored.has(motion_trait::falls)) turn += turn_between(heading(), store.heading(row), 0);
    }
    if (const auto& turns = state.script_turns; !turns.empty() && !state.is_frozen(row)) {
        const BulletId id = state.store.id(row);
        auto next = std::lower_bound(turns.begin(), turns.end(), ScriptTurn{id}, in_bullet_order);
        for (; next != turns.end() && next->bullet == id; ++next)
            turn += turn_between(next->from, next->to, next->stated);
    }
    return std::abs(turn) < least_turn ? 0 : limited_turn(turn);
}

}  // namespace shmup::detail
