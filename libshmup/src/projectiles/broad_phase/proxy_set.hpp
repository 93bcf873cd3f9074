#pragma once

#include <algorithm>

#include "projectiles/broad_phase/proxy_cells.hpp"
#include "projectiles/broad_phase/proxy_index.hpp"
#include "projectiles/narrow_phase/shape_path.hpp"
#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// All that projectiles may meet in one step: the targets' proxies, and then those of the bullets that can be
/// shot down. What no faction that is `present` can hit is left out.
class ProxySet {
public:
    /// Starts afresh.
    void set_targets(const TargetTable& targets, const FactionTable& factions, FactionSet present);
    /// The same with only the targets at these indices, which rise. The table must have columns.
    void set_targets(const TargetTable& targets, std::span<const std::uint32_t> chosen,
                     const FactionTable& factions, FactionSet present);
    /// The rows must have been steered, and not yet moved.
    void add_shootable_bullets(const ProjectileState& state, const StepScene& scene,
                               std::span<const Row> rows, FactionSet present);
    /// Indexes those added so far. The index is most selective within `focus`.
    void build_index(const Rect& focus);

    std::span<const Proxy> all() const { return proxies_; }
    const Proxy& operator[](std::size_t index) const { return proxies_[index]; }
    /// Whether every proxy is a circle.
    bool all_round() const { return all_round_; }

    /// It is empty if there are so many proxies that they are in `ProxyCells` instead.
    const ProxyIndex& index() const { return index_; }
    bool in_cells() const { return in_cells_; }

    /// Visits the index of each proxy that the faction can hit and that may touch the region, in rising
    /// order. The visitor may make queries of its own.
    template <class Visit>
    void for_each_near(const Rect& region, Faction attacker, Visit visit) const {
        if (!in_cells_) {
            return index_.for_each_near(region, [&](std::uint32_t index) {
                if (proxies_[index].attackers.contains(attacker)) visit(index);
            });
        }
        const std::size_t first = found_.size();
        cells_.find(region, attacker, found_);
        for (std::size_t next = first, end = found_.size(); next < end; ++next)
            visit(std::uint32_t{found_[next]});
        found_.resize(first);
    }

    /// The hurt shape of a proxy that has no path, where it starts the tick.
    Collider collider_of(const Proxy& proxy, const ProjectileState& state, const TargetTable& targets) const;
    /// The hurt shape of any proxy, along its way from time 0 to 1. The poses of a straight way are put in
    /// `ends`.
    ShapePath path_of(const Proxy& proxy, const ProjectileState& state, const TargetTable& targets,
                      std::array<TimedPose, 2>& ends) const;
    /// Where a bullet's proxy is at a time, and its velocity then if a bounce in this step may have changed
    /// it.
    std::pair<Vektor2D, std::optional<Vektor2D>> bullet_at(const Proxy& proxy, float time) const;

private:
    std::span<const TimedPose> poses_of(const Proxy& proxy) const;
    /// `index_at` gives the index of each of `count` targets.
    template <class IndexAt>
    void set_from_columns(const TargetTable& targets, std::size_t count, IndexAt index_at,
                          const FactionTable& factions, FactionSet present);
    Proxy* start(std::size_t most_targets);
    bool describe_shapes(Proxy& proxy, const Target& target);
    bool follow_path(Proxy& proxy, const Target& target);
    bool end_path(Proxy& proxy, std::size_t first_pose, float radius);
    void trace_bullet(const ProjectileState& state, const StepScene& scene, Row row);

    Scratch<Proxy> proxies_{scratch_room};
    Scratch<float> bullet_angles_{scratch_room};  ///< For each bullet's proxy, its angle before any bounce.
    std::size_t first_bullet_ = 0;
    bool all_round_ = true;

    Scratch<TimedPose> poses_{scratch_room};             ///< Those of all the paths, one path after another.
    Scratch<std::uint32_t> path_starts_{scratch_room};   ///< Path number n has the poses from [n - 1] to [n].
    Scratch<Vektor2D> bullet_velocities_{scratch_room};  ///< For each pose from `first_bullet_pose_` on.
    std::size_t first_bullet_pose_ = 0;

    ProxyIndex index_;
    ProxyCells cells_;
    bool in_cells_ = false;
    mutable Scratch<std::uint32_t> found_{scratch_room};  ///< A stack of the answers of the cells.
};

}  // namespace shmup::detail
