#pragma once

#include <cstdint>
#include <span>

#include <shmup/base/function_ref.hpp>
#include <shmup/projectiles/projectiles.hpp>

namespace shmup::detail {

/// What the broad phase needs of a step's targets, with one entry for each of `Surroundings::targets`. A
/// caller that gives these fills in a whole `Target` only when it is asked to, which is for very few.
struct TargetColumns {
    static constexpr std::uint8_t unhittable = 0xFF;

    std::span<const Vektor2D> positions{}, moves{};  ///< As in the `Target`, to the bit.
    /// Without the sign bit, the target's shape is a circle of this radius, and it has no graze shape and no
    /// path. With it, all its shapes stay within `-radius` of its straight move. That need not be finite.
    std::span<const float> radii{};
    /// The index of its faction, or `unhittable` if it is dead or not hittable.
    std::span<const std::uint8_t> factions{};
    std::span<const std::uint64_t> keys{};  ///< In rising order.
    /// Fills in the `Target` at an index, and ignores any later call for the same one. Every target that a
    /// projectile meets is asked for before the first hit or graze takes effect.
    FunctionRef<void(std::uint32_t)> describe{};
};

/// As the `step_projectiles` of internal.hpp, but it leaves the counting down of invulnerability to the
/// caller.
const ProjectileEvents& step_projectiles(Projectiles& projectiles, const Surroundings& surroundings,
                                         const TargetColumns& columns,
                                         FunctionRef<std::optional<Vektor2D>(std::size_t target)> base_of,
                                         FunctionRef<bool(std::size_t target, float time)> allows_graze);

}  // namespace shmup::detail
