#pragma once

#include <array>
#include <span>

#include <shmup/input/input.hpp>
#include <shmup/world/world.hpp>

#include "benchmarks/baseline.hpp"

namespace bench {

/// The players' faction, then the enemies'.
inline constexpr std::array<shmup::Faction, 2> sides{shmup::Faction(0), shmup::Faction(1)};
inline constexpr shmup::Rect screen{{0, 0}, {baseline::width, baseline::height}};

/// Says how many bullets to spawn after each step, so that as many move in every step as the workload asks.
class BulletQuota {
public:
    explicit BulletQuota(baseline::Workload workload)
        : wanted_{workload.player_bullets, workload.enemy_bullets} {}

    /// Returns the number for each side. A new bullet does not move in its first step, so this keeps a
    /// surplus of as many as end in one step.
    std::array<std::size_t, 2> after(std::span<const shmup::BulletEnd> ends);
    int capacity() const { return static_cast<int>(2 * (wanted_[0] + wanted_[1])); }

private:
    std::array<std::size_t, 2> wanted_, alive_{};
};

/// Turns back the actors that are near the edge of the screen, as `baseline::move_targets` does.
void turn_back_at_the_edge(shmup::World& world);

/// One of the baseline's workloads as a game: a `World` whose targets are actors.
class WorkloadGame {
public:
    explicit WorkloadGame(baseline::Workload workload, shmup::Name look = {}, int spare_capacity = 0);

    /// Steps the world, and returns the number of hits.
    std::size_t advance();
    /// Replaces the bullets that the last step ended.
    void refill();
    /// Advances and refills, as `Rollback` needs. The stick pushes the first enemy, so that inputs matter.
    void step(std::span<const shmup::Input> inputs);

    const shmup::World& world() const { return world_; }
    void fields(shmup::Fields& field) const { field("world", world_); }

private:
    BulletQuota quota_;
    shmup::World world_;
    shmup::KindId kind_;
    baseline::Spawner spawner_;
};

}  // namespace bench
