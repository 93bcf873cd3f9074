#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include <shmup/projectiles/projectiles.hpp>
#include <shmup/script/script_events.hpp>

#include "projectiles/bullet_instances.hpp"
#include "projectiles/target_columns.hpp"

// What `Patterns` and `World` need of projectiles beyond the public interface.

namespace shmup::detail {

/// What is left of `power` after `damage`. Infinite power survives even infinite damage.
inline float power_after(float power, float damage) {
    return std::isnan(power - damage) ? power : power - damage;
}

/// Lowers the power of a `Target` or an `Actor`, and starts its recovery. Negative damage heals, and starts
/// none. Damage `in_step` makes it invulnerable for one tick more, which the end of that step counts down.
template <class Damageable>
void take_damage(Damageable& damaged, float damage, bool in_step) {
    damaged.power = power_after(damaged.power, damage);
    if (damage > 0 && damaged.recovery_ticks > 0) {
        damaged.invulnerable_ticks = std::min(damaged.recovery_ticks, unlimited - 1) + (in_step ? 1 : 0);
    }
}

/// Reads a projectile's position and velocity with one search. False for a stale id.
bool read_position_and_velocity(const Projectiles& projectiles, BulletId id, Vektor2D& position,
                                Vektor2D& velocity);

struct ProjectileReading;
struct SteerBlock;

/// Serves one step of the scripts, which come to their projectiles mostly in the order of the rows.
class ScriptSteering {
public:
    explicit ScriptSteering(Projectiles& projectiles) : projectiles_(projectiles) {}

    void read(std::span<ProjectileReading> readings);
    /// Does what `Projectiles::set_velocities` does, and also aims the projectiles that come to rest.
    void steer(const SteerBlock& steers);

private:
    Projectiles& projectiles_;
    std::optional<bool> notes_turns_{};  ///< Whether any projectile has a shape whose turns are swept.
    std::uint32_t row_ = 0;              ///< Where the search for the next projectile starts.
};

bool any_projectile_frozen(const Projectiles& projectiles);
/// False for a stale id.
bool projectile_frozen(const Projectiles& projectiles, BulletId id);

/// Removes a projectile, if it is still there, and has the next step report it as `EndCause::vanished`.
void vanish_projectile(Projectiles& projectiles, BulletId id);

/// Where the owner of an attached laser stands.
struct OwnerPose {
    Vektor2D position{0, 0};
    float angle = 0;
    bool mirrored = false;  ///< Across the line of its angle.
    bool upright = false;   ///< Whether it is seen from the side, and so is mirrored when it faces left.
};

/// Anchors those of these projectiles that are attached lasers to an owner that has just fired them.
void anchor_lasers(Projectiles& projectiles, std::span<const BulletId> fired, const OwnerPose& owner);
/// Records where a script had put a laser's owner when it fired, for the next `anchor_new_lasers`.
void note_firing_pose(Projectiles& projectiles, BulletId laser, Vektor2D position, float angle);
/// Anchors every attached laser that is not yet anchored. `pose_of` is empty for an owner that has gone.
void anchor_new_lasers(Projectiles& projectiles,
                       FunctionRef<std::optional<OwnerPose>(std::uint64_t owner)> pose_of);

/// Gives the `Shooter::base` of one of a step's targets, by its index, at the end of the tick.
using BaseOfTarget = FunctionRef<std::optional<Vektor2D>(std::size_t target)>;

/// Is asked about each graze of a target, by its index, in order of time. False drops the graze.
using GrazeGate = FunctionRef<bool(std::size_t target, float time)>;

/// As `Projectiles::step`, for a world. No attached laser starts beyond a wall as seen from its owner's base.
/// An owner that turns in the step must have a `Target::path`: any other change of its angle is a jump.
const ProjectileEvents& step_projectiles(Projectiles& projectiles, const Surroundings& surroundings,
                                         BaseOfTarget base_of, GrazeGate allows_graze = {});

}  // namespace shmup::detail
