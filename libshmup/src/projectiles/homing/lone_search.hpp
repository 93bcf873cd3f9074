#pragma once

#include "projectiles/broad_phase/proxy_set.hpp"
#include "projectiles/simd/kernels.hpp"
#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// Finds the target of one homing projectile, where the search by cells cannot: the nearest is one that it
/// spares, or thousands are nearly as near. It prepares nothing until it is asked.
class LoneSearch {
public:
    /// These must last while it searches, and the proxies must be those of the targets alone.
    void start(const ProjectileState& state, const StepScene& scene, const ProxySet& proxies);

    /// The index of the nearest proxy that the projectile can hit, and of equally near ones the first.
    std::optional<std::uint32_t> nearest(Row row);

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
    Scratch<float> x_{scratch_room}, y_{scratch_room};
    Scratch<std::uint32_t> attackers_{scratch_room};
    Scratch<std::uint32_t> hidden_{scratch_room};
};

}  // namespace shmup::detail
