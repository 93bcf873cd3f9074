#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "projectiles/broad_phase/bullet_sample.hpp"
#include "projectiles/broad_phase/wall_mask.hpp"
#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// A square of bits, set in each cell where a target of the usual size must stand for a bullet to meet it.
/// The cells of the border stand for all that lies beyond them.
struct ReachMap {
    static constexpr int side = 256, words_a_row = side / 32;

    const std::uint32_t* words = nullptr;
    Vektor2D origin{0, 0};  ///< The middle of the first cell.
    float scale = 1;        ///< Cells to a unit.
    float usual = 0;  ///< It holds for a target whose radius and move along either axis add up to no more.
};

/// Lists the targets that stand in a set cell or are larger than usual, and perhaps a few more, in rising
/// order. `chosen` needs room for all and `spare_rows` more. Returns how many there are.
std::size_t choose_targets(const ReachMap& map, const TargetColumns& targets, std::uint32_t* chosen);

/// Where targets outnumber bullets, most are near none, and need no proxy. This finds the others.
class TargetFilter {
public:
    /// Whether it applies to this step, and pays.
    static bool suits(const ProjectileState& state, const StepScene& scene);

    /// The indices of the targets that a bullet may meet, in rising order. The bullets must have been
    /// steered, and not yet moved.
    std::span<const std::uint32_t> select(const ProjectileState& state, const StepScene& scene,
                                          const WallGrid& walls, const BulletSample& bullets);

private:
    void mark(const Rect& covered);
    void mark_among_walls(const ProjectileState& state, const StepScene& scene, Row row);

    ReachMap map_;
    Scratch<std::uint32_t> words_, chosen_;
};

}  // namespace shmup::detail
