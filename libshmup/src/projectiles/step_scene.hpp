#pragma once

#include <shmup/base/scratch.hpp>

#include "projectiles/internal.hpp"
#include "projectiles/storage/state.hpp"
#include "projectiles/target_columns.hpp"

namespace shmup::detail {

/// A step's targets. If the caller has given `TargetColumns`, each is filled in when it is first read.
class TargetTable {
public:
    TargetTable(std::span<Target> targets, const TargetColumns* columns)
        : targets_(targets), columns_(columns) {}

    std::size_t size() const { return targets_.size(); }
    Target& operator[](std::size_t index) const {
        if (columns_) columns_->describe(static_cast<std::uint32_t>(index));
        return targets_[index];
    }
    /// Only those that have been read by index are sure to be filled in.
    Target* data() const { return targets_.data(); }
    /// Null if every target is filled in.
    const TargetColumns* columns() const { return columns_; }

    /// With columns, that is left to the caller.
    void count_down_invulnerability() const {
        for (Target& target : columns_ ? std::span<Target>() : targets_) {
            if (target.invulnerable_ticks > 0) --target.invulnerable_ticks;
        }
    }

private:
    std::span<Target> targets_;
    const TargetColumns* columns_;
};

/// The caller's `Surroundings` for one step, in the form that its stages read.
class StepScene {
public:
    /// `by_key` is working memory.
    StepScene(const Surroundings& surroundings, BaseOfTarget base_of_target, GrazeGate gate,
              Scratch<std::uint32_t>& by_key, const TargetColumns* columns = nullptr);

    /// The living target with that key, or null.
    const Target* living_target(std::uint64_t key) const;
    /// The `Target::whole` of the target with that key, or 0.
    std::uint64_t whole_of(std::uint64_t key) const;
    /// Null if the terrain does not stop this kind.
    const Terrain* terrain_for(const BulletKind& kind) const {
        return kind.ignores_terrain ? nullptr : terrain;
    }

    TargetTable targets;
    const Terrain* terrain;  ///< Null too when the terrain is empty.
    Rect bounds;             ///< Always finite: without bounds, these are the limits of valid positions.
    Rect playfield, previous_playfield;  ///< Finite too.
    HitRule rule;
    BaseOfTarget base_of;  ///< This and the next are empty outside a world.
    GrazeGate allows_graze;

private:
    /// The first target with that key for which `wanted` is true, or null.
    template <class Wanted>
    const Target* find(std::uint64_t key, Wanted wanted) const;
    /// The targets' indices in order of key, from the first whose key is not less.
    std::span<const std::uint32_t> indices_from(std::uint64_t key) const;

    Scratch<std::uint32_t>& by_key_;  ///< Filled when a step first looks for a key.
};

/// Appends a `Target::path` in the form that a `ShapePath` needs: from time 0 to 1, in order, and with a
/// moment's duration for each instant move, so that it is swept. If it has an invalid number, this returns
/// false instead.
bool append_path(std::span<const TimedPose> path, std::vector<TimedPose>& poses);

/// Whether the projectile passes through a target because that is its owner, or a part of the same whole.
inline bool spares(const BulletStore& store, const StepScene& scene, Row row, const Target& target) {
    const std::uint64_t owner = store.metadata(row).owner;
    if (owner == 0) return false;
    const bool same_whole =
        target.whole != 0 && target.faction == store.faction(row) && scene.whole_of(owner) == target.whole;
    return (target.key == owner || same_whole) && store.behaviour(row).bounces == 0;
}

}  // namespace shmup::detail
