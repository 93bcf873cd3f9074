#pragma once

#include "projectiles/broad_phase/proxy_set.hpp"
#include "projectiles/simd/kernels.hpp"
#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// Finds the nearest target for each homing projectile. A step in which nothing homes pays nothing for it.
class HomingSearch {
public:
    /// These must last while it searches, and the proxies must be those of the targets alone.
    void start(const ProjectileState& state, const StepScene& scene, const ProxySet& proxies);

    /// The direction, of length 1, to the nearest target that the projectile can hit. It is zero if there is
    /// none, or if the nearest is out of range.
    Vektor2D way_to_target(Row row, float range);

private:
    void fill_columns();
    std::optional<std::uint32_t> nearest_by_scan(Row row);
    std::optional<std::uint32_t> nearest_in_tree(Row row);
    bool spares_proxy(Row row, std::uint32_t index) const;

    const BulletStore* store_ = nullptr;
    const StepScene* scene_ = nullptr;
    const ProxySet* proxies_ = nullptr;
    bool prepared_ = false;  ///< Whether this step has filled the columns or built the tree.
    ProxyTree tree_;
    HomingColumns columns_{};
    Scratch<float> x_, y_;
    Scratch<std::uint32_t> attackers_;
    Scratch<std::uint32_t> hidden_{scratch_room};
};

}  // namespace shmup::detail
