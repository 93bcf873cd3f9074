#pragma once

#include "projectiles/broad_phase/proxy_index.hpp"
#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// All that projectiles may meet in one step: the targets' proxies, then those of the bullets that can be
/// shot down, and last any walls. What no faction that is `present` can hit is left out.
class ProxySet {
public:
    /// Starts afresh.
    void set_targets(std::span<const Target> targets, const FactionTable& factions, FactionSet present);
    void add_shootable_bullets(const ProjectileState& state, std::span<const Row> rows, FactionSet present);
    /// Indexes those added so far. The index is most selective within `focus`.
    void build_index(const Rect& focus) { index_.build(proxies_, focus); }
    /// Adds the walls in the region. They are only for the grid, so add them after the index is built.
    void add_walls(const Terrain& terrain, const Rect& region);

    std::span<const Proxy> all() const { return proxies_; }
    const Proxy& operator[](std::size_t index) const { return proxies_[index]; }
    const ProxyIndex& index() const { return index_; }
    /// Whether every proxy is a circle.
    bool all_round() const { return all_round_; }

    /// The hurt shape that a proxy stands for, where it starts the tick.
    Collider collider_of(const Proxy& proxy, const ProjectileState& state,
                         std::span<const Target> targets) const;

private:
    Scratch<Proxy> proxies_{scratch_room};
    Scratch<float> bullet_angles_{scratch_room};  ///< For each bullet's proxy, its angle before any bounce.
    std::size_t first_bullet_ = 0;
    bool all_round_ = true;
    ProxyIndex index_;
};

}  // namespace shmup::detail
