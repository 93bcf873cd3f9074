#pragma once

#include <array>

#include "projectiles/homing/lone_search.hpp"
#include "projectiles/simd/steering_kernels.hpp"

namespace shmup::detail {

/// Finds the nearest target for each homing projectile. A step in which nothing homes pays nothing for it.
class HomingSearch {
public:
    /// Fills in `SteeringColumns::goal_x` and `goal_y` for each projectile that homes in this step. The
    /// proxies must be those of the targets alone.
    void set_goals(const ProjectileState& state, const StepScene& scene, const ProxySet& proxies);

private:
    /// The memory of a `PointList`.
    class PointBuffer {
    public:
        void reserve(std::size_t room);
        /// An empty list with room for so many.
        PointList with_room(std::size_t room);

    private:
        Scratch<float> x_{scratch_room}, y_{scratch_room};
        Scratch<std::uint32_t> number_{scratch_room};
    };

    /// How often the projectiles may be sorted into cells within cells.
    static constexpr int most_levels = 3;

    PointList list_targets(Faction attacker);
    void search(const PointList& bullets, const PointList& targets, int level);
    void search_by_cells(const PointList& bullets, const Rect& region, const PointList& targets, int level);
    void search_directly(const PointList& bullets, const PointList& targets);
    void search_alone(Row row);

    const BulletStore* store_ = nullptr;
    const StepScene* scene_ = nullptr;
    const ProxySet* proxies_ = nullptr;
    LoneSearch lone_search_;
    std::array<PointBuffer, most_levels + 1> bullets_;  ///< Unsorted, and then for each level.
    std::array<PointBuffer, most_levels + 2> targets_;  ///< All, and then those left at each level.
    Scratch<std::uint32_t> answers_{scratch_room};      ///< A cell or a target for each of some bullets.
};

}  // namespace shmup::detail
